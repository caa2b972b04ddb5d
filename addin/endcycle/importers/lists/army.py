"""What every kind of army list comes down to."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from endcycle.importers.files import printable
from endcycle.rules.names import fold, tidy

_LONGEST_NAME = 120

# The first that fits is taken, since a Knight is also a Vehicle and a Walker.
_TYPES = {
    "Titan": r"titans?",
    "Knight": r"knights?|questoris|cerastus|acastus|armigers?|war dog",
    "Super-heavy": r"super-? ?heavy(?: vehicles?| tanks?)?",
    "Walker": r"walkers?|dreadnoughts?|automata|war-engine",
    "Cavalry": r"cavalry|mounted|(?:jet)?bike(?:r|s|rs)?",
    "Vehicle": r"vehicles?|(?:battle )?tanks?|(?:dedicated |heavy )?transports?|aircraft|flyers?|air support"
    r"|(?:light |heavy )?armou?r",
    "Infantry": r"(?:\w+ )?infantry",
}
_NAMES = {
    "Titan": r"titans?",
    "Knight": r"questoris|cerastus|acastus|armigers?|knight banner",
    "Super-heavy": r"super-? ?heavy|baneblades?|stormhammers?|shadowswords?|fellblades?|mastodons?",
    "Walker": r"dreadnoughts?|sentinels?",
    "Cavalry": r"outriders?|(?:jet)?bikes?|speeders?|javelins?",
    "Vehicle": r"tanks?|predators?|sicarans?|kratos|rhinos?|land raiders?|spartans?|leman russ|malcadors?|drop pods?",
    "Infantry": r"infantry|tactical|terminators?|tercio|legion (?:command|assault|.* support)",
}


class Entry(NamedTuple):
    name: str
    points: int
    models: int | None = None
    type: str = ""


class ArmyList(NamedTuple):
    name: str
    form: str
    """The kind of file, for the report."""
    entries: list[Entry]
    stated: int | None = None
    """The total that the list gives for itself."""
    notes: tuple[str, ...] = ()


class Malformed(Exception):
    """Why a file cannot be the list that it looks like."""


def unit_type(name: str, keywords: Iterable[str]) -> str:
    """The Detachment type that a list's keywords give, or else that the name suggests, or else nothing."""
    words = {re.sub(r" ?\(.*|:$| (?:model |unit-)?type:?$", "", fold(word[:_LONGEST_NAME])) for word in keywords}
    for kind, pattern in _TYPES.items():
        if any(re.fullmatch(pattern, word) for word in words):
            return kind
    return next((kind for kind, pattern in _NAMES.items() if re.search(rf"\b(?:{pattern})\b", fold(name))), "")


def unit_name(text: object) -> str:
    name = printable(str(text or "")[: 2 * _LONGEST_NAME]).replace("›", " ")
    return tidy(tidy(name)[:_LONGEST_NAME]) or "Unit"


def amount(value: object, what: str, default: float = 0) -> float:
    """A cost or a count, which one program writes as a number and another as text."""
    if value is None or value == "":
        return default
    try:
        number = float(value) if isinstance(value, str | int | float) else math.nan
    except (ValueError, OverflowError):
        number = math.nan
    if not abs(number) < 1e9:
        raise Malformed(f"{what} is {unit_name(value)[:30]}, which is not a cost or a count")
    return number


def children(node: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = node.get(key) or []
    if not (isinstance(found, list) and all(isinstance(child, dict) for child in found)):
        raise Malformed(f"its {key} are not laid out as a list builder writes them")
    return found
