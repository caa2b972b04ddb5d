"""A siege: a referee's board for one great battle, fed with supplies from other tables. A cycle is a stage."""

from endcycle.rules.calendar import ONE_DAY
from endcycle.rules.formats.siege.catacombs import hand_out_tiles
from endcycle.rules.formats.siege.catalogue import check_prices
from endcycle.rules.formats.siege.homefront import (
    INTELLIGENCE_TALLY,
    check_homefront,
    hand_out_intelligence,
    score_homefront,
)
from endcycle.rules.formats.siege.orders import take_entries
from endcycle.rules.formats.siege.pioneers import TRENCH_TALLY
from endcycle.rules.formats.siege.settings import RECORD, SIEGE_SETTINGS
from endcycle.rules.formats.siege.tokens import POOL, grant_starting_tokens
from endcycle.rules.formats.siege.turns import check_the_stage_can_end
from endcycle.rules.formats.siege.units import deploy
from endcycle.rules.formats.siege.wall import WALL_TALLIES, raise_the_wall
from endcycle.rules.rulebook import Format

SIEGE = Format(
    name="siege",
    title="Siege",
    founding=(check_prices, raise_the_wall, hand_out_tiles, grant_starting_tokens, deploy, hand_out_intelligence),
    opening=(score_homefront, take_entries, check_homefront),
    closing=(check_the_stage_can_end,),
    settings=SIEGE_SETTINGS,
    tallies=(POOL, INTELLIGENCE_TALLY, *WALL_TALLIES, TRENCH_TALLY),
    features=frozenset({"turns", "entries", ONE_DAY, "factions"}),
    cycle_word="stage",
    turn_button=RECORD,
)
