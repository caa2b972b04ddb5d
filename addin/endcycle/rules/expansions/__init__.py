"""The steps that expansions add to any format with battles. Conquest's own two are with Conquest."""
