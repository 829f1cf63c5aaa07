"""Appendix C: conic independence, and why the learner cannot loop."""

from collections.abc import Callable

from edra_core import Matrix
from proofs.kernel.terms import BOOL
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Value,
    define,
    exists,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.models.evaluate import Model, assign
from proofs.suite.claim import claim
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, a, consistent, position, rho
from proofs.theory.positions import positions_follow_the_ranking, positions_in_range
from proofs.theory.runs import (
    alpha,
    combination,
    demoted,
    erc,
    errors,
    one_l_a_row,
    p,
    promotion_by_row,
    promotion_nonnegative,
    q,
    r,
    step,
    theta,
    times,
    update_vector,
    updates,
)
from proofs.theory.sums import N, P, Q, count_less, counting, f, i, j, k, sum_of_nonnegatives, t
from proofs.theory.values import matrix_model

X = Function("X", 2)


def _idle_top() -> list[Model]:
    """If the first row promotes by 0, the other two can undo what it does."""
    matrix = matrix_model(Matrix(["WLee", "eWLW", "eWWL"]))
    return [{**matrix, **assign({T: 4, r: [1, 2, 0, 0], p: [1, 1, 0, 0], alpha: [1] * 4})}]


def _offset(entry: Callable[[Expr], Expr], k: Expr) -> Expr:
    """If entry k is negative, then one that ρ ranks higher is positive."""
    return Implies(entry(k) < 0, exists(n, lambda h: And(entry(h) > 0, rho(h) > rho(k))))


def _column_is_zero(k: Expr) -> Expr:
    return forall(m, lambda i: X(i, k) == 0)


_each_offset = forall(m, lambda i: forall(n, lambda k: _offset(X[i], k)))
_columns_cancel = forall(n, lambda k: total(m, lambda i: X(i, k)) == 0)


@lemma(_each_offset, _columns_cancel, then=forall(n, _column_is_zero))
def nothing_cancels(proof: Proof) -> Fact:
    """(86)–(89), by induction on the position, so that nothing need be reordered."""
    above_are_zero = forall(n, lambda h: Implies(position(h) < j, _column_is_zero(h)))
    column = proof.fix(j, below=n).fix(k, below=n).assume(above_are_zero, position(k) <= j)
    signs = column.have(
        "(88): with the higher columns zero, this one has no negative entry",
        forall(m, lambda i: X(i, k) >= 0),
        by=[_each_offset, above_are_zero, positions_follow_the_ranking],
    )
    zero = column.have(
        "(89): its sum is zero, so each entry is",
        _column_is_zero(k),
        by=[signs, _columns_cancel, proof.cite(sum_of_nonnegatives, {f: lambda i: X(i, k), N: m})],
    )
    blocks = proof.induct(
        "block by block", above_are_zero, on=j, upto=n, by=[zero, positions_in_range], depth=0
    )
    return proof.qed(by=[blocks.at(n), positions_in_range], depth=0)


def _top_entry_is_w(i: Expr) -> Expr:
    def first(h: Expr) -> Expr:
        return forall(n, lambda k: Implies(rho(k) > rho(h), a(i, k) == 0))

    return forall(n, lambda h: Implies(And(a(i, h) != 0, first(h)), W(a(i, h))))


@claim(
    "fact-6.blocks",
    source="(86), (87)",
    statement="A consistent matrix has the block shape of Fact 1: with the columns in the order of "
    "the ranking, the first entry of a row that is not e is a W.",
    given={"consistent": consistent},
    then=forall(m, _top_entry_is_w),
)
def blocks(proof: Proof) -> Fact:
    return proof.qed("an L there would have no W above it", by=[consistent])


_nonnegative = forall(m, lambda i: alpha(i) >= 0)
_sum_is_zero = forall(n, lambda k: combination(alpha, k) == 0)


@claim(
    "fact-6",
    source="(83), (85)",
    statement="The update vectors of a consistent matrix with one L a row, each row with its own "
    "promotion above 0, are conically independent: if a combination of them with coefficients "
    "α ≥ 0 is the null vector, then each α is 0.",
    given={
        "consistent": consistent,
        "one L a row": one_l_a_row,
        "promotion ≥ 0": forall(m, lambda i: q(i) >= 0),
        "promotion ≠ 0": forall(m, lambda i: q(i) != 0),
        "(85a) null combination": _sum_is_zero,
        "(85b) α ≥ 0": _nonnegative,
    },
    then=forall(m, lambda i: alpha(i) == 0),
)
def fact_6(proof: Proof) -> Fact:
    def weighted(i: Expr, k: Expr) -> Expr:
        return alpha(i) * update_vector(i, k)

    row = proof.fix(i, below=m)
    offset = row.fix(k, below=n).have(
        "(88): above each negative entry is a positive one",
        _offset(lambda k: weighted(i, k), k),
        by=[x for x in proof.hypotheses if x is not _sum_is_zero],
        signs=True,
    )
    zero = proof.have(
        "(89): so every weighted entry is zero",
        forall(n, lambda k: forall(m, lambda i: weighted(i, k) == 0)),
        by=[proof.cite(nothing_cancels, {X: weighted}), offset],
        depth=0,
    )
    unused = row.have(
        "the entry at the L is −α",
        alpha(i) == 0,
        by=[zero, one_l_a_row, counting(row, lambda k: L(a(i, k)))],
        signs=True,
    )
    return proof.qed(by=[unused])


subset = Function("D", 2, BOOL)
_subset_vector = define(
    "ā",
    [t, k],
    step(W(erc(t)(k)), p(t), subset(t, k)),
    "entry k of update vector t, which comes from row r(t) and demotes the subset D(t, ·)",
)


def _is_subset(t: Expr) -> Expr:
    return And(r(t) >= 0, r(t) < m, forall(n, lambda k: Implies(subset(t, k), L(erc(t)(k)))))


promotion_nonzero = forall(T, lambda t: p(t) != 0)
_POSITIVE = {"promotion ≥ 0": promotion_nonnegative, "promotion ≠ 0": promotion_nonzero}
_not_empty = forall(T, lambda t: exists(n, subset[t]))
_subsets_cancel = forall(n, lambda k: total(T, lambda t: alpha(t) * _subset_vector(t, k)) == 0)


@claim(
    "fact-6.multi-l",
    source="C, end",
    statement="Take any T update vectors of a consistent matrix, each of which demotes a non-empty "
    "subset of the Ls of some row, with its own promotion above 0. They are conically independent.",
    given={
        "consistent": consistent,
        "subsets of a row's Ls": forall(T, _is_subset),
        "no subset is empty": _not_empty,
        **_POSITIVE,
        "(85a) null combination": _subsets_cancel,
        "(85b) α ≥ 0": forall(T, lambda t: alpha(t) >= 0),
    },
    then=forall(T, lambda t: alpha(t) == 0),
    counterexamples=_idle_top,
)
def several_ls(proof: Proof) -> Fact:
    def weighted(t: Expr, k: Expr) -> Expr:
        return alpha(t) * _subset_vector(t, k)

    vector = proof.fix(t, below=T)
    offset = vector.fix(k, below=n).have(
        "above each negative entry is a positive one",
        _offset(lambda k: weighted(t, k), k),
        by=[x for x in proof.hypotheses if x is not _subsets_cancel and x is not _not_empty],
        signs=True,
    )
    zero = proof.have(
        "so every weighted entry is zero",
        forall(n, lambda k: forall(T, lambda t: weighted(t, k) == 0)),
        by=[proof.cite(nothing_cancels, {X: weighted, m: T}), offset],
        depth=0,
    )
    unused = vector.have(
        "the entry at a demoted L is −α",
        alpha(t) == 0,
        by=[zero, _not_empty, forall(T, _is_subset)],
        signs=True,
    )
    return proof.qed(by=[unused])


ONE_L_RUN = {
    "one L a row": one_l_a_row,
    "errors": errors,
    "updates": updates,
    "promotion by row": promotion_by_row,
}


def _conic(t: Value, k: Expr) -> Expr:
    return theta(t, k) == theta(0, k) + combination(lambda i: times(t, i), k)


@claim(
    "conic-form",
    source="(84)",
    statement="With one L a row, the current vector is always the start plus the update vectors, "
    "each weighted by the number of errors on its row.",
    given=ONE_L_RUN,
    then=forall(T + 1, lambda t: forall(n, lambda k: _conic(t, k))),
)
def conic_form(proof: Proof) -> Fact:
    def partial(t: Value, size: Value) -> Expr:
        return total(size, lambda i: times(t, i) * update_vector(i, k))

    column = proof.fix(k, below=n)
    now = column.fix(t, below=T)
    lowered, losing = (lambda h: demoted(t, h)), (lambda h: L(erc(t)(h)))
    moves = now.have(
        "the one L is undominated, so the update adds the row's update vector",
        theta(t + 1, k) == theta(t, k) + update_vector(r(t), k),
        by=[
            *ONE_L_RUN.values(),
            now.cite(count_less, {P: lowered, Q: losing}),
            counting(now, lowered),
        ],
    )
    hit, entry = r(t) == j, update_vector(j, k)
    grows = now.induct(
        "one coefficient grows by 1",
        partial(t + 1, j) == partial(t, j) + If(r(t) < j, update_vector(r(t), k), 0),
        on=j,
        upto=m,
        by=[
            errors,
            now.algebra(
                (times(t, j) + If(hit, 1, 0)) * entry == times(t, j) * entry + If(hit, entry, 0)
            ),
        ],
        unfold=[t + 1],
        depth=0,
    )
    empty = column.induct(
        "at first all are 0", partial(0, j) == 0, on=j, upto=m, unfold=[0], signs=True
    )
    always = column.induct(
        "(84)", _conic(t, k), on=t, upto=T, by=[moves, grows.at(m), empty.at(m), errors], depth=0
    )
    return proof.qed(by=[always])


t1 = Int("s")


def _same(first: Value, second: Value) -> Expr:
    return forall(n, lambda k: theta(first, k) == theta(second, k))


def _between(i: Expr) -> Expr:
    return times(T, i) - times(t1, i)


@claim(
    "fact-7",
    source="(90)–(92)",
    statement="Conic independence rules out a loop. For if the learner comes back to an earlier "
    "vector, then the numbers of errors in between meet (85a), (85b) and (85c).",
    given={**ONE_L_RUN, "an earlier time": And(t1 >= 0, t1 < T), "(90) a loop": _same(t1, T)},
    then=And(
        forall(n, lambda k: combination(_between, k) == 0),
        forall(m, lambda i: _between(i) >= 0),
        exists(m, lambda i: _between(i) != 0),
    ),
)
def fact_7(proof: Proof) -> Fact:
    def partial(weights: Callable[[Expr], Expr]) -> Expr:
        return total(j, lambda i: weights(i) * update_vector(i, k))

    entry = update_vector(j, k)
    moved = proof.fix(k, below=n).induct(
        "(92a): move everything to one side",
        partial(_between) == partial(lambda i: times(T, i)) - partial(lambda i: times(t1, i)),
        on=j,
        upto=m,
        by=[proof.algebra(_between(j) * entry == times(T, j) * entry - times(t1, j) * entry)],
    )
    null = proof.have(
        "(91a)",
        forall(n, lambda k: combination(_between, k) == 0),
        by=[conic_form, moved.at(m), _same(t1, T)],
        at={T: [t1, T]},
        depth=0,
    )
    grows = proof.fix(i, below=m).induct(
        "(91b), (91c): the counts only grow, and that of row r(s) does",
        Implies(t1 <= t, times(t, i) >= times(t1, i) + If(And(t1 < t, r(t1) == i), 1, 0)),
        on=t,
        upto=T,
    )
    return proof.qed(by=[null, grows.at(T), errors], at={T: [t1]}, depth=0)


@claim(
    "fact-5",
    source="(82)",
    statement="On a consistent matrix, with any number of Ls a row, any promotions above 0 and any "
    "start, the learner never comes back to an earlier vector.",
    given={"consistent": consistent, "errors": errors, "updates": updates, **_POSITIVE},
    then=forall(T, lambda s: Not(_same(s, T))),
    counterexamples=_idle_top,
)
def fact_5(proof: Proof) -> Fact:
    def change(t: Expr, k: Expr) -> Expr:
        return If(t1 <= t, theta(t + 1, k) - theta(t, k), 0)

    since = proof.fix(t1, below=T)
    offset = (
        since.fix(t, below=T)
        .fix(k, below=n)
        .have(
            "take the steps since time s as rows: above each demotion is a promotion",
            _offset(lambda k: change(t, k), k),
            by=proof.hypotheses,
        )
    )
    adds_up = since.fix(k, below=n).induct(
        "they add up to the whole change",
        total(j, lambda t: change(t, k)) == If(t1 <= j, theta(j, k) - theta(t1, k), 0),
        on=j,
        upto=T,
    )
    still = since.have(
        "so in a loop, no step changes anything",
        Implies(_same(t1, T), forall(n, lambda k: change(t1, k) == 0)),
        by=[since.cite(nothing_cancels, {X: change, m: T}), offset, adds_up.at(T)],
        depth=0,
    )
    moves = since.have(
        "but an error demotes something", Not(_same(t1, T)), by=[still, errors, updates]
    )
    return proof.qed(by=[moves], depth=0)
