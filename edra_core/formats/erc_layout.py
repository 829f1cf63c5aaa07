"""Where the titles, the names, the labels and the entries of an ERC table are."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from edra_core.formats.cells import is_count, is_entry, is_letter, is_number, is_value
from edra_core.formats.grid import LAYOUT, NoTableError, Row
from edra_core.formats.headings import names_constraint, role_of

LABEL = re.compile(
    r"(erc|row|residue)s? ?(#|no\.?|id)?|#|no\.|index|ur|unnamed: 0|(w|winner) ?~ ?(l|loser)"
    r"|(label|item|pair|input|output|candidate|winner|loser)s?",
    re.I,
)


class Layout(NamedTuple):
    signed: bool
    titles: Sequence[Row]
    header: Sequence[Row]
    labels: int  # How many columns come before the first constraint.
    body: Sequence[Row]  # As much of it as the sample holds.


def find_layout(sample: Sequence[Row]) -> Layout:
    signed = _is_numeric(sample)
    is_plain, is_typed = (is_number, is_number) if signed else (is_letter, is_entry)
    used = {k for row in sample for k, cell in enumerate(row.cells) if is_typed(cell)}
    fits: list[tuple[int, int]] = []  # How well each row above the entries would do as names.
    for row in sample:
        cells = [cell for k, cell in enumerate(row.cells) if cell and k in used]
        # `*L` and `W2` may be names, unless such cells fill a row below a row of names.
        named = any(fit for fit, _ in fits) and all(map(is_typed, cells))
        entries = sum(map(is_typed if named else is_plain, cells))
        if entries and entries * 2 >= len(cells):
            break
        is_title = len(used) > 1 and sum(map(bool, row.cells)) == 1
        fits.append((0 if is_title else len(cells), -entries))
    else:
        raise NoTableError(
            "no row is made of counts or of ERC entries; write one ERC a line, such as WLe, "
            f"or for tableaux {LAYOUT}"
        )
    start, stop = _header(sample, fits)
    header, body = sample[start:stop], sample[stop:]
    width = max(len(row.cells) for row in body)
    labels = next((k for k in range(width) if not _holds_labels(header, body, k, is_typed)), width)
    return Layout(signed, sample[:start], header, labels, body)


def _is_numeric(sample: Sequence[Row]) -> bool:
    """Labels, at the left, may be letters or numbers. So a row votes by its last value, unless it
    has both a W and an L."""
    votes = 0
    first = sample[0].cells if sample else ()
    labels = {k for k, cell in enumerate(first) if LABEL.fullmatch(cell) or role_of(cell)}
    for row in sample:
        cells = [cell for k, cell in enumerate(row.cells) if k not in labels]
        numeric = [is_count(cell) for cell in cells if is_value(cell) or is_entry(cell)]
        if numeric:
            counts = numeric[-1] and not {"W", "L"} <= set(map(str.upper, cells))
            votes += numeric.count(True) if counts else -numeric.count(False)
    return votes > 0


def _header(sample: Sequence[Row], fits: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The span of the last row that fits best, or of two that follow each other directly."""
    best = max(fits, default=(0, 0))
    if not best[0]:
        return len(fits), len(fits)
    last = max(i for i, fit in enumerate(fits) if fit == best)
    paired = last and fits[last - 1] == best and sample[last - 1].number + 1 == sample[last].number
    return last - 1 if paired else last, last + 1


def _holds_labels(
    header: Sequence[Row], body: Sequence[Row], column: int, is_typed: Callable[[str], bool]
) -> bool:
    name = next((row.at(column) for row in header if row.at(column)), "")
    cells = [row.at(column) for row in body if row.at(column)]
    if cells and all(map(is_letter, cells)):
        return name.lower() in ("input", "winner", "loser")
    if names_constraint(name):
        return False
    if LABEL.fullmatch(name) or (header and not name):
        return True
    if len(cells) > 3 and cells == [str(k + 1) for k in range(len(cells))]:
        return True
    words = any(len(cell) > 1 or cell.isdigit() for cell in cells)
    return words and sum(map(is_typed, cells)) * 4 < len(cells)
