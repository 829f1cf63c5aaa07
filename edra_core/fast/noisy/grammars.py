"""Which candidate wins, in many trials at once. Arrays have one slot a line, one trial a column."""

from math import log2
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from edra_core.fast.noisy.tables import Floats, Places, Tables

_FEW_TABLEAUX, _FEW_ROWS = 16, 64
"""With these, one matrix product for all of them is quicker than fetching each trial's own."""
_FEW_SLOTS = 32
"""With these, comparing each pair of values is quicker than sorting."""


@final
class _Costs:
    """Each candidate's marks times the weights, in the places of `Tables.filled`."""

    def __init__(self, tables: Tables, marks: NDArray[Any]) -> None:
        self._tables, self._marks, self._all = tables, marks, None
        if len(tables.size) <= _FEW_TABLEAUX and tables.size.max() <= _FEW_ROWS:
            self._all = marks[tables.filled(np.arange(len(tables.size))).ravel()]

    def __call__(self, tableaux: Places, weights: NDArray[Any]) -> Floats:
        if tableaux[0] == tableaux[-1] and (tableaux == tableaux[0]).all():
            rows = self._tables.rows(tableaux[0])
            of_one: Floats = self._marks[rows.start : rows.stop] @ weights
            return of_one
        if self._all is None:
            marks = self._marks.take(self._tables.filled(tableaux), axis=0)
            costs: Floats = np.einsum("cts,ts->ct", marks, weights.T.copy())
            return costs
        count = len(tableaux)
        of_all: Floats = (self._all @ weights).reshape(-1, len(self._tables.size) * count)
        return of_all.take(tableaux * count + np.arange(count), axis=1)


@final
class Ranked:
    """A ranking acts as weights that grow exponentially.

    A float holds the sum of only so many of them exactly. Where there are more, the highest go
    first, and the next decide among the candidates that are left.
    """

    def __init__(self, tables: Tables) -> None:
        self._tables, levels = tables, _levels(tables)
        base = max(int(levels.max()) + 1, 2)
        kind = np.float32 if base**tables.slots <= 2**24 else np.float64
        self._costs = _Costs(tables, levels.astype(kind))
        at_once = int(52 / log2(base))
        self._weights = []
        for top in range(tables.slots, 0, -at_once):
            ranks, weights = range(max(top - at_once, 0), top), np.zeros(tables.slots, kind)
            weights[ranks] = [base**power for power in range(len(ranks))]
            self._weights.append(weights)

    def outputs(self, tableaux: Places, noisy: Floats, luck: Floats) -> Places:
        """The row that wins, or its twin. No two of a trial's values may tie."""
        if len(noisy) <= _FEW_SLOTS:
            ranks = np.add.reduce((noisy[:, None] < noisy).view(np.uint8), axis=0, dtype=np.uint8)
        else:
            ranks = np.empty(noisy.shape, np.intp)
            ranks[noisy.T.argsort(), np.arange(len(tableaux))[:, None]] = np.arange(len(noisy))
        costs = self._costs(tableaux, self._weights[0].take(ranks))
        for weights in self._weights[1:]:
            left = costs == costs.min(axis=0)
            twins = self._tables.twin.take(self._tables.filled(tableaux))
            best = self._tables.first.take(tableaux) + left.argmax(axis=0)
            if not (left[: len(twins)] & (twins != best)).any():
                break
            costs = np.where(left, self._costs(tableaux, weights.take(ranks)), np.inf)
        outputs: Places = self._tables.first.take(tableaux) + costs.argmin(axis=0)
        return outputs


def _levels(tables: Tables) -> Floats:
    """For each mark, how many lower ones its tableau has in its slot."""
    levels = np.zeros_like(tables.excess)
    for marks, level in zip(tables.excess.T, levels.T, strict=True):
        order = np.lexsort((marks, tables.of_row))
        rises = (np.diff(marks[order], prepend=0) > 0).cumsum()
        level[order] = rises - rises[tables.first][tables.of_row]
    return levels


@final
class Weighted:
    """The weights are in units of 1/`scale`. `ties` is whether candidates can be equally good."""

    def __init__(self, tables: Tables, scale: int, *, maxent: bool, ties: bool) -> None:
        self._tables, self._maxent, self._ties = tables, maxent, ties
        self._marks = (tables.excess * tables.unit).round() if tables.unit else tables.excess
        self._costs, self._scale = _Costs(tables, self._marks), scale * (tables.unit or 1)

    def outputs(self, tableaux: Places, noisy: Floats, luck: Floats) -> Places:
        """The most harmonic row, or MaxEnt's draw; or the twin of that."""
        costs, size = self._costs(tableaux, noisy), self._tables.size.take(tableaux)
        if self._ties:
            totals = (self._odds(costs) * (np.arange(len(costs))[:, None] < size)).cumsum(axis=0)
            chosen = (totals <= luck * totals[-1]).sum(axis=0)
        else:
            chosen = costs.argmin(axis=0)
        rows = self._tables.first.take(tableaux) + np.minimum(chosen, size - 1)
        outputs: Places = self._tables.twin.take(rows)
        return outputs

    def chances(self, tableau: int, weights: Floats) -> Floats:
        """With no noise, each candidate's chance."""
        odds = self._odds(self._marks[self._tables.rows(tableau)] @ weights)
        shares: Floats = odds / odds.sum(axis=0)
        return shares

    def _odds(self, costs: Floats) -> Floats:
        behind = costs.min(axis=0) - costs
        odds: Floats = np.exp(behind / self._scale) if self._maxent else (behind == 0) * 1.0
        return odds
