"""Army lists and a club's own tables, turned into rows."""
