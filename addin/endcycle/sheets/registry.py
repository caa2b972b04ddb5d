"""Every format and expansion, by the name that `endcycle new` takes. Each is imported only when it is needed."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from endcycle.sheets.declare import Chapter

FORMATS = {
    "breakthrough": "endcycle.sheets.formats.breakthrough",
    "league": "endcycle.sheets.formats.league",
    "conquest": "endcycle.sheets.formats.conquest",
    "yantis": "endcycle.sheets.formats.yantis",
    "siege": "endcycle.sheets.formats.siege",
}

_WITH_BATTLES = ("breakthrough", "league", "conquest", "yantis")

EXPANSIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "rosters": ("endcycle.sheets.expansions.rosters", _WITH_BATTLES),
    "honours": ("endcycle.sheets.expansions.honours", _WITH_BATTLES),
    "boons": ("endcycle.sheets.expansions.boons", _WITH_BATTLES),
    "system-warfare": ("endcycle.sheets.expansions.system_warfare", ("conquest",)),
    "army-markers": ("endcycle.sheets.expansions.army_markers", ("conquest",)),
    "logistics": ("endcycle.sheets.expansions.logistics", _WITH_BATTLES),
}
"""In the order that their steps run, each with its module and the formats that it can be used in."""


def chapter(module: str) -> "Chapter":
    found: Chapter = import_module(module).CHAPTER
    return found
