"""Reading data. The readers of files are loaded only when they are needed."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypedDict

from edra_core.errors import InputError
from edra_core.formats import builtin
from edra_core.formats.data import Data, uncollected, unnamed
from edra_core.formats.options import Options


class Reading(TypedDict, total=False):
    """The keywords of `read_data`, for functions that pass them on."""

    winners: str | None
    positive: str | None
    sheet: str | None
    grammar: str | None
    ignore: Sequence[str]
    keep: Sequence[str]


def read_data(
    source: object,
    *,
    winners: str | os.PathLike[str] | None = None,
    positive: str | None = None,
    sheet: str | None = None,
    grammar: str | None = None,
    ignore: Sequence[str | int] = (),
    keep: Sequence[str | int] = (),
) -> Data:
    """Read a file, `-` for standard input, or `diagonal:N`, `pater` or `aggravated:N`.

    A path object always means a file. An open file, a list of rows or of dicts, and a pandas or
    Polars frame are read as a file with the same cells would be.

    `winners` gives a Praat grammar its PairDistribution: a file, or a name in the collection.
    `positive`, `W` or `L`, says whether a higher number favours the winner or the loser.
    `sheet` and `grammar` choose by name in a workbook or a Praat collection. `ignore` has the
    headings, or the numbers from 1, of columns that are no constraints, and `keep` of ones that
    are. Every refusal is an `InputError`.

    >>> str(read_data("diagonal:3").matrix)
    'WLe eWL'
    >>> rows = [["Input", "Output", "Frequency", "NoCoda", "Max"]]
    >>> read_data([*rows, ["/pat/", "pa", 1, 0, 1], ["/pat/", "pat", 0, 1, 0]])
    <Data: 1 input, 1 ERC, 2 constraints (NoCoda, Max)>
    """
    if not (positive is None or str(positive).upper() in ("W", "L")):
        raise InputError(f"--positive: {positive!r} is neither W nor L; choose one of them")
    winners, grammar, sheet = (
        one if one is None else str(one) for one in (winners, grammar, sheet)
    )
    sign = positive and positive.upper()
    options = Options(winners, grammar, sheet, sign, _columns(ignore), _columns(keep))
    with _naming(source), uncollected():
        if isinstance(source, str) and (matrix := builtin.built_in(source)):
            options.allow()
            return unnamed(matrix)
        from edra_core.formats.objects import content_of
        from edra_core.formats.recognise import read_content

        content = _load(source) if isinstance(source, str | os.PathLike) else content_of(source)
        return replace(read_content(content, options), origin=_name(source))


def read_apriori(source: str | os.PathLike[str], data: Data) -> tuple[tuple[int, int], ...]:
    """OTSoft's a priori rankings, each as the columns in `data` of the higher and the lower."""
    from edra_core.formats.decoding import load
    from edra_core.formats.recognise import read_ranked_pairs

    with _naming(source):
        return read_ranked_pairs(load(source), data)


def _load(path: str | os.PathLike[str]) -> bytes:
    from edra_core.formats.decoding import load

    if path != "-" and not os.path.exists(path):
        if "\n" in str(path):
            raise InputError("this is text and no path; give io.StringIO(text)")
        raise InputError(f"there is no such file; check the path, or give {builtin.NAMES}")
    return load(path)


def _columns(wanted: object) -> tuple[str, ...]:
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        return tuple(map(str, wanted))
    return () if wanted is None else (str(wanted),)


@contextmanager
def _naming(source: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(": ".join(filter(None, (_name(source), str(error))))) from None


def _name(source: object) -> str:
    """That of a file, or else nothing."""
    if not isinstance(source, str | os.PathLike):
        name = getattr(source, "name", "") if hasattr(type(source), "read") else ""
        return name if isinstance(name, str) else ""
    return "standard input" if source == "-" else str(source) * ("\n" not in str(source))
