from endcycle.actions.click import click
from endcycle.hosts.file import FileHost
from importers.sources import saved


class Desk(FileHost):
    """A live host whose Campaign Master gives these answers, in order."""

    def __init__(self, club, source, *answers):
        super().__init__(club.path)
        self.source, self.answers, self.asked, self.shown = source, list(answers), [], ""
        click(self, "import")
        assert not self.answers

    def pick_file(self, title):
        return self.source

    def ask(self, question, default=""):
        assert len(question) < 255
        self.asked.append((question, default))
        return self.answers.pop(0)

    def tell(self, message):
        self.shown += f"{message}\n"

    def activate(self, sheet):
        self.front = sheet


def test_an_army_list_asks_only_whose_it_is_and_suggests_the_name_on_the_file(club):
    desk = Desk(club, saved(club, "Hero (60 pts)\nRhinos (40 pts)", "Bob 3000.txt"), "Bob")
    assert desk.asked == [("Whose army list is Bob 3000.txt?", "Bob")]
    assert "Added: Hero" in desk.shown and club.column("Rosters", "Player") == ["Bob", "Bob"]


def test_the_mapping_is_shown_and_can_be_corrected_even_after_a_slip(club):
    desk = Desk(club, saved(club, "Name,Side,Plays\nGus,Traitor,Orks\n"), "Plys=Army", "Plays=Army", "Yes")
    assert "Left out: Plays" in desk.shown and "Did you mean Plays?" in desk.shown and "Plays = Army" in desk.shown
    assert club.rows("Players", Player="Gus")[0]["Army"] == "Orks"


def test_headers_that_are_not_known_can_be_named(club):
    Desk(club, saved(club, "Wer,Seite\nGus,Traitor\n"), "Wer=Player; Seite=Faction", "Yes")
    assert club.rows("Players", Player="Gus")[0]["Faction"] == "Traitor"


def test_cancelling_at_any_point_writes_nothing(club):
    before = club.path.read_bytes()
    Desk(club, None)
    Desk(club, saved(club, "Name,Side\nGus,Traitor\n"), None)
    Desk(club, saved(club, "Hero (60 pts)", "a.txt"), None)
    assert club.path.read_bytes() == before


def test_bad_cells_are_listed_on_to_do(club):
    before = club.snapshot()
    desk = Desk(club, saved(club, "Name,Side\nGus,Rebel\n"), None)
    assert desk.front == "To do" and club.column("To do", "Cell") == ["B2"] and club.snapshot() == before
