"""The Rosters sheet, and the units on each army's printed page."""

from collections.abc import Iterator, Sequence

from endcycle.rules.cycle import Cycle
from endcycle.rules.expansions.decorations import cost
from endcycle.rules.expansions.rosters import ALLOWANCE, ROSTERS, TYPES, Unit, armies, base_cost, roster
from endcycle.rules.rulebook import Expansion
from endcycle.sheets.board import Ink, Row, line
from endcycle.sheets.declare import OVERRIDE, Chapter, Column, Options, Role, Sheet, computed, membership, player_column
from endcycle.sheets.home import SPAN, heading
from endcycle.sheets.kinds import NAME, NUMBER, TEXT, YES_NO, Whole
from endcycle.sheets.lists import Lists
from endcycle.sheets.pages import Card, UnitLine
from endcycle.sheets.shared import DEBRIEF

UNIT_TYPES = "Unit type"
_MOST_ON_HOME = 8

SHEET = Sheet(
    "Rosters",
    "One row for each unit. To retire one, fill in Left. To change a name, press Rename.",
    Role.STANDING,
    Unit,
    (
        player_column("Whose unit it is.", aliases=("general", "owner", "commander")),
        Column("Army", "army", NAME, "Only for a player with several.", 12, key=True, aliases=("roster", "list")),
        Column(
            "Unit",
            "name",
            NAME,
            "Each of a player's units needs its own name, such as Predators 2.",
            30,
            key=True,
            defines="unit",
            scope="player",
            aliases=("name", "unit name", "detachment", "squad", "datasheet"),
        ),
        Column(
            "Type",
            "type",
            TEXT,
            "It decides which honours fit.",
            14,
            options=Options(UNIT_TYPES),
            aliases=("unit type", "detachment type", "role", "category"),
        ),
        Column(
            "Models", "models", Whole(1, 10_000), "How many.", 9, aliases=("size", "model count", "qty", "quantity")
        ),
        Column("Points", "points", NUMBER, "Without honours.", 9, aliases=("pts", "cost", "base cost", "points cost")),
        computed("Cost", cost, "What it costs to field.", 9),
        Column("Fielded", "fielded", YES_NO, "Optional. Checked against the limit.", 12, tracked=False),
        *membership("unit"),
        Column("Amendment", "amendment", TEXT, "Why it changed after the first battle.", 22, wrap=True),
        OVERRIDE._replace(tracked=False, width=16),
    ),
    place=54,
    feature=ROSTERS.name,
)


WHICH_BATTLE = tuple(column for column in DEBRIEF.columns if column.field in ("place", "game"))
"""The columns that tell a player's two battles apart."""


def unit_column(header: str, field: str, help: str, width: int = 24) -> Column:
    """A cell that names one of the units of its row's player."""
    options = Options("unit", ("player",))
    return Column(header, field, NAME, help, width, refers=("unit",), scope="player", options=options)


def of_expansion(expansion: Expansion, *columns: Column) -> tuple[Column, ...]:
    """The columns, shown only while the expansion is on."""
    return tuple(column._replace(feature=expansion.name) for column in columns)


def by_player(news: Sequence[tuple[str, str]]) -> Iterator[Row]:
    """A short panel for Home, with a sentence about each player."""
    for player, sentence in news[:_MOST_ON_HOME]:
        yield line(f"{player}: {sentence}", Ink.ROW, SPAN)
    if len(news) > _MOST_ON_HOME:
        yield line(f"And {len(news) - _MOST_ON_HOME} more.", Ink.QUIET)


def _lists(cycle: Cycle) -> Lists:
    yield (UNIT_TYPES,), TYPES
    for player in cycle.players:
        yield ("unit", player), [unit.name for unit in roster(cycle, player)]


def _home(cycle: Cycle) -> Iterator[Row]:
    allowance = cycle[ALLOWANCE]
    everyone = (army for player in cycle.players for army in armies(cycle, player))
    if over := [army for army in everyone if base_cost(army) > allowance and not any(unit.override for unit in army)]:
        yield from heading("Rosters over the allowance")
        yield from by_player(
            [(army[0].player, f"{army[0].army} {base_cost(army):,} of {allowance:,} points.".lstrip()) for army in over]
        )


def _cards(cycle: Cycle, cards: list[Card]) -> list[Card]:
    """A player with several armies gets a page for each."""
    return [
        _with_units(cycle, card, army) if army else card
        for card in cards
        for army in armies(cycle, card.player) or [[]]
    ]


def _with_units(cycle: Cycle, card: Card, army: list[Unit]) -> Card:
    lines = [
        UnitLine(unit.name, unit.type, unit.models, unit.points, cost(cycle, unit), fielded=unit.fielded)
        for unit in army
    ]
    figure = "Roster", f"{base_cost(army):,} of {cycle[ALLOWANCE]:,}"
    return card._replace(army=army[0].army or card.army, figures=(*card.figures, figure), units=lines)


CHAPTER = Chapter(ROSTERS, sheets=(SHEET,), lists=_lists, home=_home, cards=_cards)
