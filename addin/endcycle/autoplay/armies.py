"""What the made-up players of rosters, honours, boons and logistics share."""

from collections.abc import Iterator
from random import Random

from endcycle.rules.choices import ANSWERS, every_choice
from endcycle.rules.cycle import Cycle
from endcycle.rules.debrief import Report, reports, reports_of
from endcycle.rules.expansions.boons import HOLDERS, Holders
from endcycle.rules.records import Choice, Debrief

EXPANSIONS = ("rosters", "honours", "boons", "logistics")
SETUP = {HOLDERS.name: Holders.RANDOM}
"""A demo stops as a cycle opens, so only a boon that needs no answer is on its printed rosters."""


def to_report(cycle: Cycle) -> Iterator[Report]:
    """Each part in a played battle, once all the cycle's battles are known, with a row that says which it is for."""
    for report in () if cycle.halted else reports(cycle):
        row, game = report.debrief, report.battle.pairing
        if not report.battle.played:
            continue
        if row.place or len(reports_of(cycle, report.player)) == 1:
            yield report
        elif not row.rp_spent:
            yield report._replace(debrief=Debrief(cycle.number, report.player, game.place, game.game))


def answers(cycle: Cycle, chance: Random, about: str) -> Iterator[Choice]:
    """An answer at random to each open question that has this word in it."""
    for choice in every_choice(cycle):
        options = cycle.options.get((ANSWERS, str(choice.cycle), choice.player, choice.question))
        if options and not choice.answer and about in choice.question.partition(": ")[0]:
            yield choice._replace(answer=chance.choice(options))
