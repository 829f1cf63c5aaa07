"""Recursive Constraint Demotion: is there a ranking that satisfies a matrix?"""

from collections import Counter
from dataclasses import dataclass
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


def stratify(matrix: Matrix) -> Stratification:
    """Rank what prefers no loser, set aside the rows that this satisfies, and repeat.

    >>> stratify(Matrix(["WLW", "eLW"])).strata
    ((0, 2), (1,))
    """
    rows = matrix.rows
    pending = {i for i, row in enumerate(rows) if row.losers}
    objections = Counter(k for row in rows for k in row.losers)
    wins: list[list[int]] = [[] for _ in range(matrix.n)]
    for i, row in enumerate(rows):
        for k in row.winners:
            wins[k].append(i)

    unranked = list(range(matrix.n))
    strata = []
    while stratum := tuple(k for k in unranked if not objections[k]):
        strata.append(stratum)
        unranked = [k for k in unranked if objections[k]]
        for k in stratum:
            for i in pending.intersection(wins[k]):
                pending.remove(i)
                objections.subtract(rows[i].losers)
    return Stratification(tuple(strata), tuple(sorted(pending)))
