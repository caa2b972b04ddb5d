"""Every format and expansion, by the name that `endcycle new` takes. Each is imported only when it is needed."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from endcycle.sheets.declare import Chapter

FORMATS = {
    "breakthrough": "endcycle.sheets.breakthrough",
    "league": "endcycle.sheets.league",
    "conquest": "endcycle.sheets.conquest",
    "yantis": "endcycle.sheets.yantis",
    "siege": "endcycle.sheets.siege",
}

_WITH_BATTLES = ("breakthrough", "league", "conquest", "yantis")

EXPANSIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "rosters": ("endcycle.sheets.rosters", _WITH_BATTLES),
    "honours": ("endcycle.sheets.honours", _WITH_BATTLES),
    "boons": ("endcycle.sheets.boons", _WITH_BATTLES),
    "system-warfare": ("endcycle.sheets.system_warfare", ("conquest",)),
    "army-markers": ("endcycle.sheets.army_markers", ("conquest",)),
    "logistics": ("endcycle.sheets.logistics", _WITH_BATTLES),
}
"""In the order that their steps run, each with its module and the formats that it can be used in."""


def chapter(module: str) -> "Chapter":
    found: Chapter = import_module(module).CHAPTER
    return found
