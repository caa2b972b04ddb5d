"""Undo's mark on a row of Orders. It holds what the row said, so the row is left out only while it still says that."""

from endcycle.rules.formats.siege.orders import entry_name
from endcycle.rules.formats.siege.records import JOINER, Order
from endcycle.rules.names import fold
from endcycle.sheets.book import Book
from endcycle.sheets.kinds import Find, Kind


class Gist(Kind):
    """An `Order.gist`. Rename must reach the names in it, or the row would seem to have been changed."""

    def respell(self, value: str, find: Find) -> str:
        return JOINER.join(find(part) or part for part in value.split(JOINER))


def strike_out(book: Book, stage: int, name: str) -> str:
    """It reads the cells themselves, so that a fault elsewhere in the workbook cannot keep the mark off."""
    table = book.table_of(Order)
    columns = {field: table.loosely(field) for field in table.fields}
    for n, row in enumerate(table.used):
        order = Order("")._replace(**{field: cells[n] for field, cells in columns.items() if cells[n] is not None})
        if order.cycle == stage and fold(entry_name(order)) == fold(name):
            table.set(row, table.fields["undone"], order.gist)
            return f"{name} is undone. To count its row again, change it or clear its Undone cell."
    return f"{name} is no longer on Orders, so nothing else was undone."
