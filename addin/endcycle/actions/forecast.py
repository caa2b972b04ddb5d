"""Forecast: play the campaign forward many times, and put the odds on a sheet."""

from collections.abc import Iterable
from importlib import import_module

from endcycle.actions.session import Outcome, perform
from endcycle.actions.settle import look
from endcycle.hosts.port import LiveHost
from endcycle.refusal import Refusal
from endcycle.rules.cycle import Cycle
from endcycle.rules.odds import TIES, Model, Odds, estimate
from endcycle.sheets.book import Book
from endcycle.sheets.forecast import FORECAST, headline, rows
from endcycle.sheets.todo import gather

_SECONDS = 0.9
_SECONDS_FOR_A_THRESHOLD = 0.2


def forecast(book: Book, runs: Iterable[int] | None = None) -> Outcome:
    if FORECAST.feature not in book.layout.features:
        raise Refusal(f"A {book.layout.format.title} is settled on the table, so there is nothing to forecast.")
    _, cycle = look(book)
    if cycle.over:
        raise Refusal("The campaign is over, so there is nothing to forecast.")
    if len(cycle.players) < 2:
        raise Refusal("There is nothing to forecast yet. Type the players on Players, and press Refresh.")
    model: Model = import_module(f"endcycle.rules.odds.{book.layout.format.name}").model(cycle)
    odds = estimate(model, cycle.number, _SECONDS, runs)
    assumptions = [
        f"All players are equally good, everyone turns up, and {TIES:.0%} of battles are tied.",
        *model.assumptions,
        f"The chances are good to about {100 / odds.runs**0.5:.0f} in 100 either way." * (odds.runs < 10_000),
        "The dice are not the campaign's own, so this gives away nothing about the next rolls.",
    ]
    drawn = rows(cycle, odds, list(filter(None, assumptions)), _lower_thresholds(cycle, odds), {}, ())
    book.surface(FORECAST.name).draw(drawn)
    message = f"{headline(cycle, odds)} See Forecast."
    return Outcome(True, message, gather(book, [], cycle.problems), cycle, sheet=FORECAST.name)


def forecast_clicked(host: LiveHost) -> Outcome:
    return perform(host, forecast, back_up=False)


def _lower_thresholds(cycle: Cycle, odds: Odds) -> dict[int, Odds]:
    if "breakthrough" not in cycle.features:
        return {}
    from endcycle.rules.breakthrough import threshold
    from endcycle.rules.odds.breakthrough import model

    now = threshold(cycle)
    lower = sorted({now - 1, now * 2 // 3, now // 2} - {0}, reverse=True)
    return {now: odds} | {n: estimate(model(cycle, n), cycle.number, _SECONDS_FOR_A_THRESHOLD) for n in lower}
