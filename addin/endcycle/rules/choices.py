"""Questions on the Choices sheet. They never block, and an answer takes effect in the cycle in which it is given."""

from collections.abc import Sequence

from endcycle.rules.cycle import Cycle
from endcycle.rules.names import did_you_mean, fold, listed
from endcycle.rules.problems import At
from endcycle.rules.records import Choice

ANSWERS = "Answers"


def ask(
    cycle: Cycle, player: str, question: str, options: Sequence[str], *, asked: int | None = None, note: str = ""
) -> str | None:
    """The option that was chosen, or None while there is no answer. `asked` is the cycle that raised the question.

    An option may end in a remark in brackets, such as a price, which the answer need not repeat.
    """
    asked = cycle.number if asked is None else asked
    choice = find(cycle, player, question, asked) or Choice(asked, question, player)
    if not cycle.closed:
        cycle.offer(Choice(asked, question, player))
        cycle.options[ANSWERS, str(asked), player, question] = options
    at = At(choice, "answer")
    if not choice.answer or (choice.answered or 0) > cycle.number:
        if note and not choice.answer:
            cycle.note(at, note, "Pick an answer on Choices when it is known, then press Refresh.")
        return None
    for same in (fold, _without_remark):
        for option in options:
            if same(option) == same(choice.answer):
                return option
    remedy = f"{did_you_mean(choice.answer, options)}Pick {listed(options, 'or')}."
    cycle.fault(at, f'{choice.answer} is not an answer to "{question}".', remedy)
    return None


def find(cycle: Cycle, player: str, question: str, asked: int) -> Choice | None:
    known = cycle.scratch(_Index)
    if asked not in known:
        rows: Sequence[Choice] = cycle.facts.events.get(Choice, {}).get(asked, ())
        known[asked] = {(row.player, fold(row.question)): row for row in rows}
    return known[asked].get((player, fold(question)))


class _Index(dict[int, dict[tuple[str, str], Choice]]):
    """Choices by the cycle asked, then by player and question."""


def _without_remark(option: str) -> str:
    return fold(option.rpartition(" (")[0] if option.endswith(")") and " (" in option else option)
