"""A sum of gaps that no update raises keeps some pair out of order, whatever the noise."""

from collections.abc import Callable

from proofs.claims.beyond.chance.loud import SOURCE
from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Vector,
    define,
    exists,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, a
from proofs.theory.runs import r, theta, update_vector
from proofs.theory.sums import (
    f,
    g,
    h,
    i,
    k,
    multiplied,
    scaled,
    sum_of_nonnegatives,
    sum_scaled,
    t,
    v,
    x,
    y,
)
from proofs.theory.trials import errs, eta, noisy_run_all
from proofs.verdict.claim import claim

pairs, upper, lower = Int("I"), Function("upper", 1, INT), Function("lower", 1, INT)
"""A list of I pairs of constraints."""
multiplier = Function("y")

gaps = define(
    "gaps",
    [f, v],
    total(pairs, lambda i: f(i) * (v(upper(i)) - v(lower(i)))),
    "by how much the upper constraint of each pair is above the lower in v, weighted by f",
)


def _is_a_pair(i: Expr) -> Expr:
    return And(upper(i) >= 0, upper(i) < n, lower(i) >= 0, lower(i) < n)


RUN = {
    **noisy_run_all(plastic=True),
    "η ≥ 0": forall(T, lambda t: eta(t) >= 0),
    "pairs": forall(pairs, _is_a_pair),
}


def in_order(i: Expr) -> Expr:
    return theta(T, upper(i)) > theta(T, lower(i))


def conditions(y: Callable[[Expr], Expr]) -> dict[str, Expr]:
    return {
        "multipliers": And(forall(pairs, lambda i: y(i) >= 0), exists(pairs, lambda i: y(i) > 0)),
        "the sum starts at most 0": gaps(y, theta[0]) <= 0,
        "no update raises it": forall(
            m,
            lambda i: Implies(
                exists(n, lambda k: L(a(i, k))), gaps(y, lambda k: update_vector(i, k)) <= 0
            ),
        ),
    }


def _some_pair_fails(y: Callable[[Expr], Expr]) -> Expr:
    return exists(pairs, lambda i: And(y(i) > 0, Not(in_order(i))))


WORDS = (
    "Judge each of T trials on θ + ε, for any noise ε. Let an error on row i demote all its Ls by "
    "η(t) and promote its Ws by η(t)·q(i), for any plasticities η ≥ 0. "
)
PATER = {
    **{"a": ["WLWee", "eWLWe", "eeWLW", "eeeWL"], "q": [1] * 4, "r": [1, 1, 2], "η": [1, 1, "1/2"]},
    "ε": [[0] * 5, [0] * 5, [0, 1, 1, 0, 0]],
    "θ": [[0] * 5, [1, -1, 1, 0, 0], [1, -1, 1, 0, 0], [1, "-1/2", "1/2", "1/2", 0]],
    **{"I": 7, "upper": [0, 1, 2, 3, 2, 3, 4], "lower": [1, 2, 3, 4, 1, 2, 3]},
}
_CLOSED = conditions(multiplier)


@lemma(
    g(h) == f(h) + y * v(h),
    g(k) == f(k) + y * v(k),
    then=x * (g(h) - g(k)) == x * (f(h) - f(k)) + y * (x * (v(h) - v(k))),
)
def gap_moves(proof: Proof) -> Fact:
    return proof.qed(by=[proof.algebra(gap_moves.then, given=proof.hypotheses)])


@claim(
    "noise.multipliers",
    source=SOURCE,
    statement=WORDS + "Take pairs of constraints with multipliers y ≥ 0, not all 0. Let "
    "Σ y·(θ(upper) − θ(lower)) be at most 0 at the start, and let the update of no row with an L "
    "raise it. Then at the end some pair with y > 0 is not in order.",
    given={**RUN, **_CLOSED},
    then=_some_pair_fails(multiplier),
    witness={**PATER, "y": [1, 2, 2, 1, 0, 0, 0]},
    note="So if the data require each of those pairs, as their fusions may show, no run converges.",
)
def out_of_order(proof: Proof) -> Fact:
    rows, updates, plastic, in_range = RUN.values()
    signs, _, no_rise = _CLOSED.values()

    def term(values: Vector, i: Expr) -> Expr:
        return multiplier(i) * (values(upper(i)) - values(lower(i)))

    def update(k: Expr) -> Expr:
        return update_vector(r(t), k)

    some = proof.have("there are pairs", pairs >= 1, by=[signs])
    now = proof.fix(t, below=T)
    size = If(errs(t), eta(t), 0)
    moves = now.fix(k, below=n).have(
        "the update",
        theta(t + 1, k) == theta(t, k) + size * update(k),
        by=[
            updates,
            scaled(proof, update(k), size, 0),
            proof.algebra(update(k) * size == size * update(k)),
        ],
    )
    pair = now.fix(i, below=pairs)
    ends = pair.have("the pair", _is_a_pair(i), by=[in_range])
    one = pair.have(
        "it moves each gap",
        term(theta[t + 1], i) == term(theta[t], i) + size * term(update, i),
        by=[
            proof.cite(
                gap_moves,
                {
                    x: multiplier(i),
                    y: size,
                    "f": theta[t],
                    "g": theta[t + 1],
                    "v": update,
                    h: upper(i),
                    k: lower(i),
                },
            ),
            ends,
            moves.at(upper(i)),
            moves.at(lower(i)),
        ],
    )
    summed = now.assume(pairs >= 0).have(
        "and so their sum",
        gaps(multiplier, theta[t + 1])
        == gaps(multiplier, theta[t]) + total(pairs, lambda i: size * term(update, i)),
        by=[one],
    )
    outside = proof.cite(sum_scaled, N=pairs, x=size, f=lambda i: term(update, i))
    downward = now.assume(errs(t)).have(
        "an error is on a row with an L", gaps(multiplier, update) <= 0, by=[rows, no_rise, errs(t)]
    )
    falls = now.have(
        "which does not raise it",
        size * gaps(multiplier, update) <= 0,
        by=[
            downward,
            plastic,
            multiplied(proof, size, gaps(multiplier, update), 0),
            proof.algebra(size * gaps(multiplier, update) == 0, given=[size == 0]),
        ],
    )

    step = now.have(
        "so no trial raises the sum",
        gaps(multiplier, theta[t + 1]) <= gaps(multiplier, theta[t]),
        by=[summed, outside, falls, some],
    )
    low = proof.induct(
        "the sum stays at most 0", gaps(multiplier, theta[t]) <= 0, on=t, upto=T, by=[step.at(t)]
    )
    positive = proof.fix(i, below=pairs).have(
        "a pair in order adds to it",
        And(
            Implies(multiplier(i) == 0, term(theta[T], i) == 0),
            Implies(And(multiplier(i) > 0, in_order(i)), term(theta[T], i) > 0),
        ),
    )
    whole = proof.cite(sum_of_nonnegatives, N=pairs, f=lambda i: term(theta[T], i))
    return proof.qed(by=[low.at(T), positive, whole, signs])
