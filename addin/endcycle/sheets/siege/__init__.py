"""The siege's chapter: the referee's sheets, the rule tables, the board and the prints."""

from endcycle.rules.siege import SIEGE
from endcycle.sheets.declare import Chapter
from endcycle.sheets.siege.home import HOME, panel
from endcycle.sheets.siege.news import news
from endcycle.sheets.siege.orders import ADJUSTMENTS, HOMEFRONT, ORDERS, lists
from endcycle.sheets.siege.poster import picture
from endcycle.sheets.siege.prints import handouts
from endcycle.sheets.siege.tables import RULE_TABLES, UNITS, starting_rows
from endcycle.sheets.siege.undone import strike_out

CHAPTER = Chapter(
    SIEGE,
    sheets=(HOME, ORDERS, HOMEFRONT, UNITS, ADJUSTMENTS, *RULE_TABLES),
    starting_rows=starting_rows,
    lists=lists,
    home=panel,
    picture=picture,
    handouts=handouts,
    news=news,
    strike_out=strike_out,
)
