"""Tableaux as arrays. Inputs with the same marks share one tableau."""

from collections.abc import Sequence
from math import lcm
from typing import final

import numpy as np
from numpy.typing import NDArray

from edra_core.tableau import Mark, Tableau

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

MAX_SCALE = 2**28
"""Numbers are made whole, and so exact, by a factor up to this. Beyond it they are rounded."""


@final
class Tables:
    """A row is a candidate of a distinct tableau.

    Input i has the tableau `of_input[i]`, which has `size` rows from `first` on. The `twin` of a
    row is the first row of its tableau with its marks. All `marks` times `unit` are whole, unless
    that is `None`.

    Only the constraints that tell its candidates apart matter to a tableau. They fill its slots,
    and others fill the rest: slot s of tableau j has the constraint `columns[s, j]`. A row's
    `excess` is, slot by slot, how many more marks it has than the best of its tableau.
    """

    def __init__(self, tableaux: Sequence[Tableau]) -> None:
        places: dict[tuple[tuple[Mark, ...], ...], int] = {}
        keys = (tuple([one.marks for one in tableau.candidates]) for tableau in tableaux)
        self.of_input: Places = np.array([places.setdefault(key, len(places)) for key in keys])
        exact = [row for rows in places for row in rows]
        unit = lcm(*{mark.denominator for row in exact for mark in row})
        self.unit = unit if unit <= MAX_SCALE else None
        self.marks: Floats = np.array(exact, dtype=np.float64)
        self.size: Places = np.array([len(rows) for rows in places])
        self.first: Places = self.size.cumsum() - self.size
        self.of_row: Places = np.arange(len(places)).repeat(self.size)
        seen: dict[object, int] = {}
        rows = enumerate(zip(self.of_row.tolist(), exact, strict=True))
        self.twin: Places = np.array([seen.setdefault(key, row) for row, key in rows])

        excess = self.marks - np.minimum.reduceat(self.marks, self.first)[self.of_row]
        idle = np.maximum.reduceat(excess, self.first) == 0
        self.slots = max(int((~idle).sum(axis=1).max()), 1)
        self.columns: Places = idle.argsort(axis=1, kind="stable")[:, : self.slots].T.copy()
        self.excess: Floats = np.take_along_axis(excess, self.columns.T[self.of_row], axis=1)

    def rows(self, tableau: int) -> range:
        return range(self.first[tableau], self.first[tableau] + self.size[tableau])

    def filled(self, tableaux: Places) -> Places:
        """The rows of each, one tableau a column. Its last row fills up a short one."""
        last = self.size.take(tableaux) - 1
        rows: Places = np.minimum(np.arange(last.max() + 1)[:, None], last)
        return rows + self.first.take(tableaux)
