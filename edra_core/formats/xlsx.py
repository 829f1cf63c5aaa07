"""Rows of cells, from an Excel workbook, as its author sees them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, final
from xml.etree.ElementTree import Element, iterparse

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import as_text, is_frequency, is_pointed, is_value
from edra_core.formats.decoding import AS_TEXT
from edra_core.formats.grid import Grid
from edra_core.formats.names import shown, spans

_BETWEEN = "\0"  # No cell of a workbook can hold it. A row as one string takes far less memory.
_UNSEEN = re.compile(rb"""<(\w+:)?(f[\s>/]|mergeCell\s)|hidden=["'](1|true)""")
_UNCALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


@final
class Workbook:
    """`names` are those of all the sheets, and `hidden` those that Excel does not show."""

    def __init__(self, raw: bytes) -> None:
        from openpyxl import load_workbook

        with _parsing(), zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            limits.check_bytes(size, "the workbook, once unpacked,")
            members = archive.namelist()
            if "content.xml" in members:
                raise InputError(f"this is an OpenDocument file, such as .ods; {AS_TEXT}")
            if "word/document.xml" in members or "Index/Document.iwa" in members:
                raise InputError(f"this is a Word or Numbers document; {AS_TEXT}")
            self._book: Any = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            main = (archive.read(name) for name in members if name.endswith("workbook.xml"))
            self._uncalculated = any(map(_UNCALCULATED.search, main))
        self.names = [sheet.title for sheet in self._book.worksheets]
        self.hidden = [name for name in self.names if self._book[name].sheet_state != "visible"]

    def is_used(self, name: str) -> bool:
        with _parsing():
            return any(any(row) for _, row in _rows(self._book[name]))

    def sheet(self, name: str) -> tuple[Grid, list[str]]:
        """The cells, and notes on those that are hidden."""
        with _parsing():
            records, width = dict[int, str](), 0
            for i, cells in _rows(self._book[name]):
                if any(cells):
                    records[i], width = _BETWEEN.join(cells), max(width, len(cells) - 1)
                    limits.check_cells((width + 1) * len(records))
            notes = self._look_closer(name, records)

        def padded() -> Iterator[tuple[int, list[str]]]:
            for i, row in records.items():
                yield i, (row + _BETWEEN * (width - row.count(_BETWEEN))).split(_BETWEEN)

        return Grid(padded, len(records)), notes

    def _look_closer(self, name: str, records: dict[int, str]) -> list[str]:
        """Formulas, merged cells and hidden ones, of which openpyxl's fast reader says nothing."""
        with self._book[name]._get_source() as source:
            xml = source.read()
        columns, rows, number = set[int](), [], 0
        for _, element in iterparse(io.BytesIO(xml)) if _UNSEEN.search(xml) else ():
            tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
            if tag == "c":
                self._check_formula(element)
            elif tag == "mergeCell":
                _fill_merged(records, element.attrib["ref"])
            elif tag == "col" and hidden:
                last = min(int(element.attrib["max"]), limits.MAX_COLUMNS)
                columns.update(range(max(int(element.attrib["min"]), 1), last + 1))
            elif tag == "row":
                number = int(element.get("r", number + 1))
                rows += [number] * hidden
                element.clear()
        wide = f"Hidden columns are read like the others ({spans(sorted(columns))}); see --ignore."
        tall = f"Hidden rows are read like the others ({spans(rows)})."
        return [wide] * bool(columns) + [tall] * bool(rows)

    def _check_formula(self, cell: Element) -> None:
        """R saves no result, and XlsxWriter a 0 that it asks the spreadsheet to replace."""
        formula, result = cell.findtext("{*}f"), cell.findtext("{*}v")
        if formula is None or cell.find("{*}is") is not None:
            return
        blank = result == "" and cell.get("t") != "str"
        if result is None or blank or (self._uncalculated and result in ("0", "")):
            raise InputError(
                f"cell {cell.get('r', '?')}: the formula {shown('=' + formula)} has no saved "
                "result; open the workbook in a spreadsheet, recalculate it and save it again"
            )


def _fill_merged(records: dict[int, str], span: str) -> None:
    """A merged cell counts for all its rows. Below text, such as an input, a blank does too."""
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = (int(end or 0) for end in range_boundaries(span))
    cells = records.get(top, "").split(_BETWEEN)
    value = cells[left - 1] if left <= len(cells) else ""
    if is_value(value) and right > left and any(cells[: left - 1]):
        raise InputError(
            f"the merged cells {span} have one entry, {shown(value)}, for several columns; "
            "give each column its own"
        )
    if not (is_value(value) or is_frequency(value)):
        below = records.get(bottom + 1, "").split(_BETWEEN)[left - 1 : right]
        names = [
            cell for cell in below if not (is_frequency(cell) or is_value(cell) or is_pointed(cell))
        ]
        if 3 < left < right == left + len(names) - 1:  # It groups the names below it.
            records[top] = _BETWEEN.join([*cells[: left - 1], "", *cells[left:]])
        return
    for i in filter(records.__contains__, range(top + 1, min(bottom, limits.MAX_LINES) + 1)):
        row = records[i].split(_BETWEEN)
        row += [""] * (left - len(row))
        records[i] = _BETWEEN.join([*row[: left - 1], value, *row[left:]])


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


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs record a smaller range than they fill.
    cells = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(row)
        limits.check_lines(number)
        limits.check_cells(cells)
        yield number, list(map(as_text, row))
