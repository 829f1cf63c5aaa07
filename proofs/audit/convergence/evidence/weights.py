"""Weights on the columns, whose sum with the values moves one way by at least 1 at each error.

HiGHS solves the linear program in floats, given the violated conditions a round at a time. Its
answer is only a suggestion: it is rounded, and then scaled exactly so that every condition holds.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Any, final

import numpy as np

from edra_core.fast.arrays import Array
from proofs.audit.convergence.arrays import fits_floats, padded, promotions
from proofs.audit.convergence.space import StateSpace
from proofs.audit.programs import Program, Unsolved

MAX_ROUNDS = 60
MAX_WORK = 100_000_000
"""For the solver, in pivots times the entries of the program."""
TOLERANCE = 1e-7


def cheapest_weights(
    space: StateSpace, costs: Sequence[Fraction], *, rising: bool
) -> tuple[Fraction, ...] | None:
    """Weights c ≥ 0 with a small Σ c·`costs`, by which each update lowers, or raises, Σ c·θ."""
    if not fits_floats(space) or not (dearest := max(costs)):
        return None
    moves, prices = (
        _Moves(space, -1 if rising else 1),
        np.array([float(x / dearest) for x in costs]),
    )
    if (best := _solve(moves, prices)) is None:
        return None

    def cost(whole: Array) -> float:
        least = moves.least(whole, float)[0].min()
        return float((whole * prices).sum() / least) if least > TOLERANCE else np.inf

    # The fewest digits that lose no whole error, or hardly any part of a large bound.
    roundings = [np.rint(best * 10**digits) for digits in range(10)]
    totals = [cost(whole) for whole in roundings]
    if min(totals) == np.inf:
        return None
    least = Fraction(min(totals)) * dearest
    enough = max(floor(least) + Fraction(999, 1000), least * (1 + Fraction(1, 10**9)))
    place = next(i for i, x in enumerate(totals) if x < np.inf and Fraction(x) * dearest <= enough)
    whole = np.array([int(x) for x in roundings[place]], object)
    move = moves.least(whole, object)[0].min()
    return tuple(Fraction(x * space.unit, move) for x in whole) if move > 0 else None


@final
class _Moves:
    """How far an update lowers Σ c·θ, times `sign`. The lightest Ls of a row are the worst case."""

    def __init__(self, space: StateSpace, sign: int) -> None:
        self.space, self.sign, rows = space, sign, space.rows
        self.winners = padded([row.winners for row in rows], space.n)
        self.losers = padded([row.losers for row in rows], space.n)
        self.w = np.array([[len(row.winners)] for row in rows])
        self.l = np.arange(1, self.losers.shape[1] + 1)
        most = np.array([[len(row.losers)] for row in rows])
        self.allowed = self.l == most if space.demote_all else self.l <= most
        self.amounts = promotions(space, float)

    def least(self, c: Array, dtype: Any) -> tuple[Array, Array]:
        """For each row, its least move and the l of that. With `object`, exactly, times `unit`."""
        exact = dtype is object
        amounts = promotions(self.space, object) if exact else self.amounts
        lost = np.sort(np.append(c, c.max())[self.losers], axis=1).cumsum(axis=1)
        gained = np.append(c, 0)[self.winners].sum(axis=1, keepdims=True)
        moves = lost * (self.space.unit if exact else 1) - amounts[self.l, self.w] * gained
        moves = np.where(self.allowed, self.sign * moves, np.inf)
        return moves.min(axis=1), moves.argmin(axis=1) + 1

    def condition(self, i: int, l: int, c: Array) -> tuple[list[int], list[float]]:
        """The columns and the coefficients of that move."""
        row = self.space.rows[i]
        lightest = sorted(row.losers, key=lambda k: c[k])[:l]
        gain = -self.sign * self.amounts[l, len(row.winners)]
        return [*lightest, *row.winners], [self.sign] * l + [gain] * len(row.winners)


def _solve(moves: _Moves, prices: Array) -> Array | None:
    """The last solution, which is optimal unless the solver gave up. `None` if there is none."""
    n, program = len(prices), Program(prices)
    c, given = np.zeros(n), set[tuple[int, ...]]()
    for _ in range(MAX_ROUNDS):
        least, demoted = moves.least(c, float)
        before = len(given)
        try:
            for i in np.argsort(least, kind="stable")[: min(2 * n, (least < 1 - TOLERANCE).sum())]:
                columns, entries = moves.condition(i, demoted[i], c)
                if (key := (i, *sorted(columns))) not in given:
                    given.add(key)
                    program.add_row(columns, entries, at_least=1)
            if len(given) == before:
                break
            solution = program.solve(max_work=MAX_WORK)
        except Unsolved:
            break
        if solution is None:
            return None
        c = np.maximum(solution, 0)
    return c
