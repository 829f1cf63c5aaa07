"""Recognising a format by its content."""

import os
from dataclasses import replace

from edra_core.errors import InputError
from edra_core.formats import builtin
from edra_core.formats.data import Data, annotated, listing, shown, unnamed
from edra_core.formats.decoding import decode, load
from edra_core.formats.erc_lines import read_erc_lines
from edra_core.formats.erc_table import read_erc_table
from edra_core.formats.grid import Grid, split
from edra_core.formats.otsoft import read_otsoft
from edra_core.formats.praat import read_praat
from edra_core.formats.praat_text import is_praat
from edra_core.formats.xlsx import first_sheet, is_workbook

_EMPTY = "it is empty; give at least one ERC, such as WLe, or a tableau"


def read_data(
    source: str | os.PathLike[str], *, winners: str | None = None, positive: str | None = None
) -> Data:
    """Read a file, `-` for standard input, or `diagonal:N`, `pater` or `aggravated:N`.

    `winners` gives a Praat grammar its PairDistribution: a file, or a name in the collection.
    `positive`, `W` or `L`, says what a positive number is in a table of signed differences.
    A path object always means a file. Every refusal is an `InputError`.

    >>> str(read_data("diagonal:3").matrix)
    'WLe eWL'
    """
    if positive not in (None, "W", "L", "w", "l"):
        raise InputError(f"--positive: {positive!r} is neither W nor L; choose one of them")
    try:
        return annotated(_read(source, winners, positive and positive.upper()))
    except InputError as error:
        name = "standard input" if source == "-" else os.fspath(source)
        raise InputError(f"{name}: {error}") from None


def _read(source: str | os.PathLike[str], winners: str | None, positive: str | None) -> Data:
    if isinstance(source, str) and (matrix := builtin.built_in(source)):
        _refuse_winners(winners)
        return _unsigned(unnamed(matrix), positive)
    if source != "-" and not os.path.exists(source):
        raise InputError(f"there is no such file; check the path, or give {builtin.NAMES}")
    raw = load(source)
    if not raw:
        raise InputError(_EMPTY)
    if is_workbook(raw):
        _refuse_winners(winners)
        return _workbook(raw, positive)
    text = decode(raw)
    if is_praat(text):
        return _noted(_unsigned(read_praat(text, winners), positive), *text.notes)
    _refuse_winners(winners)
    return _noted(_table(split(text), positive), *text.notes)


def _workbook(raw: bytes, positive: str | None) -> Data:
    grid, name, others = first_sheet(raw)
    try:
        data = _table(grid, positive)
    except InputError as error:
        hint = " (only the first is read, so put the table there)" if others else ""
        raise InputError(f"sheet {shown(name)}{hint}: {error}") from None
    return _noted(data, *listing(f"Only the sheet {shown(name)} is read, not the others", others))


def _table(grid: Grid, positive: str | None) -> Data:
    sample = grid.sample()
    if not sample:
        raise InputError(_EMPTY)
    if data := read_otsoft(grid, sample) or read_erc_lines(grid, sample):
        return _unsigned(data, positive)
    return read_erc_table(grid, sample, positive)


def _refuse_winners(winners: str | None) -> None:
    if winners is not None:
        raise InputError("--winners is for a Praat grammar, and this is none; leave it out")


def _unsigned(data: Data, positive: str | None) -> Data:
    return _noted(data, "--positive is not used: these are no differences.") if positive else data


def _noted(data: Data, *notes: str) -> Data:
    return replace(data, notes=(*notes, *data.notes))
