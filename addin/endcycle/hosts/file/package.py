"""The zip archive of an .xlsx or .xlsm, and which of its parts is which sheet."""

import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from io import BytesIO
from xml.etree import ElementTree

from endcycle import limits
from endcycle.refusal import Refusal

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, KeyError, EOFError, NotImplementedError, ValueError)


def damaged(name: str) -> Refusal:
    return Refusal(f"{name} is damaged, cut short, or not an .xlsx or .xlsm workbook. Restore a backup.")


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        if data.startswith(_COMPOUND_FILE):
            raise Refusal(f"{name} has a password or is an old .xls. Save it as .xlsx or .xlsm with no password.")
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
            if sum(part.file_size for part in self._zip.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(f"{name} unpacks to more than {limits.UNPACKED_BYTES // 10**6} MB, which is the limit.")
            self.workbook = self.related("", "officeDocument").popitem()[1]
            worksheets = self.related(self.workbook, "worksheet")
            self.sheets = {
                sheet.attrib["name"]: worksheets[link]
                for sheet in ElementTree.fromstring(self.part(self.workbook)).iterfind("{*}sheets/{*}sheet")
                for attribute, link in sheet.attrib.items()
                if attribute.endswith("}id") and link in worksheets
            }
        except DAMAGE:
            raise damaged(name) from None

    def part(self, name: str) -> bytes:
        try:
            return self._zip.read(name)
        except (*DAMAGE, RuntimeError):
            raise damaged(self.name) from None

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part links to, by the link's id."""
        folder, name = posixpath.split(part)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        if links not in self._zip.NameToInfo:
            return {}
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in ElementTree.fromstring(self.part(links))
            if link.attrib["Type"].endswith(f"/{kind}")
        }

    def with_parts(self, changed: Mapping[str, bytes]) -> bytes:
        output = BytesIO()
        with zipfile.ZipFile(output, "w") as copy:
            for entry in self._zip.infolist():
                content = changed.get(entry.filename) or self.part(entry.filename)
                copy.writestr(zipfile.ZipInfo(entry.filename, entry.date_time), content, zipfile.ZIP_DEFLATED, 1)
        return output.getvalue()
