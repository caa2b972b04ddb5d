"""The sheets and columns of Experience and Battle Honours, and what they add to Home and the printed rosters."""

from collections.abc import Iterator

from endcycle.rules.cycle import Cycle
from endcycle.rules.expansions.decorations import Honour, Per, honours_of
from endcycle.rules.expansions.experience import NOMINEES, XP, Nomination, Sixes, xp
from endcycle.rules.expansions.honours import HONOURS, XP_NEEDED, Offers, types_of
from endcycle.rules.expansions.rosters import Unit, roster
from endcycle.rules.names import counted, listed
from endcycle.sheets.board import Row
from endcycle.sheets.declare import OVERRIDE, Chapter, Column, Role, Sheet, computed, cycle_column, player_column
from endcycle.sheets.expansions import rosters
from endcycle.sheets.expansions.rosters import WHICH_BATTLE, by_player, of_expansion, unit_column
from endcycle.sheets.home import heading
from endcycle.sheets.kinds import FACES, NAME, NUMBER, TEXT, OneOf, Whole
from endcycle.sheets.lists import Lists
from endcycle.sheets.pages import Card, UnitLine
from endcycle.sheets.shared import DEBRIEF
from endcycle.sheets.shipped import shipped

TABLE = Sheet(
    "Honours",
    "The Battle Honours on offer, in our own words. Change them or add your own, from the open cycle on.",
    Role.STANDING,
    Honour,
    (
        Column("Honour", "name", NAME, "A new name makes a new honour.", 28, key=True),
        Column("Types", "types", TEXT, "Who may take it, with commas between. Blank for all.", 22),
        Column("Cost", "cost", NUMBER, "The points that it adds.", 10),
        Column("Per", "per", OneOf(Per), "What the cost is paid for. Blank for each model.", 30),
        Column("Wounds needed", "wounds", Whole(1, 1_000), "Blank for any.", 12),
        Column("Effect", "effect", TEXT, "Printed on the roster.", 72, tracked=False, wrap=True),
    ),
    place=56,
    feature=HONOURS.name,
)

NOMINATIONS = Sheet(
    "Nominees",
    "Optional: five nominees and two dice. It is quicker to put the two units that gained XP on Debrief.",
    Role.EVENTS,
    Nomination,
    (
        cycle_column(),
        player_column("Whose units they are.", width=14),
        *WHICH_BATTLE,
        *(
            unit_column(f"Unit {n}", f"unit_{n}", "A blank counts as a 6." if n > 1 else "Named by the opponent.", 20)
            for n in NOMINEES
        ),
        Column("XP dice", "dice", FACES, "Two faces. Blank to have them rolled.", 12),
        unit_column("On a 6", "chosen", "The owner's pick. If blank, Choices asks.", 20)._replace(strict=False),
        unit_column("On a second 6", "chosen_2", "Blank for the same unit.", 20)._replace(strict=False),
        OVERRIDE._replace(width=14),
    ),
    place=32,
    feature=HONOURS.name,
)


def _names_of_honours(cycle: Cycle, unit: Unit) -> str:
    return ", ".join(honour.name for honour in honours_of(cycle, unit.player, unit.name))


def _with_honours(sheet: Sheet) -> Sheet:
    """XP and honours go beside the points that they add to, and the counts that few units need go at the end."""
    at = [column.header for column in sheet.columns].index("Cost")
    earned = of_expansion(
        HONOURS,
        computed(XP, lambda cycle, unit: xp(cycle, unit.player, unit.name), "Toward an honour.", 8),
        computed("Honours", _names_of_honours, "Taken on Choices.", 24, TEXT, wrap=True),
    )
    counts = of_expansion(
        HONOURS,
        Column("Weapons", "weapons", Whole(0, 10_000), "Point Defence weapons in all, if asked for.", 13),
        Column("Shields", "shields", Whole(0, 1_000), "Void Shield level, if asked for.", 12),
        Column("Wounds", "wounds", Whole(1, 1_000), "Of one model, if asked for.", 11),
    )
    return sheet._replace(columns=(*sheet.columns[:at], *earned, *sheet.columns[at:], *counts))


def default_honours() -> tuple[Honour, ...]:
    return shipped(TABLE)


def _lists(cycle: Cycle) -> Lists:
    yield (rosters.UNIT_TYPES,), sorted({each for honour in cycle.table(Honour) for each in types_of(honour)})
    # One list for each player and honour would run to thousands of rows, so honours share the whole club's units.
    units = {player: [unit.name for unit in roster(cycle, player)] for player in cycle.players}
    yield ("Of",), sorted({name for names in units.values() for name in names})
    for player, names in units.items():
        yield ("Of", player, XP), names


def _home(cycle: Cycle) -> Iterator[Row]:
    deserving: dict[str, list[str]] = {}
    for player, unit in cycle.scratch(Offers):
        deserving.setdefault(player, []).append(unit)
    sixes = [question.player for question, _ in cycle.state.part(Sixes).waiting.values()]
    news = [(player, f"{listed(units, most=3)} may take an honour.") for player, units in deserving.items()]
    news += [(player, f"{counted(sixes.count(player), 'point')} of XP to place.") for player in dict.fromkeys(sixes)]
    if news and not cycle.over:
        yield from heading("Honours waiting on Choices")
        yield from by_player(news)


def _cards(cycle: Cycle, cards: list[Card]) -> list[Card]:
    offers = cycle.scratch(Offers)

    def decorated(player: str, unit: UnitLine) -> UnitLine:
        return unit._replace(
            xp=xp(cycle, player, unit.name),
            xp_needed=cycle[XP_NEEDED],
            honours=[(honour.name, honour.effect) for honour in honours_of(cycle, player, unit.name)],
            remark="May take a Battle Honour." if (player, unit.name) in offers else unit.remark,
            offers=offers.get((player, unit.name), ()),
        )

    return [card._replace(units=[decorated(card.player, unit) for unit in card.units]) for card in cards]


CHAPTER = Chapter(
    HONOURS,
    sheets=(_with_honours(rosters.SHEET), TABLE, NOMINATIONS),
    columns={
        DEBRIEF.name: of_expansion(
            HONOURS,
            unit_column("XP unit 1", "xp_unit_1", "A unit that gained 1 XP."),
            unit_column("XP unit 2", "xp_unit_2", "The other, or the same one again."),
        )
    },
    starting_rows=lambda start: default_honours(),
    lists=_lists,
    home=_home,
    cards=_cards,
    rulings=("The two XP dice are never added, and a double counts twice. A destroyed unit keeps its XP.",),
)
