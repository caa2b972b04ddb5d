"""What passes between a host and the sheets: grids read and changes to write. Rows and columns count from 0."""

from collections.abc import Mapping
from datetime import date, time, timedelta
from functools import cache
from typing import NamedTuple


class CellError(NamedTuple):
    """A cell that shows an error such as #REF!, or a formula that has never been calculated (`text` is empty)."""

    text: str


Value = str | int | float
"""What is written. The empty string clears a cell, and any other string stays text whatever it looks like."""

Cell = Value | date | time | timedelta | CellError
"""What is read. A blank is the empty string, a whole number may be a float, and TRUE is a bool."""

Spot = tuple[int, int]


class Grid(NamedTuple):
    """A sheet's cells from A1, in rows of equal length, and which of them hold formulas."""

    rows: list[list[Cell]]
    formulas: frozenset[Spot] = frozenset()


class Edit(NamedTuple):
    """New values for some cells of one sheet."""

    sheet: str
    cells: dict[Spot, Value]
    lines: Mapping[int, int] = {}
    """The rows whose wrapped text needs more than one line, for a host that cannot measure text."""


class Reveal(NamedTuple):
    """Show or hide some columns of a sheet or, with no columns, the sheet itself."""

    sheet: str
    visible: bool
    columns: tuple[int, ...] = ()


Change = Edit | Reveal


@cache
def letters(column: int) -> str:
    """A column's name: 0 is A and 26 is AA."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


@cache
def column_of(name: str) -> int:
    """The inverse of `letters`."""
    return (column_of(name[:-1]) + 1 if len(name) > 1 else 0) * 26 + ord(name[-1]) - ord("A")


def address(row: int, column: int) -> str:
    return f"{letters(column)}{row + 1}"
