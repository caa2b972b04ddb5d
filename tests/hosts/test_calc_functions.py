"""The worksheet functions, in real cells of LibreOffice."""

import openpyxl
import pytest

from club import Club
from endcycle.cells import letters
from endcycle.udfs import FUNCTIONS, HELP
from udf_cases import CASES

pytestmark = pytest.mark.libreoffice

EVALUATE = """
sheet = sheets[name]
for area, rows in inputs:
    sheet[area].DataArray = rows
for area, formula, several in formulas:
    setattr(sheet[area], "ArrayFormula" if several else "Formula", formula)
result = [sheet[area].DataArray[0] for area, _, _ in formulas]
"""


@pytest.fixture(params=["a new workbook", "a workbook with VBA"])
def sheet(request, office, tmp_path):
    """An empty sheet. LibreOffice hands ranges to Basic in another way once a workbook has VBA."""
    office.open(Club.start(tmp_path, name="Macros.xlsm").path if "VBA" in request.param else None)
    office.run("sheets.insertNewByName('Tracker', 0)")
    return "Tracker"


def evaluate(office, sheet, calls):
    """Each call has its arguments in cells, and gives as many cells as its answer has."""
    inputs, formulas, top = [], [], 1
    for name, arguments, answer in calls:
        columns = [argument if isinstance(argument, list) else [argument] for argument in arguments]
        areas = [f"{letters(c)}{top}:{letters(c)}{top + len(cells) - 1}" for c, cells in enumerate(columns)]
        inputs += [(area, [[_for_cell(cell)] for cell in cells]) for area, cells in zip(areas, columns, strict=True)]
        references = [area if isinstance(arguments[c], list) else area.split(":")[0] for c, area in enumerate(areas)]
        width = len(answer) if isinstance(answer, list) else 1
        formulas.append((f"K{top}:{letters(9 + width)}{top}", f"={name.upper()}({';'.join(references)})", width > 1))
        top += max(map(len, columns))
    formulas = [(area if several else area.split(":")[0], text, several) for area, text, several in formulas]
    shown = office.run(EVALUATE, name=sheet, inputs=inputs, formulas=formulas)
    return [cells if len(cells) > 1 else cells[0] for cells in shown]


def _for_cell(value):
    return value if isinstance(value, str) else "" if value is None else float(value)


def test_every_function_gives_the_answer_from_the_rules(office, sheet):
    assert {name for name, _, _ in CASES} == {function.__name__ for function in FUNCTIONS}
    shown = evaluate(office, sheet, CASES)
    assert [(name, arguments, cells) for (name, arguments, _), cells in zip(CASES, shown, strict=True)] == CASES


def test_an_argument_may_be_typed_left_out_blank_or_a_range(office, sheet):
    office.enter(sheet, "A1", '=EC_REQUISITION("Win",5,255)')
    office.enter(sheet, "B1", '=EC_REQUISITION("Win",5,,50)')
    office.enter(sheet, "C1", '=EC_REQUISITION("Win",5,255,Z99)')
    office.enter(sheet, "D1", '=EC_ROUTE_POSITION({"Win","Win","Loss"})')
    assert office.read(sheet, "A1:D1") == [[300, 50, 300, 1]]
    office.run("sheets[name]['A3:A4'].DataArray = ((1,), (2,))", name=sheet)
    office.run("""sheets[name]['B3:B4'].ArrayFormula = '=EC_REQUISITION("Loss";A3:A4)'""", name=sheet)
    assert office.read(sheet, "B3:B4") == [[10], [20]]


def test_bad_input_gets_a_short_message(office, sheet):
    office.enter(sheet, "A1", '=EC_REQUISITION("Win",7)')
    office.enter(sheet, "B1", '=EC_REQUISITION("Win",Z99)')
    ((too_high, blank),) = office.read(sheet, "A1:B1")
    assert too_high.startswith("#die: ") and "7" in too_high
    assert blank == "#die: This is blank."


def test_a_clubs_tracker_needs_no_macros_of_its_own_and_keeps_the_plain_names(office, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Win", 2, "=EC_REQUISITION(A1,B1)"])
    book.save(path := tmp_path / "Tracker.xlsx")
    office.open(path, macros=False).enter("Sheet", "B1", "4")
    office.save()
    assert office.read("Sheet", "C1") == [[60]]
    assert openpyxl.load_workbook(path).active["C1"].value == "=EC_REQUISITION(A1,B1)"


def test_the_menu_explains_a_function_and_inserts_it_only_in_an_empty_cell(office):
    name = FUNCTIONS[0].__name__
    office.open().enter("Sheet1", "A1", "Mine")
    explained, refused = office.choose("Worksheet functions...").asked
    assert all(help in explained for _, help, _ in HELP[name].arguments) and "empty cell" in refused
    office.select("Sheet1", "A2")
    office.choose("Worksheet functions...")
    office.keys("\n")
    assert office.run("result = sheets[0]['A1:A2'].FormulaArray") == [["Mine"], [f"={name.upper()}()"]]
