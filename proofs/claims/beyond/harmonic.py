"""The Harmonic Grammar learner, after Boersma and Pater 2016 and Magri 2015."""

from collections.abc import Callable

from edra_core import bounds
from proofs.claims.slides.perceptron import length_is_not_negative
from proofs.kernel.terms import BOOL
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Real,
    define,
    forall,
    total,
)
from proofs.language.expressions import over_positive
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.sums import distributed, f, g, j, k, t, v, y
from proofs.theory.vectors import (
    difference,
    dot,
    norm2,
    radius,
    slack,
    u,
    w,
    with_slack,
    within_radius,
)
from proofs.verdict.claim import claim

rate, noise = Real("η"), Real("N")
truncated = Function("truncated", 0, BOOL)()


def _moved(weights: Callable[[Expr], Expr], row: Callable[[Expr], Expr]) -> Callable[[Expr], Expr]:
    return lambda k: weights(k) + rate * row(k)


harmonic = define(
    "harmonic",
    [f, g, k],
    If(And(truncated, _moved(f, g)(k) < 0), 0, _moved(f, g)(k)),
    "weight k after the update of f by the row g: add η times g, and if truncated, stop at 0",
)
distance2 = define(
    "distance2", [f], norm2(lambda k: f(k) - y * u(k)), "‖f − y·u‖², the squared distance to y·u"
)

hg_updates = forall(
    T, lambda t: forall(n, lambda k: w(t + 1, k) == harmonic(w[t], difference[t], k))
)
_u_survives = Implies(truncated, forall(n, lambda k: u(k) >= 0))
_near_errors = forall(T, lambda t: dot(w[t], difference[t]) <= noise)
_stretch = y == bounds.harmonic_stretch(rate, radius**2, noise)

A, B, C = map(Real, "ABC")


@lemma(Implies(A != B, And(A == 0, B < 0, C >= 0)), then=(A - C) ** 2 <= (B - C) ** 2)
def zero_is_closer(proof: Proof) -> Fact:
    return proof.qed()


_is_update = forall(n, lambda k: v(k) == harmonic(f, g, k))


@lemma(_is_update, _u_survives, y > 0, then=distance2(v) <= distance2(_moved(f, g)))
def truncation_comes_closer(proof: Proof) -> Fact:
    after, before, target = v(k), _moved(f, g)(k), y * u(k)
    column = proof.fix(k, below=n)
    between = column.have(
        "truncation moves a weight up to 0, and y·u is no lower",
        Implies(after != before, And(after == 0, before < 0, target >= 0)),
        by=[_is_update, _u_survives],
    )
    closer = column.have(
        "so it comes closer",
        (after - target) ** 2 <= (before - target) ** 2,
        by=[between.at(k), proof.cite(zero_is_closer, A=after, B=before, C=target)],
    )
    return proof.qed(by=[closer])


def _expanded(weights: Callable[[Expr], Expr], row: Callable[[Expr], Expr]) -> Expr:
    cross = dot(weights, row) - y * dot(u, row)
    return distance2(weights) + 2 * (rate * cross) + rate**2 * norm2(row)


@lemma(then=distance2(_moved(f, g)) == _expanded(f, g))
def expansion(proof: Proof) -> Fact:
    return proof.qed()


@claim(
    "hg.bound",
    source="after Boersma and Pater 2016, Magri 2015",
    statement="From any start w(0), at any rate η > 0, with or without truncation at 0: let each "
    "update be on a row x = ΔΦ(t) with ‖x‖ ≤ R, w·x ≤ N and u·x ≥ 1 − z(t), where u ≥ 0 if weights "
    "are truncated. If y = ηR² + 2N is positive, the Harmonic Grammar learner makes at most "
    "‖w(0) − y·u‖²/(ηy) + 2·Σ z(t) updates.",
    given={
        "η > 0": rate > 0,
        "updates, at the rate η": hg_updates,
        "u ≥ 0 if truncated": _u_survives,
        "‖x‖ ≤ R": within_radius,
        "w·x ≤ N": _near_errors,
        "u·x ≥ 1 − z": with_slack,
        "y": _stretch,
        "y > 0": y > 0,
    },
    then=T <= over_positive(bounds.harmonic(distance2(w[0]), rate, y, total(T, slack))),
    witness={
        "n": 2,
        "T": 3,
        "η": "1/2",
        "R": 2,
        "N": 1,
        "y": 4,
        "truncated": True,
        "u": [2, 1],
        "ΔΦ": [[1, -1], [-1, 1], [1, -1]],
        "z": [0, 2, 0],
        "w": [[1, 0], ["3/2", 0], [1, "1/2"], ["3/2", 0]],
    },
    note="N covers noise: if an error is judged on weights with noise that changes the product by "
    "at most N, then w·x ≤ N. The slack z may have either sign, and is summed over the updates, "
    "repeats included. From zero, with η = 1 and N = z = 0, the bound is the perceptron's R²·‖u‖².",
)
def bound(proof: Proof) -> Fact:
    row, unit = difference[t], rate * y
    now = proof.fix(t, below=T)
    cross = now.have(
        "an error, on a row that u separates but for z",
        dot(w[t], row) - y * dot(u, row) <= noise - y * (1 - slack(t)),
        by=[_near_errors, with_slack],
    )
    nearer = now.calc(
        distance2(w[t + 1]),
        (
            "truncation only brings the weights closer",
            "<=",
            distance2(_moved(w[t], row)),
            proof.cite(truncation_comes_closer, v=w[t + 1], f=w[t], g=row),
            hg_updates,
        ),
        ("expand", "==", _expanded(w[t], row), proof.cite(expansion, f=w[t], g=row)),
        (
            "bound each product",
            "<=",
            distance2(w[t]) + 2 * (rate * (noise - y * (1 - slack(t)))) + rate**2 * radius**2,
            cross.at(t),
            within_radius,
        ),
        ("the choice of y", "==", distance2(w[t]) - unit + 2 * (unit * slack(t))),
    )
    so_far = proof.induct(
        "add up",
        distance2(w[j]) <= distance2(w[0]) - unit * j + 2 * (unit * total(j, slack)),
        on=j,
        upto=T,
        by=[
            nearer.at(j),
            *distributed(proof, unit, slack),
            proof.algebra(unit * (j + 1) == unit * j + unit),
        ],
    )
    floor = proof.cite(length_is_not_negative, f=lambda k: w(T, k) - y * u(k))
    return proof.qed("no distance is negative", by=[so_far.at(T), floor])
