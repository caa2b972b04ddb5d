"""Change a name in every cell that refers to it."""

from typing import Any, NamedTuple

from endcycle.cells import Cell, Value
from endcycle.refusal import Refusal
from endcycle.rules.names import did_you_mean, fold, listed
from endcycle.sheets.book import Book
from endcycle.sheets.declare import Column
from endcycle.sheets.history import JOINER, name_columns
from endcycle.sheets.kinds import NAME, RESULT, Unknown, Unreadable
from endcycle.sheets.naming import Names
from endcycle.sheets.reading import read_names, read_settings
from endcycle.sheets.setup import SETUP, VALUE, SettingRow
from endcycle.sheets.shared import HISTORY


class Renaming(NamedTuple):
    sort: str
    owner: str
    """Folded. Empty unless the name belongs to a player."""
    old: str
    new: str
    names: Names

    def apply(self, column: Column, cell: Cell, owner: str) -> Value | None:
        """What the cell becomes, or None if it does not hold the name."""
        if self.sort not in (*column.refers, column.defines) or (self.owner and self.owner != fold(owner)):
            return None
        lists, hits = self.names.lists_for(column, owner), []

        def find(name: str) -> str | None:
            if fold(name) == fold(self.old):
                hits.append(name)
                return self.new
            return next((known[fold(name)] for known in lists if fold(name) in known), None)

        def find_or_keep(name: str) -> str | None:
            return find(name) or name

        for finder in (find, find_or_keep):
            try:
                value = column.kind.read(cell)
                renamed = None if value is None else column.kind.respell(value, finder)
                return column.kind.write(renamed) if hits else None
            except Unknown:
                hits.clear()
            except Unreadable:
                break
        return None


def rename(book: Book, old: str, new: str) -> Renaming:
    """Rewrite every reference. The name may already have been typed over where it is defined."""
    now = read_settings(book, [])
    renaming = _identify(read_names(book, now), _name(old), _name(new))
    setup = book.table(SETUP)
    for name, setting in book.layout.settings.items():
        if setting.form == renaming.sort and fold(now.get(name, "")) == fold(renaming.old):
            setup.set(setup.find(SettingRow(name)) or 0, VALUE, renaming.new)
    for table in map(book.table, book.layout.sheets.values()):
        for column in (column for column in table.columns if column.refers or column.defines):
            rows = list(table.used)
            owners = table.loosely(column.scope) if column.scope else [""] * len(rows)
            entries = list(zip(table.cells(column), owners, strict=True))
            renamed = {entry: renaming.apply(column, entry[0], entry[1] or "") for entry in set(entries)}
            for row, entry in zip(rows, entries, strict=True):
                if (value := renamed[entry]) is not None:
                    table.set(row, column, value)
    _rename_in_history(book, renaming)
    return renaming


def _name(text: str) -> str:
    try:
        name: str | None = NAME.read(text)
    except Unreadable as error:
        raise Refusal(f"{error.cause} {error.remedy}") from None
    if not name:
        raise Refusal("A name cannot be blank. Give the old name and the new one.")
    return name


def _identify(names: Names, old: str, new: str) -> Renaming:
    owner, _, owned = old.partition(": ")
    whose = [key for key in names.known if key[1] == fold(owner)] if owned else []
    keys = list(names.known)
    if whose and not any(fold(old) in names.known[key] for key in keys):
        keys, old = whose, owned
    holders = [key for key in keys if fold(old) in names.known[key]]
    typed_over = [key for key in keys if fold(new) in names.known[key]]
    found = [key for key in holders if not key[1]] or holders or typed_over
    if not found:
        everything = [name for known in names.known.values() for name in known.values()]
        raise Refusal(f"Nothing is called {old}. {did_you_mean(old, everything)}".rstrip())
    if len(found) > 1:
        if all(key[1] for key in found):
            raise Refusal(
                f'Several players have a {old}. Say whose, as in "{names.known["player", ""][found[0][1]]}: {old}".'
            )
        remedy = "Type the new name over the one that you mean, then Rename."
        if not (found := [key for key in typed_over if key not in holders][:1]):
            raise Refusal(f"{old} is the name of {listed(f'a {key[0]}' for key in holders)}. {remedy}")
    sort, folded_owner = found[0]
    rivals = [key for key in typed_over if key == found[0] or {key[0], sort} == {"player", "faction"}]
    if found[0] in holders and rivals and fold(old) != fold(new):
        raise Refusal(f"There is already a {rivals[0][0]} called {new}. Pick another name.")
    if sort in ("player", "faction") and (fold(new) in RESULT.WORDS or " + " in new):
        raise Refusal(f"{new} could be taken for a team or a result. Pick another name.")
    return Renaming(sort, folded_owner, old, new, names)


def _rename_in_history(book: Book, renaming: Renaming) -> None:
    log = book.table(HISTORY)
    tables = {fold(sheet.name): book.table(sheet) for sheet in book.layout.sheets.values()}
    columns: list[Any] = [log.loosely(field) for field in ("sheet", "name", "column", "value")]
    for row, sheet, name, header, value in zip(list(log.used), *columns, strict=True):
        table = tables.get(fold(sheet or ""))
        if table is None or not name:
            continue
        parts = list(zip(name_columns(table), name.split(JOINER), strict=False))
        fields = {column.field: part for column, part in parts}
        renamed = [renaming.apply(column, part, fields.get(column.scope, "")) or part for column, part in parts]
        if renamed != [part for _, part in parts]:
            log.set(row, log.fields["name"], JOINER.join(map(str, renamed)))
        for column in (column for column in table.sheet.columns if column.header == header and value):
            if (changed := renaming.apply(column, value, fields.get(column.scope, ""))) is not None:
                log.set(row, log.fields["value"], changed)
