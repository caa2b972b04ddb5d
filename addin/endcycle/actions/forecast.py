"""Forecast: play the campaign forward many times, and put the odds on a sheet."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from endcycle.actions.replaying import look
from endcycle.actions.session import Outcome, perform
from endcycle.hosts.port import LiveHost
from endcycle.refusal import Refusal
from endcycle.rules.cycle import Cycle
from endcycle.rules.odds import TIES, Model, Odds, estimate
from endcycle.rules.odds.rehearsal import Unready
from endcycle.rules.players import members
from endcycle.rules.problems import Problem, Severity
from endcycle.sheets.book import Book
from endcycle.sheets.forecast import FORECAST, headline, rows
from endcycle.sheets.todo import gather, shortened

_SECONDS = 0.9
_SECONDS_FOR_A_THRESHOLD = 0.2
_CYCLES_AHEAD = 1, 2, 3, 5, 8


def forecast(book: Book, runs: Iterable[int] | None = None) -> Outcome:
    if FORECAST.feature not in book.layout.features:
        raise Refusal(f"A {book.layout.format.title} is settled on the table, so there is nothing to forecast.")
    _, cycle = look(book)
    if cycle.over:
        raise Refusal("The campaign is over, so there is nothing to forecast.")
    if len(cycle.players) < 2:
        raise Refusal("There is nothing to forecast yet. Type the players on Players, and press Refresh.")
    model = _model(book, cycle)
    odds = estimate(model, cycle.number, _SECONDS, runs)
    strengths, ahead, of_armies = _expected_strengths(model.start or cycle, model.battles, odds)
    assumptions = [
        f"All players are equally good, everyone turns up, and {TIES:.0%} of battles are tied.",
        *model.assumptions,
        *of_armies,
        f"The chances are good to about {100 / odds.runs**0.5:.0f} in 100 either way." * (odds.runs < 10_000),
        "The dice are not the campaign's own, so this gives away nothing about the next rolls.",
    ]
    thresholds = _lower_thresholds(cycle, odds)
    banner = book.layout.chapters[0].banner
    colours = {name: banner(cycle, name) for name in model.sides} if banner else {}
    drawn = rows(cycle, odds, list(filter(None, assumptions)), thresholds, strengths, ahead, colours)
    book.surface(FORECAST.name).draw(drawn)
    message = f"{headline(cycle, odds)} See Forecast."
    return Outcome(True, message, gather(book, [], cycle.problems), cycle, sheet=FORECAST.name)


def forecast_clicked(host: LiveHost) -> Outcome:
    return perform(host, forecast, back_up=False)


def _model(book: Book, cycle: Cycle) -> Model:
    problems: Sequence[Problem] = [problem for problem in cycle.problems if problem.severity is Severity.FIX]
    if "factions" in cycle.features and not all(members(cycle, faction) for faction in cycle.factions):
        problems = cycle.problems
    if not problems:
        try:
            model: Model = import_module(f"endcycle.rules.odds.{book.layout.format.name}").model(cycle)
            return model
        except Unready as unready:
            problems = unready.problems
    tasks = shortened(gather(book, [], problems))
    raise Refusal("\n".join(["There is nothing to forecast from until this is done.", *map(str, tasks)]))


def _lower_thresholds(cycle: Cycle, odds: Odds) -> dict[int, Odds]:
    if "breakthrough" not in cycle.features:
        return {}
    from endcycle.rules.formats.breakthrough import threshold
    from endcycle.rules.odds.breakthrough import model

    now = threshold(cycle)
    lower = sorted({now - 1, now * 2 // 3, now // 2} - {0}, reverse=True)
    return {now: odds} | {n: estimate(model(cycle, n), cycle.number, _SECONDS_FOR_A_THRESHOLD) for n in lower}


def _expected_strengths(cycle: Cycle, battles: int, odds: Odds) -> tuple[dict[str, list[int]], list[int], list[str]]:
    """Each army's strengths, the cycles that they follow, and the assumptions. They stop at the likely end."""
    if "logistics" not in cycle.features:
        return {}, [], []
    from endcycle.rules.odds.logistics import outlook

    last = max(odds.ends_by(0.9) or cycle.number + max(_CYCLES_AHEAD), cycle.number)
    ahead = sorted({min(cycle.number - 1 + count, last) for count in _CYCLES_AHEAD})
    strengths, assumptions = outlook(cycle, ahead, battles)
    return strengths, ahead, assumptions
