"""The host port over a workbook that is open in Excel, on Windows or a Mac."""

from endcycle.hosts.excel.host import ADD_IN, CONTAINER, ExcelHost

__all__ = ["ADD_IN", "CONTAINER", "ExcelHost"]
