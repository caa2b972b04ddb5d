"""A table of rows, merged into one of our sheets by its keys."""

import csv
from collections.abc import Sequence
from pathlib import Path

from endcycle.cells import Value
from endcycle.refusal import Refusal
from endcycle.rules.names import fold, listed
from endcycle.rules.records import Player
from endcycle.sheets.declare import Column, Sheet
from endcycle.sheets.kinds import Unreadable
from endcycle.sheets.shared import PLAYERS
from endcycle.sheets.table import Table


def read_csv(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def read_rows(sheet: Sheet, source: str, rows: Sequence[Sequence[str]]) -> list[dict[str, object]]:
    """Each row's values by field, for the columns that the table has."""
    known = {fold(column.header): column for column in sheet.columns if column.field}
    columns = {c: known[fold(header)] for c, header in enumerate(rows[0] if rows else ()) if fold(header) in known}
    defaults = getattr(sheet.record, "_field_defaults", {})
    if lacking := [c.header for c in sheet.columns if c.key and c.field not in defaults and c not in columns.values()]:
        raise Refusal(f"{source} has no {listed(lacking, 'or')} column, which {sheet.name} needs.")
    read = []
    for number, row in enumerate(rows[1:], 2):
        try:
            read.append({column.field: column.kind.read(row[c]) for c, column in columns.items() if c < len(row)})
        except Unreadable as error:
            raise Refusal(f"{source}, row {number}: {error.cause} {error.remedy}") from None
    return [values for values in read if any(value is not None for value in values.values())]


def read_players(source: Path) -> list[Player]:
    rows = read_rows(PLAYERS, source.name, read_csv(source))
    return [Player(**{field: value for field, value in row.items() if value is not None}) for row in rows]  # type: ignore[arg-type]


def merge(table: Table, source: str, rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """A row updates the row with its key, in the columns that it has, or else is added."""
    added = updated = 0
    for values in read_rows(table.sheet, source, rows):
        cells: dict[str, tuple[Column, Value]] = {
            field: (table.fields[field], table.written(table.fields[field], value)) for field, value in values.items()
        }
        row = table.index.get(table.key_from(cells[c.field][1] if c.field in cells else "" for c in table.keys))
        if row is None:
            table.add(cells.values())
            added += 1
        else:
            changed = [
                (column, value)
                for column, value in cells.values()
                if not column.key and table.get(row, column) != value
            ]
            for column, value in changed:
                table.set(row, column, value)
            updated += bool(changed)
    return added, updated
