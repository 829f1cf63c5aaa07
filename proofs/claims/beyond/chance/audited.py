"""The floors and weights of an audit bound the learner under any noise."""

from collections.abc import Callable

from proofs.claims.appendices.descent import no_negative_weight, weight, weighted
from proofs.claims.appendices.invariant import floor, floors_fit
from proofs.claims.beyond.chance.loud import (
    SOURCE,
    all_weight,
    clears_by,
    keeps_floor,
    largest,
    sinking_floors,
)
from proofs.claims.beyond.fitting_weights import any_ls_weigh_enough, weights_fit
from proofs.language import (
    And,
    Expr,
    If,
    Implies,
    Not,
    Value,
    Vector,
    forall,
    total,
)
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import W
from proofs.theory.runs import erc, p, r, step, theta
from proofs.theory.sums import (
    P,
    Q,
    chosen_sum,
    count_is_a_sum,
    g,
    h,
    k,
    multiplied,
    sum_scaled,
    t,
    v,
    x,
    y,
)
from proofs.theory.trials import (
    down,
    epsilon,
    errs,
    eta,
    exposed,
    is_loud,
    loud,
    loud_trials,
    mistakes,
    noise,
    noisy_run,
    on_a_row,
    paid,
)
from proofs.theory.vectors import dot_moves
from proofs.verdict.claim import claim

AUDITED = {
    "floors fit": floors_fit(floor),
    "weights ≥ 0": no_negative_weight,
    "weights fit": weights_fit,
}
"""What `weighted-sum.rows` asks of the data."""


def _lowered(largest: Value) -> Callable[[Expr], Expr]:
    return lambda k: (largest + noise) * floor(k)


def above_floors(first: Vector, largest: Value) -> Expr:
    return forall(n, lambda k: _lowered(largest)(k) <= first(k))


def room_from(first: Vector, largest: Value) -> Expr:
    return total(n, lambda k: weight(k) * (first(k) - _lowered(largest)(k)))


@lemma(floors_fit(floor), x >= 0, then=clears_by(lambda k: x * floor(k), x))
def floors_widen(proof: Proof) -> Fact:
    pair = proof.fix(k, below=n).fix(h, below=n)
    apart = pair.have(
        "a gap of 1 becomes one of x",
        Implies(floor(h) >= floor(k) + 1, x * floor(h) >= x * floor(k) + x),
        by=[
            proof.algebra(
                x * floor(h) >= x * floor(k) + x, given=[x >= 0, floor(h) >= floor(k) + 1]
            )
        ],
    )
    return proof.qed(by=[floors_fit(floor), apart])


_moved = forall(n, lambda k: g(k) == v(k) + x * step(P(k), y, Q(k)))
_apart = forall(n, lambda k: Not(And(P(k), Q(k))))


def _weighed(values: Vector) -> Expr:
    return total(n, lambda k: weight(k) * values(k))


@lemma(
    _moved,
    _apart,
    then=_weighed(g) == _weighed(v) - x * (chosen_sum(n, Q, weight) - y * chosen_sum(n, P, weight)),
)
def weighted_change(proof: Proof) -> Fact:
    def change(k: Expr) -> Expr:
        return step(P(k), y, Q(k))

    def gained(k: Expr) -> Expr:
        return If(P(k), weight(k), 0)

    one = proof.fix(k, below=n).have(
        "one column",
        weight(k) * change(k) == y * gained(k) - If(Q(k), weight(k), 0),
        by=[_apart],
    )
    fall = chosen_sum(n, Q, weight) - y * total(n, gained)
    parts = proof.have(
        "all of them",
        _weighed(change) == total(n, lambda k: y * gained(k)) - chosen_sum(n, Q, weight),
        by=[one],
    )
    moved = proof.cite(dot_moves, u=weight, f=v, v=change)
    turned = proof.algebra(x * _weighed(change) == -(x * fall), given=[_weighed(change) == -fall])
    return proof.qed(by=[moved, parts, proof.cite(sum_scaled, N=n, x=y, f=gained), turned])


PLASTIC_RUN = noisy_run(plastic=True)
plastic = forall(T, lambda t: And(eta(t) >= 0, eta(t) <= largest))


def sinks_by(t: Expr) -> Expr:
    return If(is_loud(t), eta(t), 0)


@lemma(
    *AUDITED.values(),
    *PLASTIC_RUN.values(),
    And(largest >= 0, noise >= 0),
    plastic,
    above_floors(theta[0], largest),
    then=paid <= room_from(theta[0], largest) + all_weight * total(T, sinks_by),
)
def audited_run(proof: Proof) -> Fact:
    rows, demotes, updates, by_the_rule, promotion = PLASTIC_RUN.values()
    now = proof.fix(t, below=T)
    error, still = now.assume(errs(t)), now.assume(Not(errs(t)))

    def promoted(k: Expr) -> Expr:
        return W(erc(t)(k))

    amount = step(promoted(k), p(t), down(t, k))
    fall = chosen_sum(n, down[t], weight) - p(t) * chosen_sum(n, promoted, weight)
    known = now.have(
        "its amounts",
        And(eta(t) >= 0, eta(t) <= largest, p(t) >= 0, on_a_row(t)),
        by=[plastic, promotion, rows],
    )
    only = now.fix(k, below=n).have(
        "what it demotes", Implies(down(t, k), exposed(t, k)), by=[demotes]
    )
    moves = now.fix(k, below=n).have(
        "its update", theta(t + 1, k) == theta(t, k) + If(errs(t), eta(t) * amount, 0), by=[updates]
    )
    enough = error.have(
        "the Ls that an error demotes weigh enough",
        fall >= 1,
        by=[proof.cite(any_ls_weigh_enough, i=r(t), Q=down[t]), known, demotes, by_the_rule],
    )
    change = proof.cite(
        weighted_change, g=theta[t + 1], v=theta[t], x=eta(t), y=p(t), P=promoted, Q=down[t]
    )
    changed = error.have(
        "Σ c·θ falls by η times that",
        weighted(t + 1) == weighted(t) - eta(t) * fall,
        by=[change, moves, only],
    )
    falls = error.have(
        "which is at least η",
        weighted(t + 1) <= weighted(t) - eta(t),
        by=[changed, enough, known, multiplied(proof, eta(t), 1, fall)],
    )
    stays = still.have("and otherwise stays", weighted(t + 1) == weighted(t), by=[moves])
    quiet = now.have(
        "a quiet trial lowers no floor",
        Implies(Not(is_loud(t)), Not(loud(epsilon[t], noise + sinks_by(t)))),
    )
    little = now.fix(k, below=n).have(
        "only what is demoted falls, and by η",
        theta(t + 1, k) >= theta(t, k) - If(down(t, k), eta(t), 0),
        by=[moves, known],
    )
    kept = now.fix(k, below=n).have(
        "so each floor is kept",
        keeps_floor(t, k, sinks_by(t), largest),
        by=[little, only, known, quiet],
    )
    general = proof.cite(
        sinking_floors, f=_lowered(largest), sinks=sinks_by, gains=lambda t: If(errs(t), eta(t), 0)
    )
    wide = proof.cite(floors_widen, x=largest + noise)
    each = [
        proof.have(
            "at each trial",
            forall(T, lambda t: forall(n, lambda k: keeps_floor(t, k, sinks_by(t), largest))),
            by=[kept],
        ),
        proof.have(
            "each trial pays",
            forall(T, lambda t: weighted(t + 1) <= weighted(t) - If(errs(t), eta(t), 0)),
            by=[falls, stays],
        ),
    ]
    return proof.qed(by=[general, wide, *each])


NOISY_RUN = noisy_run()
DATA = {
    "a": ["WLL", "eWL"],
    "rule": [[0, 0], [0, "1/2"], [0, 1]],
    "f": [0, -1, -2],
    "c": [0, 1, 2],
}
_RUN = {
    "r": [1, 2, 2],
    "p": [1, 0, "1/2"],
    "θ": [[0, 0, 0], [1, -1, -1], [1, -1, -1], [1, "-1/2", -2]],
    "ε": [[0, 0, 0], [0, 1, 0], [0, 0, 3]],
    "down": [[False, True, True], [False] * 3, [False, False, True]],
}
WORDS = (
    "Take floors f and weights c that fit the data and the rule as in weighted-sum.rows. Judge "
    "each of T trials on θ + ε, and call it loud if two entries of the noise ε differ by more than "
    "N ≥ 0. Let an error demote its undominated Ls, all or any but none, and promote its Ws by the "
    "rule, which is never negative. "
)


@claim(
    "noise.rows",
    source=SOURCE,
    statement=WORDS + "From any start at or above (1+N)·f, with any noise, the errors are at most "
    "Σ c(k)·(start(k) − (1+N)·f(k)), and Σ c more for each loud trial. From zero, the first sum "
    "is 1 + N times the bound of weighted-sum.rows.",
    given={
        **AUDITED,
        "N ≥ 0, and floors ≤ start": And(noise >= 0, above_floors(theta[0], 1)),
        **NOISY_RUN,
    },
    then=mistakes <= room_from(theta[0], 1) + all_weight * loud_trials,
    witness={**DATA, **_RUN, "N": 1},
    note="A trial that is no error changes nothing, and the order of the rows is any at all.",
)
def rows(proof: Proof) -> Fact:
    counts = [proof.cite(count_is_a_sum, N=T, P=event) for event in (errs, is_loud)]
    general = proof.cite(audited_run, H=1, eta=lambda t: 1)
    return proof.qed(by=[general, *counts, NOISY_RUN["updates"]])
