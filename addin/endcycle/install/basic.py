"""Modules in a profile's Standard library, the one library of Basic that a cell's formula can always reach."""

from pathlib import Path

from lxml import etree

from endcycle.refusal import Refusal

_LIBRARY, _SCRIPT = "http://openoffice.org/2000/library", "http://openoffice.org/2000/script"


class Library:
    def __init__(self, user: Path) -> None:
        self.index = user / "basic" / "Standard" / "script.xlb"

    def _file(self, name: str) -> Path:
        return self.index.with_name(f"{name}.xba")

    def _listing(self, name: str) -> tuple[etree._ElementTree, list[etree._Element]]:
        """The index, and its entries for one module."""
        try:
            tree = etree.fromstring(self.index.read_bytes()).getroottree()
        except etree.XMLSyntaxError:
            raise Refusal(
                f"LibreOffice's list of macros, {self.index}, is damaged. Restore it from a backup."
            ) from None
        return tree, [entry for entry in tree.getroot() if entry.get(f"{{{_LIBRARY}}}name") == name]

    def _save(self, tree: etree._ElementTree) -> None:
        self.index.write_bytes(etree.tostring(tree, xml_declaration=True, encoding="UTF-8"))

    def source(self, name: str) -> str | None:
        if not (self._file(name).is_file() and self.index.is_file() and self._listing(name)[1]):
            return None
        return etree.fromstring(self._file(name).read_bytes()).text or ""

    def add(self, name: str, source: str) -> None:
        tree, entries = self._listing(name)
        attributes = {f"{{{_SCRIPT}}}name": name, f"{{{_SCRIPT}}}language": "StarBasic"}
        module = etree.Element(f"{{{_SCRIPT}}}module", attributes, nsmap={"script": _SCRIPT})
        module.text = source
        self._file(name).write_bytes(etree.tostring(module, xml_declaration=True, encoding="UTF-8"))
        if not entries:
            etree.SubElement(tree.getroot(), f"{{{_LIBRARY}}}element", {f"{{{_LIBRARY}}}name": name})
            self._save(tree)

    def remove(self, name: str) -> bool:
        """Whether it was there."""
        if not self.index.is_file():
            return False
        tree, entries = self._listing(name)
        for entry in entries:
            tree.getroot().remove(entry)
            self._save(tree)
        self._file(name).unlink(missing_ok=True)
        return bool(entries)
