"""An xlwings engine with no Excel behind it.

The cells are pyOpenVBA's model of Excel, which reads written text as typing, calculates formulas, keeps a write off
filtered rows and honours protection. The add-in's own VBA runs in its interpreter. This module adds what COM on Windows
and Apple events on a Mac do to the values on their way to Python, and counts the calls.
"""

from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import xlwings
from pyopenvba.apps import excel as model
from pyopenvba.interpreter._objects import MemberSpec
from pyopenvba.interpreter._values import VBAArray, VBAErrorValue
from xlwings import base_classes

from endcycle.cells import Reveal
from endcycle.hosts.excel import ADD_IN, CONTAINER, ExcelHost
from endcycle.hosts.file import FileHost
from endcycle.vba import source

MISSING_VALUE = object()
"""What a Mac gives for an error cell, if it gives anything."""

_ERROR_CODES = {"#DIV/0!": -2146826281, "#N/A": -2146826246, "#REF!": -2146826265, "#NAME?": -2146826259}
_ERROR_CODES |= {"#VALUE!": -2146826273, "#NUM!": -2146826252, "#SPILL!": -2146826243}


def add_member(kind, name, function, *parameters):
    """Give the model one of Excel's members that it lacks."""
    kind.vba_add_member(MemberSpec(name=name, kind="method", getter=function, parameters=parameters))


def _save_copy(book, path):
    excel, place = book.application.running, (book.path, book.name)
    if excel.mac and not Path(path).is_relative_to(Path.home() / CONTAINER):
        raise PermissionError("Excel for Mac is sandboxed, and would stop to ask for access")
    excel.model.save(path, workbook=book)
    book.path, book.name = place
    if excel.revealed:
        # The model shows and hides sheets, but does not save that.
        FileHost(Path(path)).write([Reveal(*each) for each in excel.revealed.items()])


add_member(model.Workbook, "SaveCopyAs", _save_copy, "Filename")
add_member(model.Application, "Caller", lambda app: getattr(app, "caller", VBAErrorValue(2023)))
add_member(
    model.Application, "InputBox", lambda app, *given: app.running.prompt(*given), "Prompt", "Title", "Default", "Type"
)
add_member(model.Application, "Python", lambda app, command: app.running.python(command), "Command")
add_member(model.Application, "GetOpenFilename", lambda app, title: app.running.prompt(title), "Title")


class Excel(base_classes.App):
    """One running Excel, with a workbook and the add-in open."""

    pid = 1
    screen_updating = True

    def __init__(self, path, mac=False, drops_errors=False):
        self.mac, self.drops_errors = mac, drops_errors
        self.model = model.ExcelApplication.open(path, with_vba=False)
        self.model.application.running = self
        self.model.add_module(source("Serving.bas"), name="Serving")
        self.model.add_module(source("Clicks.bas"), name="Clicks")
        self.model.add_module("Sub RunPython(command)\nApplication.Python command\nEnd Sub", name="xlwings")
        self.commands = []
        self.workbook = self.model.workbook
        self.calls, self.written, self.told, self.asked, self.answers = 0, [], [], [], []
        self.revealed = {}
        self.book = xlwings.Book(impl=_Book(self))

    def host(self):
        return ExcelHost(self.book, self.mac)

    def vba(self, code):
        """Do something as a person would, or give the value that the code puts in `Act`."""
        self.model.add_module(f"Function Act()\n{code}\nEnd Function", name="Person")
        return self.model.run("Act")

    def save(self):
        return self.model.save()

    def python(self, command):
        """Stands for the Python that the add-in's RunPython starts."""
        self.commands.append(command)

    def prompt(self, question, *rest):
        assert len(question) <= 255, "Excel's InputBox fails on a longer prompt"
        self.asked.append(question)
        return self.answers.pop(0)

    # What xlwings calls

    @property
    def api(self):
        assert self.mac
        return SimpleNamespace(run_VB_macro=lambda macro, timeout, **named: self.run(macro, list(named.values())))

    def run(self, macro, args):
        self.calls += 1
        assert macro.startswith(f"{ADD_IN}!")
        return self.model.run(macro.removeprefix(f"{ADD_IN}!"), *args)

    def alert(self, prompt, title, buttons, mode, callback):
        self.told.append(prompt)


class _Book(base_classes.Book):
    def __init__(self, excel):
        self.excel = excel

    app = property(lambda self: self.excel)
    name = property(lambda self: self.excel.workbook.name)
    sheets = property(lambda self: _Sheets(self))


class _Sheets(base_classes.Sheets):
    def __init__(self, book):
        self.book = book

    def __call__(self, name):
        return _Sheet(self.book, self.book.excel.workbook.vba_get("Worksheets", [name]))

    def __iter__(self):
        return (_Sheet(self.book, page) for page in self.book.excel.workbook.vba_get("Worksheets").vba_items())


class _Sheet(base_classes.Sheet):
    def __init__(self, book, page):
        book.excel.calls += 1
        self.owner, self.page = book, page

    book = property(lambda self: self.owner)
    name = property(lambda self: self.page.name)

    @property
    def visible(self):
        return self.page.vba_get("Visible") == -1

    @visible.setter
    def visible(self, value):
        self.page.vba_set("Visible", value)
        self.owner.excel.revealed[self.name] = self.visible

    def range(self, address, other=None):
        return _Range(self.owner.excel, self.page.name, address, self.page.vba_get("Range", [address]))


class _Range(base_classes.Range):
    def __init__(self, excel, sheet, address, cells):
        self.excel, self.place, self.cells = excel, (sheet, address), cells

    def _get(self, member):
        self.excel.calls += 1
        # The model stops at the edge of the used range, where Excel goes on with blanks.
        found, area = model._plain(self.cells.vba_get(member)), self.cells.first
        rows = found if isinstance(found, list) else [[found]]
        height, width = area.bottom - area.top + 1, area.right - area.left + 1
        assert height > 1 and width > 1, "a single cell, row or column would come back in another shape"
        blank = "" if member == "Formula" else None
        return [row + [blank] * (width - len(row)) for row in rows + [[]] * (height - len(rows))]

    @property
    def raw_value(self):
        rows = self._get("Value")
        if not self.excel.mac:
            return tuple(tuple(map(_over_com, row)) for row in rows)
        rows = [[_over_apple_events(cell) for cell in row] for row in rows]
        return (
            [[cell for cell in row if cell is not MISSING_VALUE] for row in rows] if self.excel.drops_errors else rows
        )

    @raw_value.setter
    def raw_value(self, rows):
        self.excel.calls += 1
        self.excel.written.append(self.place)
        items = [cell for column in zip(*rows, strict=True) for cell in column]
        self.cells.vba_set("Value", VBAArray([(1, len(rows)), (1, len(rows[0]))], items=items))

    @property
    def formula(self):
        return self._get("Formula")

    @property
    def api(self):
        assert self.excel.mac

        def shown():
            return [[_error(cell) or ("" if cell is None else str(cell)) for cell in row] for row in self._get("Value")]

        return SimpleNamespace(string_value=SimpleNamespace(get=shown))


def _error(cell):
    if isinstance(cell, VBAErrorValue):
        return next(name for name, code in _ERROR_CODES.items() if code & 0xFFFF == cell.number)
    return cell.name if isinstance(cell, Exception) else ""


def _over_com(cell):
    if _error(cell):
        return _ERROR_CODES[_error(cell)]
    if isinstance(cell, datetime):
        return cell.replace(tzinfo=UTC)
    return float(cell) if type(cell) is int else cell


def _over_apple_events(cell):
    if _error(cell):
        return MISSING_VALUE
    return "" if cell is None else cell if isinstance(cell, str | bool | datetime) else float(cell)
