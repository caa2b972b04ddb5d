"""What comes before the fighting: a sound map, the starting picks, and heirs for those who leave."""

from itertools import zip_longest

from endcycle.rules import choices
from endcycle.rules.atlas import Link, Place, check_map, hand_over, owners, places
from endcycle.rules.conquest.hexes import advised_size, links_as_drawn
from endcycle.rules.conquest.records import NONE, Frequency, Pick, Territory, means_nowhere
from endcycle.rules.conquest.settings import SYSTEM_WARFARE
from endcycle.rules.conquest.system import check_planets
from endcycle.rules.conquest.theatre import Theatre, territories, theatre
from endcycle.rules.cycle import Cycle, Mode
from endcycle.rules.names import counted, label, listed
from endcycle.rules.players import commander, members
from endcycle.rules.problems import At, Halt
from endcycle.rules.records import Adjustment
from endcycle.rules.rolling import roll_off

REDRAW = "To have a new map drawn, clear Places and Links and press Refresh."


class Starts(dict[str, str]):
    """Each player's starting territory."""


class PickingOrder(list[str]):
    """The players, from the first to pick to the last."""


def survey_map(cycle: Cycle) -> None:
    """A campaign with no map is given one, and a map with no links gets those of its drawing."""
    if cycle.closed:
        return
    if not territories(cycle):
        cycle.need(At(Territory, "name"), "There are no kinds of territory.", "Restore the rows of Territories.")
        raise Halt
    _draw_what_is_missing(cycle)
    for place in places(cycle).values():
        if not place.terrain:
            remedy = f"Pick {listed(territories(cycle), 'or')}."
            cycle.fault(At(place, "terrain"), f"{place.name} has no kind of territory.", remedy)
    cycle.halt_if_blocked()
    check_planets(cycle)
    check_map(cycle, theatre(cycle).neighbours)
    if cycle.number == 1 and not cycle[SYSTEM_WARFARE]:
        _advise_on_map(cycle)


def pick_territories(cycle: Cycle) -> None:
    """Everyone starts with one territory, anywhere. A later row gives one to a player who has joined since."""
    picks = {pick.player: pick for pick in cycle.events(Pick) if pick.player in cycle.players}
    if cycle.number == 1 and not cycle.closed:
        order = cycle.scratch(PickingOrder)
        order += _picking_order(cycle)
        _suggest(cycle, order, picks)
        picks = {player: picks[player] for player in order}
    for pick in picks.values():
        _take(cycle, pick)
    cycle.halt_if_blocked()


def pass_on_territories(cycle: Cycle) -> None:
    """A leaver's land goes on counting for their faction until its Commander names who takes it over."""
    owner = owners(cycle)
    if not owner and not cycle.closed:
        remedy = "Give each its holder on Adjustments, with the Item Holds, or add rows on Starting picks."
        cycle.note(At(Adjustment, "item"), "Nobody holds any territory.", remedy)
    leavers = set(owner.values()).difference(cycle.players)
    for place in [place for place in places(cycle) if owner.get(place) in leavers] if leavers else ():
        if (leaver := cycle.everyone.get(owner[place])) and leaver.left:
            note = f"{leaver.name} has left, and still holds {place}. It pays {leaver.faction} no RP."
            question, heirs = label("Who takes over", place), members(cycle, leaver.faction)
            if heir := choices.ask(cycle, "", question, heirs, asked=leaver.left, note=note):
                hand_over(cycle, place, heir, f"Passed from {leaver.name}, who left, to {heir}")


def _draw_what_is_missing(cycle: Cycle) -> None:
    rows: list[Place | Link] = []
    if not places(cycle) and not owners(cycle):
        from endcycle.rules.conquest.cartography import draw_map

        rows = draw_map(len(cycle.players), cycle.table(Territory), cycle.facts.seed, cycle[SYSTEM_WARFARE])
        for pick in cycle.events(Pick):
            cycle.retract(pick)
    elif not cycle.table(Link):
        rows += links_as_drawn(places(cycle).values())
    for row in rows:
        cycle.offer(row)
    if rows:
        cycle.need(At(Link, "start"), "The map is still to be drawn.", "Press Refresh.")
        raise Halt


def _advise_on_map(cycle: Cycle) -> None:
    players, kinds = len(cycle.players), [kind.frequency for kind in theatre(cycle).kind.values()]
    rare, special = kinds.count(Frequency.RARE), kinds.count(Frequency.SPECIAL)
    for amiss, found, advice in (
        (not 2 * players <= len(kinds) <= 6 * players, f"{len(kinds)} territories", f"about {advised_size(players)}"),
        (rare > players // 2, counted(rare, "rare territory", "rare territories"), f"at most {players // 2}"),
        (special < players, counted(special, "special territory", "special territories"), f"at least {players}"),
    ):
        if amiss:
            cause = f"The map has {found}, and {players} players are advised to have {advice}."
            cycle.note(At(Place), cause, f"Play on, or edit Places. {REDRAW}")


def _picking_order(cycle: Cycle) -> list[str]:
    """The Commanders roll off and pick first, and then the sides take turns."""
    sides = (
        sorted(members(cycle, faction), key=commander(cycle, faction).__ne__)
        for faction in roll_off(cycle, "Roll-off for the first pick", cycle.factions)
    )
    return [player for turn in zip_longest(*sides) for player in turn if player]


def _suggest(cycle: Cycle, order: list[str], picks: dict[str, Pick]) -> None:
    land, taken = theatre(cycle), {pick.place: pick.player for pick in picks.values()}
    for player in order:
        if player in picks and picks[player].place:
            continue
        faction = cycle.players[player].faction
        friendly = {place for place, holder in taken.items() if cycle.players[holder].faction == faction}
        place = _best_start(land, set(taken), friendly)
        picks[player], taken[place] = Pick(cycle.number, player, place), player
        cycle.offer(picks[player])
        if cycle.mode is Mode.CLOSE:
            cycle.need(At(picks[player], "place"), f"{player} has no starting territory.", "Press Refresh.")


def _best_start(land: Theatre, taken: set[str], friendly: set[str]) -> str:
    """The richest free hex with most room around it, but a way off the planet first."""
    stranded = friendly.isdisjoint(land.ports)

    def worth(place: str) -> tuple[bool, int, int, int]:
        kind, room = land.kind[place], sum(near not in taken for near in land.neighbours(place))
        return stranded and place in land.ports, kind.cp, kind.rp, room

    return max((place for place in land.places if place not in taken), key=worth, default=NONE)


def _take(cycle: Cycle, pick: Pick) -> None:
    land, at, starts = theatre(cycle), At(pick, "place"), cycle.state.part(Starts)
    again = " Or clear the cell, and Refresh will suggest one." if cycle.number == 1 else ""
    if pick.place not in land.places:
        if pick.place and not means_nowhere(pick.place):
            cause, hint = land.not_on_map(pick.place)
            cycle.fault(at, cause, f"{hint}Pick a territory from the list.{again}")
        return
    if pick.place in land.owner:
        free = listed((place for place in land.places if place not in land.owner), "or") or NONE
        cause = f"{land.owner[pick.place]} already has {pick.place}, so {pick.player} cannot start there."
        if not cycle.excuses(at, cause, f"Pick {free}.{again}", pick.player):
            return
    elif pick.player in starts:
        cause = f"{pick.player} has already picked {starts[pick.player]}."
        if not cycle.excuses(at, cause, "Clear the row.", pick.player):
            return
    starts[pick.player] = pick.place
    hand_over(cycle, pick.place, pick.player, "Starting territory")
