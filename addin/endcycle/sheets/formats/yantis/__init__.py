"""Yantis's own sheets, its panel on Home, its map and its printed pages."""

from endcycle.rules.cycle import Cycle
from endcycle.rules.formats.yantis.records import StrongholdRule
from endcycle.rules.formats.yantis.sequence import YANTIS
from endcycle.sheets.atlas import LINKS
from endcycle.sheets.declare import Chapter, Start
from endcycle.sheets.formats.yantis.advice import drop_downs
from endcycle.sheets.formats.yantis.briefing import cards, handouts, home
from endcycle.sheets.formats.yantis.chart import MAP, banner
from endcycle.sheets.formats.yantis.tables import DEPLOYMENT, ORDERS, PLACES, STANDINGS, STRONGHOLD_RULES
from endcycle.sheets.pages import Picture
from endcycle.sheets.shipped import shipped


def _stronghold_rules(start: Start) -> tuple[StrongholdRule, ...]:
    """The map is not among the starting rows: the first Refresh makes it, as it would once players are typed."""
    return shipped(STRONGHOLD_RULES)


def _picture(cycle: Cycle) -> Picture:
    from endcycle.sheets.formats.yantis.poster import picture

    return picture(cycle)


CHAPTER = Chapter(
    YANTIS,
    sheets=(ORDERS, MAP, STANDINGS, DEPLOYMENT, PLACES, LINKS, STRONGHOLD_RULES),
    starting_rows=_stronghold_rules,
    lists=drop_downs,
    home=home,
    picture=_picture,
    handouts=handouts,
    cards=cards,
    banner=banner,
    rulings=(
        "The order of play is fixed at the start of each round.",
        "Linked way gates border each other, for attack and for conquest.",
        "A tied attack conquers nothing. A defeated defender loses the structure, conquered or not.",
        "A warlord on foreign land may withdraw, or attack one location deeper. He stays only beside his own land.",
        "A warlord who is driven out or cut off falls back to his nearest location.",
        "Discovery has one re-roll in all. A bonus serves whoever holds its location.",
        "The Manufactorum's 2D6 replaces its location's die. The Bulwark itself defends at +150.",
    ),
)
