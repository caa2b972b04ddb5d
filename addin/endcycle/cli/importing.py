"""The import command."""

from argparse import Namespace

from endcycle.actions.importing import import_table
from endcycle.cli import report


def run(arguments: Namespace) -> bool:
    return report.run(arguments.file, lambda book: import_table(book, arguments.source, arguments.sheet or ""))
