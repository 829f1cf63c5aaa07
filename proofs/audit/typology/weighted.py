"""Harmonic Grammar: a state is the inequalities of the choices so far, and their least weights."""

from collections.abc import Hashable, Mapping, Sequence
from typing import cast, final

from edra_core import Erc
from proofs.audit.harmonic import rounded, signs
from proofs.audit.simplex import Cut, Infeasible, Vertex, at_least, corner, minimise, whole
from proofs.audit.typology.contest import Contest, Marks, gaps
from proofs.audit.typology.tree import Conflict

State = tuple[Vertex, list[Cut]]


def bound(marks: Marks, rivals: Mapping[int, Marks]) -> dict[int, int] | None:
    cuts = [at_least(r, gaps(marks, theirs), 1) for r, theirs in rivals.items()]
    found = minimise(corner([1] * len(marks), 1), cuts)
    return cast(dict[int, int], found.multipliers) if isinstance(found, Infeasible) else None


@final
class Weighted:
    """Weights of 1 or more, and margins of 1 or more: any positive ones can be scaled to that.

    The key of a cut is its (input, winner, rival), or the place of a given ranking.
    """

    def __init__(
        self, contests: Sequence[Contest], given: Sequence[Erc], n: int, unit: int
    ) -> None:
        self._cuts = [
            {
                c: [
                    at_least((j, c, r), gaps(one.marks[c], one.marks[r]), unit)
                    for r in one.contenders
                    if r != c
                ]
                for c in one.options
            }
            for j, one in enumerate(contests)
        ]
        self._given = [at_least(i, [unit * x for x in signs(e)], unit) for i, e in enumerate(given)]
        self._corner, self._failed = corner([1] * n, 1), dict[Hashable, int]()

    def root(self) -> State | None:
        return self._solved(self._corner, self._given)

    def choose(self, state: State, j: int, c: int) -> State | None:
        vertex, cuts = state
        known = {cut.row for cut in cuts}
        new = [cut for cut in self._cuts[j][c] if cut.row not in known]
        return self._solved(vertex, cuts + new) if new else state

    def conflict(self, picks: dict[int, int]) -> Conflict:
        pairs = [cast(tuple[int, int, int], key) for key in self._failed if isinstance(key, tuple)]
        given = [key for key in self._failed if isinstance(key, int)]
        return Conflict(pairs, given, [self._failed[key] for key in (*pairs, *given)])

    def _solved(self, vertex: Vertex, cuts: list[Cut]) -> State | None:
        if isinstance(found := minimise(vertex, cuts), Infeasible):
            self._failed = found.multipliers
            return None
        return found, cuts


def weights(state: State) -> tuple[int, ...]:
    """The vertex itself if it is whole, and else a small multiple of it, rounded."""
    vertex, cuts = state
    if vertex.point[-1] == 1:
        return tuple(vertex.point[1:-1])
    exact = tuple(whole(vertex.values))
    near = [x / vertex.point[-1] for x in vertex.point[1:-1]] if max(exact) < 2**60 else None
    return min(exact, (near and rounded(near, [cut.row[1:-1] for cut in cuts])) or exact, key=sum)
