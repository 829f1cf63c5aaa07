"""Convergence by a theorem of the suite: floors and weights, or a bound from the sizes alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import factorial, lcm
from typing import final

from edra_core import InputError, Learner, Matrix, Rule, bounds, spread
from edra_core.rcd import highest_floors
from edra_core.rules import EDCD
from edra_core.running.problem import Problem
from edra_core.support.phrases import counted, exact, listed, with_decimal
from proofs.audit.certificates import Draft, Fields
from proofs.audit.convergence.result import (
    Evidence,
    Potential,
)
from proofs.audit.convergence.space import Row, StateSpace
from proofs.audit.ratio import is_affine_in_l
from proofs.checker.fields import MAX_DIGITS

MAX_ENTRIES, MAX_BASIS, MAX_LIVE, THIN = 400_000, 30_000, 250, 4

_HYPOTHESES = {
    "theorem-3": "No promotion on these data is above l/w.",
    "demote-all.bound": "No promotion on these data is above 1/w.",
    "demote-all.factorial": "Nothing is promoted on these data.",
}

Amounts = Mapping[tuple[int, int], Fraction]


@final
@dataclass(frozen=True, slots=True)
class ByTheorem(Evidence):
    """`scale` is the K of `falling-sum`. The `floors` and `weights` are those of `weighted-sum`."""

    name: str
    scale: Fraction | None
    bound: Fraction
    floors: tuple[Fraction, ...] | None = None
    weights: tuple[Fraction, ...] | None = None

    @property
    def potential(self) -> Potential:
        return Potential(self.bound, self.weights or ())

    @property
    def of_any_loser(self) -> bool:
        return True

    def fields(self) -> Fields:
        fields: Fields = {"by": "theorem", "theorem": self.name}
        lists = {"floors": self.floors, "weights": self.weights}
        fields["scale"] = self.scale and exact(self.scale)
        return fields | {name: list(map(exact, xs)) for name, xs in lists.items() if xs}

    def certified(self) -> Draft:
        return with_bound(self.fields(), self.bound)

    def words(self, problem: Problem) -> Iterator[str]:
        if self.weights:
            yield from moves(problem, self.weights, "lowers")
        if self.floors:
            yield "These constraints never fall below their floors:"
            weights = self.weights or [1] * len(self.floors)
            floors = zip(problem.data.constraints, self.floors, weights, strict=True)
            yield "  " + listed([f"{x} ≥ {exact(f).replace('-', '−')}" for x, f, c in floors if c])
        elif self.scale:
            least = with_decimal(1 / self.scale)
            yield f"Each update lowers the sum of the values by at least {least}."
        else:
            yield _HYPOTHESES[self.name]
        yield f"By {self.name}, no order makes more than {counted(int(self.bound), 'error')}."


def with_bound(fields: Fields, bound: Fraction) -> Draft:
    if len(text := exact(bound)) > MAX_DIGITS:
        return fields, ("the value of the bound",)
    return fields | {"bound": text}, ()


def moves(problem: Problem, weights: Sequence[Fraction], verb: str) -> Iterator[str]:
    common = lcm(*(c.denominator for c in weights))
    terms = zip(weights, problem.data.constraints, strict=True)
    yield f"Each update {verb} this sum of values by at least {exact(common)}:"
    yield "  " + listed([f"{exact(c * common)}·{name}" for c, name in terms if c], " + ")


def extreme_amounts(matrix: Matrix, rule: Learner) -> Amounts:
    """As `rule.amounts`; but where the promotion is affine in l, for the least and greatest l only.

    Whatever is affine in l and p has its extremes there, and the pairs no longer grow like n².
    """
    if not isinstance(rule, Rule):
        rule.check(matrix)
        return {}
    if rule.demote == "all" or not is_affine_in_l(rule.promote):
        return rule.amounts(matrix)
    shapes = sorted({(len(row.losers), len(row.winners)) for row in matrix})
    widest = {w: most for most, w in shapes if most and w}
    try:
        return {(l, w): rule.promote(l, w) for w, most in widest.items() for l in (1, most)}
    except InputError:
        return rule.amounts(matrix)  # This names the row.


def theorems(rule: Rule, amounts: Amounts, start: Sequence[Fraction]) -> Iterator[ByTheorem]:
    """Those whose bound needs only the size of the consistent data.

    Where no row has two Ls, the undominated ones are all of them.
    """
    n, delta = Fraction(len(start)), spread(start)
    if _demotes_undominated(rule, amounts):
        drop = min((l - p * w for (l, w), p in amounts.items()), default=Fraction(1))
        if drop > 0:
            yield ByTheorem("falling-sum", 1 / drop, bounds.falling_sum(n, delta, 1 / drop))
        if drop >= 0 and n >= 2:
            yield ByTheorem("theorem-3", None, bounds.theorem_3(n, delta))
    elif not any(amounts.values()):
        bound = bounds.demote_all_factorial(Fraction(factorial(len(start))), delta)
        yield ByTheorem("demote-all.factorial", None, bound)
    elif all(p * w <= 1 for (_, w), p in amounts.items()):
        yield ByTheorem("demote-all.bound", None, bounds.demote_all(n, delta))


def best_theorem(
    rows: Sequence[Row],
    rule: Learner,
    amounts: Amounts,
    start: Sequence[Fraction],
    floors: Callable[[], tuple[Fraction, ...]],
    space: Callable[[], StateSpace | None],
) -> ByTheorem | None:
    """The theorem with the least bound. The floors and the space are asked for only if needed."""
    if rule == EDCD:
        return ByTheorem("edcd.floors", None, sum(start) - sum(floors(), Fraction()), floors())
    if not isinstance(rule, Rule):
        return None
    found = list(theorems(rule, amounts, start))
    if _demotes_undominated(rule, amounts):
        room = [value - floor for value, floor in zip(start, floors(), strict=True)]
        candidates = [(one.scale,) * len(start) for one in found if one.scale]
        if is_small(rows) and (scaled := space()):
            from proofs.audit.convergence.evidence.weights import cheapest_weights

            if weights := cheapest_weights(scaled, room, rising=False):
                candidates.insert(0, weights)
        found[:0] = [
            ByTheorem(
                "weighted-sum",
                None,
                sum(map(bounds.weighted_term, c, start, floors()), Fraction()),
                floors(),
                c,
            )
            for c in candidates
        ]
    return min(found, key=lambda theorem: int(theorem.bound), default=None)


def is_small(rows: Sequence[Row]) -> bool:
    """Whether a linear program on these rows is quick. Unless thin, it costs about n³."""
    width = max(len(row.winners) for row in rows) + max(len(row.losers) for row in rows)
    if len(rows) * width > MAX_ENTRIES:
        return False
    live = len({k for row in rows for k in row.losers})
    return width <= THIN or (live <= MAX_LIVE and max(live, width) * width <= MAX_BASIS)


def floors_of(problem: Problem) -> tuple[Fraction, ...]:
    """The highest floors. From equal values the strata, which are known already, give them."""
    if spread(problem.start):
        return highest_floors(problem.matrix, problem.start)
    depth = {k: s for s, stratum in enumerate(problem.stratification.strata) for k in stratum}
    return tuple(value - depth[k] for k, value in enumerate(problem.start))


def _demotes_undominated(rule: Rule, amounts: Amounts) -> bool:
    return rule.demote != "all" or all(l == 1 for l, _ in amounts)
