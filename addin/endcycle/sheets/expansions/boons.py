"""The table of Victory Boons, and the boons that are held, on Home and on the printed rosters."""

from collections.abc import Iterator

from endcycle.rules.cycle import Cycle
from endcycle.rules.expansions.boons import BOON, BOONS, Boon, boons_of, unclaimed, wasted
from endcycle.rules.names import counted, listed
from endcycle.sheets.board import Ink, Row, line
from endcycle.sheets.declare import Chapter, Column, Role, Sheet
from endcycle.sheets.expansions.rosters import by_player
from endcycle.sheets.home import heading
from endcycle.sheets.kinds import NAME, TEXT, YES_NO, Whole
from endcycle.sheets.lists import Lists
from endcycle.sheets.pages import Card
from endcycle.sheets.shipped import shipped

TABLE = Sheet(
    "Boons",
    "The Victory Boons, in our own words. Change them or add your own, from the open cycle on.",
    Role.STANDING,
    Boon,
    (
        Column("Boon", "name", NAME, "A new name makes a new boon.", 24, key=True),
        Column("Face", "face", Whole(1, 20), "The roll that gives it. Blank if only chosen.", 14),
        Column("Effect", "effect", TEXT, "Printed on the roster and the battle slip.", 76, tracked=False, wrap=True),
        Column("Void in an assault", "void_in_assault", YES_NO, "It is still used up.", 14, tracked=False),
        Column("Cancels out", "cancels", YES_NO, "When both sides hold it.", 14, tracked=False),
    ),
    place=57,
    feature=BOONS.name,
)


def default_boons() -> tuple[Boon, ...]:
    return shipped(TABLE)


def _lists(cycle: Cycle) -> Lists:
    names = [boon.name for boon in cycle.table(Boon)]
    return [(("Of", player, BOON), names) for player in cycle.players]


def _home(cycle: Cycle) -> Iterator[Row]:
    held = [(player, [boon.name for boon in boons_of(cycle, player)]) for player in cycle.players]
    news = [(player, f"{listed(names)}, for the next battle played.") for player, names in held if names]
    waiting = len(unclaimed(cycle))
    if (news or waiting) and not cycle.over:
        yield from heading("Victory Boons")
        yield from by_player(news)
        if waiting:
            yield line(f"{counted(waiting, 'boon')} to hand out on Choices.", Ink.QUIET)


def _note(cycle: Cycle, player: str, boon: Boon) -> tuple[str, str]:
    battle = next((battle for battle in cycle.battles if player in battle.players), None)
    why = wasted(cycle, battle, player, boon) if battle else ""
    return f"{boon.name} (boon)", boon.effect + (f" This time it {why}." if why else "")


def _cards(cycle: Cycle, cards: list[Card]) -> list[Card]:
    return [
        card._replace(notes=(*card.notes, *(_note(cycle, card.player, boon) for boon in boons_of(cycle, card.player))))
        for card in cards
    ]


CHAPTER = Chapter(
    BOONS,
    sheets=(TABLE,),
    starting_rows=lambda start: default_boons(),
    lists=_lists,
    home=_home,
    cards=_cards,
    rulings=("A boon is used up by its holder's next played battle, whether or not it is invoked.",),
)
