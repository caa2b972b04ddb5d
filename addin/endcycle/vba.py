"""VBA projects, compiled from our text sources."""

from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pyopenvba
import xlsxwriter

from endcycle.buttons import BUTTONS


def source(name: str) -> str:
    return files("endcycle.workbook").joinpath("vba", name).read_text(encoding="ascii")


def campaign_module() -> str:
    """The shim that hands an action's name to the add-in, and a procedure for each button."""
    clicks = (f'\nSub {button.macro}()\n    HandOver "{button.action}"\nEnd Sub\n' for button in BUTTONS)
    return source("Campaign.bas") + "".join(clicks)


def campaign_project(sheets: int) -> bytes:
    """The vbaProject.bin for a campaign workbook with so many sheets."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "skeleton.xlsm")
        with xlsxwriter.Workbook(path) as skeleton:
            for _ in range(sheets):
                skeleton.add_worksheet()
        with pyopenvba.ExcelFile(path) as book:
            book.add_vba_project().add_module("Campaign", campaign_module().replace("\n", "\r\n"))
            book.save()
        return ZipFile(BytesIO(path.read_bytes())).read("xl/vbaProject.bin")
