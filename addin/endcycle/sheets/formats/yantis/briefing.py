"""The round at a glance: the order of play on Home, and what the prints say of each player."""

from collections.abc import Iterator

from endcycle.cells import Value
from endcycle.rules.atlas import owners, places
from endcycle.rules.campaign_points import CP
from endcycle.rules.cycle import Cycle
from endcycle.rules.formats.yantis.battlefield import stronghold_rule
from endcycle.rules.formats.yantis.records import Action
from endcycle.rules.formats.yantis.revenue import dice_due
from endcycle.rules.formats.yantis.rulings import PLAY, Play
from endcycle.rules.formats.yantis.system import STRONGHOLD, WARLORD, Find, is_gate, system
from endcycle.rules.formats.yantis.turns import RESOURCES, Turn, this_round
from endcycle.rules.names import listed
from endcycle.sheets.board import Ink, Row, Tile, line, side, tiles
from endcycle.sheets.formats.yantis.advice import land_of, targets
from endcycle.sheets.formats.yantis.chart import NEUTRAL, banner, gate_lines
from endcycle.sheets.home import heading
from endcycle.sheets.pages import Card, Handout, Section


def home(cycle: Cycle) -> Iterator[Row]:
    turns = this_round(cycle).turns
    if not turns:
        return
    house = " (a house ruling)" * (cycle[PLAY] is Play.CLUB_ROUND)
    yield from heading(f"Order of play: {cycle[PLAY].value.lower()}{house}")
    yield tiles(["Player", "Revenue dice", "Revenue", "Attacks", "Waiting for"], Ink.HEADER)
    for (player, turn), due in zip(turns.items(), dice_due(cycle, list(turns)), strict=True):
        attacks = listed(attack.order.place for attack in turn.attacks)
        values = [str(turn.dice or due), turn.income or "", attacks or "nothing" * turn.fought]
        waiting = _waiting_for(cycle, turn)
        now = Ink.WARNING if waiting and turn.dice is not None else Ink.ROW
        yield [Tile(player, side(banner(cycle, player))), *tiles(values), Tile(waiting, now)]
    yield from (line(text, Ink.QUIET) for text in _finds(cycle))


def cards(cycle: Cycle, made: list[Card]) -> list[Card]:
    tokens = (STRONGHOLD, system(cycle).strongholds), (WARLORD, system(cycle).warlords)

    def add_to(card: Card) -> Card:
        player = card.player
        figures = [(purse, f"{cycle.total(player, purse):,}") for purse in (RESOURCES, CP)]
        figures.append(("Locations", str(len(land_of(cycle, player)))))
        figures += [(token, at[player]) for token, at in tokens if player in at]
        return card._replace(figures=[*card.figures, *figures])

    return [add_to(card) for card in made]


def handouts(cycle: Cycle) -> Iterator[Handout]:
    """The page that goes with the map: who can attack what, and what the map has no room to say."""
    from endcycle.sheets.formats.yantis.poster import in_letters

    standing, turns, sections = system(cycle), this_round(cycle).turns, []
    if turns:
        rows: list[list[Value]] = [
            [
                player,
                str(turn.dice or due),
                *(cycle.total(player, purse) for purse in (RESOURCES, CP)),
                standing.warlords.get(player, "none"),
                "has had their turn" if turn.fought else ", ".join(targets(cycle, player)) or "nothing",
            ]
            for (player, turn), due in zip(turns.items(), dice_due(cycle, list(turns)), strict=True)
        ]
        headers = "Player", "Revenue dice", RESOURCES, CP, "Warlord", "Can attack"
        sections.append(Section("Order of play", headers=headers, rows=rows))
    if found := _finds(cycle):
        sections.append(Section("Location bonuses", found))
    if rules := [f"{name}: {rule}" for name in standing.strongholds if (rule := stronghold_rule(cycle, name))]:
        sections.append(Section("Stronghold rules", rules))
    if in_letters(cycle):
        gates = [
            [name, owners(cycle).get(name, NEUTRAL), ", ".join(gate_lines(cycle, name)) or "nowhere"]
            for name in places(cycle)
            if is_gate(cycle, name)
        ]
        sections.append(Section("Way gates", headers=("Gate", "Held by", "Leads to"), rows=gates))
    if sections:
        yield Handout("map", f"The system in {cycle.title}", sections)


_EFFECTS = {
    Find.WEBWAY: "It joins every way gate, and for its holder all the gates join.",
    Find.MANUFACTORUM: "It rolls 2D6 for revenue, and its holder's Production Facilities 2D4.",
    Find.BULWARK: "It defends at +150, and its holder's other defences gain 50.",
    Find.RELIC: "Its holder's Initial Wave goes up to 300, and battles there play The Relic.",
}


def _finds(cycle: Cycle) -> list[str]:
    return [
        f"{find.value}: {place} ({owners(cycle).get(place, NEUTRAL)}). {_EFFECTS[find]}"
        for find, place in system(cycle).finds.items()
    ]


def _waiting_for(cycle: Cycle, turn: Turn) -> str:
    if turn.ended or (turn.dice is None and cycle.state.verdict):
        return ""
    if turn.dice is None:
        return "their turn"
    if turn.fought:
        return "End Turn" if cycle[PLAY] is Play.TURN_BY_TURN and cycle.halted else ""
    if turn.targets is None:
        return "dice"
    if any(attack.battle and attack.battle.outcome is None for attack in turn.attacks):
        return "a result"
    return "an order" if len(turn.given(Action.ATTACK, None)) > len(turn.attacks) else ""
