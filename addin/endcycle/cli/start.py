"""The commands that make a workbook."""

from argparse import Namespace

from endcycle.actions.demo import demo as make_demo
from endcycle.actions.new import new as make_new
from endcycle.cli.report import report


def new(arguments: Namespace) -> bool:
    expansions = arguments.expansions.replace(",", " ").split()
    if arguments.players:
        from endcycle.actions.season import new_from

        return report(new_from(arguments.file, arguments.format, expansions, arguments.players, arguments.seed))
    return report(make_new(arguments.file, arguments.format, expansions, seed=arguments.seed))


def demo(arguments: Namespace) -> bool:
    return report(make_demo(arguments.folder, arguments.format, arguments.players, arguments.cycles))
