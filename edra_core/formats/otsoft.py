"""The layouts of OTSoft, OT-Help and the MaxEnt Grammar Tool, where places decide and no names."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from edra_core.formats.cells import POINTERS, is_count, is_number
from edra_core.formats.grid import NO_ROW, Row
from edra_core.formats.header import (
    Header,
    Keys,
    aligned,
    has_weights,
    is_keyed,
    is_title,
    margin_of,
    words,
)
from edra_core.formats.headings import may_count, may_score
from edra_core.formats.scores import has_exponential, has_probabilities
from edra_core.formats.table import Table


def otsoft_header(sample: Sequence[Row]) -> Header | None:
    """Names from the fourth column on, above inputs, candidates, frequencies and marks.

    The third cell is blank, or else there is a row of abbreviations. Weights make a free sheet.
    """
    margin = margin_of(sample)
    start = margin + 3
    rows = [*dropwhile(lambda row: not any(row.cells[start:]), sample), NO_ROW, NO_ROW]
    if words(rows[1].cells) == [rows[1].at(margin + 2)] == list(filter(None, rows[1].cells)):
        del rows[1]  # A word above the frequencies alone.
    while _has_names(rows[1], margin) and is_title(rows[0], rows[1], margin):
        del rows[0]
    twice = rows[0].cells[start:] == rows[1].cells[start:] and not any(rows[1].cells[:start])
    if not (twice or _has_names(aligned(rows[0]), margin)):  # Then a name may be a number.
        return None
    used = rows[: 2 if twice or _has_names(rows[1], margin) else 1]
    names, third = list(map(aligned, used)), aligned(rows[0]).at(margin + 2)
    if not any(row.at(start) for row in names) or (third and not (used[1:] and may_count(third))):
        return None
    more = list(takewhile(lambda row: _is_heading(row, margin), rows[len(used) :]))
    body = rows[len(used + more) :]
    skipped = [row for row in sample if row.number < used[0].number] + more
    is_data = body[0].at(margin) and body[0].at(margin + 1)
    weighted = not is_data and has_weights(body[0], body[1], margin)
    if weighted or any(has_weights(row, NO_ROW, margin) for row in skipped):
        return None
    table = Table(names, [row for row in body if row.at(margin + 1)])
    if table.has_words(margin + 2) or (table.body and table.values[margin + 1] <= set(POINTERS)):
        return None
    for k, name in enumerate(table.headings[start:], start):
        if has_exponential(table, k) or (may_score(name) and has_probabilities(table, k, margin)):
            return None
    return Header(
        names, skipped, (used + more)[-1].number, keys=Keys(margin, margin + 1, margin + 2)
    )


def maxent_tool_header(sample: Sequence[Row]) -> Header | None:
    """`Input: …` and the names, with no cell above the frequencies."""
    rows = [*dropwhile(lambda row: not any(row.cells[1:]), sample), NO_ROW, NO_ROW]
    names, first = rows[:2]
    numbers = [first.at(k + 1) for k, name in enumerate(names.cells) if name]
    if not names.at(0).startswith("Input: ") or not names.at(1) or not all(map(is_number, numbers)):
        return None
    skipped = [row for row in sample if row.number < names.number]
    return Header([aligned(names, 1)], skipped, names.number, gap=1, keys=Keys(None, 0, 1))


def _is_heading(row: Row, margin: int) -> bool:
    """Whether it has further words above the columns, such as `Input`, `Output`, `Frequency`."""
    if not any(row.cells[: margin + 2]):
        return _has_names(row, margin)
    return is_keyed(row) and bool(words([row.at(margin + 2)])) and not any(row.cells[margin + 3 :])


def _has_names(row: Row, margin: int) -> bool:
    cells = row.cells[margin + 3 :]
    if row.at(margin + 1) and not row.at(margin + 3):  # A candidate with no marks, and a remark.
        return False
    return any(cells) and not any(map(is_count, row.cells[margin + 2 :]))
