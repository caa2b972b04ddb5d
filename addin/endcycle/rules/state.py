"""What replay carries from one cycle to the next."""

from typing import Any, NamedTuple, TypeVar

from endcycle.rules.ledger import Ledger
from endcycle.rules.records import Kind, Outcome, Pairing, Team

T = TypeVar("T")


class Bonus(NamedTuple):
    """Extra points for one player's army in one battle."""

    player: str
    points: int
    reason: str


class Battle(NamedTuple):
    """A row of Battles with its sides and its winner worked out."""

    pairing: Pairing
    factions: tuple[str, str]
    """Whom Side A and Side B fight for. Empty in a format with no factions."""
    outcome: Outcome | None
    victor: int | None
    """0 for Side A and 1 for Side B, by a win or by a forfeit."""
    title: str
    """The place as a sentence has it, such as "Route A"."""
    points: int
    bonuses: tuple[Bonus, ...] = ()
    rules: tuple[str, ...] = ()
    """The mission and the special rules, for the battle slip."""

    @property
    def sides(self) -> tuple[Team, Team]:
        return self.pairing.side_a, self.pairing.side_b

    @property
    def players(self) -> Team:
        return self.pairing.side_a + self.pairing.side_b

    @property
    def winners(self) -> Team:
        return () if self.victor is None else self.sides[self.victor]

    @property
    def losers(self) -> Team:
        return () if self.victor is None else self.sides[1 - self.victor]

    @property
    def winning_faction(self) -> str:
        return "" if self.victor is None else self.factions[self.victor]

    @property
    def played(self) -> bool:
        """Models were put on a table. A forfeit has a victor but was not played."""
        return self.outcome in (Outcome.WIN, Outcome.TIE)

    @property
    def assault(self) -> bool:
        return self.pairing.kind is Kind.ASSAULT

    def opponents(self, player: str) -> Team:
        return self.sides[player in self.pairing.side_a]


class Verdict(NamedTuple):
    """How the campaign ended."""

    winners: tuple[str, ...]
    """Factions or players. Empty for a draw."""
    reason: str


class State:
    """Numbers live in the Ledger. A format or expansion keeps anything else in a `part` of its own."""

    def __init__(self) -> None:
        self.ledger = Ledger()
        self.battles: list[Battle] = []
        """Those of closed cycles, without friendly games."""
        self.verdict: Verdict | None = None
        self._parts: dict[type, Any] = {}

    def part(self, kind: type[T]) -> T:
        if kind not in self._parts:
            self._parts[kind] = kind()
        found: T = self._parts[kind]
        return found

    def copy(self) -> "State":
        from copy import deepcopy

        twin = State()
        twin.ledger, twin.battles, twin.verdict = self.ledger.copy(), self.battles.copy(), self.verdict
        twin._parts = deepcopy(self._parts)
        return twin
