"""A made-up Campaign Master who hands out boons."""

from collections.abc import Iterator
from random import Random

from endcycle.autoplay.armies import answers
from endcycle.rules.cycle import Cycle
from endcycle.rules.expansions.boons import BOON
from endcycle.rules.records import Record


def moves(cycle: Cycle, chance: Random, demo: bool) -> Iterator[Record]:
    return answers(cycle, chance, BOON)
