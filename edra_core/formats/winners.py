"""The frequencies of a table's candidates. All that marks a winner must agree."""

import re
from collections.abc import Sequence
from fractions import Fraction

from edra_core.errors import InputError
from edra_core.formats.body import Group
from edra_core.formats.cells import frequency, has_pointed, is_frequency, is_pointed
from edra_core.formats.header import Keys
from edra_core.formats.names import shown
from edra_core.formats.table import Table

_NO_WORD = re.compile(r"[#=*?!-].*|n/?a|nan|inf|null|none|.*\d.*", re.I)


def read_frequencies(
    table: Table, keys: Keys, groups: Sequence[Group], further: Sequence[int], grouping: str
) -> list[Fraction]:
    """One a row: from the column of frequencies or, where that is silent, from the hands.

    `further` columns mark winners too.
    """
    columns = [k for k in (keys.frequency, *further) if k is not None]
    sources = {table.describe(k): _column(table, k, groups, grouping) for k in columns}
    if has_pointed(table.values[keys.candidate]):
        hands = [Fraction(is_pointed(cell)) for cell in table.column(keys.candidate)]
        sources["the mark before a candidate"] = hands
    (first, result), *others = sources.items() or [("", [Fraction(0)] * len(table.body))]
    for where, values in others:
        stop = 0
        for group in groups:
            start, stop = stop, stop + len(group.rows)
            ours, theirs = result[start:stop], values[start:stop]
            if not any(ours) and where == "the mark before a candidate":
                result[start:stop] = theirs
            elif any(ours) and len(set(theirs)) > 1 and not _agree(ours, theirs):
                raise InputError(
                    f"row {group.rows[0].number}: {first} and {where} give {shown(group.input)} "
                    "different winners; correct one of them, or leave a column out with --ignore"
                )
    return result


def _agree(ours: Sequence[Fraction], theirs: Sequence[Fraction]) -> bool:
    """Whether one list's most frequent candidates are among the other's, and are attested."""
    a, b = ({i for i, f in enumerate(row) if f == max(row)} for row in (ours, theirs))
    return (a <= b or b <= a) and all(ours[i] for i in b)


def _column(table: Table, k: int, groups: Sequence[Group], grouping: str) -> list[Fraction]:
    """A word of the user's own marks the winners, if it is the only entry and once a tableau."""
    entries = table.values[k] - {"0"}
    word = next(iter(entries)) if len(entries) == 1 else ""
    own = not is_frequency(word) and not _NO_WORD.fullmatch(word)
    if own and any(sum(row.at(k) == word for row in group.rows) > 1 for group in groups):
        own = False
    meaning = table.parser([k], lambda c: frequency("1" if own and c == word else c, grouping))
    return list(map(meaning.__getitem__, table.column(k)))
