"""Cells as Excel hands them over and takes them, which differs between Windows and a Mac."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from endcycle.cells import Cell, CellError, Spot, Value

Raw = Sequence[Sequence[Any]]

_FIRST_ERROR_CODE = -2146828288
"""On Windows an error cell is this plus the error's number, and is the only kind of cell that comes as an int."""
_ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2045: "#SPILL!",
    2050: "#CALC!",
}
_SHOWN_ERROR = re.compile(r"#[^\W\d][\w/.]*[!?]?|#[¿¡].+")
_SAME = (str, float, bool)


def from_windows(values: Raw) -> list[list[Cell]]:
    return [
        [cell if type(cell) in _SAME else "" if cell is None else _windows_cell(cell) for cell in row] for row in values
    ]


def _windows_cell(value: Any) -> Cell:
    if isinstance(value, int):
        return CellError(_ERRORS.get(value - _FIRST_ERROR_CODE, "#ERROR!"))
    # A cell in a currency format comes as a Decimal.
    return _moment(value) if isinstance(value, datetime) else float(value)


def from_mac(values: Raw, shown: Raw) -> list[list[Cell]]:
    """A Mac gives an error cell as a missing value, or leaves it out of its row. Its displayed text has it."""
    rows = []
    for row, texts in zip(values, shown, strict=True):
        if len(row) < len(texts):
            row = list(row)
            for column in (column for column, text in enumerate(texts) if _SHOWN_ERROR.fullmatch(str(text))):
                row.insert(column, None)
        rows.append([_mac_cell(cell, text) for cell, text in zip(row, texts, strict=True)])
    return rows


def _mac_cell(value: Any, shown: Any) -> Cell:
    if isinstance(value, str):
        return CellError(shown) if not value and _SHOWN_ERROR.fullmatch(str(shown)) else value
    if isinstance(value, datetime):
        return _moment(value)
    if isinstance(value, int | float):
        return value
    return CellError(shown) if str(shown).startswith("#") else ""


def _moment(value: datetime) -> date | time:
    if value.year < 1900:
        return value.time()
    return value.date() if value.time() == time() else datetime.combine(value.date(), value.time())


def formulas_in(typed: Raw, rows: Sequence[Sequence[Cell]]) -> frozenset[Spot]:
    """Text that starts with = equals what is typed in its cell. A cell that a formula spills into has nothing typed."""
    return frozenset(
        (r, c)
        for r, (entries, cells) in enumerate(zip(typed, rows, strict=True))
        for c, (entry, cell) in enumerate(zip(entries, cells, strict=True))
        if entry != cell and (entry == "" or str(entry).startswith("="))
    )


def to_excel(value: Value) -> Value:
    """Excel reads text as if it were typed, so that 2-6 becomes a date, unless an apostrophe comes first."""
    if isinstance(value, str):
        return f"'{value}" if value else ""
    return value if isinstance(value, bool) else float(value)


def took(value: Value, cell: Cell) -> bool:
    """Whether a cell holds what was written to it, allowing for what its format does to a number."""
    if cell == value:
        return True
    if isinstance(value, str):
        return isinstance(cell, str) and cell.split() == value.split()
    if isinstance(cell, int | float):
        return abs(cell - value) <= max(5e-5, abs(value) * 1e-14)
    return isinstance(cell, date | time) or cell == f"{value:.15g}"
