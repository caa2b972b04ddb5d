"""Logistics: losses carry over from battle to battle, and supply makes them good."""

from endcycle.rules.cycle import Cycle
from endcycle.rules.debrief import reports_of
from endcycle.rules.expansions.logistics import scrounging, strength, supply
from endcycle.rules.expansions.logistics.alliances import check_alliances, offer_alliances
from endcycle.rules.expansions.logistics.arithmetic import share
from endcycle.rules.expansions.logistics.casualties import casualties_by_battle, count_the_cost, discharge
from endcycle.rules.expansions.logistics.strength import FLOOR, FULL, MATERIAL, STRENGTH, bring_to, ceiling, shortfall
from endcycle.rules.expansions.rosters import EXPANSIONS
from endcycle.rules.rulebook import Expansion
from endcycle.rules.settings import Setting

SWITCH = Setting("Logistics", False, "Losses carry over, and are made good by supply and stores.", group=EXPANSIONS)


def refit_armies(cycle: Cycle) -> None:
    """For each army in turn: recovery, salvage, the supply check, the allowance, and then stores."""
    casualties, holders = casualties_by_battle(cycle), scrounging.field_holders(cycle)
    for player in cycle.everyone:
        fought = [report for report in reports_of(cycle, player) if report.battle.played]
        if not (cycle.total(player, FULL) and (fought or player in cycle.players)):
            continue
        mustered, resting = cycle.total(player, STRENGTH), supply.rests(cycle, player, len(fought))
        material = min(cycle.total(player, MATERIAL), shortfall(cycle, player))
        if fought or resting:
            discharge(cycle, player)
        for report in fought:
            toll = count_the_cost(cycle, report, casualties.get((player, report.number), ()), mustered)
            material += toll.material
            if (player, report.number) in holders:
                scrounging.scrounge(cycle, report, toll)
        if resting:
            supply.rest(cycle, player)
        else:
            material -= supply.resupply(cycle, player, len(fought), material)
        _keep_to_the_floor(cycle, player)
        # Men are replaced first, so whatever is still missing is material, up to as much as was lost.
        owed = min(material, shortfall(cycle, player)) if cycle[supply.STRICT] else 0
        bring_to(cycle, player, MATERIAL, owed, "Vehicles and wargear still to be replaced")


def _keep_to_the_floor(cycle: Cycle, player: str) -> None:
    if cycle[FLOOR]:
        floor = min(share(cycle.total(player, FULL), cycle[FLOOR]), ceiling(cycle, player))
        if cycle.total(player, STRENGTH) < floor:
            bring_to(cycle, player, STRENGTH, floor, f"Raised to the floor of {cycle[FLOOR]}%")


LOGISTICS = Expansion(
    name="logistics",
    switch=SWITCH,
    features=frozenset({"debrief"}),
    founding=(strength.establish_armies,),
    opening=(strength.limit_armies, supply.warn_of_weakness, offer_alliances),
    closing=(check_alliances, refit_armies),
    settings=(
        supply.ALLOWANCE,
        supply.OFTEN,
        supply.LINE,
        supply.TARGET,
        strength.STORES_CAP,
        strength.STARTING_STORES,
        supply.STRICT,
        scrounging.DICE,
        scrounging.DEDUCTION,
        scrounging.BASIS,
        strength.REST,
        strength.WARNING,
        FLOOR,
    ),
    tallies=strength.TALLIES,
)
