"""Whose turn it is. A stage opens with a break, which lasts until its first turn starts."""

from endcycle.rules.cycle import Cycle
from endcycle.rules.siege.records import When

START_TURN = "Start turn"
TURNS_TAKEN = "Turns"


class Clock:
    def __init__(self) -> None:
        self.side = ""
        """Whose turn it is. Nobody's in the break."""
        self.turns: dict[str, int] = {}
        """How many turns each side has started in this stage."""
        self.reserve_rolls = 0
        """In this turn."""
        self.repairs = 0
        """In this stage."""

    @property
    def turn(self) -> int:
        return self.turns.get(self.side, 0)


def clock(cycle: Cycle) -> Clock:
    return cycle.scratch(Clock)


def untimely(cycle: Cycle, when: When, side: str) -> str:
    """Why this is not the time for something, or nothing if it is."""
    playing = clock(cycle).side
    if when is When.ANY:
        return ""
    if when is When.BETWEEN:
        if playing:
            return f"It is done between stages, and {cycle.title} is under way."
        return "It is done between stages, and none has been fought yet." if cycle.number == 1 else ""
    if not playing:
        return f"It is done during a stage, and {cycle.title} has had no {START_TURN} yet."
    if when is When.OWN_TURN and playing != side:
        return f"It is done in a side's own turn, and this turn is {playing}'s."
    return ""
