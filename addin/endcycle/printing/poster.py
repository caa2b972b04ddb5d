"""The map, the standings and the chart."""

from collections.abc import Sequence
from typing import NamedTuple

from endcycle.printing.chart import Chart, chart
from endcycle.rules.campaign_points import CP, faction_points
from endcycle.rules.cycle import Cycle, verdict_text
from endcycle.sheets.board import Ink, Row
from endcycle.sheets.layout import Layout
from endcycle.sheets.pages import Picture, Section
from endcycle.sheets.shared import STANDINGS
from endcycle.sheets.writing import cells_of


class Poster(NamedTuple):
    verdict: str = ""
    maps: Sequence[Picture] = ()
    tiles: Sequence[Row] = ()
    """The map as the workbook draws it, for a print that cannot hold a picture."""
    standings: Section | None = None
    chart: Chart | None = None


def poster(layout: Layout, cycle: Cycle, with_map: bool = True) -> Poster:
    maps = [chapter.picture(cycle) for chapter in layout.in_use(cycle) if with_map and chapter.picture]
    verdict = verdict_text(cycle.state.verdict) if cycle.state.verdict else ""
    maps = [picture for picture in maps if picture.marks]
    return Poster(
        verdict,
        maps,
        _tiles(layout, cycle) if maps else (),
        _standings(layout, cycle),
        chart(cycle, layout.chapters[0].banner),
    )


def _tiles(layout: Layout, cycle: Cycle) -> list[Row]:
    """The Map sheet under its titles or, in a format with none, its panel on Home without the advice."""
    board, panel = layout.boards.get("Map"), layout.chapters[0].home
    if board and board.rows:
        return list(board.rows(cycle))[2:]
    return [row for row in panel(cycle) if row and row[0].ink not in (Ink.WARNING, Ink.QUIET)] if panel else []


def _standings(layout: Layout, cycle: Cycle) -> Section | None:
    sheet = layout.sheets.get(STANDINGS.name)
    if not (sheet and sheet.rows and cycle.everyone):
        return None
    players = list(sheet.rows(cycle))
    sheet = sheet._replace(columns=tuple(column for column in sheet.columns if column.feature in cycle.features))
    # A blank would print as a box to write in.
    rows = [
        [f"{name} (left)" if name not in cycle.players else name, *("–" if cell == "" else cell for cell in cells)]
        for name, *cells in cells_of(sheet, cycle, players)
    ]
    lines = []
    if {"factions", "campaign-points"} <= cycle.features:
        lines.append(f"{CP}: {', '.join(f'{side} {points:,}' for side, points in faction_points(cycle).items())}")
    return Section(STANDINGS.name, lines, [column.header for column in sheet.columns], rows)
