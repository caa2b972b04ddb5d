"""What the prints make of honours and boons that are waiting, or have just been picked."""

import pytest

from printing.prints import in_order, pages, play_a_cycle, press, run, text, with_armies

HOLDER = {"Question": "Holder of Victory Boon of cycle 1"}


@pytest.fixture
def club(tmp_path):
    """Ann and Bob have each won."""
    return play_a_cycle(with_armies(tmp_path, players="Ann Bob v Dee Eli", expansions=("honours", "boons")))


@pytest.mark.parametrize("ending", ["pdf", "xlsx"])
def test_a_roster_offers_the_honours_that_fit_with_their_prices_and_effects(club, ending):
    club.adjust("Ann", "XP", 5, of="Ann squad 04")
    page = text(club, "--player", "Ann", ending=ending)
    assert in_order(page, "May take a Battle Honour", "Masters of Cover (+8 points, to 48): Its cover saves are one")
    assert "Steel Phalanx" not in page


def test_a_print_says_that_a_question_is_waiting(club, capsys):
    assert run("print", club.path) == 0
    assert "Choices has 1 question still to answer." in capsys.readouterr().out


def test_the_button_rolls_a_die_that_is_due_and_the_command_asks_for_it(club, opened, capsys):
    club.type("Choices", HOLDER, Answer="A random winner")
    assert run("print", club.path) == 1
    assert "endcycle refresh" in capsys.readouterr().err
    assert press(club, "print") == []
    rosters = pages(opened[0])[:4]
    assert all("Next opponent" in page for page in rosters) and sum("(boon)" in page for page in rosters) == 1


def test_the_button_lists_corrections_on_to_do_and_prints_nothing(club, opened):
    club.type("Battles", {"Cycle": 1, "Place": "A"}, Result="Tie")
    assert press(club, "print") == opened == []
    assert "No pages were made" in club.text("Home") and club.rows("To do", Kind="Correction")


def test_the_bulletin_tells_of_a_boon_that_was_picked_after_end_cycle(club, tmp_path):
    club.type("Choices", HOLDER, Answer="Bob")
    assert run("publish", club.path, "--out", tmp_path) == 0
    assert "Bob has the boon " in (tmp_path / "bulletin.txt").read_text(encoding="utf-8")
