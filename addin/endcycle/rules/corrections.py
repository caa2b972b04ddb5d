"""Where a replay of the closed cycles differs from the Ledger that was accepted."""

from typing import NamedTuple

from endcycle.rules.battles import LATE_RESULTS, postponed_item
from endcycle.rules.cycle import SET_ASIDE
from endcycle.rules.facts import Facts
from endcycle.rules.ledger import Line, Net, net_of
from endcycle.rules.problems import At, Problem, Severity
from endcycle.rules.records import Outcome, Pairing, Result
from endcycle.rules.replay import Past, replay
from endcycle.rules.rulebook import Rulebook

_REMEDY = "Press Accept corrections to apply it, or put the changed cell back."


class Corrections(NamedTuple):
    problems: list[Problem]
    late: list[Pairing]
    """Late results, when they are all that changed and need no prompt."""


def compare(rulebook: Rulebook, facts: Facts, past: Past, accepted: Net) -> Corrections:
    replayed = net_of(past.state.ledger.lines)
    if replayed == accepted:
        return Corrections([], [])
    illegal = [
        problem._replace(remedy=f"Accept corrections lets it stand as played. Otherwise: {problem.remedy}")
        for number, player, problem in past.set_aside
        if replayed[number, player, SET_ASIDE] > accepted.get((number, player, SET_ASIDE), 0)
    ]
    if not illegal and (late := _only_late(rulebook, facts, accepted)):
        return Corrections([], late)
    word = rulebook.format.cycle_word.capitalize()
    changed = [
        Problem(
            Severity.CORRECTION, At(Line), _difference(word, key, accepted.get(key, 0), replayed.get(key, 0)), _REMEDY
        )
        for key in sorted(replayed.keys() | accepted.keys())
        if accepted.get(key) != replayed.get(key) and not (illegal and key[2] == SET_ASIDE)
    ]
    return Corrections(illegal + changed, [])


def _difference(word: str, key: tuple[int, str, str], before: int, after: int) -> str:
    number, player, item = key
    whose = f"{player}, {item}" if player else item
    return f"{word} {number}, {whose}: the Ledger has {before:+,}, and the sheets now give {after:+,}."


def _only_late(rulebook: Rulebook, facts: Facts, accepted: Net) -> list[Pairing]:
    """The results typed over last cycle's Postponed, if putting Postponed back gives the accepted Ledger."""
    last, games = facts.open - 1, facts.events.get(Pairing, {})
    late = [
        game
        for game in games.get(last, ())
        if (last, "", postponed_item(game)) in accepted and game.result and game.result.outcome is not Outcome.POSTPONED
    ]
    if not late or not facts.settings_in(facts.open).get(LATE_RESULTS.name):
        return []
    put_back = [game._replace(result=Result(Outcome.POSTPONED)) if game in late else game for game in games[last]]
    before = replay(rulebook, facts._replace(events={**facts.events, Pairing: {**games, last: put_back}}))
    return late if net_of(before.state.ledger.lines) == accepted else []
