"""The army lists in an XML or JSON file."""

from typing import Any

from endcycle import limits
from endcycle.importers.lists.army import ArmyList, Malformed
from endcycle.importers.lists.battlescribe import TOO_DEEP, TOO_MANY, read_roster, tree_of
from endcycle.importers.lists.legion_builder import read_legion_list


def from_xml(data: bytes) -> list[ArmyList]:
    return [read_roster(tree_of(data), "BattleScribe")]


def from_json(text: str) -> list[ArmyList]:
    import json

    if text.count("{") + text.count("[") > limits.LIST_NODES:
        raise Malformed(TOO_MANY)
    try:
        saved = json.loads(text, strict=False)
    except RecursionError:
        raise Malformed(TOO_DEEP) from None
    except ValueError as error:
        raise Malformed(f"its JSON is damaged or cut short ({error})") from None
    each = saved if isinstance(saved, list) else [saved]
    _refuse_depth(each)
    return [_json_list(one) for one in each or [None]]


def _refuse_depth(level: list[Any]) -> None:
    for _ in range(limits.NESTING):
        nested = (node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list))
        level = [child for values in nested for child in values]
    if level:
        raise Malformed(TOO_DEEP)


def _json_list(saved: Any) -> ArmyList:
    if isinstance(saved, dict):
        if isinstance(saved.get("roster"), dict) or "forces" in saved:
            return read_roster(saved if "forces" in saved else saved["roster"], "New Recruit")
        if "detachments" in saved:
            return read_legion_list(saved)
    raise Malformed("its JSON is neither New Recruit's nor Legion Builder's")
