"""End Cycle's side of LibreOffice."""


class Trouble(Exception):
    """A message for the Campaign Master, with the cause and the remedy."""
