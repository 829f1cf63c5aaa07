"""The vectors after each number of errors, many at a time: a column of an array for each.

The values are exact. Floats only choose which vectors a beam keeps.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, lcm
from typing import final

import numpy as np

from edra_core.fast.arrays import Array, Updates
from edra_core.fast.step import Scaled
from edra_core.fast.trials import Possible
from proofs.audit.budget import Search
from proofs.audit.convergence.arrays import promotions
from proofs.audit.convergence.result import MAX_ORDER, Order, Potential
from proofs.audit.convergence.space import Columns, StateSpace

SURPLUS = 4
"""Orders often meet, so this many times the width is formed before equal vectors are merged."""


@final
class Levels:
    """The level is `exact` while it has every vector that could beat the longest order.

    `vectors` counts those of all levels so far, and `stored` the bytes that lead back to them.
    """

    def __init__(self, space: StateSpace, potential: Potential | None, spread: float) -> None:
        self.space, self.spread = space, spread
        self.exact, self.vectors, self.stored = True, 1, 0
        self._trail: list[tuple[Array, Array]] = []
        self._rows = rows = sorted(space.moves, key=lambda row: -len(row.losers))
        assert isinstance(space.stepper, Scaled)
        self._updates = Updates(space.stepper, [row.erc for row in rows])
        outputs = space.outputs
        self._possible = outputs and Possible(outputs, [row.place for row in rows], space.n)
        self._w = np.array([len(row.winners) for row in rows])
        self._by_w = np.argsort(-self._w, kind="stable")
        self._from_w = np.argsort(self._by_w)
        self._w_slots = list(_slots([rows[i].winners for i in self._by_w]))
        self._l_slots = list(_slots([row.losers for row in rows]))

        # At most `bound` + Σ slope·(θ − start) errors are still to come.
        slope, self._bound = [Fraction(0)] * space.n, None
        if potential and potential.slope:
            slope, self._bound = list(potential.slope), potential.bound
        self._common = lcm(*(c.denominator for c in slope))
        whole = [int(c * self._common) for c in slope]
        self._slope = np.array([[float(c)] for c in slope])
        reach = space.largest * (MAX_ORDER + 2)
        self._dtype = np.int64 if reach < 2**62 else object
        self._whole = np.array(whole, np.int64 if reach * sum(map(abs, whole)) < 2**62 else object)
        self._p = promotions(space, float)
        self._start = self._theta = np.array([[x] for x in space.start], self._dtype)
        self._mean = sum(space.start) // space.n
        self._mixer = np.sqrt(np.arange(space.n)[:, None] + np.pi)
        self.setup = 200 + space.marks + len(rows) * space.n // 10 + len(space.amounts)

    def vector(self) -> list[int]:
        """The first of the last level."""
        return [int(x) for x in self._theta[:, 0]]

    def order(self) -> Order:
        """The errors that lead to that vector."""
        order, v = [], 0
        for parents, rows in reversed(self._trail):
            order.append(self._rows[rows[v]].place)
            v = parents[v]
        return tuple(reversed(order))

    def advance(self, width: int, to_beat: int) -> Search[bool]:
        """Make one more error, if that can lead to more than `to_beat` errors from here on."""
        theta, space = self._theta, self.space
        values = self._floats(theta)
        errs, scores = self._score(theta, values)
        chosen, judged = np.flatnonzero(errs), 0
        if self._possible and (judged := len(chosen)):
            rows, parents = np.divmod(chosen, theta.shape[1])
            chosen = chosen[self._possible(rows, theta.take(parents, axis=1))]
        chosen = chosen[self._best(scores.ravel()[chosen], SURPLUS * width)]
        rows, parents = np.divmod(chosen, theta.shape[1])
        after = self._updates(theta.take(parents, axis=1), rows) if len(rows) else theta[:, :0]

        kept = np.arange(len(rows))
        if self._bound is not None:
            least = (to_beat - self._bound) * self._common * space.unit
            kept = kept[self._whole @ (after - self._start) >= -floor(-least)]
        values = self._floats(after[:, kept])
        ranks = np.argsort((self._mixer * values).sum(axis=0), kind="stable")
        kept, new = kept[ranks], np.ones(len(kept), bool)
        new[1:] = (after[:, kept[1:]] != after[:, kept[:-1]]).any(axis=0)
        kept = kept[new]
        kept = kept[self._best(scores.ravel()[chosen[kept]], width)]

        marks = len(self._w_slots) + len(self._l_slots)
        cells = theta.shape[1] * (space.marks + 4 * len(errs)) + len(rows) * 4 * (space.n + marks)
        cells += (8000 + 10 * judged * space.n) * bool(judged)
        yield 150 + 8 * marks + cells // (160 if self._dtype is np.int64 else 20)
        if len(kept):
            self._theta = after[:, kept]
            self._trail.append((parents[kept].astype(np.int32), rows[kept].astype(np.int32)))
            self.vectors, self.stored = self.vectors + len(kept), self.stored + 300 + 8 * len(kept)
        return bool(len(kept))

    def _floats(self, theta: Array) -> Array:
        return np.asarray((theta - self._mean) / self.space.unit, float)

    def _best(self, scores: Array, most: int) -> Array:
        if len(scores) <= most:
            return np.arange(len(scores))
        self.exact = False
        least = np.partition(scores, -most)[-most]
        return np.concatenate([np.flatnonzero(scores > least), np.flatnonzero(scores == least)])[
            :most
        ]

    def _score(self, theta: Array, values: Array) -> tuple[Array, Array]:
        """For each row and vector: whether it errs, and slope·θ − spread·‖θ‖² after."""
        gradient = self._slope - 2 * self.spread * values
        top, gain = theta[self._w_slots[0]], gradient[self._w_slots[0]]
        for columns in self._w_slots[1:]:
            np.maximum(top[: len(columns)], theta[columns], out=top[: len(columns)])
            gain[: len(columns)] += gradient[columns]
        top, gain = top[self._from_w], gain[self._from_w]
        errs, l, loss = np.zeros(top.shape, bool), np.zeros(top.shape, np.int16), 0 * gain
        for columns in self._l_slots:
            undominated = theta[columns] >= top[: len(columns)]
            errs[: len(columns)] |= undominated
            demoted = True if self.space.demote_all else undominated
            l[: len(columns)] += demoted
            loss[: len(columns)] += demoted * gradient[columns]
        w = self._w[:, None]
        p = self._p[l, w]
        before = (values * (self._slope - self.spread * values)).sum(axis=0)
        return errs, before + p * gain - loss - self.spread * (w * p * p + l)


def _slots(parts: Sequence[Columns]) -> Iterator[Array]:
    """The first column of each part, then the second of each that has one, … Longest come first."""
    for slot in range(len(parts[0])):
        yield np.array([part[slot] for part in parts if len(part) > slot], np.intp)
