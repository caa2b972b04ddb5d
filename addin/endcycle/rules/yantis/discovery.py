"""Discovery: one search of each location, for one of four bonuses that each turn up once."""

from endcycle.rules.atlas import borders, owners
from endcycle.rules.cycle import Cycle
from endcycle.rules.names import listed
from endcycle.rules.problems import At
from endcycle.rules.rolling import die
from endcycle.rules.yantis.records import Action, Order
from endcycle.rules.yantis.system import Find, set_find, set_searched, system
from endcycle.rules.yantis.turns import PRICES, allowed, pay, report

_SUCCESS = 4
_TABLE = {3: Find.WEBWAY, 4: Find.MANUFACTORUM, 5: Find.BULWARK, 6: Find.RELIC}
_ROLLS = ("search", "bonus table", "bonus table re-roll")


def discover(cycle: Cycle, order: Order, action: Action) -> None:
    standing, player = system(cycle), order.player
    here = standing.warlords[player]
    place = order.place or here
    if place != here:
        cause = f"Discovery searches where the warlord stands, and {player}'s is then at {here}."
        if not allowed(cycle, order, "place", cause, "Clear the Place."):
            return
    if place in standing.searched:
        cause = f"{place}, where {player}'s warlord then stands, has been searched already."
        if not allowed(cycle, order, "action", cause, "Clear the row, or search elsewhere in a later phase."):
            return
    if not pay(cycle, order, PRICES[action], f"Discovery at {place}"):
        return
    if len(standing.finds) == len(Find):
        cause = f"All four bonuses have been found, so {player}'s Discovery can find nothing."
        cycle.note(At(order, "action"), cause, "Clear the row to keep the points.")
    find, faces = _search(cycle, order, action)
    news = f"rolled {listed(map(str, faces))} at {place} and found {f'the {find.value}' if find else 'nothing'}"
    set_searched(cycle, place, True, f"{player} {news}")
    report(cycle, order, f"{player} {news}.")
    if find:
        set_find(cycle, find, place, f"Discovered by {player}")
    if find is Find.WEBWAY:
        _warn_of_exposure(cycle, order, place)


def _search(cycle: Cycle, order: Order, action: Action) -> tuple[Find | None, list[int]]:
    """4+ rolls on the table. There a 1, a 2 or a bonus already in play is rolled again, once."""
    faces: list[int] = []
    for n, step in enumerate(_ROLLS):
        cell = At(order._replace(faces=order.faces[n : n + 1]), "faces")
        faces.append(die(cycle, order.player, f"{action.value}, {step}", cell=cell))
        if not n:
            if faces[0] < _SUCCESS:
                break
        elif (find := _TABLE.get(faces[n])) and find not in system(cycle).finds:
            return find, faces
    return None, faces


def _warn_of_exposure(cycle: Cycle, order: Order, place: str) -> None:
    for near in (place, *borders(cycle).get(place, ())):
        owner = owners(cycle).get(near, "")
        if system(cycle).strongholds.get(owner) == near:
            cause = f"The Ancient Webway joins {place} to every way gate, which exposes {owner}'s Stronghold at {near}."
            cycle.note(At(order, "action"), cause, f"Tell {owner}. The Stronghold stays where it is.")
