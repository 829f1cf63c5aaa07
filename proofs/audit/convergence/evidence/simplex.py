"""An exact simplex: can updates, each made a non-negative number of times, order given pairs?"""

from collections.abc import Callable, Sequence
from math import gcd
from operator import mul
from typing import NamedTuple

from proofs.audit.budget import Search

NEARLY = 1 << 12

Pair = tuple[int, int]
"""(h, k), for θh > θk."""


class Feasible(NamedTuple):
    theta: list[int]


class Infeasible(NamedTuple):
    """One for each pair. The weighted sum of the differences starts too low, and never rises."""

    multipliers: list[int]


def solve(
    pairs: Sequence[Pair],
    start: Sequence[int],
    raising: Callable[[list[int]], Search[list[int] | None]],
) -> Search[Feasible | Infeasible]:
    """`raising(c)` gives an update u with c·u > 0, if there is one, so updates are never listed.

    This is phase one for "each difference is at least 1", in whole numbers. A row of the table is
    a basic variable's value, then its row of the inverse basis; the last row is the objective, with
    the multipliers. The lexicographic ratio test rules out cycling.

    The start is one more column. Values are whole, so a positive difference is at least 1, and
    the start is charged nearly that much for each pair.
    """
    m, n = len(pairs), len(start)
    origin = [NEARLY * value for value in start]
    charged = [origin[h] - origin[k] - (NEARLY - 1) for h, k in pairs]
    table = [[1] + [int(i == j) for j in range(m)] for i in range(m)] + [[m] + [1] * m]
    basis = [[0] * n] * m
    scale = 1
    while table[m][0]:
        multipliers = table[m][1:]
        if min(multipliers) < 0:
            vector, column = [0] * n, [(multipliers.index(min(multipliers)) + 1, -1)]
        elif sum(map(mul, multipliers, charged)) > 0:
            vector, column = origin, list(enumerate(charged, 1))
        else:
            weights = [0] * n
            for (h, k), y in zip(pairs, multipliers, strict=True):
                weights[h] += y
                weights[k] -= y
            if (found := (yield from raising(weights))) is None:
                return Infeasible(_reduced(multipliers))
            vector = _reduced(found)
            differences = (vector[h] - vector[k] for h, k in pairs)
            column = [(j, a) for j, a in enumerate(differences, 1) if a]

        entries = [sum([row[j] * a for j, a in column]) for row in table]
        r = _leaving(table[:m], entries)
        pivot, pivot_row = entries[r], table[r]
        for i, entry in enumerate(entries):
            if i != r:
                both = zip(table[i], pivot_row, strict=True)
                table[i] = [(pivot * x - entry * y) // scale for x, y in both]
                yield 3 + (m + len(column)) * (100 + scale.bit_length()) // 900
        basis[r], scale = vector, pivot
    return Feasible([sum(table[i][0] * basis[i][k] for i in range(m)) for k in range(n)])


def _leaving(table: list[list[int]], entries: list[int]) -> int:
    """The row that is lexicographically least when divided by its positive entry."""
    best, *rest = (i for i in range(len(table)) if entries[i] > 0)
    for i in rest:
        gaps = (
            x * entries[best] - y * entries[i] for x, y in zip(table[i], table[best], strict=True)
        )
        if next(gap for gap in gaps if gap) < 0:
            best = i
    return best


def _reduced(values: list[int]) -> list[int]:
    common = gcd(*values)
    return [value // common for value in values]
