"""Ceilings, for a rule that demotes all Ls: vectors that the values can never rise above.

At an error some L is at least as high as every W, so a W rises to at most that L's ceiling plus the
promotion. A weighted sum that each update raises then bounds the errors.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from operator import mul
from typing import final

from edra_core.running.problem import Problem
from edra_core.support.phrases import counted, exact
from proofs.audit.budget import Search
from proofs.audit.certificates import Draft, Fields
from proofs.audit.convergence.evidence.theorem import is_small, moves, with_bound
from proofs.audit.convergence.findings import Method
from proofs.audit.convergence.result import Evidence, Potential

LIKELY_VECTORS, MAX_VECTORS = 15_000, 40_000

_Vector = tuple[int, ...]


@final
@dataclass(frozen=True, slots=True)
class Ceiling(Evidence):
    """On the `columns` that have an L, the values always lie under one of the `vectors`.

    Each update raises Σ `weights`·θ by at least 1, and that sum can rise by `bound` at most.
    """

    columns: tuple[int, ...]
    vectors: tuple[tuple[Fraction, ...], ...]
    weights: tuple[Fraction, ...]
    bound: Fraction

    @property
    def potential(self) -> Potential:
        return Potential(self.bound, tuple(-c for c in self.weights))

    @property
    def of_any_loser(self) -> bool:
        return True

    def fields(self) -> Fields:
        ceilings = [list(map(exact, vector)) for vector in self.vectors]
        return {"by": "ceilings", "ceilings": ceilings, "weights": list(map(exact, self.weights))}

    def certified(self) -> Draft:
        return with_bound(self.fields(), self.bound)

    def words(self, problem: Problem) -> Iterator[str]:
        yield from moves(problem, self.weights, "raises")
        yield (
            f"The values always stay under one of {counted(len(self.vectors), 'ceiling')}, "
            f"so no order makes more than {counted(int(self.bound), 'error')}."
        )


@final
class Ceilings(Method):
    """Closes the start's highest value under the updates, and lets no ceiling sink below it.

    It goes first, until the ceilings are so many or so high that they are unlikely to close.
    """

    activity = "seeking ceilings"
    share = 16
    outcome = ""

    def wanted(self) -> bool:
        found, always = self.found, self.found.always
        loose = always and always.potential and not always.potential.slope and found.most_is_open
        return self.space.demote_all and bool(loose or not (always or found.never or found.endless))

    def search(self) -> Search[None]:
        space = self.space
        if not all(space.amounts.values()) or not is_small(space.rows):
            return
        self.outcome = "did not end within the budget"
        vectors = yield from self._close()
        self.outcome = "found none"
        if vectors is None:
            return
        from proofs.audit.convergence.evidence.weights import cheapest_weights

        top = dict(zip(space.live, map(max, zip(*vectors, strict=True)), strict=True))
        highest = [top.get(k, value) for k, value in enumerate(space.start)]
        for row in space.rows:
            reach = max(top[k] for k in row.losers)
            reach += space.amounts[len(row.losers), len(row.winners)]
            for h in set(row.winners) - top.keys():
                highest[h] = max(highest[h], reach)
        room = [Fraction(x - y, space.unit) for x, y in zip(highest, space.start, strict=True)]
        if weights := cheapest_weights(space, room, rising=True):
            ceilings = tuple(tuple(Fraction(x, space.unit) for x in vector) for vector in vectors)
            bound, known = sum(map(mul, weights, room), Fraction()), self.found.always
            if not (known and known.potential) or bound < known.potential.bound:
                self.found.always = Ceiling(tuple(space.live), ceilings, weights, bound)

    def tried(self) -> Iterable[str]:
        return [f"the search for ceilings {self.outcome}"] if self.outcome else []

    def _close(self) -> Search[list[_Vector] | None]:
        """The maximal vectors. Those with the largest sum go first, as they cover the others."""
        space, place = self.space, {k: i for i, k in enumerate(self.space.live)}
        rows = [
            (
                [place[h] for h in row.winners if h in place],
                [place[k] for k in row.losers],
                space.amounts[len(row.losers), len(row.winners)],
            )
            for row in space.rows
        ]
        level, size = max(space.start), len(place)
        kept, queue = _Maximal(size), [(0, 0)]
        kept.add((level,) * size)
        unlikely = level + 2 * size * max(space.amounts.values())

        def successors(vector: _Vector) -> Iterator[_Vector]:
            for winners, losers, amount in rows:
                # The highest L gives a vector at or above those that the others give.
                limit = max([vector[k] for k in losers])
                if any(min(vector[h], limit) + amount > vector[h] for h in winners):
                    after = list(vector)
                    for h in winners:
                        after[h] = min(vector[h], limit) + amount
                    for k in losers:
                        after[k] = max(level, vector[k] - space.unit)
                    yield tuple(after)

        while queue:
            if not kept.alive >> (i := heappop(queue)[1]) & 1:
                continue
            yield 2 + len(rows) * space.test
            for after in successors(kept.vectors[i]):
                cost = 1 + size * (4000 + len(kept.vectors)) // 30_000
                yield 2 * space.test + cost
                if not kept.covers(after):
                    heappush(queue, (-sum(after), len(kept.vectors)))
                    yield 2 * cost + cost * kept.add(after) // size
            if len(kept.vectors) > LIKELY_VECTORS or max(kept.vectors[i]) > unlikely:
                self.share = 1
            stored = len(kept.vectors) * (80 + 8 * size + sum(map(len, kept.values)) // 8)
            if len(kept.vectors) > MAX_VECTORS or stored > self.memory:
                return None
        return [vector for i, vector in enumerate(kept.vectors) if kept.alive >> i & 1]


@final
class _Maximal:
    """Vectors with a bit each. `alive` has the bits of those that no later one is above.

    For each column, `values` are sorted, and a mask has the vectors that reach the value.
    """

    def __init__(self, size: int) -> None:
        self.vectors: list[_Vector] = []
        self.values: list[list[int]] = [[] for _ in range(size)]
        self._masks = [[0] for _ in range(size)]
        self.alive = 0

    def covers(self, vector: _Vector) -> bool:
        above = self.alive
        for x, values, masks in zip(vector, self.values, self._masks, strict=True):
            above &= masks[bisect_left(values, x)]
        return bool(above)

    def add(self, vector: _Vector) -> int:
        """Return the number of masks that changed."""
        bit, higher, changed = 1 << len(self.vectors), 0, 0
        for x, values, masks in zip(vector, self.values, self._masks, strict=True):
            end = bisect_right(values, x)
            higher |= masks[end]
            if not end or values[end - 1] != x:
                values.insert(end, x)
                masks.insert(end, masks[end])
                end += 1
            masks[:end] = [mask | bit for mask in masks[:end]]
            changed += end
        self.vectors.append(vector)
        self.alive = self.alive & higher | bit
        return changed
