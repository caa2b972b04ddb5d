"""Run a wargame club's campaign from one workbook."""

__version__ = "0.1.0"
