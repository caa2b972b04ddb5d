"""Which day each cycle falls on."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice

from endcycle.rules.cycle import Cycle
from endcycle.rules.settings import INTERVAL, SKIPPED, START_DATE


def club_nights(cycle: Cycle) -> Iterator[date]:
    """The days of the campaign's cycles, from its first, or none if Setup has no start date.

    A skipped date takes out the club night of the same week.
    """
    if not cycle[START_DATE]:
        return
    skipped = {date.fromisoformat(day).isocalendar()[:2] for day in cycle[SKIPPED].split(", ") if day}
    day, step = date.fromisoformat(cycle[START_DATE]), timedelta(cycle[INTERVAL])
    while day < date.max - step:
        if day.isocalendar()[:2] not in skipped:
            yield day
        day += step


def day_of(cycle: Cycle, number: int) -> date | None:
    return next(islice(club_nights(cycle), max(number - cycle.facts.first, 0), None), None)


def spelt(day: date) -> str:
    """4 March 2027, which no reader takes for another day."""
    return f"{day.day} {day:%B %Y}"
