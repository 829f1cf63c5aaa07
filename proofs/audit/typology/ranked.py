"""Optimality Theory: a state is the set of ERCs of the choices so far, and a ranking that fits."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem, or_
from typing import final

from edra_core import Erc, Matrix, stratify
from edra_core.fast.table import Table, members
from proofs.audit.budget import Progress
from proofs.audit.conflict import find_conflict
from proofs.audit.typology.contest import Contest, Marks
from proofs.audit.typology.tree import STEPS_A_REPORT, Conflict, all_winners, twins_of

State = tuple[int, Sequence[int]]

_Witness = tuple[Sequence[int], int]
"""A ranking, and all the rows that it violates."""
_Open = list[tuple[int, list[tuple[int, int, _Witness]]]]
"""Inputs, each with the candidates that can still win: their rows, and a witness of that."""


def bound(marks: Marks, rivals: Mapping[int, Marks]) -> dict[int, int] | None:
    """A constraint on which no rival does better can be ranked, and ends those that do worse."""
    left, waiting = dict(rivals), list(range(len(marks)))
    while left:
        free = [k for k in waiting if all(theirs[k] >= marks[k] for theirs in left.values())]
        if not free:
            matrix, places = Matrix(_cells(marks, theirs) for theirs in left.values()), list(left)
            return {places[i]: 1 for i in find_conflict(matrix, stratify(matrix).residue)}
        left = {r: theirs for r, theirs in left.items() if all(theirs[k] == marks[k] for k in free)}
        waiting = [k for k in waiting if k not in free]
    return None


@final
class Ranked:
    """Each distinct ERC is one bit, the given ones first. To win is to beat the contenders."""

    def __init__(self, contests: Sequence[Contest], given: Sequence[Erc], n: int) -> None:
        self._contests = contests
        places = {erc.cells: i for i, erc in enumerate(given)}
        self._rivals = [
            {
                c: {
                    places.setdefault(_cells(one.marks[c], one.marks[r]), len(places)): r
                    for r in one.contenders
                    if r != c
                }
                for c in one.options
            }
            for one in contests
        ]
        self._rows = [{c: sum(1 << i for i in one[c]) for c in one} for one in self._rivals]
        self._table = Table(list(map(Erc, places)), range(n))
        self._given, self._stuck = (1 << len(given)) - 1, 0

    def root(self) -> State | None:
        ranking, held, self._stuck = self._table.demote(self._given, self._table.order)
        return None if held else (self._given, ranking)

    def choose(self, state: State, j: int, c: int) -> State | None:
        if (rows := state[0] | self._rows[j][c]) == state[0]:
            return state
        ranking, held, self._stuck = self._table.demote(rows, state[1])
        return None if held else (rows, ranking)

    def languages(self, progress: Progress) -> Iterator[tuple[tuple[int, ...], Sequence[int]]]:
        """The leaves of the tree, each with a ranking, by a quicker way that keeps no conflicts.

        Each node looks ahead at all the open inputs, so a candidate that cannot win is tried once
        for all below it, and an input with one possible winner needs no level.
        """
        if (root := self.root()) is None:
            return
        twins, first = twins_of(self._contests), (root[1], self._table.violated(root[1]))
        unlimited = [one.options == one.contenders for one in self._contests]
        leaders = [j for j, twin in enumerate(twins) if twin.leader == j]
        everything: _Open = [
            (j, [(c, x, first) for c, x in self._rows[j].items()]) for j in leaders
        ]
        stack, picks = [(root[0], first, everything, (-1, 0), 1.0)], dict[int, int]()
        done, found, steps = 0.0, 0, 0
        while stack:
            rows, witness, ahead, (j, picks[j]), share = stack.pop()
            if not (steps := steps + 1) % STEPS_A_REPORT:
                progress(f"{found:,} languages so far", int(1000 * done), 1000)
            still = []
            for j, alive in self._narrowed(rows, witness, ahead):
                if len(alive) == 1 and unlimited[j]:
                    picks[j] = alive[0][0]
                else:
                    still.append((j, alive))
            if not still:
                done, found = done + share, found + 1
                yield all_winners(twins, picks), witness[0]
                continue
            still.sort(key=lambda one: -len(one[1]))
            j, alive = still.pop()
            done += share * (not alive)
            stack += [(rows | own, x, still, (j, c), share / len(alive)) for c, own, x in alive]

    def _narrowed(self, rows: int, witness: _Witness, ahead: _Open) -> _Open:
        """Under more rows. A ranking that is at hand often shows that a candidate can still win."""
        table, narrowed = self._table, []
        for j, options in ahead:
            alive = []
            for c, own, old in options:
                if not own & witness[1]:
                    alive.append((c, own, witness))
                elif not (rows | own) & old[1]:
                    alive.append((c, own, old))
                elif not (top := table.demote(rows | own, witness[0]))[1]:
                    alive.append((c, own, (top[0], table.violated(top[0]))))
            narrowed.append((j, alive))
        return narrowed

    def ranking(self, winners: Sequence[int]) -> tuple[int, ...] | None:
        rows = reduce(or_, map(getitem, self._rows, winners), self._given)
        ranking, held, _ = self._table.demote(rows, self._table.order)
        return None if held else tuple(ranking)

    def conflict(self, picks: dict[int, int]) -> Conflict:
        """With few choices, so that it serves in many branches."""
        table, owners = self._table, {j: self._rows[j][c] for j, c in picks.items()}
        rows = self._closure(self._stuck)
        kept, left = {}, rows & ~self._given
        for j, own in owners.items():
            if own & left:
                kept[j], left = own, left & ~own
        for j in reversed(list(kept)):
            others = reduce(or_, (own for i, own in kept.items() if i != j), self._given)
            if stuck := table.demote(others, table.order)[2]:
                rows = self._closure(stuck)
                del kept[j]
        pairs = []
        for row in members(rows & ~self._given):
            j = next(j for j, own in kept.items() if own >> row & 1)
            pairs.append((j, picks[j], self._rivals[j][picks[j]][row]))
        return Conflict(pairs, list(members(rows & self._given)))

    def _closure(self, stuck: int) -> int:
        """Of the rows that demotion leaves open: the last, and an L against each W."""
        table, opposed = self._table, set[int]()
        chosen = [stuck.bit_length() - 1]
        for i in chosen:
            opposed.update(table.rows[i].losers)
            for k in table.rows[i].winners:
                if k not in opposed:
                    chosen.append(next(members(stuck & table.loses[k])))
                    opposed.update(table.rows[chosen[-1]].losers)
        return sum(1 << i for i in chosen)


def _cells(winner: Marks, rival: Marks) -> str:
    return "".join(["e" if w == r else "WL"[w > r] for w, r in zip(winner, rival, strict=True)])
