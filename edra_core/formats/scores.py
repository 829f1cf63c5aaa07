"""Columns of numbers, in a free sheet, that are no marks.

A name or a place only raises the question. The cells answer it, or else the user must.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import final

from edra_core.errors import InputError
from edra_core.formats.body import Group
from edra_core.formats.cells import is_count, is_fraction, is_frequency, is_number, is_stars, size
from edra_core.formats.grid import SAMPLE
from edra_core.formats.header import Keys
from edra_core.formats.headings import (
    HARMONY,
    OF_NUMBERS,
    PROBABILITY,
    TOTALS,
    WEIGHTS,
    Role,
    may_score,
    names_constraint,
    plain,
    role_of,
    says,
)
from edra_core.formats.table import Table

_MOST_MARKS = 9


@final
class Sheet:
    def __init__(self, table: Table, keys: Keys, groups: Sequence[Group]) -> None:
        self._table, self._keys, self._groups = table, keys, groups
        named = [k for k, name in enumerate(table.headings) if name and k not in keys]
        self._counted = [k for k in named if all(map(is_count, table.values[k]))]
        self._usual = [k for k in self._counted if not may_score(table.headings[k])]
        weighted = [k for k in self._counted if is_number(table.weights.at(k))]
        # A figure apart from the weights, above an empty column, is such as a likelihood.
        self._weighted = [
            k for i, k in enumerate(weighted) if table.values[k] or k == weighted[0] + i
        ]
        self._weights = {
            k: size(table.weights.at(k))
            for k in self._weighted
            if k in self._usual or not self._has_fractions(k)
        }

    def role(self, k: int, roles: Mapping[int, Role]) -> Role | None:
        """The role of a column, or `None` if nothing speaks against a constraint."""
        name, cells = self._table.headings[k], self._table.values[k]
        said, fractions = role_of(name), self._has_fractions(k)
        before = [roles[j] for j in sorted(roles) if j < k] if Role.SCORE in roles.values() else []
        late = Role.CONSTRAINT in before and Role.SCORE in before[before.index(Role.CONSTRAINT) :]
        if any(map(is_stars, cells)) or (names_constraint(name) and not (late and fractions)):
            return Role.CONSTRAINT if k in self._weights else None
        if said == Role.FREQUENCY and not says(PROBABILITY, name) and self._marks_winners(k):
            return Role.FREQUENCY
        if not fractions and not all(map(is_count, cells)):
            return None  # The cell is refused when it is read.
        if k in self._weights and not (late and fractions):
            return Role.CONSTRAINT
        apart = bool(self._weights) and not min(self._weights) < k < max(self._weights)
        early = k < self._keys.candidate < max(self._usual, default=0)
        suspect = may_score(name) or late or apart or early
        if not any(map(size, cells)):
            idle = said in (Role.REMARK, Role.LABEL, Role.PARSE) or (
                apart and (late or k not in self._usual)
            )
            return Role.REMARK if idle else None
        if (said == Role.WEIGHT or says(WEIGHTS, name)) and self._is_steady(k):
            return Role.WEIGHT
        if fractions:
            gradient = says(HARMONY, name) and not self._weights and self._misses_marks(k)
            gradient = gradient or (names_constraint(name) and not self._is_steady(k))
            weighted = k in self._weights or (k in self._weighted and not late)
            if (suspect or not name) and not gradient and not weighted:
                return Role.SCORE
            raise self._doubt(k, "holds fractions, which may be marks or scores")
        if not suspect:
            return None
        if self._is_computed(k) or (late and apart):
            return Role.SCORE
        if self._is_serial(k) or self._is_steady(k):
            return Role.SCORE if late or said == Role.SCORE else Role.LABEL
        if not name or (not (said or late or apart or early) and self._misses_marks(k)):
            return None
        what = said if said in OF_NUMBERS else Role.LABEL if early else Role.SCORE
        raise self._doubt(k, f"may hold marks or {(what or Role.SCORE).value}")

    def _doubt(self, k: int, cause: str) -> InputError:
        return InputError(
            f"{self._table.describe(k)} {cause}; "
            f"give --keep {k + 1} if it is a constraint, or else --ignore {k + 1}"
        )

    def _has_fractions(self, k: int) -> bool:
        return any(map(is_fraction, self._table.values[k]))

    def _is_small(self, k: int) -> bool:
        cells = self._table.values[k]
        return all(is_count(cell) and abs(size(cell)) <= _MOST_MARKS for cell in cells)

    def _by_tableau(self, k: int) -> list[list[str]]:
        return [[row.at(k) for row in group.rows] for group in self._groups]

    def _marks_winners(self, k: int) -> bool:
        """Whether a further column of frequencies is plainly one. It must then agree."""
        plainly = plain(self._table.headings[k]).startswith(("win", "optim", "freq", "observed"))
        return (
            all(map(is_frequency, self._table.values[k]))
            and (plainly or not self._is_small(k))
            and not self._has_fractions(k)
            and k not in self._weights
        )

    def _misses_marks(self, k: int) -> bool:
        """Whether it is 0 for a candidate that has other marks, as no score is."""
        others = self._usual or [j for j in self._counted if j != k]
        rows = (row for row in self._table.body if not size(row.at(k)))
        return not others or any(size(row.at(j)) for row in rows for j in others)

    def _is_steady(self, k: int) -> bool:
        """Whether it has one number a tableau, and so could favour no candidate."""
        name = self._table.headings[k]
        small = self._is_small(k) and not self._has_fractions(k) and role_of(name) != Role.WEIGHT
        if small and not all(map(size, self._table.column(k))):
            return False
        return all(cells[0] and len(set(cells) - {""}) == 1 for cells in self._by_tableau(k))

    def _is_serial(self, k: int) -> bool:
        """Whether it numbers the rows or, under a heading that says so, each tableau's."""
        runs = [self._table.column(k)]
        name = self._table.headings[k]
        if len(runs[0]) > 3 or k < self._keys.candidate:
            numbers = list(map(size, runs[0]))
            if all(runs[0]) and len(set(numbers)) == len(numbers) and k < self._keys.candidate:
                return True
            if numbers == [numbers[0] + i for i in range(len(numbers))]:
                return True
        return (role_of(name) == Role.LABEL or k < self._keys.candidate) and all(
            sorted(map(size, cells)) == list(range(1, len(cells) + 1))
            for cells in self._by_tableau(k)
        )

    def _is_computed(self, k: int) -> bool:
        """Whether it is the sum or the weighted sum of the marks, or has its exponential beside."""
        own = [abs(size(cell)) for cell in self._table.column(k)]
        if self._weights:
            return all(abs(a - b) <= 0.5 for a, b in zip(own, self._harmonies, strict=True))
        if says(TOTALS, self._table.headings[k]) and len(self._usual) > 1:
            return own == [abs(sum(size(r.at(j)) for j in self._usual)) for r in self._table.body]
        return has_exponential(self._table, k)

    @cached_property
    def _harmonies(self) -> list[float]:
        rows = self._table.body
        return [abs(sum(w * size(row.at(k)) for k, w in self._weights.items())) for row in rows]


def has_probabilities(table: Table, k: int, inputs: int) -> bool:
    """Whether the column has fractions that add up to 1 in each tableau, as a model's do."""
    if sum(map(is_fraction, table.values[k])) < 2 or not all(table.column(k)):
        return False
    sums, last = list[float](), None
    for name, cell in zip(table.column(inputs), table.column(k), strict=True):
        if last is None or name not in ("", last):
            sums, last = [*sums, 0], name
        sums[-1] += size(cell)
    cut = 2 * len(table.body) > SAMPLE  # The sample may end within a tableau.
    return all(abs(total - 1) < 0.025 for total in sums[: len(sums) - cut] or sums)


def has_exponential(table: Table, k: int) -> bool:
    """Whether the next column holds e to the minus this one, as `eHarmony` does."""
    if k + 1 >= len(table.values) or sum(map(is_fraction, table.values[k + 1])) < 2:
        return False
    pairs = zip(table.column(k), table.column(k + 1), strict=True)
    return all(
        is_number(a) and is_number(b) and abs(math.exp(-abs(size(a))) - size(b)) < 0.006
        for a, b in pairs
    )
