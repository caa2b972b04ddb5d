"""The sources of the workbook and the add-ins that are not Python modules of the package."""
