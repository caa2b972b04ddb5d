"""Where a template is: beside the workbook if the club has its own copy, or else in the package."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from endcycle.refusal import Refusal


class Template(NamedTuple):
    path: Path
    own: bool
    """It is the club's copy."""

    def blame(self, error: Exception, detail: str) -> Exception:
        """What to raise when it fails. A fault in our own template is a bug, and is not the club's to mend."""
        cause = f"The club's template {self.path} does not work: {detail.rstrip('.')}."
        return Refusal(f"{cause} Mend it, or delete it to use End Cycle's own.") if self.own else error


def find(name: str, folder: Path) -> Template:
    if (folder / name).is_file():
        return Template(folder / name, own=True)
    # typst needs a real folder, and importlib.resources is slow to import.
    return Template(Path(import_module("endcycle.templates").__path__[0], name), own=False)
