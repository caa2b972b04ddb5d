"""What each expansion adds to the workbook."""
