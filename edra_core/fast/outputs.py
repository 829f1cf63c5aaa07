"""Which candidates a ranking vector can output. A set of candidates is one bit for each."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, final

from edra_core.fast.step import Values
from edra_core.tableau import Mark

Marks = Sequence[tuple[Mark, ...]]
"""The marks of one input's candidates: the winner, and then the loser of each of its rows."""


class Rivals(NamedTuple):
    """On one constraint, the candidates with `fewer` marks than a given one, and with `more`."""

    column: int
    fewer: int
    more: int


@final
class Outputs:
    """The tableaux behind a matrix. Input j has the `rows[j]`, and row i is `places[i]`."""

    def __init__(self, tableaux: Sequence[Marks]) -> None:
        self.tableaux, self.rows = tableaux, list[range]()
        self.places: list[tuple[int, int]] = []
        """For each row, its input and its loser."""
        for j, marks in enumerate(tableaux):
            self.rows.append(range(len(self.places), len(self.places) + len(marks) - 1))
            self.places += [(j, c) for c in range(1, len(marks))]
        self._levels = cache(self._find_levels)
        self._split, self.rivals = cache(self._find_split), cache(self._find_rivals)

    def can_win(self, values: Values, j: int, c: int, drift: Values | None = None) -> bool:
        """Whether candidate c is optimal under some refinement; with `drift`, in every round.

        A constraint is hostile while a surviving rival has fewer marks on it. Any other may be
        ranked next if no hostile one is above it, and that never hurts: it only removes rivals.
        """
        rivals, alive = self.rivals(j, c), -1
        while hostile := [k for k, fewer, _ in rivals if fewer & alive]:
            top, before = max(map(values.__getitem__, hostile)), alive
            fastest = drift and max(map(drift.__getitem__, hostile))
            for k, fewer, more in rivals:
                if values[k] >= top and not fewer & alive and not (drift and drift[k] < fastest):
                    alive &= ~more
            if alive == before:
                return False
        return True

    def columns(self, j: int) -> list[int]:
        """The constraints that tell some of the input's candidates apart."""
        return list(self._levels(j))

    def optimum(self, ranking: Sequence[int], j: int) -> int:
        """The first of the best candidates, under a ranking of those constraints."""
        levels, alive = self._levels(j), -1
        for k in ranking:
            alive = next(alive & level for level in levels[k].values() if alive & level)
            if not alive & alive - 1:
                break
        return (alive & -alive).bit_length() - 1

    def _find_levels(self, j: int) -> dict[int, dict[Mark, int]]:
        """For each of those constraints, the candidates with each number of marks, rising."""
        levels = {}
        for k, column in enumerate(zip(*self.tableaux[j], strict=True)):
            at = dict.fromkeys(sorted(set(column)), 0)
            if len(at) > 1:
                for c, mark in enumerate(column):
                    at[mark] |= 1 << c
                levels[k] = at
        return levels

    def _find_rivals(self, j: int, c: int) -> list[Rivals]:
        return [self._split(j, k, self.tableaux[j][c][k]) for k in self._levels(j)]

    def _find_split(self, j: int, k: int, mark: Mark) -> Rivals:
        levels = self._levels(j)[k].items()
        fewer = sum(level for other, level in levels if other < mark)
        return Rivals(k, fewer, sum(level for other, level in levels if other > mark))
