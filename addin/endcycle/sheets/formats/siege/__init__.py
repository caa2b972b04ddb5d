"""The siege's chapter: the referee's sheets, the rule tables, the board and the prints."""

from endcycle.rules.formats.siege import SIEGE
from endcycle.sheets.declare import Chapter
from endcycle.sheets.formats.siege.home import HOME, panel
from endcycle.sheets.formats.siege.news import news
from endcycle.sheets.formats.siege.orders import ADJUSTMENTS, HOMEFRONT, ORDERS, lists
from endcycle.sheets.formats.siege.poster import picture
from endcycle.sheets.formats.siege.prints import handouts
from endcycle.sheets.formats.siege.tables import RULE_TABLES, UNITS, starting_rows
from endcycle.sheets.formats.siege.undone import strike_out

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
