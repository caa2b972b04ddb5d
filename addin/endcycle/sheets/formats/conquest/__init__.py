"""Conquest's sheets, its panel on Home and its map."""

from collections.abc import Iterator, Sequence

from endcycle.rules.atlas import owners
from endcycle.rules.cycle import Cycle
from endcycle.rules.formats.conquest.sequence import CONQUEST
from endcycle.rules.formats.conquest.theatre import territories
from endcycle.sheets.atlas import LINKS
from endcycle.sheets.declare import Chapter, computed
from endcycle.sheets.formats.conquest.home import panel
from endcycle.sheets.formats.conquest.map import MAP
from endcycle.sheets.formats.conquest.orders import INVADERS, ORDERS, PICKS, order_lists
from endcycle.sheets.formats.conquest.picture import picture
from endcycle.sheets.formats.conquest.printed import call_up, cards, handouts
from endcycle.sheets.formats.conquest.tables import BASES, PLACES, TERRITORIES, starting_rows
from endcycle.sheets.shared import STANDINGS

_HELD = computed(
    "Territories", lambda cycle, player: list(owners(cycle).values()).count(player.name), "How many they hold.", 14
)


def _lists(cycle: Cycle) -> Iterator[tuple[tuple[str, ...], Sequence[str]]]:
    yield ("territory",), list(territories(cycle))
    yield from order_lists(cycle)


CHAPTER = Chapter(
    CONQUEST,
    sheets=(MAP, ORDERS, INVADERS, PICKS, PLACES, LINKS, TERRITORIES, BASES),
    columns={STANDINGS.name: (_HELD,)},
    starting_rows=starting_rows,
    lists=_lists,
    home=panel,
    picture=picture,
    handouts=handouts,
    cards=cards,
    call_up=call_up,
    rulings=(
        "The Invader is rolled for in every cycle. A faction with no territory invades, and may do so anywhere.",
        "Territories pay whoever holds them after the cycle's captures.",
    ),
)
