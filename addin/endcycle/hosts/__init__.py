"""The programs that hold a workbook, behind one small port."""
