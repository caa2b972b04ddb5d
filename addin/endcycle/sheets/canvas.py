"""One sheet's cells in memory, with a note of each that has changed."""

from endcycle.cells import Cell, Grid, Spot, Value

_LONGEST_TEXT = 32_767


class Canvas:
    def __init__(self, name: str, grid: Grid) -> None:
        self.name = name
        """As the workbook spells it."""
        self.rows, self.formulas = grid
        self.width = len(self.rows[0]) if self.rows else 0
        self.changed: dict[Spot, Value] = {}

    def get(self, row: int, column: int) -> Cell:
        return self.rows[row][column] if row < len(self.rows) and column < self.width else ""

    def set(self, row: int, column: int, value: Value) -> None:
        """Change a cell, unless it has this value already or holds a club's formula."""
        if isinstance(value, str):
            value = value[:_LONGEST_TEXT]
        if self.get(row, column) == value or (row, column) in self.formulas:
            return
        if column >= self.width:
            for cells in self.rows:
                cells.extend([""] * (column + 1 - self.width))
            self.width = column + 1
        while row >= len(self.rows):
            self.rows.append([""] * self.width)
        self.rows[row][column] = self.changed[row, column] = value
