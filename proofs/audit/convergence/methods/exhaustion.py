"""The graph of reachable vectors, up to a common shift, with an edge for each error."""

from array import array
from collections.abc import Iterable
from typing import final

from proofs.audit.budget import Search
from proofs.audit.convergence.findings import Findings
from proofs.audit.convergence.lasso import lasso_of
from proofs.audit.convergence.methods import Method
from proofs.audit.convergence.results import Exhaustion, Extreme, Lasso, Order
from proofs.audit.convergence.space import Columns

_UNSEEN, _ON_PATH = -1, -2


@final
class Graph(Method):
    """Built breadth first, so the first vector found to have no error is a nearest one.

    The graph is `full` when it stopped for lack of memory.
    """

    activity = "visiting vectors"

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
            found.never = found.never or Exhaustion(self.vectors)
        elif not self.full or not (found.always or found.endless):
            longest = yield from self._longest()
            if isinstance(longest, Lasso):
                found.errs_for_ever(longest)
            elif not self.full:
                found.converged(longest)
                found.always = found.always or Exhaustion(self.vectors)
                found.most = Extreme(len(longest), len(longest), longest, self.vectors)

    def tried(self) -> Iterable[str]:
        limit = "memory limit" if self.full else "budget"
        yield f"{self.vectors:,} vectors were reached before the {limit} stopped the search"
        if self.found.shortest is None:
            yield f"no order converges in fewer than {self.found.needed:,} errors"

    def _explore(self) -> Search[None]:
        """Each vector is one integer with a field a column, so that an update is one addition."""
        space, found = self.space, self.found
        reach = space.largest * (1 + self.memory)
        width = reach.bit_length() + 2
        shifts, mask = range(0, width * space.n, width), (1 << width) - 1
        size = 160 + width * space.n // 7

        def packed(theta: list[int]) -> int:
            return sum((value - theta[0]) << s for value, s in zip(theta, shifts, strict=True))

        keys = [packed(space.start) + sum(1 << (s + width - 1) for s in shifts)]
        place = {keys[0]: 0}
        updates: dict[tuple[int, Columns], int] = {}
        unpacking, edge = (
            2 + space.n * size // 1500,
            2 * space.test + (not space.demote_all) + size // 2000,
        )
        depth, level_ends, nearest = 0, 1, True
        for v, key in enumerate(keys):
            if v == level_ends and nearest:
                depth, level_ends = depth + 1, len(keys)
                found.needed, found.searched = depth, level_ends
            theta = [key >> s & mask for s in shifts]
            for row, demoted in space.errors(theta):
                if (len(keys) + 2 * len(updates)) * size + 9 * len(self._row) > self.memory:
                    self.full = True
                    return
                if (update := updates.get((row.place, demoted))) is None:
                    update = packed(space.update([0] * space.n, row, demoted))
                    updates[row.place, demoted] = update
                    yield 3 * unpacking
                after = key + update
                target = place.setdefault(after, len(keys))
                if target == len(keys):
                    keys.append(after)
                    self._parent.append(v)
                    self._via.append(row.place)
                self._target.append(target)
                self._row.append(row.place)
            errors = len(self._row) - self._first[-1]
            self._first.append(len(self._row))
            if not errors and nearest:
                nearest = False
                found.converged(self._path_to(v))
            yield unpacking + space.scan + edge * errors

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
