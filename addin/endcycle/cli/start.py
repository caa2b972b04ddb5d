"""The commands that make a workbook."""

from argparse import Namespace

from endcycle.actions.demo import demo as make_demo
from endcycle.actions.new import new as make_new
from endcycle.cli.report import report
from endcycle.importers.tables import read_players


def new(arguments: Namespace) -> bool:
    expansions = arguments.expansions.replace(",", " ").split()
    players = read_players(arguments.players) if arguments.players else []
    return report(make_new(arguments.file, arguments.format, expansions, players, arguments.seed))


def demo(arguments: Namespace) -> bool:
    return report(make_demo(arguments.folder, arguments.format, arguments.players, arguments.cycles))
