"""Conquest's steps, in the rulebook's order."""

from endcycle.rules import requisition
from endcycle.rules.atlas import OWNERSHIP
from endcycle.rules.battles import BATTLE_SETTINGS, POINTS, RECORD, record_battles
from endcycle.rules.campaign_points import CP
from endcycle.rules.debrief import offer_debriefs
from endcycle.rules.formats.conquest import settings
from endcycle.rules.formats.conquest.capture import capture_territories
from endcycle.rules.formats.conquest.fighting import determine_battles, pay_for_detachments
from endcycle.rules.formats.conquest.ground import survey_map
from endcycle.rules.formats.conquest.income import collect_income
from endcycle.rules.formats.conquest.initiative import determine_invader
from endcycle.rules.formats.conquest.orders import invade_territories, protect_territories
from endcycle.rules.formats.conquest.start import pass_on_territories, pick_territories
from endcycle.rules.formats.conquest.supply import in_supply
from endcycle.rules.formats.conquest.victory import call_for_decider, call_time, declare_victory, name_cycle_winner
from endcycle.rules.players import check_factions, need_both_factions
from endcycle.rules.rulebook import Format, Tally
from endcycle.rules.settings import FACTIONS

CONQUEST = Format(
    name="conquest",
    title="Conquest",
    founding=(
        check_factions,
        call_time,
        need_both_factions,
        survey_map,
        pick_territories,
        requisition.grant_starting_rp,
        call_for_decider,
    ),
    opening=(
        pass_on_territories,
        determine_invader,
        invade_territories,
        protect_territories,
        determine_battles,
        offer_debriefs,
    ),
    closing=(
        pay_for_detachments,
        record_battles,
        capture_territories,
        collect_income,
        name_cycle_winner,
        declare_victory,
    ),
    settings=(
        *FACTIONS,
        POINTS,
        settings.TARGET,
        settings.LAST_CYCLE,
        *BATTLE_SETTINGS,
        settings.UNOPPOSED,
        settings.VOID_BATTLE,
        settings.CYCLE_WINNER,
        settings.MISSIONS,
        *requisition.PURSE_SETTINGS,
    ),
    tallies=(OWNERSHIP, requisition.PURSE, Tally(CP), *RECORD),
    features=frozenset({"battles", "debrief", "factions", "requisition", "campaign-points", "forecast", "choices"}),
    in_supply=in_supply,
)
