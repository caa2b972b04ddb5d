"""The worksheet functions. Each is a thin call into the rules that End Cycle uses, and none rolls a die.

Each takes, for any argument, a value, a list or a list of rows, with None or "" for a blank. It gives a number, a text,
a list (one row of cells) or a list of rows. `HELP` has each one's description and the help for its arguments.
"""

from endcycle.udfs.armies import ec_boon, ec_boon_effect, ec_honour_cost, ec_xp
from endcycle.udfs.breakthrough import ec_assault_ready, ec_requisition, ec_route_position, ec_route_stage
from endcycle.udfs.declare import HELP
from endcycle.udfs.logistics import ec_recovered, ec_rest_turns, ec_resupply, ec_salvage
from endcycle.udfs.siege import ec_wall
from endcycle.udfs.yantis import ec_revenue, ec_revenue_dice

FUNCTIONS = (
    *(ec_route_position, ec_route_stage, ec_assault_ready, ec_requisition),
    *(ec_revenue, ec_revenue_dice),
    *(ec_xp, ec_honour_cost, ec_boon, ec_boon_effect),
    *(ec_recovered, ec_salvage, ec_resupply, ec_rest_turns),
    ec_wall,
)

__all__ = [
    "FUNCTIONS",
    "HELP",
    "ec_assault_ready",
    "ec_boon",
    "ec_boon_effect",
    "ec_honour_cost",
    "ec_recovered",
    "ec_requisition",
    "ec_rest_turns",
    "ec_resupply",
    "ec_revenue",
    "ec_revenue_dice",
    "ec_route_position",
    "ec_route_stage",
    "ec_salvage",
    "ec_wall",
    "ec_xp",
]
