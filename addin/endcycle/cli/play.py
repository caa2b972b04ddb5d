"""The commands that move a campaign on."""

from argparse import Namespace

from endcycle.actions import settle
from endcycle.actions.session import open_book
from endcycle.cli.report import report, run
from endcycle.hosts.file import FileHost


def end_cycle(arguments: Namespace) -> bool:
    return run(arguments.file, settle.end_cycle)


def end_turn(arguments: Namespace) -> bool:
    return run(arguments.file, settle.end_turn)


def refresh(arguments: Namespace) -> bool:
    return run(arguments.file, lambda book: settle.refresh(book, arguments.accept))


def undo(arguments: Namespace) -> bool:
    from endcycle.actions.undo import undo

    return run(arguments.file, undo)


def check(arguments: Namespace) -> bool:
    from endcycle.actions.check import check

    outcome = check(open_book(FileHost(arguments.file)))
    return report(outcome._replace(message=outcome.message.replace("To do shows what", "This is what")))
