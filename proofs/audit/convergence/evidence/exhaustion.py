"""Exhaustion: the graph of reachable vectors, with an edge for each error."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, final

from edra_core.running.problem import Problem
from edra_core.support.phrases import counted
from proofs.audit.budget import Search
from proofs.audit.certificates import Fields
from proofs.audit.convergence.evidence.lasso import Lasso, lasso_of
from proofs.audit.convergence.findings import Findings, Method
from proofs.audit.convergence.result import Evidence, Extreme, Order
from proofs.audit.convergence.space import Columns, StateSpace

_UNSEEN, _ON_PATH = -1, -2


@final
@dataclass(frozen=True, slots=True)
class Exhaustion(Evidence):
    """All the `vectors` were visited. Every order `converges`, or else none does."""

    vectors: int
    converges: bool

    def fields(self) -> Fields:
        return {"by": "exhaustion", "vectors": self.vectors}

    def words(self, problem: Problem) -> Iterator[str]:
        if self.converges and self.vectors == 1:
            yield "The start satisfies the data."
        else:
            end = "no order loops" if self.converges else "none satisfies the data"
            yield f"Up to a shift, {counted(self.vectors, 'vector')} can be reached, and {end}."


@final
class _Packed:
    """A rule's vector as one integer with a field a column, so that an update is one addition."""

    def __init__(self, space: StateSpace, memory: int) -> None:
        self.space, width = space, (space.largest * (1 + memory)).bit_length() + 2
        self._shifts, self._mask = range(0, width * space.n, width), (1 << width) - 1
        self.size = 160 + width * space.n // 7
        self.first = self._packed(space.start) + sum(1 << (s + width - 1) for s in self._shifts)
        self.updates: dict[tuple[int, Columns], int] = {}
        self.unpacking = 2 + space.n * self.size // 1500
        self.edge = 2 * space.test + (not space.demote_all) + self.size // 2000

    def _packed(self, theta: list[int]) -> int:
        return sum((value - theta[0]) << s for value, s in zip(theta, self._shifts, strict=True))

    def successors(self, key: Any) -> Iterator[tuple[int, Hashable]]:
        space, mask, updates = self.space, self._mask, self.updates
        for row, demoted in space.errors([key >> s & mask for s in self._shifts]):
            if (update := updates.get((row.number, demoted))) is None:
                update = self._packed(space.update([0] * space.n, row, demoted))
                updates[row.number, demoted] = update
            yield row.place, key + update


@final
class _Listed:
    """Any learner's vector as a tuple, shifted if that changes nothing."""

    updates = ()

    def __init__(self, space: StateSpace) -> None:
        self.space, self.size = (
            space,
            200 + space.n * (40 + space.largest.bit_length() // 7 + space.test),
        )
        self.first = self._key(space.start)
        self.unpacking, self.edge = 2, space.test * (3 + space.n // 10)

    def _key(self, theta: list[Any]) -> Hashable:
        shift = theta[0] if self.space.stepper.learner.relative else 0
        return tuple([value - shift for value in theta] if shift else theta)

    def successors(self, key: Any) -> Iterator[tuple[int, Hashable]]:
        for row, demoted in self.space.errors(list(key)):
            yield row.place, self._key(self.space.update(list(key), row, demoted))


@final
class Graph(Method):
    """Built breadth first, so the first vector found to have no error is a nearest one.

    The graph is `full` when it stopped for lack of memory.
    """

    activity = "visiting vectors"
    needs_rule = False

    def __init__(self, found: Findings, memory: int) -> None:
        super().__init__(found, memory)
        self.full = False
        # Vector v was first reached from _parent[v] by the row _via[v]. Its edges are those from
        # _first[v] up to _first[v + 1], each with its _target and its _row.
        self._parent, self._via = array("i", [0]), array("i", [0])
        self._first, self._target, self._row = array("i", [0]), array("i"), array("i")

    @property
    def vectors(self) -> int:
        return len(self._parent)

    def wanted(self) -> bool:
        self.share = 1 if self.found.decided else 2
        return self.found.is_open

    def search(self) -> Search[None]:
        found = self.found
        yield from self._explore()
        if not self.full and found.shortest is None:
            found.never = found.never or Exhaustion(self.vectors, False)
        elif not self.full or not (found.always or found.endless):
            longest = yield from self._longest()
            if isinstance(longest, Lasso):
                found.errs_for_ever(longest)
            elif not self.full:
                found.converged(longest)
                found.always = found.always or Exhaustion(self.vectors, True)
                found.most = Extreme(len(longest), len(longest), longest, self.vectors)

    def tried(self) -> Iterable[str]:
        limit = "memory limit" if self.full else "budget"
        yield f"{self.vectors:,} vectors were reached before the {limit} stopped the search"
        if self.found.shortest is None:
            yield f"no order converges in fewer than {self.found.needed:,} errors"

    def _explore(self) -> Search[None]:
        space, found = self.space, self.found
        coding = _Packed(space, self.memory) if space.additive else _Listed(space)
        keys: list[Hashable] = [coding.first]
        place, size, updates = {keys[0]: 0}, coding.size, coding.updates
        depth, level_ends, nearest = 0, 1, True
        for v, key in enumerate(keys):
            if v == level_ends and nearest:
                depth, level_ends = depth + 1, len(keys)
                found.needed, found.searched = depth, level_ends
            known = len(updates)
            for row, after in coding.successors(key):
                if (len(keys) + 2 * len(updates)) * size + 9 * len(self._row) > self.memory:
                    self.full = True
                    return
                target = place.setdefault(after, len(keys))
                if target == len(keys):
                    keys.append(after)
                    self._parent.append(v)
                    self._via.append(row)
                self._target.append(target)
                self._row.append(row)
            errors = len(self._row) - self._first[-1]
            self._first.append(len(self._row))
            if not errors and nearest:
                nearest = False
                found.converged(self._path_to(v))
            unpacking = coding.unpacking * (1 + 3 * (len(updates) - known))
            yield unpacking + space.scan + coding.edge * errors + space.work_on_outputs()

    def _longest(self) -> Search[Order | Lasso]:
        """A loop, if there is one. Otherwise the longest order in what has been explored."""
        first, target, explored = self._first, self._target, len(self._first) - 1
        height = array("i", [_UNSEEN] * explored + [0] * (self.vectors - explored))
        path, edges = ([0], [0]) if explored else ([], [])
        while path:
            v, e = path[-1], edges[-1]
            height[v] = _ON_PATH
            while e < first[v + 1] and height[target[e]] >= 0:
                e += 1
            edges[-1] = e
            if e == first[v + 1]:
                height[v] = max([height[u] + 1 for u in target[first[v] : e]], default=0)
                del path[-1], edges[-1]
                yield 2 + (e - first[v]) // 3
            elif height[target[e]] == _ON_PATH:
                cycle = tuple(self._row[step] for step in edges[path.index(target[e]) :])
                return (yield from lasso_of(self.space, self._path_to(target[e]), cycle))
            else:
                path.append(target[e])
                edges.append(first[target[e]])

        order, v = [], 0
        while height[v]:
            e = next(e for e in range(first[v], first[v + 1]) if height[target[e]] == height[v] - 1)
            order.append(self._row[e])
            v = target[e]
        return tuple(order)

    def _path_to(self, v: int) -> Order:
        order = []
        while v:
            order.append(self._via[v])
            v = self._parent[v]
        return tuple(reversed(order))
