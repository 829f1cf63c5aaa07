"""Theorem 2 has the right order: its learner can need cubically many errors."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from edra_core import RULES, Matrix, bounds, learn
from edra_core.families import pooled
from proofs.claims.appendices.calibrated import calibrated
from proofs.language import And, Expr, If, Implies, Not, Or, Value, count, define, forall, total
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
from proofs.theory.ercs import W, a, entries, solves
from proofs.theory.runs import (
    converged,
    demoted,
    erc,
    errors,
    from_zero,
    l,
    p,
    r,
    theta,
    times,
    updates,
    w,
)
from proofs.theory.sums import M, h, i, j, k, scaled, t, v
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign


def _has_w(i: Expr, k: Expr) -> Expr:
    return Or(k == rung(M, i), And(i + 1 >= M, k >= M))


entry = define(
    "pooled",
    [i, k],
    If(k == i + 1, -1, If(_has_w(i, k), 1, 0)),
    "the first M columns are the chain, and the others the pool. Row i has an L at i + 1. An L in "
    "the chain has one W, just before it. An L in the pool has Ws on the chain's last column and "
    "on the rest of the pool",
)
is_pooled = And(n == 2 * M, chain_matrix(entry))
_RUN = (is_pooled, errors, updates, calibrated, from_zero)


def lead(values: Callable[[Expr], Expr], size: Value = n) -> Expr:
    """The sum of the chain, less that of the pool."""
    return total(size, lambda k: If(k < M, values(k), -values(k)))


def _wins(t: Expr) -> Callable[[Expr], Expr]:
    return lambda k: W(erc(t)(k))


def _in_pool(t: Expr) -> Expr:
    return r(t) + 1 >= M


def _the_error(t: Expr) -> Expr:
    in_range = And(r(t) >= 0, r(t) + 1 < n)
    return And(in_range, l(t) == 1, w(t) == If(_in_pool(t), M, 1))


def _columns(t: Expr, k: Expr) -> Expr:
    is_l = k == r(t) + 1
    return And(demoted(t, k) == is_l, _wins(t)(k) == And(Not(is_l), _has_w(r(t), k)))


@lemma(
    is_pooled,
    errors,
    then=forall(T, lambda t: And(_the_error(t), forall(n, lambda k: _columns(t, k)))),
)
def pooled_errors(proof: Proof) -> Fact:
    now, loser = proof.fix(t, below=T), r(t) + 1
    row = now.have("error t is on a row", And(r(t) >= 0, r(t) < m), by=[errors])
    columns = now.fix(k, below=n).have(
        "it demotes the one L", _columns(t, k), by=[is_pooled, errors]
    )
    in_pool = If(And(_in_pool(t), j > M), j - M - If(loser < j, 1, 0), 0)
    counts = now.induct(
        "the Ws and Ls among the first j columns",
        And(
            count(j, _wins(t)) == If(rung(M, r(t)) < j, 1, 0) + in_pool,
            count(j, lambda k: demoted(t, k)) == If(loser < j, 1, 0),
        ),
        on=j,
        upto=n,
        by=[row, columns.at(j)],
    )
    return proof.qed(by=[row, columns, counts.at(n)])


@lemma(*_RUN, then=(M + 1) * lead(theta[T]) <= 3 * T)
def the_lead_grows_slowly(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    before, after = lead(theta[t]), lead(theta[t + 1])
    change = now.induct(
        "one W is in the chain, and the others are in the pool",
        lead(theta[t + 1], j) - lead(theta[t], j)
        == If(rung(M, r(t)) < j, 2 * p(t), 0)
        - p(t) * count(j, _wins(t))
        + If(r(t) + 1 < j, If(_in_pool(t), 1, -1), 0),
        on=j,
        upto=n,
        by=[pooled_errors, updates],
    )
    rule, net = p(t) * (w(t) + 1) == 1, 2 * p(t) - p(t) * w(t)
    rise = (M + 1) * after - (M + 1) * before
    chain = proof.algebra(rise <= 0, given=[rule, w(t) == 1, M >= 0, after == before + net - 1])
    pool = proof.algebra(rise == 3, given=[rule, w(t) == M, after == before + net + 1])
    slow = now.have(
        "an error in the chain lowers the lead by 1/2, and one in the pool raises it by 3/(M+1)",
        rise <= 3,
        by=[change.at(n), pooled_errors, calibrated, chain, pool],
    )
    zero = proof.have("the start is zero", lead(theta[0]) == 0, by=[from_zero])
    start = scaled(proof, M + 1, lead(theta[0]), 0)
    so_far = (M + 1) * lead(theta[t]) <= 3 * t
    return proof.induct("add up", so_far, on=t, upto=T, by=[zero, start, slow]).at(T)


def _halves(t: Value, k: Expr) -> Expr:
    return times(t, k) - 2 * times(t, k - 1)


@lemma(*_RUN, then=forall(n, lambda k: Implies(k + 1 < M, 2 * theta(T, k) == _halves(T, k))))
def the_chain_moves_in_halves(proof: Proof) -> Fact:
    half = proof.fix(t, below=T).have(
        "a row of the chain promotes by 1/2",
        Or(_in_pool(t), 2 * p(t) == 1),
        by=[pooled_errors, calibrated, scaled(proof, p(t), w(t) + 1, 2)],
    )
    column = proof.fix(k, below=n).assume(k + 1 < M)
    so_far = 2 * theta(t, k) == _halves(t, k)
    return column.induct(
        "error by error", so_far, on=t, upto=T, by=[from_zero, updates, pooled_errors, half]
    ).at(T)


def _falls_at(values: Callable[[Expr], Expr], k: Expr) -> Expr:
    """The chain falls, in steps of 1/2 or more but for the last, and the pool is below it."""
    return And(
        Implies(k + 2 < M, 2 * (values(k) - values(k + 1)) >= 1),
        Implies(k + 2 == M, values(k) > values(k + 1)),
        Implies(k >= M, values(M - 1) > values(k)),
    )


_falls = forall(n, lambda k: _falls_at(v, k))


@lemma(n == 2 * M, _falls, then=4 * lead(v) > (M - 1) * (M - 2))
def the_lead_is_large(proof: Proof) -> Fact:
    def above(j: Expr, steps: Expr) -> Expr:
        return 4 * (lead(v, j) - j * v(j - 1)) >= steps

    def one_more(j: Expr, after: Expr, steps: Expr, fall: Value) -> Fact:
        added = lead(v, after) == lead(v, j) + v(after - 1)
        gap = Or(j == 0, 2 * (v(j - 1) - v(after - 1)) >= fall)
        given = [above(j, j * (j - 1)), j >= 0, added, gap]
        return proof.algebra(above(after, steps), given=given)

    stairs = proof.induct(
        "the first j values lie at least 0, 1/2, 1, … above the last of them",
        above(j, j * (j - 1)),
        on=j,
        upto=M - 1,
        by=[_falls, one_more(j, j + 1, (j + 1) * (j + 1 - 1), 1)],
    )
    chain = proof.have(
        "and the chain's last is lower still",
        above(M, (M - 1) * (M - 2)),
        by=[stairs.at(M - 1), _falls, one_more(M - 1, M, (M - 1) * (M - 2), 0)],
    )
    pool = proof.induct(
        "each value of the pool is below that",
        Implies(j > M, lead(v, j) > lead(v, M) - (j - M) * v(M - 1)),
        on=j,
        upto=n,
        by=[_falls],
    )
    return proof.qed(by=[chain, pool.at(n)])


def pooled_run(half: int) -> list[Model]:
    matrix = pooled(half)
    return [{**run_model(matrix, learn(matrix, RULES["calibrated"])), **assign({M: half})}]


def _given_rows(half: int, rows: Matrix, order: Sequence[int], more: Mapping[Any, Any]) -> Model:
    sizes = {M: half, n: 2 * half, m: 2 * half - 1, T: len(order)}
    return assign({**sizes, a: map(entries, rows), r: order, theta: [[0] * 2 * half], **more})


def _short_cuts() -> list[Model]:
    """Runs that beat the bound, each against one hypothesis. They are too large to search for."""
    sorting = Matrix([*pooled(5), *(("e" * h + "W").ljust(10, "L") for h in range(5))])
    return [
        _given_rows(4, pooled(4), [0], {}),
        _given_rows(5, sorting, range(9, 14), {}),
        _given_rows(6, pooled(6), range(10, -1, -1), {p: [1] * 6 + [7, 8, 9, 10, 11]}),
    ]


@claim(
    "cubic-growth",
    source="beyond the paper",
    statement="For each M ≥ 1, the pooled chain with n = 2M constraints is consistent with C1 ≫ … "
    "≫ Cn, and every run with the promotion l/(w+1) from zero that converges on it makes more than "
    "(M²−1)(M−2)/12 errors.",
    note="That is (n²−4)(n−4)/96. By theorem-2 the learner does converge, within n²(n−1)/2 errors, "
    "so that bound has the right order. edra_core.families.pooled(M) builds the matrix.",
    given={
        "pooled chain": is_pooled,
        "errors": errors,
        "updates": updates,
        "promotion l/(w+1)": calibrated,
        "from zero": from_zero,
    },
    then=And(solves(in_order), Implies(converged, T > bounds.cubic_growth(M))),
    examples=lambda: pooled_run(4),
    counterexamples=_short_cuts,
)
def cubic_growth(proof: Proof) -> Fact:
    shape = proof.have("a chain above a bottom", chain_shape(M), by=[is_pooled])
    done = proof.assume(converged)
    above = (
        done.fix(h, below=M)
        .fix(k, below=n)
        .have(
            "at convergence each column of the chain is above all that follow",
            Implies(k > h, theta(T, h) > theta(T, k)),
            by=[shape, proof.cite(chain_descends, d=M, v=theta[T])],
        )
    )
    column = done.fix(k, below=n)
    whole = column.assume(k + 2 < M).have(
        "counted in halves too",
        _halves(T, k) > _halves(T, k + 1),
        by=[above.at(k, k + 1), the_chain_moves_in_halves],
    )
    falls = column.have(
        "and values that move in halves then differ by at least 1/2",
        _falls_at(theta[T], k),
        by=[whole, above.at(k, k + 1), above.at(M - 1, k), the_chain_moves_in_halves],
    )
    final = lead(theta[T])
    slow, large = (M + 1) * final <= 3 * T, 4 * final > (M - 1) * (M - 2)
    many = done.have(
        "the lead is large, and it grew slowly",
        T > bounds.cubic_growth(M),
        by=[
            falls,
            proof.cite(the_lead_is_large, v=theta[T]),
            the_lead_grows_slowly,
            proof.algebra(T > bounds.cubic_growth(M), given=[M >= 1, slow, large]),
            shape,
        ],
    )
    return proof.qed(by=[many, shape, proof.cite(chain_is_consistent, d=M)])
