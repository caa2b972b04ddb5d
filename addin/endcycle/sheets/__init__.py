"""Each sheet declared once, and the way from cells to facts and from state back to cells."""
