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
    row is the first row of its tableau with its marks. All marks times `unit` are whole, unless
    that is `None`.
    """

    def __init__(self, tableaux: Sequence[Tableau]) -> None:
        places: dict[tuple[tuple[Mark, ...], ...], int] = {}
        keys = (tuple([one.marks for one in tableau.candidates]) for tableau in tableaux)
        self.of_input: Places = np.array([places.setdefault(key, len(places)) for key in keys])
        self.exact = [row for rows in places for row in rows]
        self.marks: Floats = np.array(self.exact, dtype=np.float64)
        unit = lcm(*{mark.denominator for row in self.exact for mark in row})
        self.unit = unit if unit <= MAX_SCALE else None
        self.size: Places = np.array([len(rows) for rows in places])
        self.first: Places = self.size.cumsum() - self.size
        self.of_row: Places = np.arange(len(places)).repeat(self.size)
        seen: dict[object, int] = {}
        rows = enumerate(zip(self.of_row.tolist(), self.exact, strict=True))
        self.twin: Places = np.array([seen.setdefault(key, row) for row, key in rows])

    def rows(self, tableau: int) -> range:
        return range(self.first[tableau], self.first[tableau] + self.size[tableau])
