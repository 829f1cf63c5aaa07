"""The general form of (102) and (103): no non-negative combination of updates satisfies the data.

A row is satisfied when one of its Ws is above all its Ls, so the search splits on which. A case
ends when multipliers refute what it assumes. Every update of every row counts in every case.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, final

from edra_core.running.problem import Problem
from edra_core.support.phrases import abridged, counted, exact, listed
from proofs.audit.budget import Search
from proofs.audit.certificates import Draft, Fields, from_one
from proofs.audit.convergence.evidence.simplex import Infeasible, Pair, solve
from proofs.audit.convergence.findings import Method
from proofs.audit.convergence.result import (
    Evidence,
    Order,
    key,
    numbered,
)
from proofs.audit.convergence.space import Columns, Row, StateSpace

MAX_DEPTH = 300
MAX_PAIRS = 600
MAX_STEPS = 100_000
MAX_SUMS = 4


@final
@dataclass(frozen=True, slots=True)
class Split:
    """To satisfy the row, one of `winners` must be above all its Ls: one case for each."""

    row: int
    winners: tuple[int, ...]

    def fields(self) -> Fields:
        return {"split": self.row + 1}


@final
@dataclass(frozen=True, slots=True)
class Refutation:
    """Each (h, k, y) is an assumption θh > θk with its multiplier.

    They put Σ y·(θh − θk) higher than it is at the start, yet no update raises it.
    """

    multipliers: tuple[tuple[int, int, int], ...]

    def fields(self) -> Fields:
        return {"multipliers": [[h + 1, k + 1, exact(y)] for h, k, y in self.multipliers]}

    @property
    def is_circular(self) -> bool:
        """Whether its assumptions cancel, whatever the updates are."""
        terms = self.multipliers
        return sorted((h, y) for h, _, y in terms) == sorted((k, y) for _, k, y in terms)


@final
@dataclass(frozen=True, slots=True)
class Cases(Evidence):
    """No non-negative combination of updates satisfies the data. The tree is listed root first.

    It holds with `noise` if all Ls are demoted, and no sum starts above 0.
    """

    steps: tuple[Split | Refutation, ...]
    noise: bool = False

    @property
    def leaves(self) -> list[Refutation]:
        return [step for step in self.steps if isinstance(step, Refutation)]

    @property
    def survives_noise(self) -> bool:
        return self.noise

    @property
    def of_any_loser(self) -> bool:
        return True

    def fields(self) -> Fields:
        return {"by": "cases", "cases": [step.fields() for step in self.steps]}

    def certified(self) -> Draft:
        return self.fields() | ({"noise": True} if self.noise else {}), ()

    def words(self, problem: Problem) -> Iterator[str]:
        yield "No non-negative combination of updates satisfies the data."
        yield from _sums(problem, self.leaves)
        if self.noise:
            yield "By noise.never, that holds with any noise and any plasticities too."


@final
@dataclass(frozen=True, slots=True)
class Chain(Evidence):
    """The fusion of the first so many `groups` of rows has just one W, which must be above its Ls.

    The `refutation` assumes only such pairs, so no order converges.
    """

    groups: tuple[tuple[int, ...], ...]
    refutation: Refutation

    def fields(self) -> Fields:
        groups = list(map(from_one, self.groups))
        return {"by": "fusions", "groups": groups, **self.refutation.fields()}

    def words(self, problem: Problem) -> Iterator[str]:
        yield "Fusions of the rows show which constraints must be above which."
        yield from _sums(problem, [self.refutation])


@final
@dataclass(frozen=True, slots=True)
class DeadEnd(Evidence):
    """After `prefix`, no order converges."""

    prefix: Order
    cases: Cases

    @property
    def orders(self) -> Mapping[str, Order]:
        return {"prefix": self.prefix}

    def fields(self) -> Fields:
        begins = {"by": "dead-end", "fair": True, "prefix": from_one(self.prefix)}
        return begins | {"cases": self.cases.fields()["cases"]}

    def words(self, problem: Problem) -> Iterator[str]:
        yield f"No order converges that begins {numbered(self.prefix)}."
        yield from key(problem, self.prefix)
        yield from _sums(problem, self.cases.leaves)


def _sums(problem: Problem, leaves: Sequence[Refutation]) -> Iterator[str]:
    sums, names = [x.multipliers for x in leaves if not x.is_circular], problem.data.constraints
    if len(leaves) > 1:
        yield (
            f"Asking which W dominates gives {counted(len(leaves), 'case')}, "
            f"of which {len(leaves) - len(sums):,} would rank in a circle."
        )
    yield (
        f"{'Convergence needs' if len(sums) == 1 else 'Each other case needs'} this sum above its "
        "value at the outset, yet no update raises it:"
    )
    terms = ([f"{exact(y)}·({names[h]} − {names[k]})" for h, k, y in leaf] for leaf in sums)
    yield from (f"  {x}" for x in abridged([listed(one, " + ") for one in terms], MAX_SUMS))


@final
class Multipliers(Method):
    """Multipliers explain more than an exhaustion does, so they are sought even after one."""

    activity = "seeking multipliers"
    outcome = "did not end within the budget"

    def wanted(self) -> bool:
        return not self.found.always and self.found.shortest is None

    def search(self) -> Search[None]:
        start = self.space.start
        if cases := (yield from refute(self.space, start)):
            sums = (
                sum(y * (start[h] - start[k]) for h, k, y in x.multipliers) for x in cases.leaves
            )
            self.found.never = Cases(cases.steps, self.space.demote_all and max(sums) <= 0)
        self.outcome = "found none"

    def tried(self) -> Iterable[str]:
        return [f"the search for multipliers {self.outcome}"] if self.wanted() else []


class _Closed(NamedTuple):
    """A refuted case, and the assumptions that its refutation uses."""

    steps: list[Split | Refutation]
    used: set[Pair]


class _Choice(NamedTuple):
    """A row without the columns that a twin speaks for. `mask` has a bit for each L."""

    row: Row
    winners: Columns
    losers: Columns
    mask: int


def refute(space: StateSpace, theta: list[int]) -> Search[Cases | None]:
    """A proof that no order converges from `theta`, or `None` if this method finds none."""
    yield 5 * space.test * len(space.rows)
    closed = yield from _Cone(space, theta).close(set(), [0] * space.n, 0)
    return closed and Cases(tuple(closed.steps))


@final
class _Cone:
    """Twins, which are equal columns with equal values, stay equal. The first speaks for all."""

    def __init__(self, space: StateSpace, theta: list[int]) -> None:
        self.space, self.theta = space, list(theta)
        marks: list[list[int]] = [[value] for value in theta]
        for i, row in enumerate(space.rows):
            for mark, columns in ((2 * i, row.winners), (2 * i + 1, row.losers)):
                for k in columns:
                    marks[k].append(mark)
        alike = defaultdict(list)
        for k, column in enumerate(marks):
            alike[tuple(column)].append(k)
        self.twins = {group[0]: tuple(group) for group in alike.values()}
        self.choices = []
        for row in space.rows:
            winners = tuple(k for k in row.winners if k in self.twins)
            losers = tuple(k for k in row.losers if k in self.twins)
            self.choices.append(_Choice(row, winners, losers, sum(1 << k for k in losers)))

    def close(self, pairs: set[Pair], below: list[int], depth: int) -> Search[_Closed | None]:
        """Refute the assumed `pairs`. `below[h]` has a bit for each column they put below h."""
        unsettled = [
            (choice, _possible(choice, below))
            for choice in self.choices
            if all(choice.mask & ~below[h] for h in choice.winners)
        ]
        yield 10 + 2 * self.space.test * len(self.choices) + self.space.n // 4 + len(pairs) // 20
        if all(len(possible) > 1 for _, possible in unsettled):
            essential = _essential(pairs, below)
            if len(essential) > MAX_PAIRS:
                return None
            yield 10 + len(pairs) + len(essential) * self.space.n // 10
            outcome = yield from solve(essential, self.theta, self._raising)
            if isinstance(outcome, Infeasible):
                return _leaf(dict(zip(essential, outcome.multipliers, strict=True)))
            unsettled = [x for x in unsettled if self.space.blamed(outcome.theta, x[0].row)]
        if not unsettled or depth == MAX_DEPTH:
            return None

        choice, possible = min(unsettled, key=lambda item: len(item[1]))
        del unsettled
        steps: list[Split | Refutation] = [Split(choice.row.place, choice.winners)]
        used: set[Pair] = set()
        for h in choice.winners:
            new = {(h, k) for k in choice.losers} - pairs
            if h in possible:
                case = yield from self.close(pairs | new, _extended(below, h, choice), depth + 1)
            else:
                case = _circle(pairs, below, h, choice.losers)
                yield 5 + len(pairs) // 4
            if case is None or not case.used & new:
                return case
            steps += case.steps
            used |= case.used - new
            if len(steps) > MAX_STEPS:
                return None
        return _Closed(steps, used)

    def _raising(self, weights: list[int]) -> Search[list[int] | None]:
        """The update that raises Σ weights·θ most, if any raises it."""
        space, most, best = self.space, 0, None
        for choice in self.choices:
            row = choice.row
            promoted = sum([weights[h] for h in choice.winners])
            lightest = yield from self._lightest(choice, weights)
            for l, (weight, demoted) in lightest.items():
                gain = l and space.amounts[l, len(row.winners)] * promoted - space.unit * weight
                if gain > most:
                    most, best = gain, (row, demoted)
            yield 2 + (len(row.winners) + len(row.losers)) // 20
        return best and space.update([0] * space.n, *best)

    def _lightest(
        self, choice: _Choice, weights: list[int]
    ) -> Search[dict[int, tuple[int, Columns]]]:
        """For each l, the l Ls of least weight that an error could demote."""
        if self.space.demote_all:
            losers = choice.row.losers
            return {len(losers): (sum([weights[k] for k in choice.losers]), losers)}
        lightest: dict[int, tuple[int, Columns]] = {0: (0, ())}
        for k in choice.losers:
            for l, (weight, demoted) in list(lightest.items()):
                more = l + len(self.twins[k])
                if more not in lightest or weight + weights[k] < lightest[more][0]:
                    lightest[more] = (weight + weights[k], demoted + self.twins[k])
            yield len(lightest) // 2
        return lightest


def _under(losers: Columns, below: list[int]) -> int:
    """The Ls, and all that is below them."""
    mask = 0
    for k in losers:
        mask |= 1 << k | below[k]
    return mask


def _possible(choice: _Choice, below: list[int]) -> list[int]:
    """The Ws that are not already below an L."""
    under = _under(choice.losers, below)
    return [h for h in choice.winners if not under >> h & 1]


def _extended(below: list[int], h: int, choice: _Choice) -> list[int]:
    under = _under(choice.losers, below)
    return [mask | under if k == h or mask >> h & 1 else mask for k, mask in enumerate(below)]


def _essential(pairs: set[Pair], below: list[int]) -> list[Pair]:
    """The pairs that do not follow from the others."""
    implied: dict[int, int] = defaultdict(int)
    for h, k in pairs:
        implied[h] |= below[k]
    return sorted((h, k) for h, k in pairs if not implied[h] >> k & 1)


def _circle(pairs: set[Pair], below: list[int], h: int, losers: Columns) -> _Closed:
    """h is to be above an L that is already above h."""
    lower = {j: k for j, k in sorted(pairs) if below[k] >> h & 1}
    k = next(k for k in losers if below[k] >> h & 1)
    circle = [(h, k)]
    while (k, h) not in pairs:
        circle.append((k, lower[k]))
        k = lower[k]
    return _leaf(dict.fromkeys([*circle, (k, h)], 1))


def _leaf(multipliers: dict[Pair, int]) -> _Closed:
    used = tuple((h, k, y) for (h, k), y in multipliers.items() if y)
    return _Closed([Refutation(used)], {(h, k) for h, k, _ in used})
