"""Breakthrough played forward. Only the markers decide it, so only they are kept."""

from random import Random

from endcycle.rules.cycle import Cycle
from endcycle.rules.formats.breakthrough import LAST_CYCLE, advance, at_the_gates, leader, positions, threshold
from endcycle.rules.odds import FROM_ITS_START, HORIZON, Model, Run, results
from endcycle.rules.players import members


def model(cycle: Cycle, needed: int = 0, horizon: int = HORIZON) -> Model:
    """`needed` tries another number of markers for an assault."""
    start, factions, last = positions(cycle), cycle.factions, cycle[LAST_CYCLE]
    needed = needed or threshold(cycle)
    games = min(len(start), *(len(members(cycle, faction)) for faction in factions))
    idle = [0] * (len(start) - games)

    def play(chance: Random) -> Run:
        markers = start
        for number in range(cycle.number, cycle.number + horizon):
            first, second = at_the_gates(markers)
            if 0 < last < number:
                if (ahead := leader(markers)) is not None:
                    return Run(number - 1, [factions[ahead]])
                if won := results(chance, 1)[0]:
                    return Run(number, [factions[won < 0]])
            elif max(first, second) >= needed:
                attacker = chance.randrange(2) if first == second else int(second > first)
                if chance.random() < 0.5:
                    return Run(number, [factions[attacker]])
                markers = [advance(marker, 1 if attacker else -1) for marker in markers]
            else:
                markers = list(map(advance, markers, results(chance, games) + idle))
        return Run(None)

    return Model(
        factions,
        play,
        1.6 + 0.2 * len(start),
        ["An assault is declared as soon as it can be, and won half the time.", FROM_ITS_START],
        horizon,
    )
