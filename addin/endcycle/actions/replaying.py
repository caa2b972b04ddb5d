"""Read a workbook and replay its closed cycles, which every action does first."""

from typing import NamedTuple

from endcycle.refusal import Refusal
from endcycle.rules.corrections import Corrections, compare
from endcycle.rules.cycle import Cycle, Mode
from endcycle.rules.problems import Problem
from endcycle.rules.replay import Past, play, replay
from endcycle.sheets.book import Book
from endcycle.sheets.logs import Task
from endcycle.sheets.reading import Reading, read
from endcycle.sheets.todo import gather, shortened


class Campaign(NamedTuple):
    """A workbook that has been read, with its closed cycles replayed."""

    book: Book
    reading: Reading
    past: Past
    corrections: Corrections
    faults: list[Task]
    """Cells that could not be read."""

    def play(self, mode: Mode) -> Cycle:
        """Play the open cycle on a copy of the state."""
        facts = self.reading.facts
        return play(self.book.layout.rulebook, facts, self.past.state.copy(), self.past.dice, facts.open, mode)

    def obstacles(self, accept: bool = False) -> list[Problem]:
        return [*self.past.problems, *(() if accept else self.corrections.problems)]


def load(book: Book, faults: list[Task]) -> Campaign | None:
    reading = read(book, faults)
    if reading is None:
        return None
    rulebook = book.layout.rulebook
    past = replay(rulebook, reading.facts)
    broken = faults or past.problems
    corrections = Corrections([], []) if broken else compare(rulebook, reading.facts, past, reading.accepted)
    return Campaign(book, reading, past, corrections, faults)


def look(book: Book) -> tuple[Campaign, Cycle]:
    """The campaign as Refresh would show it, for what only reads it. No die is rolled."""
    faults: list[Task] = []
    campaign = load(book, faults)
    if campaign is None or faults or campaign.obstacles():
        tasks = gather(book, faults, campaign.obstacles() if campaign else ())
        raise Refusal("\n".join(["The workbook needs attention first.", *map(str, shortened(tasks))]))
    return campaign, campaign.play(Mode.LOOK)
