"""A worksheet's XML, searched and changed in place.

It is spliced as bytes and not parsed into a tree. That keeps every byte that we do not own, and a change costs time
for the rows that it touches and not for the whole sheet. It is sound because `<` is always escaped in XML text.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from endcycle import limits
from endcycle.cells import Spot, Value, address, column_of, letters
from endcycle.refusal import Refusal

_ATTRIBUTE = rb"""\s%b=["']([^"']*)["']"""
_NUMBER = re.compile(_ATTRIBUTE % b"r")
_STYLE = re.compile(_ATTRIBUTE % b"s")
_UNSAFE = re.compile("[&<>\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_LINE_HEIGHT, _TALLEST_ROW = 15, 409
_TALLEST_MERGE = 100
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_AREA = re.compile(rb"([A-Z]+)([0-9]+)(?::([A-Z]+)([0-9]+))?")


def attribute(tag: bytes, name: bytes) -> bytes:
    found = re.search(_ATTRIBUTE % name, tag)
    return found[1] if found else b""


def is_on(tag: bytes, name: bytes) -> bool:
    return attribute(tag, name) in (b"1", b"true")


def with_attribute(tag: bytes, name: bytes, value: bytes | None) -> bytes:
    """An opening tag with one attribute set, or taken out if `value` is None."""
    bare = re.sub(_ATTRIBUTE % name, b"", tag)
    end = len(bare) - (2 if bare.endswith(b"/>") else 1)
    return bare if value is None else b'%b %b="%b"%b' % (bare[:end], name, value, bare[end:])


def area_of(tag: bytes) -> tuple[int, int, int, int]:
    """The top, left, bottom and right of a tag's `ref`."""
    area = _AREA.match(attribute(tag, b"ref")) or _AREA.match(b"A1")
    assert area
    left, right = (column_of(name.decode()) for name in (area[1], area[3] or area[1]))
    return int(area[2]) - 1, left, int(area[4] or area[2]) - 1, right


def extended(xml: bytes, element: bytes, bottom: int, right: int = 0) -> bytes:
    """The XML with the `ref` of the first such element stretched to reach a row and a column."""

    def stretch(tag: re.Match[bytes]) -> bytes:
        top, left, low, far = area_of(tag[0])
        area = f"{address(top, left)}:{address(max(low, bottom), max(far, right))}"
        return tag[0] if low >= bottom and far >= right else with_attribute(tag[0], b"ref", area.encode())

    return re.sub(rb"<(?:\w+:)?%b\s[^>]*>" % element, stretch, xml, count=1)


class Worksheet:
    def __init__(self, name: str, xml: bytes) -> None:
        data = re.search(rb"<(\w+:)?sheetData\s*(/?)>", xml)
        if data is None:
            raise Refusal(f"The sheet {name} is damaged. Restore a backup.")
        self.name, self.prefix = name, data[1] or b""
        end = data.end() if data[2] else xml.rfind(b"</%bsheetData>" % self.prefix)
        self.head, self.body = xml[: data.start()], xml[data.end() : end]
        self.tail = xml[end:] if data[2] else xml[xml.index(b">", end) + 1 :]
        # Unless a row says so itself, LibreOffice forgets that its height is fixed, and shrinks it at the next change.
        default = b"".join(re.findall(rb"<%bsheetFormatPr\b[^>]*>" % self.prefix, self.head))
        fixed = b' ht="%b" customHeight="1"' % attribute(default, b"defaultRowHeight")
        self._fixed_height = fixed if is_on(default, b"customHeight") else b""
        self._row = re.compile(rb"<%brow\b[^>]*>" % self.prefix)
        self._cell = re.compile(rb"<%bc\b([^>]*?)(?:/>|>(.*?)</%bc>)" % (self.prefix, self.prefix), re.DOTALL)
        self._formula = re.compile(rb"<%bf[\s/>]" % self.prefix)

    def xml(self) -> bytes:
        return b"%b<%bsheetData>%b</%bsheetData>%b" % (self.head, self.prefix, self.body, self.prefix, self.tail)

    @property
    def protected(self) -> bool:
        tag = re.search(rb"<%bsheetProtection\b[^>]*>" % self.prefix, self.tail)
        return bool(tag and is_on(tag[0], b"sheet"))

    def _rows(self, near: int = 0) -> Iterator[tuple[int, int, int]]:
        """Each row's index, and where in `body` it starts and ends. Rows well before `near` may be left out."""
        index, start = -1, -1
        skip = self.body.rfind(b'<%brow r="%d"' % (self.prefix, near)) if near else 0
        for tag in self._row.finditer(self.body, max(skip, 0)):
            if start >= 0:
                yield index, start, tag.start()
            number = _NUMBER.search(tag[0])
            index, start = int(number[1]) - 1 if number else index + 1, tag.start()
        if start >= 0:
            yield index, start, len(self.body)

    def _cells(self, row: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
        column = -1
        for cell in self._cell.finditer(row):
            name = _NUMBER.search(cell[1])
            column = column_of(name[1].rstrip(b"0123456789").decode()) if name else column + 1
            yield column, cell

    def refuse_if_vast(self) -> None:
        """A stray cell far from the rest would make a grid too large for memory."""
        if not re.search(rb""" r=["'](?:[A-Z]{2}|[A-Z]?[0-9]{6})""", self.body) and len(self.body) < 20_000_000:
            return
        bottom = right = 0
        for index, start, end in self._rows():
            if filled := [column for column, cell in self._cells(self.body[start:end]) if cell[2]]:
                bottom, right = index, max(right, *filled)
                if bottom >= limits.ROWS or (bottom + 1) * (right + 1) > limits.CELLS:
                    raise Refusal(
                        f"{self.name} reaches to {address(bottom, right)}, past the limit of {limits.ROWS:,} rows or"
                        f" {limits.CELLS:,} cells. Clear the stray cells that lie far below or to the right."
                    )

    def specials(self) -> tuple[set[Spot], dict[Spot, str]]:
        """The cells that hold formulas, and the text of each error. A formula with no result is an empty error."""
        formulas: set[Spot] = set()
        errors: dict[Spot, str] = {}
        if not (self._formula.search(self.body) or b't="e"' in self.body or b"t='e'" in self.body):
            return formulas, errors
        for index, start, end in self._rows():
            row = self.body[start:end]
            if not (self._formula.search(row) or b'"e"' in row or b"'e'" in row):
                continue
            for column, cell in self._cells(row):
                content, kind = cell[2] or b"", attribute(cell[1], b"t")
                value = re.search(rb"<(?:\w+:)?v\b[^>]*>([^<]+)", content)
                if formula := re.search(rb"<(?:\w+:)?f\b[^>]*>", content):
                    formulas.add((index, column))
                    if attribute(formula[0], b"t") == b"array":
                        top, left, bottom, right = area_of(formula[0])
                        rows = range(top, min(bottom, limits.ROWS) + 1)
                        formulas.update((r, c) for r in rows for c in range(left, min(right, left + 40) + 1))
                if kind == b"e" or (formula and not value and kind not in (b"str", b"inlineStr")):
                    errors[index, column] = value[1].decode() if value else ""
        return formulas, errors

    def covered(self) -> Iterator[Spot]:
        """The cells in the second and later rows of each merged area."""
        for tag in re.findall(rb"<%bmergeCell\s[^>]*>" % self.prefix, self.tail):
            top, left, bottom, right = area_of(tag)
            rows = range(top + 1, min(bottom, top + _TALLEST_MERGE) + 1)
            yield from ((r, c) for r in rows for c in range(left, min(right, left + 40) + 1))

    def change(self, cells: Mapping[Spot, Value], lines: Mapping[int, int]) -> None:
        """`lines` says how many lines of text each changed row needs room for."""
        by_row: dict[int, dict[int, Value]] = {}
        for (index, column), value in cells.items():
            by_row.setdefault(index, {})[column] = value
        right = max(column for _, column in cells)
        tags = self._column_tags()
        styles = [attribute(_covering(tags, column + 1) or b"", b"style") for column in range(right + 1)]

        def changed(index: int, row: bytes = b"") -> bytes:
            return self._changed_row(index, row, by_row[index], styles, lines.get(index, 1))

        waiting, pieces, done = sorted(by_row, reverse=True), [], 0
        for index, start, end in self._rows(waiting[-1]):
            if not waiting:
                break
            if waiting[-1] <= index:
                pieces.append(self.body[done:start])
                done = start
                while waiting and waiting[-1] < index:
                    pieces.append(changed(waiting.pop()))
                if waiting and waiting[-1] == index:
                    pieces.append(changed(waiting.pop(), self.body[start:end]))
                    done = end
        self.body = b"".join([*pieces, self.body[done:], *map(changed, reversed(waiting))])
        self.head = extended(self.head, b"dimension", max(by_row), right)

    def _changed_row(
        self, index: int, row: bytes, values: Mapping[int, Value], styles: Sequence[bytes], lines: int
    ) -> bytes:
        p, cells, old_styles, rest = self.prefix, {}, {}, b"</%brow>" % self.prefix
        tag = b'<%brow r="%d"%b>' % (p, index + 1, self._fixed_height)
        row_style = b""
        if row:
            tag = row[: row.index(b">") + 1]
            after = len(tag)
            for column, cell in self._cells(row):
                cells[column], after = cell[0], cell.end()
                if column in values:
                    if self._formula.search(cell[0]):
                        where = address(index, column)
                        raise Refusal(f"{self.name} {where} holds a formula, and End Cycle never writes over one.")
                    old_styles[column] = style[1] if (style := _STYLE.search(cell[1])) else b""
            rest = rest if tag.endswith(b"/>") else row[after:]
            row_style = attribute(tag, b"s") if is_on(tag, b"customFormat") else b""
            tag = with_attribute(tag.replace(b"/>", b">"), b"spans", None)
        if (lines > 1 or b" ht=" in tag) and not is_on(tag, b"customHeight"):
            # Excel fits a row that has no height to its text when it opens a file, but LibreOffice does not.
            tag = with_attribute(tag, b"ht", b"%d" % min(_LINE_HEIGHT * lines, _TALLEST_ROW) if lines > 1 else None)
        for column, value in values.items():
            number = old_styles.get(column, row_style or styles[column])
            start = b'<%bc r="%b%d"%b' % (
                p,
                letters(column).encode(),
                index + 1,
                b' s="%b"' % number if number else b"",
            )
            if not isinstance(value, str):
                cells[column] = b"%b><%bv>%r</%bv></%bc>" % (start, p, value, p, p)
            elif value:
                text = _UNSAFE.sub(lambda found: _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_", value).encode()
                keep = b' xml:space="preserve"' if value != value.strip() or "\n" in value else b""
                cells[column] = b'%b t="inlineStr"><%bis><%bt%b>%b</%bt></%bis></%bc>' % (
                    start,
                    p,
                    p,
                    keep,
                    text,
                    p,
                    p,
                    p,
                )
            elif number == (row_style or styles[column]) and all(b" r=" in cell for cell in cells.values()):
                cells.pop(column, None)
            else:
                cells[column] = start + b"/>"
        return tag + b"".join(cells[column] for column in sorted(cells)) + rest

    def _column_tags(self) -> list[bytes]:
        return re.findall(rb"<%bcol\s[^>]*>" % self.prefix, self.head)

    def reveal(self, columns: Sequence[int], visible: bool) -> None:
        p, tags = self.prefix, [tag.rstrip(b"/>") + b"/>" for tag in self._column_tags()]
        for number in (column + 1 for column in columns):
            own = _covering(tags, number)
            tags = [tag for tag in tags if tag is not own]
            own = own or b'<%bcol min="%d" max="%d" width="9.14"/>' % (p, number, number)
            low, high = _span(own)
            for first, last in ((low, number - 1), (number, number), (number + 1, high)):
                tag = with_attribute(with_attribute(own, b"min", b"%d" % first), b"max", b"%d" % last)
                if first == number == last:
                    tags.append(with_attribute(tag, b"hidden", None if visible else b"1"))
                elif first <= last:
                    tags.append(tag)
        bare = re.sub(rb"<%bcols>.*</%bcols>" % (p, p), b"", self.head, flags=re.DOTALL)
        self.head = b"%b<%bcols>%b</%bcols>" % (bare, p, b"".join(sorted(tags, key=_span)), p)


def _span(tag: bytes) -> tuple[int, int]:
    return int(attribute(tag, b"min")), int(attribute(tag, b"max"))


def _covering(tags: Sequence[bytes], number: int) -> bytes | None:
    return next((tag for tag in tags if _span(tag)[0] <= number <= _span(tag)[1]), None)
