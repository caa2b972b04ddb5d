"""The forecast command."""

from argparse import Namespace

from endcycle.actions.forecast import forecast
from endcycle.actions.session import perform
from endcycle.actions.show import show
from endcycle.cli.edit import print_rows
from endcycle.hosts.file import FileHost


def run(arguments: Namespace) -> bool:
    runs = None
    if arguments.runs:
        from tqdm import trange

        runs = trange(arguments.runs, unit=" campaigns")
    host = FileHost(arguments.file)
    outcome = perform(host, lambda book: forecast(book, runs), back_up=False)
    print_rows(show(host, outcome.sheet))
    return outcome.ok
