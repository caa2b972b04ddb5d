"""The drop-downs of Army Markers. Its columns are part of Orders, and its markers are drawn on the map."""

from collections.abc import Iterator, Sequence

from endcycle.rules.conquest.markers import MARKERS
from endcycle.rules.conquest.orders import Front
from endcycle.rules.conquest.theatre import theatre
from endcycle.rules.cycle import Cycle
from endcycle.sheets.conquest.orders import MOVES, RETREATS, list_key, move_choices
from endcycle.sheets.declare import Chapter


def _lists(cycle: Cycle) -> Iterator[tuple[tuple[str, ...], Sequence[str]]]:
    land = theatre(cycle)
    yield (MOVES,), list(land.places)
    yield (RETREATS,), [place for place in land.places if place in land.owner]
    for orders in cycle.scratch(Front).orders.values():
        for order in orders:
            yield list_key(MOVES, order), move_choices(cycle, order)


CHAPTER = Chapter(MARKERS, lists=_lists)
