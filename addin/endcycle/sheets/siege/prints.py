"""A summary for each side, and slips for the other tables."""

from collections.abc import Iterator

from endcycle.rules.cycle import Cycle
from endcycle.rules.names import counted, listed
from endcycle.rules.siege import catacombs, pioneers, reserves, tokens, units, wall
from endcycle.rules.siege.catalogue import actions_of, obstacle
from endcycle.rules.siege.homefront import zone_vp
from endcycle.rules.siege.records import Post, Price, SiteKind, Token, Unit
from endcycle.rules.siege.settings import (
    COURIERS,
    HALF_VP,
    INTELLIGENCE_EFFECT,
    SLIPS,
    TABLES,
    VICTORY,
    WALL_NAME,
    YIELD,
    attacker,
    defender,
)
from endcycle.sheets.pages import Handout, Section
from endcycle.sheets.siege import report


def handouts(cycle: Cycle) -> Iterator[Handout]:
    for side in cycle.factions:
        yield _summary(cycle, side)
    for table in range(1, cycle[TABLES] + 1):
        yield from [_battleline_slip(cycle, table)] * cycle[SLIPS]
    yield from [_homefront_slip(cycle)] * cycle[SLIPS]


def _summary(cycle: Cycle, side: str) -> Handout:
    kinds = tokens.kinds(cycle)
    armies = listed(dict.fromkeys(p.army for p in cycle.players.values() if p.faction == side and p.army), most=3)
    pool = report.pool(cycle, side)
    aside = listed(f"{n} {kind}" for kind in kinds if (n := tokens.set_aside(cycle, side, kind)))
    notes = [f"Also set aside for Pioneers: {aside}."] * bool(aside) + [f"Intelligence: {cycle[INTELLIGENCE_EFFECT]}"]
    offers = [
        (action.price, obstacle(cycle, action, side)) for action in actions_of(cycle, side) if action.price is not None
    ]
    offers.sort(key=lambda offer: (bool(offer[1]), offer[0].token))
    rows = [
        [price.name, _cost(price), price.when.value, _verdict(price, why), price.reminder or "-"]
        for price, why in offers
    ]
    sections = [
        Section("Tokens to spend", notes, list(pool), [list(pool.values())]),
        Section("What you can buy", (), ["Action", "Price", "When", "Now?", "Reminder"], rows),
        Section("Your army", [*([f"{armies}."] if armies else []), *_army(cycle, side), *report.works(cycle, side)]),
        Section("The siege", [*_situation(cycle), f"Victory: {cycle[VICTORY]}"]),
    ]
    role = "attacking" if side == attacker(cycle) else "defending"
    title = f"{side}, {role}"
    return Handout("rosters", title, [section for section in sections if section.lines or section.rows])


def _cost(price: Price) -> str:
    if not (price.price or price.most):
        return "Free"
    return f"{price.price}{f'-{price.most}' if price.most > price.price else ''} {price.token}"


def _verdict(price: Price, why: str) -> str:
    return "Yes" if not why else "At that time" if why == price.when.value else why


def _army(cycle: Cycle, side: str) -> Iterator[str]:
    def described(unit: Unit) -> str:
        remarks = units.marks(cycle, unit)
        if units.post_of(cycle, unit) is Post.MARCHING and (extra := reserves.transport_extra(cycle, unit)):
            remarks.append(f"+{extra} for its transport")
        return f"{unit.name} ({', '.join(remarks)})" if remarks else unit.name

    for post in Post:
        if there := [described(unit) for unit in units.army(cycle, side) if units.post_of(cycle, unit) is post]:
            yield f"{post.value}: {', '.join(there)}."


def _situation(cycle: Cycle) -> Iterator[str]:
    mines, bunkers = report.count(cycle, SiteKind.MINES, done=False), report.count(cycle, SiteKind.BUNKER, done=True)
    yield f"{cycle[WALL_NAME]}: {report.hull(cycle)} Hull Points. {wall.condition(cycle)}."
    yield f"Void shields: {report.shields(cycle)}. {report.reigniting(cycle)}."
    yield f'Trench line: {pioneers.trench(cycle)}" forward. Live mines: {mines}. Repaired bunkers: {bunkers}.'
    if tiles := catacombs.tiles(cycle):
        held = (f"{side} {sum(catacombs.holder(cycle, tile) == side for tile in tiles)}" for side in cycle.factions)
        yield f"Catacomb tiles: {', '.join(held)}. {report.tunnels(cycle)}. {report.charge(cycle)}."


def _battleline_slip(cycle: Cycle, table: int) -> Handout:
    advice = f"Each objective that you hold sends {counted(cycle[YIELD], 'token')}. Take this to the referee at once."
    rows = [[token.name, token.use or "-", "", ""] for token in cycle.table(Token)]
    section = Section("", [advice], ["Token", "Good for", *cycle.factions], rows)
    return Handout("slips", f"Battleline table {table}", [section])


def _homefront_slip(cycle: Cycle) -> Handout:
    advice = (
        f"Name {counted(cycle[COURIERS], 'Infantry unit')} as Couriers in secret, and count each once at the end."
        " The winner's side gets an Intelligence Token when the next stage opens."
    )
    asked = (
        "Player's initials",
        "VP, not counting the Couriers",
        f"Troops and Line Couriers in the enemy's deployment zone ({zone_vp(cycle)} VP each)",
        f"Other Couriers in the enemy's half ({cycle[HALF_VP]} VP each)",
    )
    headers = ["Result", f"{attacker(cycle)} (attacker)", f"{defender(cycle)} (defender)"]
    slip = Section("", [advice], headers, [[text, "", ""] for text in asked])
    return Handout("slips", "Homefront game", [slip])
