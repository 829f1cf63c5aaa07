"""The perceptron on data with no margin, after Freund and Schapire 1999."""

from edra_core import bounds
from proofs.claims.slides.perceptron import (
    RUN,
    VIOLATING,
    along_u,
    cauchy_schwarz,
    length_is_not_negative,
    upper,
)
from proofs.language import And, Real, lift, total
from proofs.language.sizes import T
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.sums import t
from proofs.theory.vectors import (
    difference,
    dot,
    from_zero,
    norm2,
    radius,
    slack,
    u,
    updates,
    w,
    with_slack,
)
from proofs.verdict.claim import claim

length, deviation = Real("U"), Real("D")
A, B, X, Y, c = map(Real, "ABXYc")


@lemma(A * A <= B * B, B >= 0, then=A <= B)
def roots(proof: Proof) -> Fact:
    return proof.qed(by=[proof.algebra(A <= B, given=proof.hypotheses)])


@lemma(A >= 0, A <= X, B >= 0, B <= Y, then=A * B <= X * Y)
def products_grow(proof: Proof) -> Fact:
    return proof.qed(by=[proof.algebra(A * B <= X * Y, given=proof.hypotheses)])


@lemma(
    c > 0, X >= 0, Y >= 0, A**2 <= c * X**2, B**2 <= c * Y**2, c <= A + B, then=c <= (X + Y) ** 2
)
def without_roots(proof: Proof) -> Fact:
    """From c ≤ A + B ≤ √c·X + √c·Y, in squares alone."""
    both = proof.cite(products_grow, A=A**2, B=B**2, X=c * X**2, Y=c * Y**2)
    signs = [proof.algebra(x**2 >= 0) for x in (A, B)]
    regrouped = proof.algebra(
        And((A * B) ** 2 == A**2 * B**2, (c * X * Y) ** 2 == (c * X**2) * (c * Y**2))
    )
    squared = proof.have(
        "multiply the two bounds", (A * B) ** 2 <= (c * X * Y) ** 2, by=[both, *signs, regrouped]
    )
    cross = proof.have(
        "take roots", A * B <= c * X * Y, by=[squared, proof.cite(roots, A=A * B, B=c * X * Y)]
    )
    chain = proof.calc(
        c * c,
        ("square", "<=", (A + B) ** 2, proof.cite(products_grow, A=c, B=c, X=A + B, Y=A + B)),
        ("term by term", "<=", c * (X + Y) ** 2, cross),
    )
    return proof.qed("divide by c", by=[chain])


_squares = total(T, lambda t: slack(t) ** 2)


@claim(
    "perceptron.non-separable",
    source="after Freund and Schapire 1999",
    statement="On any data with diameter R, take any u with ‖u‖ ≤ U, and let z(t) be at least what "
    "u·ΔΦ lacks of 1 at update t. If Σ z(t)² ≤ D², with D ≥ 0, the perceptron makes at most "
    "(R·U + D)² updates from zero, whichever violations it picks.",
    given={
        **RUN,
        **VIOLATING,
        "u·ΔΦ ≥ 1 − z": with_slack,
        "‖u‖ ≤ U": norm2(u) <= length**2,
        "Σ z² ≤ D²": _squares <= deviation**2,
        "R ≥ 0": radius >= 0,
        "U ≥ 0": length >= 0,
        "D ≥ 0": deviation >= 0,
    },
    then=T <= bounds.non_separable(radius, length, deviation),
    witness={
        "n": 2,
        "T": 3,
        "R": 1,
        "U": 1,
        "D": 3,
        "u": [1, 0],
        "z": [0, 1, 2],
        "ΔΦ": [[1, 0], [0, 1], [-1, 0]],
        "w": [[0, 0], [1, 0], [1, 1], [0, 1]],
    },
    note="D sums over the updates, repeats included, so it grows with the epochs: this is no proof "
    "of convergence. For a unit vector with slack against a margin δ, divide the vector and the "
    "slack by δ: the bound is then ((R + D)/δ)².",
)
def non_separable(proof: Proof) -> Fact:
    along, lacking = dot(u, w[T]), total(T, slack)
    gains = proof.fix(t, below=T).calc(
        dot(u, w[t + 1]),
        (
            "the update, times u",
            "==",
            dot(u, w[t]) + dot(u, difference[t]),
            along_u(proof),
            updates,
        ),
        ("the margin, less the slack", ">=", dot(u, w[t]) + 1 - slack(t), with_slack),
    )
    progress = proof.induct(
        "add up", t <= dot(u, w[t]) + total(t, slack), on=t, upto=T, by=[gains, from_zero]
    )
    lengths = [proof.cite(length_is_not_negative, f=vector) for vector in (u, w[T])]
    both = proof.cite(products_grow, A=norm2(u), B=norm2(w[T]), X=length**2, Y=T * radius**2)
    short = proof.calc(
        along**2,
        ("Cauchy–Schwarz", "<=", norm2(u) * norm2(w[T]), proof.cite(cauchy_schwarz, f=u, g=w[T])),
        ("‖w‖² ≤ TR²", "<=", length**2 * (T * radius**2), both, upper, *lengths),
        ("regroup", "==", T * (radius * length) ** 2),
    )
    ones = proof.have("T ones", total(T, lambda t: lift(1) * 1) == T)
    same = proof.have("z times ones", total(T, lambda t: slack(t) * 1) == lacking)
    little = proof.assume(T > 0).calc(
        lacking**2,
        (
            "Cauchy–Schwarz, over the updates",
            "<=",
            _squares * T,
            proof.cite(cauchy_schwarz, n=T, f=slack, g=lambda _: 1),
            ones,
            same,
        ),
        ("the choice of D", "<=", T * deviation**2),
    )
    solved = proof.cite(without_roots, c=T, A=along, B=lacking, X=radius * length, Y=deviation)
    return proof.qed("T ≤ (R·U + D)·√T", by=[solved, progress.at(T), short, little])
