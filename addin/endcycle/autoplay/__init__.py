"""Made-up players who make legal moves at random: for the demo, the benchmark and the property tests.

A format or an expansion that needs facts typed has a module here with its name. It has `moves`, which gives the
records to type next, or none when it has nothing to add. A format's module also has its demo's `SCRIPT`.
"""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from random import Random
from typing import Any, NamedTuple

from endcycle.rules.cycle import Cycle
from endcycle.rules.records import Player, Record

_NAMES = (
    "Ann",
    "Dee",
    "Bob",
    "Eli",
    "Cy",
    "Fay",
    "Gus",
    "Hana",
    "Ivo",
    "Jo",
    "Kai",
    "Lena",
    "Mo",
    "Nia",
    "Otto",
    "Pia",
)
_ARMIES = ("Ashen Guard", "Crimson Host", "Iron Wardens", "Night Reavers", "Dawn Lancers", "Hollow Crown", "Storm Levy")


class Script(NamedTuple):
    title: str
    cycles: int = 4
    expansions: tuple[str, ...] = ()
    setup: Mapping[str, Any] = {}


def script(format_name: str) -> Script:
    found: Script = import_module(f"{__name__}.{format_name}").SCRIPT
    return found


def cast(count: int) -> list[Player]:
    """Players with no faction yet. The first two, who will be on opposite sides, command."""
    names = (f"{name} {number}" if number > 1 else name for number, name in product(range(1, count + 1), _NAMES))
    return [Player(next(names), army=_ARMIES[n % len(_ARMIES)], commander=n < 2) for n in range(count)]


def moves(cycle: Cycle, chance: Random, demo: bool) -> list[Record]:
    """What the first of the format and its expansions that has anything to type would type.

    In a demo the players do not end the campaign, so that there is something left to try.
    """
    for name in (cycle.rulebook.format.name, *(expansion.name for expansion in cycle.expansions)):
        module = f"{__name__}.{name.replace('-', '_')}"
        if find_spec(module) and (records := list(import_module(module).moves(cycle, chance, demo))):
            return records
    return []
