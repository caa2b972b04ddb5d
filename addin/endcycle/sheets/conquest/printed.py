"""What Conquest adds to the prints: each player's lands, the legal targets and the table of territories."""

from collections.abc import Iterator

from endcycle.rules.atlas import lands
from endcycle.rules.conquest.income import incomes, totals
from endcycle.rules.conquest.orders import VERBS, Front, markers_each, role_of
from endcycle.rules.conquest.records import Applies, Partners, Territory
from endcycle.rules.conquest.settings import SYSTEM_WARFARE
from endcycle.rules.conquest.theatre import territories, theatre
from endcycle.rules.cycle import Cycle
from endcycle.rules.names import listed
from endcycle.sheets.conquest.home import unopposed, war_news
from endcycle.sheets.conquest.orders import can_choose
from endcycle.sheets.pages import Card, Handout, Section


def cards(cycle: Cycle, made: list[Card]) -> list[Card]:
    held, paid = lands(cycle), incomes(cycle)

    def figures(card: Card) -> Iterator[tuple[str, str]]:
        cp, rp = totals(paid.get(card.player, ()))
        yield "Territories", str(len(held.get(card.player, ())))
        yield "Each cycle", f"{cp} CP, {rp} RP"

    return [card._replace(figures=(*card.figures, *figures(card))) for card in made]


def handouts(cycle: Cycle) -> Iterator[Handout]:
    in_play = dict.fromkeys(sorted(theatre(cycle).kind.values(), key=lambda kind: (-kind.cp, -kind.rp, kind.name)))
    if not in_play:
        return
    table = [(kind.name, kind.cp, kind.rp, kind.terrain or "Any", effect(cycle, kind) or "None") for kind in in_play]
    kinds = Section("Territories", headers=("Territory", "CP", "RP", "Terrain", "Effect"), rows=table)
    yield Handout("map", "Orders and territories", [*_orders(cycle), kinds])


def effect(cycle: Cycle, kind: Territory) -> str:
    """All that a kind of territory does, in words made from its row."""
    gains = listed(f"+{gain} {what}" for gain, what in ((kind.bonus_cp, "CP"), (kind.bonus_rp, "RP")) if gain)
    partners = listed("another" if partner == kind.name else partner for partner in kind.bonus_with)
    holder = "its faction" if kind.held_by is Partners.FACTION else "its owner"
    helped = listed(
        other.name for other in territories(cycle).values() if kind.name in other.bonus_with and other != kind
    )
    when = {Applies.PROTECTING: "Its owner, protecting it: ", Applies.ALWAYS: "Its owner: "}
    sentences = (
        f"Mission: {kind.mission}." * bool(kind.mission),
        (when.get(kind.applies, "") if kind.applies else "") + kind.rule if kind.rule else "",
        f"{gains} if {holder} holds {partners}." * bool(gains and partners),
        f"Adds to {helped}." * bool(helped),
        f"Its owner may invade anywhere{' on its planet' * cycle[SYSTEM_WARFARE]}." * kind.airlift,
        "Aerodromes reach it only while it is neutral." * kind.air_defence,
    )
    return " ".join(filter(None, sentences))


def _orders(cycle: Cycle) -> Iterator[Section]:
    front = cycle.scratch(Front)
    rows = [
        (
            f"{player} #{order.marker}" if markers_each(cycle) > 1 else player,
            VERBS[role_of(cycle, player)].capitalize() if front.sides else "Move",
            can_choose(cycle, order),
            order.target if front.sides else order.move,
        )
        for player, orders in front.orders.items()
        for order in orders
    ]
    walkovers = unopposed(cycle)
    lines = [text for text in (war_news(cycle), f"Unopposed: {listed(walkovers, most=99)}." * bool(walkovers)) if text]
    if rows:
        yield Section(f"Orders for {cycle.title}", lines, ("Player", "Role", "Can choose", "Choice"), rows)
