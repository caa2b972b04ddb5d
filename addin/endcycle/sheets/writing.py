"""From a replay back to cells: the logs, the pre-filled rows and the computed sheets."""

from collections.abc import Iterable, Sequence
from datetime import date
from operator import attrgetter
from typing import Any

from endcycle.cells import Reveal, Value
from endcycle.rules.cycle import Cycle
from endcycle.rules.dice import DiceLog
from endcycle.rules.ledger import Line
from endcycle.rules.records import Record
from endcycle.sheets.board import Ink, line
from endcycle.sheets.book import Book
from endcycle.sheets.declare import Role, Sheet
from endcycle.sheets.lists import options
from endcycle.sheets.logs import CYCLES, DICE, HISTORY, LEDGER, LISTS, Ending, Revision
from endcycle.sheets.reading import Reading, endings
from endcycle.sheets.records import scraps
from endcycle.sheets.setup import SETUP, SHOWN, VALUE, SettingRow, row_for
from endcycle.sheets.table import Table


def cells_of(sheet: Sheet, cycle: Cycle | None, records: Iterable[Any]) -> Iterable[list[Value]]:
    """A computed sheet's rows, with a value for each declared column."""
    columns = [(column.show, attrgetter(column.field or "__class__"), column.kind.write) for column in sheet.columns]
    for record in records:
        yield [
            show(cycle, record) if show and cycle else "" if (value := pick(record)) is None else write(value)
            for show, pick, write in columns
        ]


def rewrite(
    table: Table, records: Iterable[Any], cycle: Cycle | None = None, slots: Sequence[int] | None = None
) -> None:
    table.sync(cells_of(table.sheet, cycle, records), table.used if slots is None else slots)


def write_stamps(reading: Reading) -> None:
    for table, row, field, value in reading.stamps:
        table.set(row, table.fields[field], value or "")


def write_dice(book: Book, dice: DiceLog) -> None:
    table = book.table(DICE)
    table.clear(scraps(table))
    for roll in dice.changed.values():
        table.put(roll)
    dice.changed.clear()


def write_history(book: Book, revisions: Iterable[Revision]) -> None:
    table = book.table(HISTORY)
    rewrite(table, revisions, slots=scraps(table))


def write_ledger(book: Book, lines: Sequence[Line], since: int) -> None:
    """Make the Ledger's lines from one cycle on match the replay."""
    table = book.table(LEDGER)
    slots = [row for row, cycle in zip(table.used, table.loosely("cycle"), strict=True) if (cycle or since) >= since]
    table.sync((line for line in lines if line.cycle >= since), slots)


def clear_unfinished_endings(book: Book) -> None:
    table = book.table(CYCLES)
    table.clear(sorted(set(table.used) - {ending.row for ending in endings(book)}))


def write_ending(book: Book, cycle: int, what: str) -> None:
    ended = endings(book)
    book.table(CYCLES).put(
        Ending(max((ending.no or 0 for ending in ended), default=0) + 1, cycle, what, date.today().isoformat())
    )


def missing(book: Book, offers: Iterable[Record]) -> list[Record]:
    return [offer for offer in offers if book.table_of(type(offer)).find(offer) is None]


def pre_fill(book: Book, offers: Iterable[Any]) -> list[Record]:
    """Add each offered row whose key is missing, and complete any that has only its key. Gives those added."""
    added = []
    for offer in offers:
        table = book.table_of(type(offer))
        row = table.find(offer)
        if row is None:
            added.append(offer._replace(row=table.put(offer._replace(row=0))))
        elif table.sheet.role is Role.EVENTS and table.is_bare(row):
            for column in (column for column in table.columns if column.typed and not column.key):
                table.set(row, column, table.written(column, getattr(offer, column.field)))
    return added


def retract(book: Book, lapsed: Iterable[Record]) -> None:
    for record in lapsed:
        book.table_of(type(record)).clear([record.row])


def prune(book: Book, reading: Reading, cycle: Cycle) -> None:
    """Take away unanswered rows that are no longer asked for."""
    for sheet in (sheet for sheet in book.layout.sheets.values() if sheet.prune):
        table = book.table(sheet)
        offered = {table.key_of(offer) for offer in cycle.offers if type(offer) is sheet.record}
        table.clear(
            record.row
            for record in reading.records[sheet.name]
            if record.cycle <= cycle.number and table.is_bare(record.row) and table.key_of(record) not in offered
        )


def write_views(book: Book, reading: Reading, cycle: Cycle, added: Sequence[Record]) -> None:
    """The computed sheets, the grey columns of typed sheets, the boards and the drop-downs."""
    for sheet in (sheet for sheet in book.layout.sheets.values() if sheet.feature in cycle.features):
        if sheet.rows:
            rewrite(book.table(sheet), sheet.rows(cycle), cycle)
        elif sheet.role is not Role.COMPUTED and any(column.show for column in sheet.columns):
            new = [record for record in added if type(record) is sheet.record]
            _annotate(book.table(sheet), cycle, [*reading.records[sheet.name], *new])
    for board in book.layout.boards.values():
        surface = book.surface(board.name)
        if board.rows and board.feature in cycle.features:
            surface.draw(board.rows(cycle))
        elif not surface.ours():
            surface.draw([line(board.name), line(board.purpose, Ink.QUIET)])
    rewrite(book.table(LISTS), options(book.layout, reading.names, cycle))
    _restore_settings(book, cycle)
    _reveal(book, cycle)


def _annotate(table: Table, cycle: Cycle, records: Sequence[Any]) -> None:
    grey = [column for column in table.columns if column.show and column.feature in cycle.features]
    used = set(table.used).intersection(record.row for record in records)
    for column in grey:
        for record in records:
            if column.show and record.row in used:
                table.set(record.row, column, column.show(cycle, record))
    for row in set(table.filled(grey)) - used:
        for column in grey:
            table.set(row, column, "")


def _restore_settings(book: Book, cycle: Cycle) -> None:
    pre_fill(book, (row_for(setting, cycle[setting]) for setting in book.layout.settings.values()))


def _reveal(book: Book, cycle: Cycle) -> None:
    """Show or hide what belongs to the expansions that have just been switched. What a club hid itself stays hidden."""
    rulebook = book.layout.rulebook
    shown = rulebook.features(each for each in rulebook.expansions if each.name in cycle[SHOWN].split(", "))
    switched = shown ^ cycle.features
    for sheet in (sheet for sheet in book.layout.tabs if switched and book.has(sheet.name)):
        name = book.canvas(sheet.name).name
        if sheet.feature in switched:
            book.changes.append(Reveal(name, sheet.feature in cycle.features))
        if isinstance(sheet, Sheet):
            table = book.table(sheet)
            for visible, features in ((True, switched & cycle.features), (False, switched - cycle.features)):
                if columns := tuple(table.at[column.header] for column in table.columns if column.feature in features):
                    book.changes.append(Reveal(name, visible, columns))
    setup = book.table(SETUP)
    if switched and (row := setup.find(SettingRow(SHOWN.name))):
        setup.set(row, VALUE, ", ".join(expansion.name for expansion in cycle.expansions))
