"""The sheets that all formats share and a Campaign Master works in."""

from endcycle.rules.battles import LOST, TIED, WON
from endcycle.rules.campaign_points import CP
from endcycle.rules.choices import ANSWERS
from endcycle.rules.cycle import Cycle
from endcycle.rules.names import natural
from endcycle.rules.records import Adjustment, Choice, Debrief, Kind, Pairing, Player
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
from endcycle.sheets.logs import ANY_NAME, CYCLES, DICE, HISTORY, LEDGER, LISTS, TO_DO


def ranked(cycle: Cycle) -> list[Player]:
    """Everyone who has been in the campaign, best first."""

    def rank(player: Player) -> tuple[int, int, int, int, str]:
        points, won, tied, lost = (cycle.total(player.name, item) for item in (CP, WON, TIED, LOST))
        return -points, -won, -tied, lost, natural(player.name)

    def has_begun(player: Player) -> bool:
        return (player.joined or 0) <= cycle.number or any(cycle.total(player.name, item) for item in (WON, TIED, LOST))

    return sorted(filter(has_begun, cycle.everyone.values()), key=rank)


HOME = Board("Home", "Where the campaign stands, and the buttons.", (22, *[13] * 9), place=0)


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


SHEETS = (HOME, TO_DO, BATTLES, DEBRIEF, CHOICES, STANDINGS, PLAYERS, ADJUSTMENTS, LEDGER, DICE, CYCLES, HISTORY, LISTS)
