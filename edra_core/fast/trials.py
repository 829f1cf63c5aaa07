"""The learner's own output for many runs at once, on NumPy's integers. A column is a run."""

from collections.abc import Sequence
from itertools import count
from typing import final

import numpy as np

from edra_core.fast.arrays import Array, integers, pick
from edra_core.fast.draws import DRAW_BITS, TrialDraws, priority, trial_word
from edra_core.fast.outputs import Outputs


@final
class Trials:
    """The error that each run makes next, as `TrialDraws` defines it."""

    def __init__(self, draws: TrialDraws) -> None:
        outputs, place = draws.outputs, {erc: i for i, erc in enumerate(draws.tickets)}
        rows = draws.matrix.rows
        # A candidate with no L against its winner stands for a row that is never wrong.
        self.ercs = np.array(
            [
                place.get(rows[i], len(place)) if i >= 0 else len(place)
                for own in outputs.rows
                for i in (-1, *own)
            ]
        )
        self.sizes = np.array([len(marks) for marks in outputs.tableaux])
        self.firsts = self.sizes.cumsum() - self.sizes
        self.tickets = np.array(draws.shares, integers(max(draws.shares)))[:, None]
        every = [marks for tableau in outputs.tableaux for marks in tableau]
        rank = {mark: r for r, mark in enumerate(sorted({x for marks in every for x in marks}))}
        self.marks = np.array([[rank[x] for x in marks] for marks in every], integers(len(rank)))
        self.worst = len(rank)

    def __call__(
        self, wrong: Array, values: Array, keys: Array, errors: int
    ) -> tuple[Array, Array]:
        """Given the ERCs that are errors: each run's ERC, and the runs that have one."""
        wrong = np.vstack([wrong, np.zeros_like(wrong[:1])]).take(self.ercs, axis=0)
        wrong = np.logical_or.reduceat(wrong, self.firsts)
        going = waiting = np.flatnonzero(wrong.any(axis=0))
        ercs, columns = np.zeros(len(keys), np.intp), np.arange(len(values), dtype=np.uint64)
        for trial in count():
            if not len(waiting):
                break
            words = trial_word(keys[waiting], errors, trial)
            inputs, _ = pick(wrong[:, waiting], self.tickets, words >> 64 - DRAW_BITS)
            rankings = np.lexsort((priority(words[:, None], columns), values.T[waiting]))[:, ::-1]
            best = self._optima(inputs, rankings)
            ercs[waiting] = self.ercs[self.firsts[inputs] + best]
            waiting = waiting[best == 0]
        return ercs, going

    def _optima(self, inputs: Array, rankings: Array) -> Array:
        sizes, n = self.sizes[inputs], rankings.shape[1]
        places = (self.firsts[inputs] + np.minimum(np.arange(sizes.max())[:, None], sizes - 1)) * n
        alive = np.ones(places.shape, bool)
        for columns in rankings.T:
            marks = np.where(alive, self.marks.take(places + columns), self.worst)
            alive = marks == marks.min(axis=0)
        return np.asarray(alive.argmax(axis=0))


@final
class Possible:
    """`Outputs.can_win` for many pairs of a row and a vector."""

    def __init__(self, outputs: Outputs, rows: Sequence[int], n: int) -> None:
        kind = integers(1 << max(map(len, outputs.tableaux)))
        self.fewer, self.more = np.zeros((2, n, len(rows)), kind)
        for place, i in enumerate(rows):
            for k, fewer, more in outputs.rivals(*outputs.places[i]):
                self.fewer[k, place], self.more[k, place] = fewer, more

    def __call__(self, rows: Array, values: Array) -> Array:
        fewer, more = self.fewer.take(rows, axis=1), self.more.take(rows, axis=1)
        alive, least = np.full(len(rows), -1, fewer.dtype), values.min()
        while True:
            hostile = fewer & alive != 0
            top = np.where(hostile, values, least).max(axis=0)
            beaten = alive & np.bitwise_or.reduce(more * (~hostile & (values >= top)), axis=0)
            if not beaten.any():
                return np.asarray(~hostile.any(axis=0))
            alive ^= beaten
