"""Any noise at all: a trial whose noise is loud lowers every floor, and the others lower none."""

from proofs.claims.appendices.descent import (
    down_to_the_floors,
    no_negative_weight,
    weight,
    weighted,
)
from proofs.claims.appendices.invariant import FLOORS, floor
from proofs.kernel.terms import BOOL
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Not,
    Or,
    Real,
    Value,
    define,
    exists,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, a
from proofs.theory.runs import theta
from proofs.theory.sums import count_is_a_sum, k, sum_scaled, t, v, x
from proofs.theory.trials import (
    epsilon,
    errs,
    eta,
    exposed,
    is_loud,
    loud,
    loud_trials,
    mistakes,
    noise,
    on_a_row,
    on_rows,
)
from proofs.verdict.claim import claim

SOURCE = "beyond the paper"


def _cleared(i: Expr, k: Expr) -> Expr:
    return Implies(L(a(i, k)), exists(n, lambda h: And(W(a(i, h)), v(h) >= v(k) + x)))


clears_by = define(
    "clears_by",
    [v, x],
    forall(m, lambda i: forall(n, lambda k: _cleared(i, k))),
    "in each row of the matrix a, each L has a W whose v is at least x higher",
)
all_weight = total(n, weight)
largest, sinks, gains = Real("H"), Function("sinks"), Function("gains")


def keeps_floor(t: Expr, k: Expr, sinks: Value, largest: Value = 1) -> Expr:
    """Value k falls no more than the floors sink, or a W with a higher floor holds it up."""
    held = And(on_a_row(t), exposed(t, k), Not(loud(epsilon[t], noise + sinks)))
    fallen = theta(t, k) - theta(t + 1, k)
    return Or(fallen <= sinks, And(held, fallen <= largest))


_kept = forall(T, lambda t: forall(n, lambda k: keeps_floor(t, k, sinks(t), largest)))
_gained = forall(T, lambda t: weighted(t + 1) <= weighted(t) - gains(t))


@lemma(
    clears_by(floor, largest + noise),
    FLOORS["floors ≤ start"],
    no_negative_weight,
    _kept,
    _gained,
    then=total(T, gains) <= down_to_the_floors + all_weight * total(T, sinks),
)
def sinking_floors(proof: Proof) -> Fact:
    def above(t: Expr) -> Expr:
        return forall(n, lambda k: theta(t, k) >= floor(k) - total(t, sinks))

    def holds_up(h: Expr) -> Expr:
        near = theta(t, k) >= theta(t, h) - (noise + sinks(t))
        return And(floor(h) >= floor(k) + largest + noise, near)

    now = proof.fix(t, below=T)
    column = now.fix(k, below=n)
    quiet = Not(loud(epsilon[t], noise + sinks(t)))
    support = column.assume(on_a_row(t), exposed(t, k), quiet).have(
        "an undominated L is within the noise of a W with a higher floor",
        exists(n, holds_up),
        by=[clears_by(floor, largest + noise), exposed(t, k), quiet],
    )
    step = column.have("the trial", keeps_floor(t, k, sinks(t), largest), by=[_kept])
    kept = column.assume(above(t)).have(
        "so it stays above its floor",
        theta(t + 1, k) >= floor(k) - total(t + 1, sinks),
        by=[support, step, above(t)],
    )
    following = now.assume(above(t)).have("all of them", above(t + 1), by=[kept])
    floors = proof.induct(
        "trial by trial", above(t), on=t, upto=T, by=[FLOORS["floors ≤ start"], following.at(t)]
    )
    falls = proof.induct(
        "the weighted sum falls",
        total(t, gains) <= weighted(0) - weighted(t),
        on=t,
        upto=T,
        by=[_gained],
    )
    sunk = total(T, sinks)
    term = weight(k) * theta(0, k) - weight(k) * theta(T, k) <= weight(k) * (
        theta(0, k) - floor(k)
    ) + sunk * weight(k)
    weighed = proof.algebra(term, given=[weight(k) >= 0, theta(T, k) >= floor(k) - sunk])
    each = proof.fix(k, below=n).have(
        "no value has passed its floor", term, by=[floors.at(T), no_negative_weight, weighed]
    )
    limited = proof.have(
        "so the sum can fall only so far",
        weighted(0) - weighted(T) <= down_to_the_floors + total(n, lambda k: sunk * weight(k)),
        by=[each],
    )
    outside = [
        proof.cite(sum_scaled, N=n, x=sunk, f=weight),
        proof.algebra(sunk * all_weight == all_weight * sunk),
    ]
    return proof.qed(by=[falls.at(T), limited, *outside])


WIDE_FLOORS = {
    "floors fit, by 1 + N": clears_by(floor, 1 + noise),
    "floors ≤ start": FLOORS["floors ≤ start"],
    "weights ≥ 0": no_negative_weight,
}
_falls_little = forall(
    T, lambda t: forall(n, lambda k: theta(t + 1, k) >= theta(t, k) - If(exposed(t, k), 1, 0))
)
_sum_falls = forall(T, lambda t: weighted(t + 1) <= weighted(t) - If(errs(t), 1, 0))
ONE_ROW = {"a": ["WL", "We"], "N": 1, "c": [0, 1], "f": [0, -2]}


@claim(
    "noise.loud",
    source=SOURCE,
    statement="Judge each of T trials on θ + ε, for any noise ε, and call it loud if two entries "
    "of ε differ by more than N. From any start, take floors f, at or below the start, by which "
    "each L of each row has a W at least 1 + N above it, and weights c ≥ 0. Let only undominated "
    "Ls fall, each by at most 1. Let Σ c·θ fall by at least 1 at each error, and never rise. Then "
    "the errors are at most Σ c(k)·(start(k) − f(k)), and Σ c more for each loud trial.",
    given={
        **WIDE_FLOORS,
        "rows": on_rows,
        "only undominated Ls fall": _falls_little,
        "the weighted sum falls": _sum_falls,
    },
    then=mistakes <= down_to_the_floors + all_weight * loud_trials,
    witness={
        **ONE_ROW,
        "r": [1, 1, 1],
        "θ": [[0, 0], [0, -1], [0, -2], [0, -3]],
        "ε": [[0, 0], [0, 1], [0, 3]],
    },
    note="The witness attains the bound. The condition on Σ c·θ is about one run; noise.rows has "
    "one on the data, for every run.",
)
def any_noise(proof: Proof) -> Fact:
    def sinks(t: Expr) -> Expr:
        return If(is_loud(t), 1, 0)

    now = proof.fix(t, below=T)
    quiet = now.have(
        "a quiet trial lowers no floor",
        Implies(Not(is_loud(t)), Not(loud(epsilon[t], noise + sinks(t)))),
    )
    kept = now.fix(k, below=n).have(
        "and a loud one lowers each by 1",
        keeps_floor(t, k, sinks(t)),
        by=[on_rows, _falls_little, quiet],
    )
    general = proof.cite(sinking_floors, H=1, sinks=sinks, gains=lambda t: If(errs(t), 1, 0))
    counts = [proof.cite(count_is_a_sum, N=T, P=event) for event in (errs, is_loud)]
    return proof.qed(by=[general, kept, *counts])


corrupt, width, harm = Function("corrupt", 1, BOOL), Function("S"), Real("G")


def _excess(t: Expr) -> Expr:
    """By how much trial t lowers the floors."""
    beyond = If(width(t) > noise, width(t) - noise, 0)
    return If(Or(corrupt(t), eta(t) < beyond), eta(t), beyond)


def _counted(t: Expr) -> Expr:
    return If(And(Not(corrupt(t)), errs(t)), eta(t), 0)


def _spoiled(t: Expr) -> Expr:
    return If(corrupt(t), eta(t), 0)


def _may_fall(t: Expr, k: Expr) -> Expr:
    return theta(t + 1, k) >= theta(t, k) - If(Or(corrupt(t), exposed(t, k)), eta(t), 0)


_PLASTIC = {
    "0 ≤ η ≤ 1": forall(T, lambda t: And(eta(t) >= 0, eta(t) <= 1)),
    "S bounds the spread": forall(T, lambda t: Not(loud(epsilon[t], width(t)))),
    "rows, unless corrupted": forall(T, lambda t: Or(corrupt(t), on_a_row(t))),
    "only undominated Ls fall, unless corrupted": forall(
        T, lambda t: forall(n, lambda k: _may_fall(t, k))
    ),
}
_sum_moves = forall(
    T, lambda t: weighted(t + 1) <= weighted(t) - (_counted(t) - harm * _spoiled(t))
)


@claim(
    "noise.plasticity",
    source=SOURCE,
    statement="Take floors f and weights c as in noise.loud. Let trial t have a plasticity η(t) "
    "from 0 to 1, and noise whose entries differ by at most S(t). In a sound trial, on a row of "
    "the matrix, let only undominated Ls fall, by at most η(t), and let Σ c·θ fall by at least "
    "η(t) at an error and never rise. In a corrupted one, let any value fall by at most η(t), and "
    "Σ c·θ rise by at most G·η(t). With E for Σ η over the corrupted trials, Σ η over the errors "
    "of the sound ones is at most Σ c(k)·(start(k) − f(k)) + Σ c·(X + E) + G·E, where X adds "
    "min(η(t), max(S(t) − N, 0)) over the sound trials.",
    given={**WIDE_FLOORS, **_PLASTIC, "the weighted sum falls, unless corrupted": _sum_moves},
    then=total(T, _counted)
    <= down_to_the_floors + all_weight * total(T, _excess) + harm * total(T, _spoiled),
    witness={
        **ONE_ROW,
        "r": [1, 1, 1, 1],
        "corrupt": [False, True, False, False],
        "G": 1,
        "η": [1, "1/2", 1, "1/2"],
        "S": [0, 0, 1, "5/4"],
        "θ": [[0, 0], [0, -1], ["-1/2", "-1/2"], ["-1/2", "-3/2"], ["-1/2", -2]],
        "ε": [[0, 0], [0, 0], [0, 1], [0, "5/4"]],
    },
    note="With η = 1, X is at most the number of loud trials, and E counts the corrupted ones.",
)
def plasticity(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    quiet = now.have(
        "floors that sink by less than η make up for the noise beyond N",
        Or(_excess(t) == eta(t), Not(loud(epsilon[t], noise + _excess(t)))),
        by=[_PLASTIC["S bounds the spread"]],
    )
    size, _, rows, falls = _PLASTIC.values()
    kept = now.fix(k, below=n).have(
        "so each floor is kept", keeps_floor(t, k, _excess(t)), by=[size, rows, falls, quiet]
    )
    general = proof.cite(
        sinking_floors, H=1, sinks=_excess, gains=lambda t: _counted(t) - harm * _spoiled(t)
    )
    parts = proof.have(
        "the two kinds of trial",
        total(T, lambda t: _counted(t) - harm * _spoiled(t))
        == total(T, _counted) - total(T, lambda t: harm * _spoiled(t)),
    )
    return proof.qed(by=[general, kept, parts, proof.cite(sum_scaled, N=T, x=harm, f=_spoiled)])
