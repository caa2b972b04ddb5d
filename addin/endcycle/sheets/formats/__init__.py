"""What each format adds to the workbook."""
