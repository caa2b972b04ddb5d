"""Yantis's own sheets, its panel on Home, its map and its printed pages."""

from endcycle.rules.cycle import Cycle
from endcycle.rules.yantis.records import StrongholdRule
from endcycle.rules.yantis.sequence import YANTIS
from endcycle.sheets.atlas import LINKS
from endcycle.sheets.declare import Chapter, Start
from endcycle.sheets.pages import Picture
from endcycle.sheets.shipped import shipped
from endcycle.sheets.yantis.advice import drop_downs
from endcycle.sheets.yantis.briefing import cards, handouts, home
from endcycle.sheets.yantis.chart import MAP
from endcycle.sheets.yantis.tables import DEPLOYMENT, ORDERS, PLACES, STANDINGS, STRONGHOLD_RULES


def _stronghold_rules(start: Start) -> tuple[StrongholdRule, ...]:
    """The map is not among the starting rows: the first Refresh makes it, as it would once players are typed."""
    return shipped(STRONGHOLD_RULES)


def _picture(cycle: Cycle) -> Picture:
    from endcycle.sheets.yantis.poster import picture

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
)
