"""The output of weights: the most harmonic candidate, or MaxEnt's draw."""

from typing import final

import numpy as np

from edra_core.fast.noisy.tables import Floats, Places, Tables

_WASTE = 24
"""One matrix product does about this many rows in the time that it takes to fetch one."""


@final
class Weighted:
    """The weights are in units of 1/`scale`. `ties` is whether candidates can be equally good."""

    def __init__(self, tables: Tables, scale: int, *, maxent: bool, ties: bool) -> None:
        self._tables, self._maxent, self._ties = tables, maxent, ties
        self._marks = (tables.marks * tables.unit).round() if tables.unit else tables.marks
        self._scale = scale * (tables.unit or 1)
        self._places = np.arange(tables.size.max())[:, None]

    def outputs(self, tableaux: Places, noisy: Floats, luck: Floats) -> Places:
        """The row that wins in each tableau, or its twin."""
        first, size = self._tables.first.take(tableaux), self._tables.size.take(tableaux)
        places = self._places[: size.max()]
        rows = first + np.minimum(places, size - 1)  # The last candidate fills a short tableau.
        if len(self._marks) <= _WASTE * len(places):
            trials = np.arange(0, len(noisy) * len(self._marks), len(self._marks))
            costs = (noisy @ self._marks.T).take(rows + trials)
        else:
            costs = np.einsum("ctk,tk->ct", self._marks.take(rows, axis=0), noisy)
        if self._ties:
            totals = (self._odds(costs) * (places < size)).cumsum(axis=0)
            chosen = (totals <= luck * totals[-1]).sum(axis=0)
        else:
            chosen = costs.argmin(axis=0)
        outputs: Places = self._tables.twin.take(first + np.minimum(chosen, size - 1))
        return outputs

    def chances(self, tableau: int, noisy: Floats) -> Floats:
        """For each candidate, its chance under each vector of weights."""
        rows = self._tables.rows(tableau)
        odds = self._odds(self._marks[rows.start : rows.stop] @ noisy.T)
        shares: Floats = odds / odds.sum(axis=0)
        return shares

    def _odds(self, costs: Floats) -> Floats:
        behind = costs.min(axis=0) - costs
        odds: Floats = np.exp(behind / self._scale) if self._maxent else (behind == 0) * 1.0
        return odds
