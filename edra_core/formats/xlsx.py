"""Rows of cells, from an Excel workbook."""

import io
import sys
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.data import shown
from edra_core.formats.grid import Grid

_Records = dict[int, list[str]]


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(b"PK\x03\x04")


def first_sheet(raw: bytes) -> tuple[Grid, str, list[str]]:
    """The first visible sheet that holds anything, its name, and the names of the later ones."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        limits.check_bytes(size, "the workbook, once unpacked,")
        with warnings.catch_warnings(action="ignore"):
            records, name, others = _read(raw)
    except (InputError, ImportError):
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise InputError(
            f"this archive is damaged or is no .xlsx workbook ({shown(str(error))}); "
            "save the table as .xlsx, CSV or tab-separated text"
        ) from None
    width = max(map(len, records.values()))
    limits.check_cells(width * len(records))
    grid = Grid(lambda: ((i, row + [""] * (width - len(row))) for i, row in records.items()))
    return grid, name, others


def _read(raw: bytes) -> tuple[_Records, str, list[str]]:
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(raw), read_only=True)) as book:
        names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for place, name in enumerate(names, 1):
            if records := _texts(book[name]):
                if any(cell.startswith("=") for row in records.values() for cell in row):
                    saved = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
                    with closing(saved):
                        _fill_formulas(records, saved[name])
                return records, name, [later for later in names[place:] if _used(book[later])]
    raise InputError("no visible sheet of the workbook holds anything; put the table on the first")


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs record a smaller range than they fill.
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        limits.check_lines(number)
        limits.check_cells(cells)
        yield number, row


def _used(sheet: Any) -> bool:
    return any(cell.value is not None for _, row in _rows(sheet) for cell in row)


def _texts(sheet: Any) -> _Records:
    rows = ((number, [_text(cell) for cell in row]) for number, row in _rows(sheet))
    return {number: row for number, row in rows if any(row)}


def _text(cell: Any) -> str:
    if cell.data_type == "f" and not isinstance(cell.value, str):
        return "=…"
    return "" if cell.value is None else sys.intern(str(cell.value).strip())


def _fill_formulas(records: _Records, saved: Any) -> None:
    """Put in the saved results. A formula without one stays, so that it is never taken for 0."""
    for number, row in _rows(saved):
        if number in records:
            for column, cell in enumerate(row):
                if cell.value is not None or cell.data_type == "str":
                    records[number][column] = _text(cell)
