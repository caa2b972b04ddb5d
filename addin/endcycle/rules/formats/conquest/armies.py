"""A roster for each of a player's markers: only the one that fought gains Experience."""

from endcycle.rules.cycle import Cycle
from endcycle.rules.debrief import Report, report_for, reports
from endcycle.rules.expansions.experience import NOMINEES, Nomination
from endcycle.rules.expansions.rosters import unit_named
from endcycle.rules.formats.conquest.orders import Front, markers_each
from endcycle.rules.names import listed
from endcycle.rules.problems import At


def marker_of(army: str) -> int | None:
    """The marker that a roster's Army names, as in 2 or #2."""
    number = army.removeprefix("#")
    return int(number) if len(number) == 1 and number.isdecimal() else None


def markers_at(cycle: Cycle, player: str, place: str) -> list[int]:
    """Those of a player's markers that were sent to a place."""
    return [order.marker for order in cycle.scratch(Front).orders.get(player, ()) if order.target == place]


def check_who_fought(cycle: Cycle) -> None:
    if markers_each(cycle) == 1 or "honours" not in cycle.features:
        return
    for report in reports(cycle):
        if report.battle.played:
            _check_unit(cycle, report, At(report.debrief, "xp_unit_1"))
            _check_unit(cycle, report, At(report.debrief, "xp_unit_2"))
    for row in cycle.events(Nomination):
        if found := report_for(cycle, row):
            for number in NOMINEES:
                _check_unit(cycle, found, At(row, f"unit_{number}"))


def _check_unit(cycle: Cycle, report: Report, at: At) -> None:
    player, place = report.player, report.battle.pairing.place
    unit, fought = unit_named(cycle, player, getattr(at.subject, at.field)), markers_at(cycle, player, place)
    if unit and fought and (marker := marker_of(unit.army)) and marker not in fought:
        there = listed(map(str, fought), "or")
        cause = f"{unit.name} is with {player}'s marker {marker}, and marker {there} fought at {place}."
        cycle.excuses(at, cause, f"Pick a unit whose Army is {there}.", player)
