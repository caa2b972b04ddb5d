"""A league needs no sheet of its own: only the factions' scores on Home."""

from collections.abc import Iterator

from endcycle.rules.campaign_points import faction_points
from endcycle.rules.cycle import Cycle
from endcycle.rules.formats.league import LAST_CYCLE, LEAGUE
from endcycle.sheets.board import Ink, Row, Tile, side
from endcycle.sheets.declare import Chapter
from endcycle.sheets.home import heading


def _home(cycle: Cycle) -> Iterator[Row]:
    yield from heading(f"Campaign Points after {cycle.number - 1} of {cycle[LAST_CYCLE]} cycles")
    for index, (faction, points) in enumerate(faction_points(cycle).items()):
        yield [Tile(faction, side(index)), Tile(points, Ink.STRONG)]


CHAPTER = Chapter(LEAGUE, home=_home)
