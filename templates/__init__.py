"""Print and web templates, and the rule tables that a new workbook starts with."""
