"""Theorem 3's threshold is sharp at l = 1: any promotion above 1/w fails on some ladder."""

from collections.abc import Callable
from fractions import Fraction

from edra_core import Matrix, Rule, families, learn
from proofs.language import (
    And,
    Expr,
    If,
    Int,
    Not,
    Or,
    Real,
    count,
    define,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chains import (
    chain_descends,
    chain_is_consistent,
    chain_matrix,
    chain_shape,
    in_order,
    rung,
)
from proofs.theory.ercs import L, W, a, entries, losers, solves, winners
from proofs.theory.runs import converged, equal_start, p, r, theta, updates, updates_all
from proofs.theory.sums import M, chosen_sum, i, j, k, scaled, t, v, x, y
from proofs.theory.values import run_model
from proofs.theory.weights import (
    all_but_one,
    level_values,
    moved,
    one_loser_change,
    opposed,
    opposed_signs,
    weighted,
)
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

w, p0 = Int("w"), Real("p0")
chain = n - w
middle = w + M - 1


def _spared(i: Expr) -> Expr:
    """The one column of the bottom that has no W in row i."""
    return If(i + 1 < chain, n - 1, i + 1)


entry = define(
    "ladder",
    [i, k],
    If(k == i + 1, -1, If(Or(k == rung(chain, i), And(k >= chain, k != _spared(i))), 1, 0)),
    "row i has an L at i + 1, w − 1 Ws among the last w columns, and one W in the nearest column "
    "to the left of its L that is not among them",
)
_size = n == 2 * M + 2 * w - 1
is_ladder = And(w >= 1, M >= 1, _size, chain_matrix(entry))
_LADDER = (w >= 2, is_ladder)


weight = define("c", [k], If(k < w, -M, If(k < chain, k - middle, M)), "the weight of column k")
"""`edra_core.families.ladder_weights`."""


def _wins(i: Expr) -> Callable[[Expr], Expr]:
    return lambda k: W(a(i, k))


def _gain(i: Expr) -> Expr:
    return chosen_sum(n, _wins(i), weight)


def _has_w_ws_and_one_l(i: Expr) -> Expr:
    return And(winners(a[i]) == w, losers(a[i]) == 1)


@lemma(*_LADDER, then=And(chain_shape(chain), forall(m, _has_w_ws_and_one_l)))
def ladder_rows(proof: Proof) -> Fact:
    shape = proof.have("a chain above a bottom", chain_shape(chain), by=[is_ladder])
    in_bottom = If(j > chain, j - chain, 0) - If(_spared(i) < j, 1, 0)
    row = proof.fix(i, below=m)
    so_far = row.induct(
        "the Ws and Ls among the first j columns",
        And(
            count(j, _wins(i)) == If(rung(chain, i) < j, 1, 0) + in_bottom,
            count(j, lambda k: L(a(i, k))) == If(i + 1 < j, 1, 0),
        ),
        on=j,
        upto=n,
        by=[is_ladder],
    )
    return proof.qed(by=[shape, so_far.at(n)])


@lemma(M >= 1, w >= 2, _size, then=total(n, weight) == 0)
def weights_cancel(proof: Proof) -> Fact:
    climbing = (j - middle) * (j - middle - 1) - M * (M - 1) - 2 * M * w
    last = 2 * M * j - 2 * M * n
    so_far = proof.induct(
        "twice the sum of the first j weights",
        2 * total(j, weight) == If(j < w, -2 * M * j, If(j < chain, climbing, last)),
        on=j,
        upto=n,
    )
    return proof.qed(by=[so_far.at(n)])


_HIGH = (p0 > 0, M * (p0 * w - 1) >= p0)
_sum_of_ws = y == x + M * w - M


@lemma(
    And(w >= 2, M >= 1, *_HIGH),
    And(x >= -M, x <= M - 1, _sum_of_ws),
    then=And(p0 * y >= 0, p0 * y >= x + 1),
)
def check_the_ends(proof: Proof) -> Fact:
    """p0·y − x is linear in x, so it is least at one end of the range."""
    facts = [
        proof.algebra(M * w >= 2 * M, given=[w >= 2, M >= 1]),
        proof.algebra(p0 * y >= 0, given=[p0 > 0, y >= 0]),
        proof.algebra(p0 * y >= y, given=[p0 >= 1, y >= 0]),
        proof.algebra(p0 * y >= x + 1, given=[p0 <= 1, x <= M - 1, _sum_of_ws, _HIGH[1]]),
    ]
    return proof.qed("at x = −M if p0 ≥ 1, and at x = M − 1 if not", by=facts)


def _covers_the_l(i: Expr) -> Expr:
    return And(p0 * _gain(i) >= 0, p0 * _gain(i) >= weight(i + 1))


@lemma(*_LADDER, *_HIGH, then=forall(m, _covers_the_l))
def winners_outweigh(proof: Proof) -> Fact:
    row, h = proof.fix(i, below=m), rung(chain, i)
    gain = row.have(
        "w − 1 of the Ws have the weight M",
        _gain(i) == weight(h) + M * w - M,
        by=[
            ladder_rows,
            proof.cite(all_but_one, P=_wins(i), f=weight, h=h, x=M),
            scaled(proof, M, winners(a[i]), w),
        ],
    )
    return row.have(
        "the L weighs at most 1 more than the other W, so the promotions cover it",
        _covers_the_l(i),
        by=[gain, proof.cite(check_the_ends, x=weight(h), y=_gain(i))],
    )


@lemma(*_LADDER, solves(v), then=weighted(weight, v) < 0)
def solutions_weigh_less_than_zero(proof: Proof) -> Fact:
    sides = proof.have(
        "the weights rise through 0 at the middle column, and the values fall",
        opposed(weight, v, middle),
        by=[ladder_rows, proof.cite(chain_descends, d=chain)],
    )
    return proof.qed(by=[sides, weights_cancel, proof.cite(opposed_signs, f=weight, h=middle)])


_in_range = forall(T, lambda t: And(r(t) >= 0, r(t) < m))
_either_update = Or(updates, updates_all)
_constant = forall(T, lambda t: p(t) == p0)


def ladder_run(width: int, height: int, promotion: Fraction | int, most: int = 100) -> Model:
    matrix = families.ladder(width, height)
    run = learn(matrix, Rule(str(promotion)), max_errors=most)
    return {**run_model(matrix, run), **assign({w: width, M: height, p0: promotion})}


def _escapes() -> list[Model]:
    """Runs that converge, each against one hypothesis."""
    unfed, low = ladder_run(2, 1, 1, 0), ladder_run(2, 1, Fraction(1, 3))
    zero, solved = [0] * 5, [2, 1, 0, -2, -2]
    foreign = Matrix([*families.ladder(2, 1), "WWeLL", "WeeLL"])
    on_foreign = {T: 2, r: [4, 5], p: [1, 1], theta: [zero, [1, 1, 0, -1, -1], solved]}
    return [
        {**unfed, **assign({theta: [solved]})},
        {**unfed, **assign({T: 1, r: [0], p: [1], theta: [zero, solved]})},
        {**unfed, **assign({a: map(entries, foreign), **on_foreign})},
        low,
        {**low, **assign({p0: 1})},
        ladder_run(2, 1, Fraction(3, 5)),
        ladder_run(1, 2, 2),
    ]


@claim(
    "ladder",
    source="beyond the paper",
    statement="For each w ≥ 2 and each constant promotion p0 > 1/w, take any whole M ≥ p0/(p0·w − "
    "1). The ladder with 2M + 2w − 1 constraints is consistent with C1 ≫ … ≫ Cn, and each of its "
    "rows has w Ws and one L. Yet from equal values, such as zero, no run of updates on its rows "
    "converges, whether it demotes the undominated Ls or all.",
    note="For M, round p0/(p0·w − 1) up; that a real number can be rounded up is no part of the "
    "formal statement. The hypothesis [ladder] only spells out the matrix, which "
    "edra_core.families.ladder(w, M) builds. So, with theorem-3, 1/w is the exact threshold for "
    "rows with w ≥ 2 Ws and one L. The updates need not be errors.",
    given={
        "w ≥ 2": w >= 2,
        "p0 > 1/w": p0 * w > 1,
        "M is large enough": M >= p0 / (p0 * w - 1),
        "ladder": is_ladder,
        "rows of the matrix": _in_range,
        "updates, of either kind": _either_update,
        "promotion p0": _constant,
        "equal start": equal_start,
    },
    then=And(solves(in_order), forall(m, _has_w_ws_and_one_l), Not(converged)),
    examples=lambda: [ladder_run(2, 1, 1, 6)],
    counterexamples=_escapes,
)
def ladder(proof: Proof) -> Fact:
    high = proof.have("clear the denominator", And(*_HIGH))
    now = proof.fix(t, below=T)
    row = now.have("update t is on a row", And(r(t) >= 0, r(t) < m), by=[_in_range])
    wins, loser = _wins(r(t)), r(t) + 1
    demoted = If(theta(t + 1, loser) < theta(t, loser), loser, -1)
    moves = now.have(
        "it promotes the Ws, and demotes at most the one L",
        moved(theta[t], theta[t + 1], wins, p0, demoted),
        by=[is_ladder, row, _either_update, _constant],
    )
    change = proof.cite(
        one_loser_change, f=weight, v=theta[t], g=theta[t + 1], P=wins, x=p0, h=demoted
    )
    rises = now.have(
        "so it does not lower the weighted sum",
        weighted(weight, theta[t + 1]) >= weighted(weight, theta[t]),
        by=[change, moves, row, high, winners_outweigh],
    )
    start = proof.cite(level_values, f=weight, v=theta[0])
    always = proof.induct(
        "which starts at 0",
        weighted(weight, theta[t]) >= 0,
        on=t,
        upto=T,
        by=[start, weights_cancel, rises],
    )
    solution = proof.cite(solutions_weigh_less_than_zero, v=theta[T])
    fits = proof.cite(chain_is_consistent, d=chain)
    return proof.qed(by=[ladder_rows, fits, always.at(T), solution])
