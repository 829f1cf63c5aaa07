"""What holds of a promotion for all l, w ≥ 1.

A grid can refuse a promotion and suggest a bound, but only a solver can accept either, and only
the kernel turns that into a verdict.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm
from typing import Any, NamedTuple

import sympy
import z3

from edra_core import Rule, bounds
from edra_core.support.promotion import Promotion
from proofs.audit.ratio import Ratio, pieces, size

GRID = 24
MAX_VARIABLES, MAX_CHOICES = 16, 4
LIMITS = f"{MAX_VARIABLES} variables or {MAX_CHOICES} choices, with its powers written out"
SOLVER_LIMIT = 2_000_000
SOLVER_MILLISECONDS = 2000

Polynomial = tuple[Fraction, ...]
"""In n, highest power first."""


class Condition(NamedTuple):
    """The side condition of a `theorem`. That of `falling-sum` has this `scale` for K.

    It holds over the reals, once l and w are known to be whole or else at least `whole_below`.
    """

    theorem: str
    scale: Polynomial = ()
    whole_below: int = 1

    def __str__(self) -> str:
        if not self.scale:
            return f"{_WORDS[self.theorem]} for all l, w ≥ 1"
        scale = at(self.scale, sympy.Symbol("n"))
        return f"p ≥ 0 and K·(l − p·w) ≥ 1 with K = {scale}, for all l, w ≥ 1 with l + w ≤ n"

    def formula(self) -> str:
        """The bound that follows."""
        n, spread = sympy.symbols("n Δ")
        match self.theorem:
            case "falling-sum":
                return str(bounds.falling_sum(n, spread, sympy.factor(at(self.scale, n))))
            case "theorem-3":
                return str(bounds.theorem_3(n, spread))
            case "demote-all.bound":
                return str(bounds.demote_all(n, spread))
        return str(bounds.demote_all_factorial(sympy.factorial(n), spread))


_WORDS = {
    "theorem-3": "0 ≤ p ≤ l/w",
    "demote-all.bound": "0 ≤ p ≤ 1/w",
    "demote-all.factorial": "p = 0",
}


def at(polynomial: Sequence[Fraction | int], n: Any) -> Any:
    """The value, by Horner's rule, without needless zeros and ones."""
    value: Any = polynomial[0]
    for place, coefficient in enumerate(polynomial[1:]):
        value = n if place == 0 and polynomial[0] == 1 else n * value
        value = value + coefficient if coefficient else value
    return value


def is_simple(promotion: Promotion) -> bool:
    """Whether the degree is low enough, and the mins and maxes few enough, to put to a solver."""
    written = size(promotion)
    return written.variables <= MAX_VARIABLES and written.choices <= MAX_CHOICES


def in_a_piece(
    promotion: Promotion, formula: Callable[[Ratio, Any, Any], Any]
) -> Callable[[Any, Any], Any]:
    """For `ask`: the formula holds of the ratio that the promotion is at l and w."""

    def holds(l: Any, w: Any) -> Any:
        ratios = pieces(promotion, l, w)
        return z3.Or(*(z3.And(*(x <= y for x, y in p.where), formula(p, l, w)) for p in ratios))

    return holds


def check_domain(promotion: Promotion) -> bool:
    """Refuse a promotion that is ever negative or undefined. Say if it is proved not to be."""
    for l, w in _grid():
        promotion(l, w)
    if not is_simple(promotion):
        return False

    def fault(p: Ratio, l: Any, w: Any) -> Any:
        return z3.Or(p.top * p.bottom < 0, *(divisor == 0 for divisor in p.divisors))

    faulty = in_a_piece(promotion, fault)
    if ask(faulty, z3.Real)[0] == z3.unsat:
        return True
    answer, point = ask(faulty, z3.Int)
    if point:
        promotion(*point)
    return bool(answer == z3.unsat)


def conditions(rule: Rule) -> Iterator[Condition]:
    """The side conditions that a solver finds to hold, the one with the best bound first."""
    promotion = rule.promote
    if rule.demote == "all":
        guesses = [Condition("demote-all.bound")]
        if not any(promotion(*point) for point in _grid()):
            guesses.insert(0, Condition("demote-all.factorial"))
    else:
        drops = {(l, w): l - promotion(l, w) * w for l, w in _grid()}
        needed = {point: 1 / drop for point, drop in drops.items() if drop > 0}
        scales = _scales(promotion, needed) if len(needed) == len(drops) else []
        guesses = [*(Condition("falling-sum", scale) for scale in scales), Condition("theorem-3")]
    for guess in guesses:
        for condition in (guess, guess._replace(whole_below=GRID)):
            if _holds(promotion, condition):
                yield condition
                break


def _grid() -> list[tuple[int, int]]:
    return sorted(product(range(1, GRID + 1), range(1, GRID + 1)), key=sum)


def _scales(promotion: Promotion, needed: dict[tuple[int, int], Fraction]) -> list[Polynomial]:
    """Guesses at the least K: how 1/(l − p·w) grows along three rays, raised to fit the grid."""
    field, n = sympy.field("n", sympy.QQ)
    guesses = set()
    rays = (field(1), n - 1), (n - 1, field(1)), (n / 2, n / 2)
    for p, (l, w) in ((p, ray) for ray in rays for p in pieces(promotion, *ray)):
        if not (drop := l * p.bottom - w * p.top):
            continue
        growth = p.bottom / drop
        part = growth.numer.quo(growth.denom).to_dense() or [0]
        trend = tuple(Fraction(str(coefficient)) for coefficient in part)
        gaps = (scale - at(trend, sum(point)) for point, scale in needed.items())
        fitted = (*trend[:-1], trend[-1] + max(0, -sum(trend), *gaps))
        if fitted[0] > 0:
            guesses |= {fitted, tuple(2 * abs(coefficient) for coefficient in fitted)}
    return sorted(guesses, key=lambda guess: (len(guess), guess))


def _holds(promotion: Promotion, condition: Condition) -> bool:
    def fails(ratio: Ratio, l: Any, w: Any) -> Any:
        n, p = z3.Reals("n p")
        if not condition.scale:
            enough = p * w <= {"theorem-3": l, "demote-all.bound": 1}.get(condition.theorem, 0)
        else:
            common = lcm(*(c.denominator for c in condition.scale))
            scale = at([int(c * common) for c in condition.scale], n)
            enough = scale * (l - p * w) >= common
        whole = (z3.Or(*whole_or_large(x, condition.whole_below)) for x in (l, w))
        given = z3.And(p * ratio.bottom == ratio.top, l + w <= n, *whole)
        return z3.And(given, z3.Not(z3.And(p >= 0, enough)))

    return bool(ask(in_a_piece(promotion, fails), z3.Real)[0] == z3.unsat)


def whole_or_large(x: Any, limit: int) -> Sequence[Any]:
    """The cases of a whole number x ≥ 1."""
    return [*(x == value for value in range(1, limit)), x >= limit]


def ask(formula: Callable[[Any, Any], Any], sort: Any) -> tuple[Any, tuple[int, int] | None]:
    """Is there an l ≥ 1 and a w ≥ 1 of this sort with the formula? If they are whole, which?"""
    l, w = sort("l"), sort("w")
    solver = z3.SolverFor("QF_NRA" if sort is z3.Real else "QF_NIA")
    # Z3 would otherwise turn Ctrl-C into "unknown", and the command would carry on.
    solver.set(rlimit=SOLVER_LIMIT, timeout=SOLVER_MILLISECONDS, ctrl_c=False)
    solver.add(l >= 1, w >= 1, formula(l, w))
    answer = solver.check()
    if answer == z3.sat and sort is z3.Int:
        return answer, (solver.model()[l].as_long(), solver.model()[w].as_long())
    return answer, None
