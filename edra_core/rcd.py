"""Recursive Constraint Demotion: is there a ranking that satisfies a matrix?"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import groupby
from typing import final

from edra_core.erc import Matrix


@final
@dataclass(frozen=True, slots=True)
class Stratification:
    """The strata of columns, highest first, and the rows, from 0, that they leave unsatisfied."""

    strata: tuple[tuple[int, ...], ...]
    residue: tuple[int, ...]

    @property
    def consistent(self) -> bool:
        return not self.residue


def stratify(matrix: Matrix, among: Iterable[int] | None = None) -> Stratification:
    """Rank what prefers no loser, set aside the rows that this satisfies, and repeat.

    With `among`, only those rows count.

    >>> stratify(Matrix(["WLW", "eLW"])).strata
    ((0, 2), (1,))
    """
    floors, residue = _rank(matrix, [0] * matrix.n, among)
    strata = groupby(sorted(floors, key=lambda k: (-floors[k], k)), floors.get)
    return Stratification(tuple(tuple(stratum) for _, stratum in strata), tuple(sorted(residue)))


def highest_floors(matrix: Matrix, start: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """The highest f ≤ `start` by which each row of a consistent matrix has a W 1 above its Ls."""
    floors, _ = _rank(matrix, start, None)
    return tuple(Fraction(floors[k]) for k in range(matrix.n))


def _rank(
    matrix: Matrix, start: Sequence[Fraction | int], among: Iterable[int] | None
) -> tuple[dict[int, Fraction | int], set[int]]:
    """From the top down, put each column 1 below the W that frees it, or at its start if lower."""
    rows = matrix.rows
    pending = {i for i in (range(len(rows)) if among is None else among) if rows[i].losers}
    objections = Counter(k for i in pending for k in rows[i].losers)
    wins = defaultdict(list)
    for i in pending:
        for k in rows[i].winners:
            wins[k].append(i)

    floors = {k: value for k, value in enumerate(start) if not objections[k]}
    ready = sorted((-value, k) for k, value in floors.items())
    while ready:
        _, h = heappop(ready)
        if satisfied := pending.intersection(wins[h]):
            pending -= satisfied
            lifted = Counter(k for i in satisfied for k in rows[i].losers)
            objections.subtract(lifted)
            for k in lifted:
                if not objections[k]:
                    floors[k] = min(start[k], floors[h] - 1)
                    heappush(ready, (-floors[k], k))
    return floors, pending
