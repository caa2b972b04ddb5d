"""The sheets that all formats share."""

from typing import NamedTuple

from endcycle.rules.battles import LOST, TIED, WON
from endcycle.rules.campaign_points import CP
from endcycle.rules.choices import ANSWERS
from endcycle.rules.cycle import Cycle
from endcycle.rules.ledger import Line
from endcycle.rules.names import natural
from endcycle.rules.records import Adjustment, Choice, Debrief, Kind, Pairing, Player, Roll
from endcycle.rules.requisition import RP
from endcycle.sheets.board import Board
from endcycle.sheets.declare import (
    OVERRIDE,
    Column,
    Options,
    Role,
    Sheet,
    Stamp,
    cycle_column,
    membership,
    player_column,
    total,
)
from endcycle.sheets.kinds import CYCLE, FACES, LABEL, NAME, NUMBER, RESULT, SIGNED, TEAM, TEXT, YES_NO, OneOf, Whole

ANY_NAME = ("player", "faction", "place", "unit", "token", "action")
WHOLE_CYCLE = "Cycle"


class Ending(NamedTuple):
    """A row of Cycles. Writing it is what closes a cycle or ends a turn."""

    no: int | None = None
    cycle: int | None = None
    ended: str = ""
    on: str = ""
    row: int = 0


class Revision(NamedTuple):
    """A row of Rule history."""

    no: int
    sheet: str
    name: str
    column: str
    start: int
    value: str = ""
    row: int = 0


class Task(NamedTuple):
    """A row of To do."""

    kind: str
    sheet: str
    cell: str
    cause: str
    remedy: str

    def __str__(self) -> str:
        where = " ".join(filter(None, (self.sheet, self.cell)))
        return f"{self.kind}: {where + ': ' if where else ''}{self.cause} {self.remedy}".rstrip()


class Option(NamedTuple):
    """A row of Lists. A list's first row has its name and its length."""

    name: str
    size: int | None
    entry: str


def ranked(cycle: Cycle) -> list[Player]:
    """Everyone who has been in the campaign, best first."""

    def rank(player: Player) -> tuple[int, int, int, int, str]:
        points, won, tied, lost = (cycle.total(player.name, item) for item in (CP, WON, TIED, LOST))
        return -points, -won, -tied, lost, natural(player.name)

    def has_begun(player: Player) -> bool:
        return (player.joined or 0) <= cycle.number or any(cycle.total(player.name, item) for item in (WON, TIED, LOST))

    return sorted(filter(has_begun, cycle.everyone.values()), key=rank)


HOME = Board("Home", "Where the campaign stands, and the buttons.", (22, *[13] * 9), place=0)

TO_DO = Sheet(
    "To do",
    "Everything that the last click found, all at once. Notes never hold a cycle up.",
    Role.COMPUTED,
    Task,
    (
        Column("Kind", "kind", TEXT, "Fix, Correction, Waiting or Note.", 13, logged=True),
        Column("Sheet", "sheet", TEXT, "Where to look.", 14, logged=True),
        Column("Cell", "cell", TEXT, "Which cell.", 8, logged=True),
        Column("Cause", "cause", TEXT, "What was found.", 62, key=True, logged=True, wrap=True),
        Column("Remedy", "remedy", TEXT, "What to do about it.", 58, logged=True, wrap=True),
    ),
    place=10,
)

PLACE = Column(
    "Place",
    "place",
    NAME,
    "The Route, territory or table.",
    16,
    key=True,
    refers=("place",),
    strict=False,
    options=Options("place"),
    aliases=("route", "table", "hex", "location", "territory"),
)
GAME = Column("Game", "game", Whole(1, 999), "Only for a second game there.", 10, key=True)


def _side(header: str, field: str, help: str, *aliases: str) -> Column:
    return Column(header, field, TEAM, help, 22, refers=("player",), options=Options("player"), aliases=aliases)


BATTLES = Sheet(
    "Battles",
    "One row for each game. Type over the suggested pairings if they change, and pick each result.",
    Role.EVENTS,
    Pairing,
    (
        cycle_column(),
        PLACE,
        GAME,
        Column("Kind", "kind", OneOf(Kind), "Blank for a battle. A Friendly has no effect.", 15),
        _side("Side A", "side_a", "The attacker, if there is one. A team is Ann + Bob.", "player 1", "attacker"),
        _side("Side B", "side_b", "The opponent. For a stand-in, name who really played.", "player 2", "defender"),
        Column(
            "Result",
            "result",
            RESULT,
            "The winner, Tie, Postponed, Void or Forfeit by NAME.",
            24,
            refers=("player", "faction"),
            options=Options("Result", ("side_a", "side_b")),
            aliases=("winner", "outcome"),
        ),
        Column("Points", "points", Whole(1), "Only if not the size on Setup.", 11),
        OVERRIDE,
    ),
    place=22,
    feature="battles",
)

DEBRIEF = Sheet(
    "Debrief",
    "What each player reports after the battle. Everything here may be left blank.",
    Role.EVENTS,
    Debrief,
    (
        cycle_column(),
        player_column("Whose report it is."),
        PLACE._replace(help="Only for a player with two battles.", width=13),
        GAME,
        Column("RP spent", "rp_spent", NUMBER, "The cost of the one extra Detachment.", 14, feature="requisition"),
        Column("RP die", "rp_die", FACES, "The D6 for RP. Blank to have it rolled.", 14, feature="rp-dice"),
        OVERRIDE,
    ),
    place=24,
    feature="debrief",
)

CHOICES = Sheet(
    "Choices",
    "Questions for the players. They never hold a cycle up, and an answer counts from when it is given.",
    Role.EVENTS,
    Choice,
    (
        cycle_column("When it was asked."),
        player_column("Who chooses. Blank when it is the Campaign Master.", refers=("player", "faction")),
        Column(
            "Question",
            "question",
            LABEL,
            "What has to be decided.",
            46,
            key=True,
            refers=ANY_NAME,
            scope="player",
            wrap=True,
        ),
        Column(
            "Answer",
            "answer",
            TEXT,
            "Pick one, then press Refresh.",
            36,
            refers=ANY_NAME,
            scope="player",
            strict=False,
            options=Options(ANSWERS, ("cycle", "player", "question")),
        ),
        Column(
            "Answered in",
            "answered",
            CYCLE,
            "The cycle that it counts from.",
            14,
            stamp=Stamp.OPEN_CYCLE,
            stamp_after="answer",
        ),
    ),
    place=28,
    feature="choices",
    prune=True,
)

ADJUSTMENTS = Sheet(
    "Adjustments",
    "Bonuses, penalties and opening balances. Each counts at the start of its cycle.",
    Role.EVENTS,
    Adjustment,
    (
        cycle_column(),
        player_column("Whose total changes. Blank for a marker.", refers=("player", "faction")),
        Column("Item", "item", TEXT, "Which total changes.", 20, key=True, options=Options("Item")),
        Column(
            "Of",
            "of",
            NAME,
            "The Route, unit or place, if the item has one.",
            22,
            key=True,
            refers=("place", "unit", "token"),
            scope="player",
            strict=False,
            options=Options("Of", ("player", "item")),
        ),
        Column("Change", "change", SIGNED, "Such as 25 or -10.", 11, aliases=("amount",)),
        Column("Reason", "reason", TEXT, "Why. It goes in the Ledger.", 46, key=True, wrap=True),
    ),
    place=60,
)

STANDINGS = Sheet(
    "Standings",
    "Each figure is the sum of that player's lines in the Ledger.",
    Role.COMPUTED,
    Player,
    (
        Column("Player", "name", NAME, "Best record first.", 24, key=True, logged=True, refers=("player",)),
        Column("Faction", "faction", NAME, "Their side now.", 16, logged=True, feature="factions"),
        total(WON, "Battles won."),
        total(TIED, "Battles tied."),
        total(LOST, "Battles lost."),
        total(RP, "Requisition Points held.", 12, feature="requisition"),
        total(CP, "Campaign Points earned.", 18, feature="campaign-points"),
    ),
    place=42,
    feature="battles",
    rows=ranked,
)

PLAYERS = Sheet(
    "Players",
    "Everyone in the campaign. Never delete a player: fill in Left. To change a name, press Rename.",
    Role.STANDING,
    Player,
    (
        Column("Player", "name", NAME, "Each name once.", 24, key=True, defines="player", aliases=("name", "general")),
        Column(
            "Faction",
            "faction",
            NAME,
            "The side that they fight for.",
            16,
            feature="factions",
            refers=("faction",),
            options=Options("faction"),
            aliases=("side", "allegiance", "team"),
        ),
        Column("Army", "army", TEXT, "What they play, for the prints.", 28, tracked=False, aliases=("legion", "race")),
        Column("Commander", "commander", YES_NO, "Yes for one player on each side.", 14, feature="factions"),
        *membership("player"),
    ),
    place=50,
)

LEDGER = Sheet(
    "Ledger",
    "Every change and its reason. The lines of closed cycles are the accepted record.",
    Role.COMPUTED,
    Line,
    (
        cycle_column("When it happened.")._replace(logged=True),
        Column(
            "Player", "player", NAME, "Whose total changed.", 20, key=True, logged=True, refers=("player", "faction")
        ),
        Column(
            "Item", "item", LABEL, "Which total.", 34, key=True, logged=True, refers=ANY_NAME, scope="player", wrap=True
        ),
        Column("Change", "change", Whole(-(10**12), 10**12), "By how much.", 11, logged=True),
        Column("Total", "total", SIGNED, "After this line.", 11, logged=True),
        Column("Reason", "reason", TEXT, "Why.", 76, logged=True, wrap=True),
    ),
    place=70,
)

DICE = Sheet(
    "Dice",
    "Every die that has counted. A roll stays the same after an Undo or a correction.",
    Role.LOG,
    Roll,
    (
        cycle_column(),
        player_column("Who rolled.", refers=("player", "faction")),
        Column("Roll", "purpose", LABEL, "What it was for.", 38, key=True, refers=ANY_NAME, scope="player", wrap=True),
        Column("Dice", "dice", TEXT, "What is rolled.", 9, logged=True),
        Column("Faces", "faces", FACES, "What counts. Type over a roll to use your own dice.", 24, wrap=True),
        Column("Source", "source", TEXT, "Where the faces came from.", 17, logged=True),
        Column("Tool rolled", "rolled", FACES, "What was rolled for you, if anything.", 24, logged=True, wrap=True),
    ),
    place=72,
)

CYCLES = Sheet(
    "Cycles",
    "What has been closed. Use Undo to reopen the last one.",
    Role.LOG,
    Ending,
    (
        Column("No.", "no", NUMBER, "In order.", 8, key=True, logged=True),
        Column("Cycle", "cycle", CYCLE, "Which cycle.", 10, logged=True),
        Column("Ended", "ended", LABEL, "The whole cycle, or a turn in it.", 30, logged=True, refers=ANY_NAME),
        Column("On", "on", TEXT, "The day of the click.", 14, logged=True),
    ),
    place=74,
)

HISTORY = Sheet(
    "Rule history",
    "The standing data that each cycle was played with. To backdate a fix, type an earlier From cycle.",
    Role.LOG,
    Revision,
    (
        Column("No.", "no", Whole(0, 10**9), "A later one prevails.", 10, key=True, logged=True),
        Column("Sheet", "sheet", TEXT, "Where the value is typed.", 16, logged=True),
        Column("Name", "name", TEXT, "Its row there.", 44, logged=True, wrap=True),
        Column("Column", "column", TEXT, "Its column there.", 16, logged=True),
        Column("Value", "value", TEXT, "What it was, or became.", 30, logged=True, wrap=True),
        Column("From cycle", "start", CYCLE, "The first cycle that uses it.", 13),
    ),
    place=76,
)

LISTS = Sheet(
    "Lists",
    "The entries of the drop-downs.",
    Role.COMPUTED,
    Option,
    (
        Column("List", "name", TEXT, "Its name, on its first row.", 40, logged=True),
        Column("Size", "size", NUMBER, "How many rows it has.", 10, logged=True),
        Column("Entry", "entry", TEXT, "What can be picked.", 40, key=True, logged=True),
    ),
    place=99,
)

SHEETS = (HOME, TO_DO, BATTLES, DEBRIEF, CHOICES, STANDINGS, PLAYERS, ADJUSTMENTS, LEDGER, DICE, CYCLES, HISTORY, LISTS)
