"""Made-up players who report their losses."""

from collections.abc import Iterator
from random import Random

from endcycle.autoplay.armies import to_report
from endcycle.rules.cycle import Cycle
from endcycle.rules.expansions.logistics.casualties import Casualty
from endcycle.rules.expansions.logistics.strength import STRENGTH
from endcycle.rules.records import Ground, Record

_CHARACTER_POINTS = 60


def moves(cycle: Cycle, chance: Random, demo: bool) -> Iterator[Record]:
    """Winners lose less and hold the field. Now and then a commander falls."""
    for player, battle, row, _ in to_report(cycle):
        strength, won = cycle.total(player, STRENGTH), player in battle.winners
        if row.losses or strength < 2 * _CHARACTER_POINTS:
            continue
        percent = chance.randint(4, 14) if won else chance.randint(8, 24)
        yield row._replace(losses=max(strength * percent // 500 * 5, 5), held_field=Ground.HELD if won else None)
        if chance.random() < 0.15:
            yield Casualty(cycle.number, player, "Commander", "Character", row.place, row.game, 1, _CHARACTER_POINTS)
