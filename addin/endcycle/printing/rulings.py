"""The rules in force, with those that are not in the published rules marked."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from endcycle.rules.cycle import Cycle
from endcycle.rules.settings import WORKBOOK, Setting
from endcycle.sheets.layout import Layout
from endcycle.sheets.pages import Section
from endcycle.sheets.setup import write_setting

FIXED = {
    "battles": (
        "A postponed or void game rolls nothing and spends nothing, and a friendly game has no effect.",
        "With a stand-in, the result counts for the side and the rewards go to whoever played.",
    ),
    "requisition": ("RP are spent before the battle, so what it earns cannot pay for its extra Detachment.",),
    "breakthrough": (
        "A tie or an unplayed game leaves the marker where it is.",
        "If both factions may assault, the one with more markers in place has first refusal. Level, they roll off.",
    ),
    "conquest": (
        "The Invader is rolled for in every cycle. A faction with no territory invades, and may do so anywhere.",
        "Territories pay whoever holds them after the cycle's captures.",
    ),
    "army-markers": ("Markers move before the Invader roll, and always end a cycle on friendly ground.",),
    "yantis": (
        "The order of play is fixed at the start of each round.",
        "Linked way gates border each other, for attack and for conquest.",
        "A tied attack conquers nothing. A defeated defender loses the structure, conquered or not.",
        "A warlord on foreign land may withdraw, or attack one location deeper. He stays only beside his own land.",
        "A warlord who is driven out or cut off falls back to his nearest location.",
        "Discovery has one re-roll in all. A bonus serves whoever holds its location.",
        "The Manufactorum's 2D6 replaces its location's die. The Bulwark itself defends at +150.",
    ),
    "honours": ("The two XP dice are never added, and a double counts twice. A destroyed unit keeps its XP.",),
    "boons": ("A boon is used up by its holder's next played battle, whether or not it is invoked.",),
    "logistics": ("After a battle come recovery, salvage, the supply check, the allowance and stores, in that order.",),
}
"""The house rulings that no setting changes and that players ask about, by the feature that they belong to."""


class Ruling(NamedTuple):
    name: str
    value: str
    source: str
    """Empty for a published rule that the club has left as it is."""
    help: str


class Rulings(NamedTuple):
    groups: Sequence[tuple[str, Sequence[Ruling]]]
    sections: Sequence[Section]


def rulings(layout: Layout, cycle: Cycle, added: Iterable[Section] = ()) -> Rulings:
    expansions = layout.rulebook.expansions
    off = {s.name for e in expansions if e not in cycle.expansions for s in (e.switch, *e.settings)}
    off -= {s.name for kept in (layout.format.settings, *(e.settings for e in cycle.expansions)) for s in kept}
    switches = {expansion.switch.name for expansion in expansions}
    groups: dict[str, list[Ruling]] = {}
    # What Rule history keeps is exactly what the rules read, so this leaves out the seed, the dates and the printer.
    for setting in layout.settings.values():
        if setting.tracked and setting.group != WORKBOOK and setting.name not in off:
            groups.setdefault(setting.group, []).append(_ruling(setting, cycle[setting], setting.name in switches))
    fixed = [text for feature, texts in FIXED.items() if feature in cycle.features for text in texts]
    sections = [part for part in (Section("Fixed house rulings", fixed), *added) if part.lines or part.rows]
    return Rulings(list(groups.items()), sections)


def _ruling(setting: Setting[Any], value: Any, is_switch: bool) -> Ruling:
    def shown(value: Any) -> str:
        cell = write_setting(setting, value)
        return f"{cell:,}" if isinstance(cell, int) else str(cell) or "not set"

    source = "House ruling" if setting.house else ""
    if value != setting.default and not is_switch:
        source = source or f"Club's choice; normally {shown(setting.default)}"
    return Ruling(setting.name, shown(value), source, setting.help)
