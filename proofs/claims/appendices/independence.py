"""Appendix C: the update vectors of a consistent matrix are conically independent."""

from collections.abc import Callable

from edra_core import Matrix
from proofs.kernel.terms import BOOL
from proofs.language import (
    And,
    Expr,
    Function,
    Implies,
    define,
    exists,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, a, consistent, position, rho
from proofs.theory.positions import positions_follow_the_ranking, positions_in_range
from proofs.theory.runs import (
    alpha,
    combination,
    erc,
    one_l_a_row,
    p,
    promotion_nonnegative,
    q,
    r,
    step,
    update_vector,
)
from proofs.theory.sums import N, counting, f, i, j, k, sum_of_nonnegatives, t
from proofs.theory.values import matrix_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

X = Function("X", 2)


def cancelling_rows() -> list[Model]:
    """Where the top constraint is promoted by 0, or by less, the other rows can undo a row."""
    idle = assign({T: 4, r: [1, 2, 0, 0], p: [1, 1, 0, 0]})
    return [
        {**matrix_model(Matrix(["WLee", "eWLW", "eWWL"])), **idle},
        {**matrix_model(Matrix(["WLW", "eWL", "WWL"])), **assign({T: 3})},
    ]


def offset_above(entry: Callable[[Expr], Expr], k: Expr) -> Expr:
    """If entry k is negative, then one that ρ ranks higher is positive."""
    return Implies(entry(k) < 0, exists(n, lambda h: And(entry(h) > 0, rho(h) > rho(k))))


def _column_is_zero(k: Expr) -> Expr:
    return forall(m, lambda i: X(i, k) == 0)


_each_offset = forall(m, lambda i: forall(n, lambda k: offset_above(X[i], k)))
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
        "block by block", above_are_zero, on=j, upto=n, by=[zero, positions_in_range]
    )
    return proof.qed(by=[blocks.at(n), positions_in_range])


def _top_entry_is_w(i: Expr) -> Expr:
    def first(h: Expr) -> Expr:
        return forall(n, lambda k: Implies(rho(k) > rho(h), a(i, k) == 0))

    return forall(n, lambda h: Implies(And(a(i, h) != 0, first(h)), W(a(i, h))))


@claim(
    "fact-6.blocks",
    source="(86), (87)",
    statement="In a consistent matrix, with the columns in the order of the ranking, the first "
    "entry of a row that is not e is a W. That is the block shape of Fact 1, except that it allows "
    "a row with no W, which is then all e.",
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
    counterexamples=cancelling_rows,
)
def fact_6(proof: Proof) -> Fact:
    def weighted(i: Expr, k: Expr) -> Expr:
        return alpha(i) * update_vector(i, k)

    row = proof.fix(i, below=m)
    offset = row.fix(k, below=n).have(
        "(88): above each negative entry is a positive one",
        offset_above(lambda k: weighted(i, k), k),
        by=[x for x in proof.hypotheses if x is not _sum_is_zero],
    )
    zero = proof.have(
        "(89): so every weighted entry is zero",
        forall(n, lambda k: forall(m, lambda i: weighted(i, k) == 0)),
        by=[proof.cite(nothing_cancels, {X: weighted}), offset],
    )
    unused = row.have(
        "the entry at the L is −α",
        alpha(i) == 0,
        by=[zero, one_l_a_row, counting(row, lambda k: L(a(i, k)))],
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
POSITIVE = {"promotion ≥ 0": promotion_nonnegative, "promotion ≠ 0": promotion_nonzero}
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
        **POSITIVE,
        "(85a) null combination": _subsets_cancel,
        "(85b) α ≥ 0": forall(T, lambda t: alpha(t) >= 0),
    },
    then=forall(T, lambda t: alpha(t) == 0),
    counterexamples=cancelling_rows,
)
def several_ls(proof: Proof) -> Fact:
    def weighted(t: Expr, k: Expr) -> Expr:
        return alpha(t) * _subset_vector(t, k)

    vector = proof.fix(t, below=T)
    offset = vector.fix(k, below=n).have(
        "above each negative entry is a positive one",
        offset_above(lambda k: weighted(t, k), k),
        by=[x for x in proof.hypotheses if x is not _subsets_cancel and x is not _not_empty],
    )
    zero = proof.have(
        "so every weighted entry is zero",
        forall(n, lambda k: forall(T, lambda t: weighted(t, k) == 0)),
        by=[proof.cite(nothing_cancels, {X: weighted, m: T}), offset],
    )
    unused = vector.have(
        "the entry at a demoted L is −α",
        alpha(t) == 0,
        by=[zero, _not_empty, forall(T, _is_subset)],
    )
    return proof.qed(by=[unused])
