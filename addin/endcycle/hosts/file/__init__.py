"""A closed workbook on disk. Only the parts that change are rewritten, and every other is copied as it is."""

from endcycle.hosts.file.host import FileHost

__all__ = ["FileHost"]
