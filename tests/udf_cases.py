"""Worksheet function calls with their answers from the rules: name, arguments and what the cells show.

A list among the arguments is a column of cells. A list as the answer is a row of cells.
"""

CASES = [
    ("ec_route_position", (["Win", "Win", "Win", "Loss"],), 1),
    ("ec_route_position", (["Loss", "Win"], 2), 2),
    ("ec_route_position", (["win", "loss"], 2), 1),
    ("ec_route_position", (["L", "", "draw", "Postponed", "L", "L"],), -2),
    ("ec_assault_ready", ([2, 2, -1],), 1),
    ("ec_assault_ready", ([2, 2, 0, 0],), 0),
    ("ec_assault_ready", ([-2, -2, 0, 0], 2), -1),
    ("ec_requisition", ("Win", 6), 90),
    ("ec_requisition", ("Tie", 4, 30), 90),
    ("ec_requisition", ("Loss", 3, 100), 130),
    ("ec_requisition", ("Win", 5, 255), 300),
    ("ec_requisition", ("Win", 5, 255, 400), 330),
    ("ec_revenue", ([2, 4, 1, 3, 3, 2, 4, 1, 3],), 230),
    ("ec_revenue", ("2 4 6",), 120),
    ("ec_revenue_dice", (9, 2), "7D4 + 2D6"),
    ("ec_revenue_dice", (9, 0), "9D4"),
    ("ec_revenue_dice", (9, 2, "yes"), "10D4 + 2D6"),
    ("ec_wall", (25,), "Cover 3+, hatches open"),
    ("ec_wall", (14,), "Cover 4+, hatches open, difficult terrain"),
    ("ec_wall", (0,), "Collapsed"),
]
