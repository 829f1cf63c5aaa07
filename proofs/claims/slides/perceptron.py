"""Boyd-Graber's slides: the perceptron's mistake bound."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from edra_core import bounds
from edra_core.perceptron import train_on_differences
from proofs.language import And, Expr, Not, Real, Value, forall, total
from proofs.language.expressions import over_positive
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.sums import distributed, f, g, j, k, t, v
from proofs.theory.values import size_in, vector_in
from proofs.theory.vectors import (
    difference,
    dot,
    dot_moves,
    from_zero,
    margin,
    norm2,
    radius,
    separated,
    u,
    unit,
    updates,
    violations,
    w,
    within_radius,
)
from proofs.verdict.claim import Claim, claim, confirm
from proofs.verdict.evaluate import Model, assign

lam, mu = Real("λ"), Real("μ")


def _quadratic(ff: Value, fg: Value, gg: Value, lam: Expr = lam, mu: Expr = mu) -> Expr:
    return lam * lam * ff - 2 * (lam * mu * fg) + mu * mu * gg


ff, fg, gg = norm2(f), dot(f, g), norm2(g)


@lemma(then=norm2(f) >= 0)
def length_is_not_negative(proof: Proof) -> Fact:
    return proof.qed(by=[proof.fix(k, below=n).algebra(f(k) * f(k) >= 0)])


@lemma(then=_quadratic(ff, fg, gg) >= 0)
def sum_of_squares(proof: Proof) -> Fact:
    parts: list[tuple[Expr, Callable[[Expr], Expr]]] = [
        (lam * lam, lambda k: f(k) * f(k)),
        (lam * mu, lambda k: f(k) * g(k)),
        (mu * mu, lambda k: g(k) * g(k)),
    ]
    square = proof.algebra(_quadratic(f(j) * f(j), f(j) * g(j), g(j) * g(j)) >= 0)
    first, cross, second = (total(j, term) for _, term in parts)
    so_far = _quadratic(first, cross, second) >= 0
    outside = [fact for part in parts for fact in distributed(proof, *part)]
    return proof.induct("each term is (λf − μg)²", so_far, on=j, upto=n, by=[square, *outside]).at(
        n
    )


@claim(
    "cauchy-schwarz",
    source="slides, lower bound",
    statement="In any dimension, (f·g)² ≤ ‖f‖²·‖g‖².",
    then=dot(f, g) ** 2 <= norm2(f) * norm2(g),
)
def cauchy_schwarz(proof: Proof) -> Fact:
    choices = [(1, 1), (1, -1), (1, 0), (0, 1), (fg, ff), (gg, fg)]
    squares = [proof.cite(sum_of_squares, {lam: x, mu: y}) for x, y in choices]
    slack = ff * gg - fg * fg
    scaled_up = proof.have(
        "Σ(λf − μg)² ≥ 0, for six choices of λ and μ",
        And(
            ff >= 0,
            gg >= 0,
            ff * slack >= 0,
            gg * slack >= 0,
            2 * fg <= ff + gg,
            -2 * fg <= ff + gg,
        ),
        by=squares,
    )
    return proof.qed(by=[scaled_up])


is_sum = forall(n, lambda k: v(k) == f(k) + g(k))


@lemma(is_sum, then=dot(u, v) == dot(u, f) + dot(u, g))
def dot_is_linear(proof: Proof) -> Fact:
    return proof.qed(by=[proof.cite(dot_moves, g=v, x=1, v=g), is_sum])


def along_u(proof: Proof) -> Fact:
    """That update t adds its own product with u."""
    return proof.cite(dot_is_linear, v=w[t + 1], f=w[t], g=difference[t])


@claim(
    "perceptron.cosines",
    source="slides (12), (13)",
    statement="In any dimension, ‖f + g‖² = ‖f‖² + ‖g‖² + 2·f·g.",
    given={"v is f + g": is_sum},
    then=norm2(v) == norm2(f) + norm2(g) + 2 * dot(f, g),
)
def cosines(proof: Proof) -> Fact:
    term = v(k) * v(k) == f(k) * f(k) + g(k) * g(k) + 2 * (f(k) * g(k))
    expanded = proof.fix(k, below=n).algebra(term, given=[v(k) == f(k) + g(k)])
    return proof.qed(by=[is_sum, expanded])


_is_null = forall(n, lambda k: v(k) == 0)


@claim(
    "perceptron.margin-needs-a-rival",
    source="slides (3)",
    statement="For z = y the difference is null, and so is its product with u. So no margin δ > 0 "
    "holds for that pair: (3) must range over z ≠ y only.",
    given={"z = y": _is_null},
    then=And(dot(u, v) == 0, Not(And(margin > 0, dot(u, v) >= margin))),
)
def null_product(proof: Proof) -> Fact:
    return proof.qed(by=[proof.have("each term is 0", dot(u, v) == 0, by=[_is_null])])


RUN = {"from zero": from_zero, "(2) updates": updates}
SEPARABLE = {"u is a unit vector": unit, "δ > 0": margin > 0, "(3) margin": separated}
VIOLATING = {"(4) violations": violations, "(5) diameter": within_radius}


@claim(
    "perceptron.progress",
    source="slides (7)–(9)",
    statement="After T updates from zero, each with margin δ, u·w is at least Tδ.",
    given={**RUN, "(3) margin": separated},
    then=dot(u, w[T]) >= T * margin,
    note="This is the sense in which the weights grow with each error. Their length need not.",
)
def progress(proof: Proof) -> Fact:
    gains = proof.fix(t, below=T).calc(
        dot(u, w[t + 1]),
        (
            "(7), (8): the update, times u",
            "==",
            dot(u, w[t]) + dot(u, difference[t]),
            along_u(proof),
            updates,
        ),
        ("(9): the margin", ">=", dot(u, w[t]) + margin, separated),
    )
    adds_up = dot(u, w[t]) >= t * margin
    return proof.induct("by induction", adds_up, on=t, upto=T, by=[gains, from_zero]).at(T)


@claim(
    "perceptron.lower",
    source="slides (7)–(10)",
    statement="After T updates from zero, on data with margin δ, ‖w‖² ≥ T²δ².",
    given={**RUN, **SEPARABLE},
    then=T**2 * margin**2 <= norm2(w[T]),
)
def lower(proof: Proof) -> Fact:
    along = dot(u, w[T])
    squared = proof.algebra(
        T**2 * margin**2 <= along**2, given=[along >= T * margin, T >= 0, margin > 0]
    )
    return proof.calc(
        T**2 * margin**2,
        ("(10): square both sides", "<=", dot(u, w[T]) ** 2, progress, squared),
        (
            "(8): Cauchy–Schwarz",
            "<=",
            norm2(u) * norm2(w[T]),
            proof.cite(cauchy_schwarz, f=u, g=w[T]),
        ),
        ("(9): u is a unit vector", "==", norm2(w[T])),
    )


@claim(
    "perceptron.upper",
    source="slides (11)–(16)",
    statement="After T updates from zero, each a violation of length at most R, ‖w‖² ≤ TR².",
    given={**RUN, **VIOLATING},
    then=norm2(w[T]) <= T * radius**2,
)
def upper(proof: Proof) -> Fact:
    before, step = norm2(w[t]), difference[t]
    law = proof.cite(cosines, v=w[t + 1], f=w[t], g=step)
    gains = proof.fix(t, below=T).calc(
        norm2(w[t + 1]),
        ("(12), (13)", "==", before + norm2(step) + 2 * dot(w[t], step), law, updates),
        ("(14)", "<=", before + radius**2 + 2 * dot(w[t], step), within_radius),
        ("(15)", "<=", before + radius**2, violations),
    )
    return proof.induct("(16)", before <= t * radius**2, on=t, upto=T, by=[gains, from_zero]).at(T)


@claim(
    "perceptron.bound",
    source="slides (6), (17), (18)",
    statement="On data with margin δ and diameter R, the perceptron makes at most R²/δ² updates "
    "from zero, whichever violations it picks. The margin (3) ranges over z ≠ y only.",
    note="δ and R must cover each pair that is used in an update. For the early and max-violation "
    "updates, those are pairs of prefixes.",
    given={**RUN, **SEPARABLE, **VIOLATING},
    then=T <= over_positive(bounds.perceptron(radius**2, margin**2)),
)
def bound(proof: Proof) -> Fact:
    sandwich = proof.calc(
        T**2 * margin**2,
        ("(17), from below", "<=", norm2(w[T]), lower),
        ("(17), from above", "<=", T * radius**2, upper),
    )
    return proof.qed("(18): solve for T", by=[sandwich])


def _replay(model: Model) -> Mapping[str, Any]:
    rows = [[int(x) for x in vector_in(model, difference, t)] for t in size_in(model, T)]
    _, weights = next(train_on_differences(rows))
    confirm(weights == vector_in(model, w, 1), "the reference perceptron makes this update")
    return {"‖w¹‖²": Fraction(sum(x * x for x in weights))}


index_as_printed = Claim(
    id="perceptron.index-as-printed",
    source="slides (11)",
    statement="With the base case w⁰ = 0, ‖w^(k+1)‖² ≤ kR². Here T = k + 1 is the number "
    "of updates.",
    given={"k ≥ 0": T >= 1, **RUN, **VIOLATING},
    then=norm2(w[T]) <= (T - 1) * radius**2,
    expected="refuted",
    scope="instance",
    counterexamples=lambda: [assign({n: 1, T: 1, w: [[0], [1]], difference: [[1]], radius: 1})],
    cross_check=_replay,
    note="With that base case, w^(k+1) has had k + 1 updates, so the bound fails at k = 0. The "
    "smallest repair is the base case w¹ = 0.",
    repair="perceptron.upper",
)
