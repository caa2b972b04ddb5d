"""A league's made-up players."""

from endcycle.autoplay import Script
from endcycle.autoplay.battles import fight

SCRIPT = Script("The Winter League")

moves = fight
