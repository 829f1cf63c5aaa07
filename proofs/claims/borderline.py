"""An explicit bound for every promotion up to l/w, which the appendices cite without one."""

from collections.abc import Callable
from fractions import Fraction

from edra_core import Matrix, bounds
from proofs.claims.consistency import errors_are_failures, one_winner_leads
from proofs.claims.descent import (
    K,
    an_error_has_a_winner,
    counts_at_an_error,
    drop,
    falling_weighted_sum,
    gain,
    heaviest,
    loss,
    weight,
)
from proofs.claims.invariant import NONNEGATIVE_RUN
from proofs.language import And, Expr, If, Implies, Real, Value, count, exists, forall
from proofs.language.sizes import T, n
from proofs.models.evaluate import Model, assign
from proofs.suite.claim import claim
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, consistent, e, position, rho
from proofs.theory.positions import positions_follow_the_ranking, positions_in_range
from proofs.theory.runs import (
    demoted,
    erc,
    errors,
    l,
    p,
    r,
    start_spread,
    theta,
    w,
)
from proofs.theory.sums import h, i, j, k, ordered, powers_grow, t, v, x
from proofs.theory.values import matrix_model

top = n ** (n - 1)


def height(k: Expr) -> Expr:
    return n - 1 - position(k)


def cost(k: Expr) -> Expr:
    """0 for the top constraint, and nearer to n^(n−1) with each place further down."""
    return top - n ** height(k)


def _powers(proof: Proof, lower: Value, upper: Value) -> Fact:
    return proof.cite(powers_grow, {x: n, i: lower, j: upper})


_G, _Λ, _C, _l, _w, _p, _D = (Real(name) for name in ("G", "Λ", "C", "l", "w", "p", "D"))


@lemma(
    And(_l >= 1, _w >= 1, _w <= n - 1, x >= 1, _p * _w <= _l),
    And(_G >= 0, _G <= _w * _C - x * n, _Λ >= _l * (_C - x)),
    then=(n - 1) * (_Λ - _p * _G) >= 1,
)
def _drop(proof: Proof) -> Fact:
    """The drop is linear in p, and least at p = l/w."""
    fall = _Λ - _p * _G
    least = _l * (x * (n - _w))
    expanded = _w * (_l * (_C - x)) - _l * (_w * _C - x * n) == least
    scaled_up = proof.have(
        "w times the drop is at least l·x·(n − w)",
        _w * fall >= least,
        by=[
            ordered(proof, _G, _p * _w, _l),
            ordered(proof, _l, _G, _w * _C - x * n),
            ordered(proof, _w, _l * (_C - x), _Λ),
            proof.algebra(And(_w * fall == _w * _Λ - _G * (_p * _w), _G * _l == _l * _G, expanded)),
        ],
    )
    return proof.qed(
        by=[
            scaled_up,
            ordered(proof, x, 1, n - _w),
            ordered(proof, _l, 1, x * (n - _w)),
            ordered(proof, fall, _w, n - 1),
        ],
        signs=True,
    )


at_most_l_over_w = forall(T, lambda t: p(t) * w(t) <= l(t))


def _ping_pong() -> list[Model]:
    """Promotions that are large enough keep these two rows wrong in turn."""
    errors = int(bounds.theorem_3(Fraction(3), Fraction(0))) + 1
    turns = assign({T: errors, r: [t % 2 for t in range(errors)], theta: [[0, 0, 0]]})
    return [{**matrix_model(Matrix(["WLW", "eWL"])), **turns}]


@claim(
    "theorem-3",
    source="beyond the paper",
    statement="Demoting the undominated Ls, with any promotions from 0 to l/w, on a consistent "
    "matrix, from any start, the learner makes at most (n−1)·n^(n−1)·(Δ + n(n−1)/2) errors.",
    given={**NONNEGATIVE_RUN, "promotion ≤ l/w": at_most_l_over_w},
    then=T <= bounds.theorem_3(n, start_spread),
    counterexamples=_ping_pong,
)
def theorem_3(proof: Proof) -> Fact:
    def leads(h: Expr) -> Expr:
        return And(W(erc(t)(h)), forall(n, lambda k: Implies(L(erc(t)(k)), rho(h) > rho(k))))

    in_range = proof.fix(k, below=n).have(
        "weight each constraint by n^(n−1) − n^(n−1−pos)",
        And(cost(k) >= 0, cost(k) <= top),
        by=[positions_in_range, _powers(proof, height(k), n - 1)],
    )
    now = proof.fix(t, below=T)
    ranked = {v: rho, e: erc(t)}
    leader = now.have(
        "ρ ranks one W above every L",
        exists(n, leads),
        by=[
            consistent,
            errors,
            now.cite(errors_are_failures, ranked),
            now.cite(one_winner_leads, ranked),
        ],
    )
    led = now.fix(h, below=n).assume(leads(h))
    below = n ** (height(h) - 1)
    light = led.have(
        "that W is not last, so it weighs n^(n−1) − x·n, for a power x of n",
        And(cost(h) == top - below * n, below >= 1),
        by=[
            errors,
            leads(h),
            positions_follow_the_ranking,
            positions_in_range,
            _powers(led, height(h) - 1, height(h) - 1),
        ],
        unfold=[height(h)],
    )
    heavy = led.fix(k, below=n).have(
        "each L weighs at least n^(n−1) − x",
        Implies(L(erc(t)(k)), cost(k) >= top - below),
        by=[
            leads(h),
            positions_follow_the_ranking,
            positions_in_range,
            _powers(led, height(k), height(h) - 1),
        ],
    )

    def counted(holds: Callable[[Expr], Expr], each: Expr) -> tuple[Expr, list[Fact]]:
        so_far = count(j, holds)
        more = (so_far + If(holds(j), 1, 0)) * each == so_far * each + If(holds(j), each, 0)
        none = led.algebra(count(0, holds) * each == 0, given=[count(0, holds) == 0])
        return so_far * each, [led.algebra(more), none]

    most, reasons = counted(lambda k: W(erc(t)(k)), top)
    promoted = led.induct(
        "add up the weights of the Ws",
        And(gain(t, j, cost) >= 0, gain(t, j, cost) <= most - If(h < j, below * n, 0)),
        on=j,
        upto=n,
        by=[in_range, light, *reasons],
    )
    fewest, reasons = counted(lambda k: demoted(t, k), top - below)
    lowered = led.induct(
        "and of the demoted Ls", loss(t, j, cost) >= fewest, on=j, upto=n, by=[heavy, *reasons]
    )
    amounts = {_G: gain(t, n, cost), _Λ: loss(t, n, cost), _C: top, x: below}
    falls = (n - 1) * (loss(t, n, cost) - p(t) * gain(t, n, cost)) >= 1
    drops = led.have(
        "so each update lowers the weighted sum by at least 1/(n−1)",
        falls,
        by=[
            led.cite(_drop, {**amounts, _l: l(t), _w: w(t), _p: p(t)}),
            *(promoted.at(n), lowered.at(n), light),
            *(counts_at_an_error, an_error_has_a_winner, at_most_l_over_w),
        ],
    )
    each = now.have("whichever W it is", falls, by=[leader, drops], depth=0)
    room = bounds.theorem_1(n, start_spread)
    return proof.qed(
        by=[
            proof.cite(falling_weighted_sum, {weight: cost, heaviest: top, K: n - 1, drop: 1}),
            in_range,
            each,
            proof.algebra((n - 1) * (top * room) == bounds.theorem_3(n, start_spread)),
        ]
    )
