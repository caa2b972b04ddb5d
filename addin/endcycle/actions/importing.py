"""Bring rows in from another file."""

from pathlib import Path

from endcycle.actions.edit import then_refresh
from endcycle.actions.session import Outcome
from endcycle.importers.tables import merge, read_csv
from endcycle.refusal import Refusal
from endcycle.rules.names import did_you_mean, fold, listed
from endcycle.sheets.book import Book
from endcycle.sheets.declare import Role


def import_table(book: Book, source: Path, sheet: str) -> Outcome:
    typed = {fold(name): each for name, each in book.layout.sheets.items() if each.role is not Role.COMPUTED}
    if fold(sheet) not in typed:
        names = [each.name for each in typed.values()]
        raise Refusal(f"{sheet} is not a sheet to type in. {did_you_mean(sheet, names)}Pick {listed(names, 'or', 30)}.")
    table = book.table(typed[fold(sheet)])
    added, updated = merge(table, source.name, read_csv(source))
    return then_refresh(book, f"{table.sheet.name}: {added} added and {updated} updated from {source.name}.")
