"""Which day each cycle falls on."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import islice, repeat

from endcycle.rules.cycle import Cycle
from endcycle.rules.settings import INTERVAL, SKIPPED, START_DATE

ONE_DAY = "one-day"
"""The feature of a format that is played from start to finish on its start date."""


def _every(start: date, days: int) -> Iterable[date]:
    return map(date.fromordinal, range(start.toordinal(), date.max.toordinal(), days))


def club_nights(cycle: Cycle, every: Callable[[date, int], Iterable[date]] = _every) -> Iterator[date]:
    """The days of the campaign's cycles, from its first, or none if Setup has no start date.

    A skipped date takes out the club night of the same week. `every` repeats a day at an interval: Home needs a date
    at each click, so the default does it without a library.
    """
    if cycle[START_DATE] and ONE_DAY in cycle.features:
        yield from repeat(date.fromisoformat(cycle[START_DATE]))
    elif cycle[START_DATE]:
        skipped = {date.fromisoformat(day).isocalendar()[:2] for day in cycle[SKIPPED].split(", ") if day}
        nights = every(date.fromisoformat(cycle[START_DATE]), cycle[INTERVAL])
        yield from (day for day in nights if day.isocalendar()[:2] not in skipped)


def day_of(cycle: Cycle, number: int) -> date | None:
    return next(islice(club_nights(cycle), max(number - cycle.facts.first, 0), None), None)


def spelt(day: date) -> str:
    """4 March 2027, which no reader takes for another day."""
    return f"{day.day} {day:%B %Y}"
