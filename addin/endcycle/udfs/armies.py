"""Experience, Battle Honours and Victory Boons as worksheet functions."""

from endcycle.rules.expansions.boons import boon_for
from endcycle.rules.expansions.decorations import Honour, Per, increase
from endcycle.rules.expansions.experience import xp_gained
from endcycle.sheets.expansions.boons import default_boons
from endcycle.sheets.expansions.honours import default_honours
from endcycle.sheets.kinds import NUMBER, OneOf, Whole
from endcycle.udfs.declare import D6, Argument, BadArgument, worksheet_function

_NOMINEE = Whole(1, 5)
_DIE = Argument(D6, "The D6 rolled.")


@worksheet_function(
    nominee=Argument(_NOMINEE, "The unit's number among the five nominated."),
    die1=Argument(D6, "The first D6."),
    die2=Argument(D6, "The second D6."),
    chosen=Argument(_NOMINEE, "The nominee that the owner picked for any 6."),
)
def ec_xp(nominee: int, die1: int, die2: int, chosen: int | None = None) -> int:
    """The Experience that one nominee gains: 1 for each die that shows its number, or a 6 if it is chosen."""
    return xp_gained(nominee, (die1, die2), chosen)


@worksheet_function(
    honour=Argument(OneOf({honour.name: honour for honour in default_honours()}), "The Battle Honour's name."),
    models=Argument(Whole(1), "The models in the unit."),
    count=Argument(NUMBER, "All the unit's Point Defence weapons, or its Void Shield level, if the cost goes by that."),
)
def ec_honour_cost(honour: Honour, models: int, count: int | None = None) -> int:
    """The points that a Battle Honour adds to a unit's cost."""
    if count is None and honour.per and honour.per in (Per.WEAPON, Per.SHIELD):
        raise BadArgument("count", f"{honour.name} costs {honour.cost} for each {honour.per.value}.")
    return increase(honour, models, count or 0)


@worksheet_function(die=_DIE)
def ec_boon(die: int) -> str:
    """The name of the Victory Boon for a D6."""
    boon = boon_for(die, default_boons())
    return boon.name if boon else ""


@worksheet_function(die=_DIE)
def ec_boon_effect(die: int) -> str:
    """What the Victory Boon for a D6 does."""
    boon = boon_for(die, default_boons())
    return boon.effect if boon else ""
