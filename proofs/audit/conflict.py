"""Reducing inconsistent data to a conflict from which no row can be dropped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from edra_core import Erc, Matrix, stratify

SEEDS = 16


def find_conflict(matrix: Matrix, residue: Iterable[int]) -> tuple[int, ...]:
    """A small conflict among the rows that Recursive Constraint Demotion leaves over.

    A set of rows is a conflict when each W in it is opposed by an L in the same column.
    """
    rows = matrix.rows
    simplest = sorted(residue, key=lambda i: (len(rows[i].winners), -len(rows[i].losers)))
    opponent: dict[int, int] = {}
    for i in reversed(simplest):
        opponent.update(dict.fromkeys(rows[i].losers, i))
    chosen = min((_closure(rows, seed, opponent) for seed in simplest[:SEEDS]), key=len)

    needed: set[int] = set()
    while untested := chosen - needed:
        i = max(untested, key=lambda i: (len(rows[i].winners), i))
        if smaller := stratify(matrix, chosen - {i}).residue:
            chosen = set(smaller)
        else:
            needed |= _needed_with(rows, chosen, i)
    return tuple(sorted(chosen))


def _closure(rows: Sequence[Erc], seed: int, opponent: dict[int, int]) -> set[int]:
    """The seed, and a row against each W that no row so far opposes."""
    chosen, opposed = [seed], set(rows[seed].losers)
    for i in chosen:
        for k in rows[i].winners:
            if k not in opposed:
                chosen.append(opponent[k])
                opposed.update(rows[opponent[k]].losers)
    return set(chosen)


def _needed_with(rows: Sequence[Erc], chosen: set[int], row: int) -> set[int]:
    """A needed row, and with it any row that alone opposes a W of a needed row."""
    opponents, needed, queue = defaultdict(set), {row}, [row]
    for i in chosen:
        for k in rows[i].losers:
            opponents[k].add(i)
    for i in queue:
        for k in rows[i].winners:
            if len(opponents[k]) == 1 and not opponents[k] <= needed:
                needed |= opponents[k]
                queue += opponents[k]
    return needed
