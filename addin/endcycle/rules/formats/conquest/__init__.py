"""Conquest: two factions take territories on a hex map. `sequence` lists the steps."""
