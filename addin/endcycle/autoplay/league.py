"""A league's made-up players."""

from endcycle.autoplay import Script
from endcycle.autoplay.armies import EXPANSIONS, SETUP
from endcycle.autoplay.battles import fight

SCRIPT = Script("The Winter League", expansions=EXPANSIONS, setup=SETUP)

moves = fight
