"""The largest input that is accepted. Each is far above what a club brings, and input past it is refused at once."""

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 400_000_000
ROWS = 250_000
CELLS = 10_000_000
"""The rectangle from A1 to the last filled cell of one sheet."""
CYCLES = 2_000
PLAYERS = 500
DICE_IN_A_ROLL = 1_000
