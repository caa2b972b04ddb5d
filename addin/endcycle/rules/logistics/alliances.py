"""Which armies will fight on one side. It only ever warns."""

from collections.abc import Iterator
from enum import Enum
from itertools import combinations
from typing import NamedTuple

from endcycle.rules.cycle import Cycle
from endcycle.rules.names import fold, listed, natural
from endcycle.rules.players import members
from endcycle.rules.problems import At

_MOST_OFFERED = 60


class Terms(Enum):
    ALLIES = "May ally"
    UNEASY = "Uneasy"
    NEVER = "Never"


class Alliance(NamedTuple):
    """One square of the alliance grid. Its two armies may be in either order."""

    army: str
    ally: str
    terms: Terms | None = None
    row: int = 0


def grid(alliances: tuple[Alliance, ...]) -> dict[frozenset[str], Alliance]:
    """Each pair of folded names with its row. Where there are two, the stricter counts."""
    order = [None, *Terms]
    rows = sorted(alliances, key=lambda row: order.index(row.terms))
    return {frozenset((fold(row.army), fold(row.ally))): row for row in rows}


def check_alliances(cycle: Cycle) -> None:
    """Each pair of armies on one side gets a row that allows it, unless there are too many pairs to read."""
    if cycle.closed:
        return
    known, unlisted = cycle.derived(Alliance, grid), {}
    for side, players in _sides(cycle):
        armies: dict[str, list[str]] = {}
        for name in players:
            if name in cycle.everyone and (army := cycle.everyone[name].army):
                armies.setdefault(fold(army), []).append(name)
        for pair in combinations(sorted(armies, key=natural), 2):
            first, second = (cycle.everyone[armies[army][0]].army for army in pair)
            row = known.get(frozenset(pair))
            if row is None:
                unlisted[pair] = Alliance(first, second, Terms.ALLIES)
            elif row.terms in (Terms.UNEASY, Terms.NEVER):
                verdict = "may not ally" if row.terms is Terms.NEVER else "are uneasy allies"
                who = listed([*armies[pair[0]], *armies[pair[1]]], most=6)
                cause = f"{first} and {second} {verdict}, but {who} are on one side ({side})."
                cycle.note(At(row, "terms"), cause, "Change the sides or the terms, or play on.")
    if len(unlisted) <= _MOST_OFFERED:
        for alliance in unlisted.values():
            cycle.offer(alliance)


def _sides(cycle: Cycle) -> Iterator[tuple[str, list[str]]]:
    if "factions" in cycle.features:
        for faction in cycle.factions:
            yield faction, members(cycle, faction)
    for battle in cycle.battles:
        for side in (side for side in battle.sides if len(side) > 1):
            factions = {cycle.everyone[name].faction for name in side if name in cycle.everyone}
            if "factions" not in cycle.features or len(factions) > 1:
                yield battle.title, list(side)
