"""Campaign Points that are kept for each player and summed for each faction."""

from collections import Counter

from endcycle.rules.cycle import Cycle
from endcycle.rules.records import Player

CP = "Campaign Points"


def faction_points(cycle: Cycle) -> dict[str, int]:
    """Points stay with the faction that a player was in when they were earned."""
    points: Counter[str] = Counter()
    for line in cycle.state.ledger.lines:
        if line.item == CP:
            earner = cycle.facts.edition(Player, line.cycle).derive(_factions)
            points[earner.get(line.player, line.player)] += line.change
    return {faction: points[faction] for faction in cycle.factions}


def _factions(players: tuple[Player, ...]) -> dict[str, str]:
    return {player.name: player.faction for player in players}
