"""Tables that are Python objects: rows, records, frames and open files."""

from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Any

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import as_text
from edra_core.formats.grid import Grid

_KINDS = "give a path, an open file, a list of rows or of dicts, or a pandas or Polars frame"


def content_of(source: Any) -> bytes | Grid:
    """The bytes of what is read as a file, or else the cells."""
    if hasattr(type(source), "read"):
        return _contents(source)
    if hasattr(type(source), "itertuples"):  # pandas. An index of names or words holds data.
        plain = not any(source.index.names) and source.index.dtype.kind in "iu"
        frame = (
            source
            if plain
            else source.reset_index(
                names=[n or "" for n in source.index.names], allow_duplicates=True
            )
        )
        numbered = all(isinstance(name, int) for name in source.columns) and plain
        levels = (frame.columns.get_level_values(i) for i in range(frame.columns.nlevels))
        return _grid([*([] if numbered else levels), *frame.itertuples(index=False, name=None)])
    if hasattr(type(source), "collect"):
        raise InputError("this frame is lazy; give its .collect()")
    if hasattr(type(source), "iter_rows") and hasattr(type(source), "schema"):  # Polars.
        return _grid([source.columns, *source.iter_rows()])
    if isinstance(source, Mapping):
        columns = list(source.values())
        if not all(map(_is_row, columns)) or len(set(map(len, columns))) > 1:
            raise InputError("a dict must give each heading a list, all of one length; mend it")
        return _grid([source, *zip(*columns, strict=True)])
    if isinstance(source, bytes | bytearray) or not isinstance(source, Iterable):
        raise InputError(f"cannot read {type(source).__name__!r}; {_KINDS}")
    if isinstance(source, set | frozenset):
        raise InputError("a set has no order; give a list")
    rows = list(islice(source, limits.MAX_LINES + 1))
    if rows and all(isinstance(row, str) for row in rows):
        return _encoded("\n".join(row.rstrip("\r\n") for row in rows))
    rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list({name: None for row in rows for name in row})
        limits.check_cells(len(rows) * len(names))
        return _grid([names, *([row.get(name) for name in names] for row in rows)])
    for number, row in enumerate(rows, 1):
        if not _is_row(row):
            raise InputError(
                f"row {number} is of type {type(row).__name__!r}; give each row as a list of "
                "cells, or each as a dict, or each as a line of text"
            )
    return _grid(rows)


def _is_row(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping | set)


def _grid(rows: list[Any]) -> Grid:
    limits.check_lines(len(rows))
    cells = [list(map(as_text, row)) for row in rows]
    return Grid(lambda: enumerate(cells, 1), len(cells))


def _contents(file: Any) -> bytes:
    try:
        content = file.read(limits.MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it ({error}); give its path instead") from None
    raw = _encoded(content) if isinstance(content, str) else bytes(content)
    limits.check_bytes(len(raw))
    return raw


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
