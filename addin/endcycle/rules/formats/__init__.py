"""Each format's steps, in its rulebook's order."""
