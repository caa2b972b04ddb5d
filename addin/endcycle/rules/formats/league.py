"""A league: two factions, a fixed number of cycles, and Campaign Points for each result."""

from endcycle.rules import requisition
from endcycle.rules.battles import (
    BATTLE_SETTINGS,
    LOST,
    POINTS,
    RECORD,
    TIED,
    WON,
    determine,
    record_battles,
    result_for,
)
from endcycle.rules.campaign_points import CP, faction_points
from endcycle.rules.cycle import Cycle
from endcycle.rules.debrief import offer_debriefs
from endcycle.rules.pairing import pair_players
from endcycle.rules.players import check_factions, members, need_both_factions
from endcycle.rules.problems import At
from endcycle.rules.records import Kind, Pairing
from endcycle.rules.requisition import award_requisition, grant_starting_rp, pay_for_detachments
from endcycle.rules.rulebook import Format, Tally
from endcycle.rules.settings import BASICS, FACTIONS, Setting

LAST_CYCLE = Setting("Last cycle", 6, "After it, the faction with most Campaign Points wins.", group=BASICS, low=1)
SCORES = {
    result: Setting(f"Campaign Points for a {name}", points, f"What each {name} scores.", group="League")
    for result, name, points in ((WON, "win", 3), (TIED, "tie", 1), (LOST, "defeat", 0))
}


def call_time(cycle: Cycle) -> None:
    if cycle.number > cycle[LAST_CYCLE] and not cycle.state.verdict:
        points = faction_points(cycle)
        best, worst = max(points.values()), min(points.values())
        winners = [faction for faction in points if points[faction] > worst]
        cycle.finish(winners, f"{best} Campaign Points to {worst}")
        cycle.after_the_end()


def tables(cycle: Cycle) -> int:
    return min(len(members(cycle, faction)) for faction in cycle.factions)


def determine_battles(cycle: Cycle) -> None:
    games = pair_players(cycle, [str(table + 1) for table in range(tables(cycle))])
    for game in games:
        if game.kind is Kind.ASSAULT:
            cycle.fault(At(game, "kind"), "A league has no assaults.", "Leave Kind blank, or pick Friendly.")
        elif battle := determine(cycle, game, f"Table {game.place}" if game.place.isdigit() else game.place):
            cycle.battles.append(battle)
    if not games and not cycle.closed:
        cycle.need(At(Pairing, "side_a"), f"There are no battles in {cycle.title}.", "Type who plays at each table.")


def score_battles(cycle: Cycle) -> None:
    """3 for a win, 1 for a tie and 0 for a defeat. An absentee scores nothing."""
    for battle in cycle.battles:
        for player in battle.players if battle.played else battle.winners:
            result = result_for(battle, player)
            if points := cycle[SCORES[result]]:
                cycle.post(player, CP, points, f"{result} ({battle.title})")


LEAGUE = Format(
    name="league",
    title="League",
    founding=(check_factions, grant_starting_rp),
    opening=(call_time, need_both_factions, determine_battles, offer_debriefs),
    closing=(pay_for_detachments, record_battles, score_battles, award_requisition),
    settings=(*FACTIONS, POINTS, LAST_CYCLE, *BATTLE_SETTINGS, *SCORES.values(), *requisition.REQUISITION_SETTINGS),
    tallies=(requisition.PURSE, Tally(CP), *RECORD),
    features=frozenset({"battles", "debrief", "factions", "requisition", "rp-dice", "campaign-points", "forecast"}),
)
