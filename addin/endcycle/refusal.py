"""The one exception that a Campaign Master is meant to read."""


class Refusal(Exception):
    """An action cannot go ahead and has changed nothing. The message gives the cause and the remedy."""
