"""The algebra of the closed forms. SymPy and the kernel must each confirm every claim here."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from edra_core import bounds
from proofs.language import And, Expr, Implies, Real, lift, total
from proofs.language.expressions import over_positive
from proofs.language.sizes import n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import spread
from proofs.theory.sums import least, v
from proofs.verdict.claim import Claim, claim, confirm
from proofs.verdict.evaluate import Model

delta, larger, epsilon, most, scatter, l, w, p = (
    Real(name) for name in ("δ", "δ2", "ε", "Wmax", "Δ", "l", "w", "p")
)
B, B2 = Real("B"), Real("B2")


def by_sympy(*equations: Callable[[Any], tuple[Any, Any]]) -> Callable[[Model], Mapping[str, Any]]:
    """A cross-check that each pair of sides is equal. They are built from SymPy's symbols."""

    def check(_: Model) -> Mapping[str, Any]:
        import sympy

        positive = {name: sympy.Symbol(name, positive=True) for name in "δWlwR"}
        integers = {name: sympy.Symbol(name, integer=True, positive=True) for name in "nk"}
        reals = {name: sympy.Symbol(name, real=True) for name in ("Δ", "low")}
        names = SimpleNamespace(sympy=sympy, θ=sympy.Function("θ"), **positive, **integers, **reals)
        names.Σ = lambda term: sympy.Sum(term, (names.k, 1, names.n))
        shown = []
        for left, right in (equation(names) for equation in equations):
            shown.append(f"({left}) - ({right})")
            difference = left - right
            confirm(sympy.cancel(difference.expand().doit().expand()) == 0, f"{shown[-1]} is 0")
        return {"SymPy reduces to 0": shown}

    return check


def _identity(
    id: str, source: str, statement: str, *equations: Callable[[Any], tuple[Any, Any]], **parts: Any
) -> Claim:
    """A claim about real numbers alone, which is one step for the kernel."""

    def proof(proof: Proof) -> Fact:
        return proof.qed(by=[proof.algebra(parts["then"], given=proof.hypotheses)])

    check = by_sympy(*equations)
    return Claim(id=id, source=source, statement=statement, proof=proof, cross_check=check, **parts)


def _room(size: Expr) -> Expr:
    return total(size, lambda k: v(k) - (least(v) - k))


def _split(size: Expr) -> Expr:
    return total(size, lambda k: v(k) - least(v)) + total(size, lambda k: k)


@claim(
    "algebra.demotion-sum",
    source="(74c)–(74e)",
    statement="The distances from the initial values down to their floors add up to Δ + n(n−1)/2.",
    then=And(_room(n) == _split(n), _split(n) == bounds.theorem_1(n, spread(v))),
    cross_check=by_sympy(
        lambda s: (
            s.Σ(s.θ(s.k) - (s.low - (s.k - 1))),
            bounds.theorem_1(s.n, s.Σ(s.θ(s.k) - s.low)),
        )
    ),
)
def demotion_sum(proof: Proof) -> Fact:
    split = proof.have("(74d)", _room(n) == _split(n))
    closed = proof.have("(74e)", total(n, lambda k: k) == bounds.depth(n))
    return proof.qed(by=[split, closed])


def _floors(size: Expr) -> Expr:
    return total(size, lambda k: least(v) - k) == size * least(v) - bounds.depth(size)


@claim(
    "algebra.floor-sum",
    source="(77)",
    statement="The floors add up to n times the least initial value, less n(n−1)/2.",
    then=_floors(n),
    cross_check=by_sympy(lambda s: (s.Σ(s.low - (s.k - 1)), s.n * s.low - bounds.depth(s.n))),
)
def floor_sum(proof: Proof) -> Fact:
    return proof.qed()


def bound_80(size: Any, winners: Any, offset: Any) -> Any:
    return bounds.theorem_2_delta(size, 0, winners, offset)


def bound_81(size: Any, offset: Any) -> Any:
    return bound_80(size, size - 1, offset)


drop = _identity(
    "algebra.drop",
    "B, proof",
    "With the promotion l/(w+δ), an update lowers the sum of the values by l − w·p = δl/(w+δ).",
    lambda s: (s.l - s.w * s.l / (s.w + s.δ), s.δ * s.l / (s.w + s.δ)),
    given={"promotion l/(w+δ)": p == over_positive(l / (w + delta))},
    then=l - w * p == over_positive(delta * l / (w + delta)),
)

calibrated = _identity(
    "algebra.calibrated",
    "(79)",
    "The promotion l/(w+δ) is below the threshold l/w just when δ > 0.",
    lambda s: (s.l / s.w - s.l / (s.w + s.δ), s.l * s.δ / (s.w * (s.w + s.δ))),
    given={"l > 0": l > 0, "promotion l/(w+δ)": p == over_positive(l / (w + delta))},
    then=(p * w < l) == (delta > 0),
)

smaller = _identity(
    "algebra.promotion",
    "(79)",
    "The promotion l/(w+δ) falls as δ grows, and tends to 0: it is below ε once w + δ > l/ε.",
    lambda s: (s.sympy.Derivative(s.l / (s.w + s.δ), s.δ), -s.l / (s.w + s.δ) ** 2),
    lambda s: (s.sympy.Limit(s.l / (s.w + s.δ), s.δ, s.sympy.oo), 0),
    given={"l > 0": l > 0, "promotion l/(w+δ)": p == over_positive(l / (w + delta))},
    then=And(
        Implies(larger > delta, p > over_positive(l / (w + larger))),
        Implies(w + delta > over_positive(l / epsilon), And(p > 0, p < epsilon)),
    ),
)

widest = _identity(
    "algebra.widest",
    "(80), (81)",
    "With W at most n − 1, the bound (80) is at most (81), which is ½·((n−1+δ)/δ)·n(n−1).",
    lambda s: (bound_81(s.n, s.δ), (s.n - 1 + s.δ) / s.δ * s.n * (s.n - 1) / 2),
    lambda s: (
        bound_81(s.n, s.δ) - bound_80(s.n, s.W, s.δ),
        (s.n - 1 - s.W) * bounds.depth(s.n) / s.δ,
    ),
    given={"B is (80)": B == over_positive(bound_80(n, most, delta)), "W ≤ n − 1": most <= n - 1},
    then=B <= over_positive(bound_81(n, delta)),
)

delta_1 = _identity(
    "algebra.delta-1",
    "(81)",
    "At δ = 1, (81) is n²(n−1)/2, the bound of Theorem 2 from equal values.",
    lambda s: (bound_81(s.n, 1), s.n**2 * (s.n - 1) / 2),
    lambda s: (bound_81(s.n, 1), bounds.theorem_2(s.n, 0)),
    then=And(bound_81(n, 1) == n**2 * (n - 1) / 2, bound_81(n, 1) == bounds.theorem_2(n, lift(0))),
)

falls = _identity(
    "algebra.falls",
    "(81)",
    "For n ≥ 2, (81) falls strictly as δ grows.",
    lambda s: (s.sympy.Derivative(bound_81(s.n, s.δ), s.δ), -s.n * (s.n - 1) ** 2 / (2 * s.δ**2)),
    given={
        "n ≥ 2": n >= 2,
        "B is (81) at δ": B == over_positive(bound_81(n, delta)),
        "B2 is (81) at δ2": B2 == over_positive(bound_81(n, larger)),
        "δ2 is larger": larger > delta,
    },
    then=B2 < B,
)

limit = _identity(
    "algebra.limit",
    "(81)",
    "As δ grows, (81) tends to n(n−1)/2: for each ε > 0, it is within ε of that once δ is above "
    "(n−1)·n(n−1)/(2ε).",
    lambda s: (s.sympy.Limit(bound_81(s.n, s.δ), s.δ, s.sympy.oo), bounds.theorem_1(s.n, 0)),
    given={
        "B is (81)": B == over_positive(bound_81(n, delta)),
        "δ is large": delta > over_positive((n - 1) * bounds.depth(n) / epsilon),
    },
    then=And(B >= bounds.depth(n), B < bounds.depth(n) + epsilon),
)

factor_n = _identity(
    "algebra.factor-n",
    "A.3",
    "The bound of Theorem 2 is n times that of Theorem 1.",
    lambda s: (bounds.theorem_2(s.n, s.Δ), s.n * bounds.theorem_1(s.n, s.Δ)),
    then=bounds.theorem_2(n, scatter) == n * bounds.theorem_1(n, scatter),
)

_R2, _wider = Real("R2"), Real("S2")

mistakes = _identity(
    "algebra.mistakes",
    "slides (18)",
    "The bound R²/δ² does not fall as the diameter grows or the margin shrinks. Here R2 and S2 are "
    "two squared diameters, and δ and δ2 two margins.",
    lambda s: (s.sympy.Derivative(bounds.perceptron(s.R**2, s.δ**2), s.R), 2 * s.R / s.δ**2),
    lambda s: (s.sympy.Derivative(bounds.perceptron(s.R**2, s.δ**2), s.δ), -2 * s.R**2 / s.δ**3),
    given={
        "B is (18) at R2 and δ2": B == over_positive(bounds.perceptron(_R2, larger**2)),
        "S2 is no smaller": And(_R2 >= 0, _wider >= _R2),
        "δ is no larger": And(delta > 0, delta <= larger),
    },
    then=B <= over_positive(bounds.perceptron(_wider, delta**2)),
)
