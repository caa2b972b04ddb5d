"""Every format and expansion, by the name that `endcycle new` takes. Each is imported only when it is needed."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from endcycle.sheets.declare import Chapter

FORMATS = {
    "breakthrough": "endcycle.sheets.breakthrough",
    "league": "endcycle.sheets.league",
}

EXPANSIONS: dict[str, tuple[str, tuple[str, ...]]] = {}
"""In the order that their steps run, each with its module and the formats that it can be used in."""


def chapter(module: str) -> "Chapter":
    found: Chapter = import_module(module).CHAPTER
    return found
