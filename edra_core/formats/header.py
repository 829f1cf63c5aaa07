"""The rows above a free sheet's tableaux: titles, names, abbreviations and weights."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from edra_core.formats.cells import is_count
from edra_core.formats.grid import NO_ROW, Row
from edra_core.formats.headings import MAYBE_OTHER, WEIGHTS, Role, role_of, says

_KEYS = {Role.INPUT, Role.CANDIDATE, Role.FREQUENCY}
# What pandas, Polars and R call a blank heading, and what they put above a table with no header.
_FILLER = re.compile(r"Unnamed: \d+(_level_\d+)?|\.\.\.\d+|X\.\d+|_duplicated_\d+|__UNNAMED__\d+")
_SERIAL = re.compile(r"(V|X|[Cc]olumn[ _]?)\d+")
_VALUED = re.compile(r"^(?i:w|wt|weight) ?= ?(?=[-\d.,]+$)")


class Keys(NamedTuple):
    """The columns that say whose marks a row holds."""

    input: int | None  # None where each tableau's header names its input.
    candidate: int
    frequency: int | None
    parse: int | None = None

    def roles(self) -> dict[int, Role]:
        roles = (Role.INPUT, Role.CANDIDATE, Role.FREQUENCY, Role.PARSE)
        return {k: role for k, role in zip(self, roles, strict=True) if k is not None}


class Header(NamedTuple):
    names: list[Row]  # The names, then any abbreviations.
    skipped: list[Row]
    end: int  # The number of its last row.
    weights: Row = NO_ROW
    gap: int | None = None  # Where some programs leave out a cell of the header.
    keys: Keys | None = None  # Those of a tool's own layout. A free sheet's must be found.


def find_header(sample: Sequence[Row]) -> Header | None:
    """The first rows that have words where the rows below have counts."""
    margin = margin_of(sample)
    counted = [
        k
        for k, cells in enumerate(zip_longest(*(row.cells for row in sample), fillvalue=""))
        if k > margin and 0 < 3 * sum(map(is_count, cells)) >= len(set(words(cells)))
    ]
    marks = [k for k in counted if k > margin + 2] or counted
    named = (i for i, row in enumerate(sample) if _has_names(row, margin, marks))
    numbered = (i for i, row in enumerate(sample) if _is_indented(row, margin))
    if (first := next(chain(named, numbered), None)) is None:
        return None
    names, stop = [sample[first]], first + 1
    weights = [row for row in sample[:first] if has_weights(row, NO_ROW, margin)]
    for row, below in zip_longest(sample[stop:], sample[stop + 1 :], fillvalue=NO_ROW):
        if has_weights(row, below, margin) and row.cells != names[0].cells:
            weights.append(row)
        elif _has_more_names(row, margin, marks):
            names.append(row)
        else:
            break
        stop += 1
    while len(names) > 1 and is_title(names[0], names[1], margin):
        del names[0]
    used = [names[0], *(row for row in names[1:2] if _is_indented(row, margin) or is_keyed(row))]
    skipped = [row for row in sample[:stop] if row not in used]
    gap = 0 if _has_row_names(names[0], sample[stop:]) else None
    weights.sort(key=lambda row: not any(says(WEIGHTS, cell) for cell in row.cells))
    header = [aligned(row, gap) for row in names[:2]]
    return Header(header, skipped, sample[stop - 1].number, next(iter(weights), NO_ROW), gap)


def margin_of(sample: Sequence[Row]) -> int:
    """How many empty columns lie left of the table."""
    used = [[k for k, cell in enumerate(row.cells) if cell] for row in sample]
    if all(len(cells) == 1 for cells in used):
        return min(cells[0] for cells in used)
    start = next(i for i, cells in enumerate(used) if cells[1:])  # Titles may lie further left.
    return min(cells[0] for cells in used[start:])


def aligned(row: Row, gap: int | None = None) -> Row:
    """A row of names, with each above its column."""
    cells = ["" if _FILLER.fullmatch(cell) else cell for cell in row.cells]
    return Row(row.number, cells if gap is None else [*cells[:gap], "", *cells[gap:]])


def bare_weights(row: Row) -> Row:
    """With `3` for `w = 3`."""
    return Row(row.number, [_VALUED.sub("", cell) if "=" in cell else cell for cell in row.cells])


def words(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell and not is_count(cell)]


def is_keyed(row: Row) -> bool:
    return len(_KEYS.intersection(map(role_of, row.cells))) > 1


def has_weights(row: Row, below: Row, margin: int) -> bool:
    """Whether the row has numbers, and no candidate to which they could belong."""
    texts = words(row.cells)
    if not any(map(is_count, row.cells[margin + 2 :])):
        return False
    if texts and says(WEIGHTS, texts[0]) and texts[0] != below.at(margin):
        apart = below is NO_ROW or not row.at(margin + 1) or not row.at(margin)
        return len(_names(row.cells)) <= 1 and apart
    if not texts and not row.at(margin):
        return True
    if row.at(margin + 1) or _names(row.cells[margin + 3 :]):
        return False
    if not words([row.at(margin)]) or below is NO_ROW:
        return True
    starts = row.at(margin) != below.at(margin) and len(words(below.cells[: margin + 2])) == 2
    return (starts or not below.at(margin + 1)) and not row.at(margin + 2)


def is_title(row: Row, below: Row, margin: int) -> bool:
    """Whether the row below is the better row of names: this is a title, or groups the names."""
    if all(map(_SERIAL.fullmatch, row.cells)):
        return True
    own, other = (Row(0, one.cells[: margin + 3]) for one in (row, below))
    fewer = len(words(row.cells[margin + 3 :])) < len(words(below.cells[margin + 3 :]))
    if is_keyed(other) and not is_keyed(own):
        return fewer or bool(row.at(margin) and row.at(margin + 1) and below.at(margin + 3))
    return fewer and bool(row.at(margin)) and not is_keyed(own)


def _names(cells: Sequence[str]) -> list[str]:
    """The words, but for headings of scores and remarks, which may stand beside weights."""
    texts = words(cells)
    if is_count(next(filter(None, cells), "")):
        return []
    names = [t for t in texts if role_of(t) in (None, Role.INPUT) and not says(MAYBE_OTHER, t)]
    return names if any(map(is_count, cells)) else texts


def _is_indented(row: Row, margin: int) -> bool:
    """Whether the row has something beyond the cells for a candidate and its frequency only."""
    blank = not row.at(margin + 1) or role_of(row.at(margin + 1)) == Role.CANDIDATE
    return blank and not row.at(margin + 2) and any(row.cells[margin + 3 :])


def _has_names(row: Row, margin: int, marks: Sequence[int]) -> bool:
    """`marks` are the columns that mostly hold counts."""
    numbers = sum(map(is_count, row.cells[margin + 1 :]))
    if (keys := len(_KEYS.intersection(map(role_of, row.cells)))) > 1:
        return keys == 3 or not numbers
    if _is_indented(row, margin):
        return bool(_names(row.cells[margin + 3 :]))
    named = len(words([row.at(k) for k in marks]))
    counted = sum(is_count(row.at(k)) for k in marks)
    return named > counted and named * 2 >= len(marks) and numbers < 2


def _has_more_names(row: Row, margin: int, marks: Sequence[int]) -> bool:
    """Below a row of names, the first row of data may have words and no count."""
    if not any(row.cells[: margin + 2]) and not is_count(row.at(margin + 2)):
        return not any(map(is_count, row.cells))
    if any(map(is_count, row.cells[margin + 1 :])) or not _has_names(row, margin, marks):
        return False
    return is_keyed(row) or any(row.at(k) for k in marks if k > margin + 2)


def _has_row_names(names: Row, body: Sequence[Row]) -> bool:
    """R has no cell above its row names."""
    rows = [row for row in body if is_count(row.at(3))]
    numbered = all(row.at(0).isdecimal() and len(row.cells) == len(names.cells) + 1 for row in rows)
    distinct = len({row.at(0) for row in rows}) == len(rows) > 0
    return numbered and distinct and role_of(names.at(0)) == Role.INPUT
