"""Rows of cells, from an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, final

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.decoding import AS_TEXT
from edra_core.formats.grid import Grid
from edra_core.formats.names import shown, spans

_BETWEEN = "\0"  # No cell of a workbook can hold it. A row as one string takes far less memory.
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\s([^<>]*\bhidden=["'](?:1|true)[^<>]*)>""")


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


@final
class Workbook:
    """`names` are those of all the sheets, and `hidden` those that Excel does not show."""

    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        with _parsing(), zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            limits.check_bytes(size, "the workbook, once unpacked,")
            members = archive.namelist()
            if "content.xml" in members:
                raise InputError(f"this is an OpenDocument file, such as .ods; {AS_TEXT}")
            if "word/document.xml" in members or "Index/Document.iwa" in members:
                raise InputError(f"this is a Word or Numbers document; {AS_TEXT}")
            self._book = self._load(data_only=False)
        self.names = [sheet.title for sheet in self._book.worksheets]
        self.hidden = [name for name in self.names if self._book[name].sheet_state != "visible"]

    def is_used(self, name: str) -> bool:
        with _parsing():
            return any(cell.value is not None for _, row in _rows(self._book[name]) for cell in row)

    def grid(self, name: str) -> Grid:
        with _parsing():
            records, width = dict[int, str](), 0
            for i, row in _rows(self._book[name]):
                if any(cells := [_text(cell) for cell in row]):
                    records[i], width = _BETWEEN.join(cells), max(width, len(cells) - 1)
                    limits.check_cells((width + 1) * len(records))
            if any(f"{_BETWEEN}=" in _BETWEEN + row for row in records.values()):
                _fill_formulas(records, self._load(data_only=True)[name])

        def padded() -> Iterator[tuple[int, list[str]]]:
            for i, row in records.items():
                yield i, (row + _BETWEEN * (width - row.count(_BETWEEN))).split(_BETWEEN)

        return Grid(padded, len(records))

    def hidden_parts(self, name: str) -> list[str]:
        """A note on the hidden columns and rows, of which openpyxl's fast reader says nothing."""
        places: dict[bytes, list[int]] = {b"col": [], b"row": []}
        with _parsing(), self._book[name]._get_source() as source:
            xml = source.read()
        for kind, text in _HIDDEN.findall(xml) if b"hidden=" in xml else ():
            ends = [int(end) for end in re.findall(rb"""\b(?:r|min|max)=["'](\d{1,7})\b""", text)]
            if ends and len(places[kind]) < limits.MAX_LINES:
                places[kind] += range(min(ends), min(max(ends), min(ends) + limits.MAX_COLUMNS) + 1)
        columns, rows = sorted(places[b"col"]), places[b"row"]
        notes = []
        if columns:
            where = spans(columns)
            notes.append(f"Hidden columns are read like the others ({where}); see --ignore.")
        if rows:
            notes.append(f"Hidden rows are read like the others ({spans(rows)}).")
        return notes

    def _load(self, *, data_only: bool) -> Any:
        from openpyxl import load_workbook

        return load_workbook(io.BytesIO(self._raw), read_only=True, data_only=data_only)


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, ImportError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise InputError(
            f"this archive is damaged or is no .xlsx workbook ({shown(str(error))}); {AS_TEXT}"
        ) from None


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs record a smaller range than they fill.
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        limits.check_lines(number)
        limits.check_cells(cells)
        yield number, row


def _text(cell: Any) -> str:
    if cell.data_type == "f" and not isinstance(cell.value, str):
        return "=…"
    return "" if cell.value is None else str(cell.value).strip()


def _fill_formulas(records: dict[int, str], saved: Any) -> None:
    """Put in the saved results. A formula without one stays, so that it is never taken for 0."""
    for number, row in _rows(saved):
        if number in records:
            cells = records[number].split(_BETWEEN)
            for column, cell in enumerate(row):
                if cell.value is not None or cell.data_type == "str":
                    cells[column] = _text(cell)
            records[number] = _BETWEEN.join(cells)
