"""Reading data. The readers of files are loaded only for a file."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypedDict

from edra_core.errors import InputError
from edra_core.formats import builtin
from edra_core.formats.data import Data, unnamed
from edra_core.formats.options import refuse, unsigned


class Reading(TypedDict, total=False):
    """The keywords of `read_data`, for functions that pass them on."""

    winners: str | None
    positive: str | None
    sheet: str | None
    grammar: str | None
    ignore: Sequence[str]


def read_data(
    source: str | os.PathLike[str],
    *,
    winners: str | None = None,
    positive: str | None = None,
    sheet: str | None = None,
    grammar: str | None = None,
    ignore: Sequence[str] = (),
) -> Data:
    """Read a file, `-` for standard input, or `diagonal:N`, `pater` or `aggravated:N`.

    `winners` gives a Praat grammar its PairDistribution: a file, or a name in the collection.
    `positive`, `W` or `L`, says what a positive number is in a table of signed differences.
    `sheet` and `grammar` choose by name in a workbook or a Praat collection. `ignore` has the
    headings, or the numbers from 1, of columns that are no constraints.
    A path object always means a file. Every refusal is an `InputError`.

    >>> str(read_data("diagonal:3").matrix)
    'WLe eWL'
    """
    if positive not in (None, "W", "L", "w", "l"):
        raise InputError(f"--positive: {positive!r} is neither W nor L; choose one of them")
    positive = positive and positive.upper()
    ignore = [ignore] if isinstance(ignore, str) else list(map(str, ignore))
    with _naming(source):
        if isinstance(source, str) and (matrix := builtin.built_in(source)):
            refuse(winners=winners, grammar=grammar, sheet=sheet, ignore=ignore or None)
            return unsigned(unnamed(matrix), positive)
        if source != "-" and not os.path.exists(source):
            raise InputError(f"there is no such file; check the path, or give {builtin.NAMES}")
        from edra_core.formats.recognise import read_file

        data = read_file(
            source, winners=winners, positive=positive, sheet=sheet, grammar=grammar, ignore=ignore
        )
        return replace(data, origin=_name(source))


def read_apriori(source: str | os.PathLike[str], data: Data) -> tuple[tuple[int, int], ...]:
    """OTSoft's a priori rankings, each as the columns in `data` of the higher and the lower."""
    from edra_core.formats.recognise import read_ranked_pairs

    with _naming(source):
        return read_ranked_pairs(source, data)


@contextmanager
def _naming(source: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{_name(source)}: {error}") from None


def _name(source: str | os.PathLike[str]) -> str:
    return "standard input" if source == "-" else os.fspath(source)
