"""Army lists, as list builders export them."""
