"""Appendix C: the current vector is a conic combination of the update vectors."""

from proofs.claims.appendices.independence import X, subset
from proofs.language import (
    And,
    Expr,
    If,
    Value,
    forall,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, a
from proofs.theory.runs import (
    combination,
    demoted,
    erc,
    errors,
    one_l_a_row,
    promotion_by_row,
    q,
    r,
    step,
    theta,
    times,
    update_vector,
    updates,
)
from proofs.theory.sums import count_less, counting, k, t
from proofs.verdict.claim import claim

ONE_L_RUN = {
    "one L a row": one_l_a_row,
    "errors": errors,
    "updates": updates,
    "promotion by row": promotion_by_row,
}


def _conic(t: Value, k: Expr) -> Expr:
    return theta(t, k) == theta(0, k) + combination(lambda i: times(t, i), k)


_adds_a_row = forall(
    T,
    lambda t: And(
        r(t) >= 0, r(t) < m, forall(n, lambda k: theta(t + 1, k) == theta(t, k) + X(r(t), k))
    ),
)


def _added(t: Value, k: Expr) -> Expr:
    return total(m, lambda i: times(t, i) * X(i, k))


@lemma(
    _adds_a_row,
    then=forall(T + 1, lambda t: forall(n, lambda k: theta(t, k) == theta(0, k) + _added(t, k))),
)
def rows_accumulate(proof: Proof) -> Fact:
    column = proof.fix(k, below=n)
    grows = column.fix(t, below=T).have(
        "one coefficient grows by 1",
        _added(t + 1, k) == _added(t, k) + If(r(t) < m, X(r(t), k), 0),
        by=[_adds_a_row],
    )
    return column.induct(
        "(84)", theta(t, k) == theta(0, k) + _added(t, k), on=t, upto=T, by=[_adds_a_row, grows]
    )


@claim(
    "conic-form",
    source="(84)",
    statement="With one L a row, and a promotion that depends on the row alone, the current vector "
    "is always the start plus the update vectors, each weighted by the number of errors on its "
    "row.",
    given=ONE_L_RUN,
    then=forall(T + 1, lambda t: forall(n, lambda k: _conic(t, k))),
)
def conic_form(proof: Proof) -> Fact:
    now = proof.fix(t, below=T).fix(k, below=n)
    lowered, losing = (lambda h: demoted(t, h)), (lambda h: L(erc(t)(h)))
    moves = now.have(
        "the one L is undominated, so the update adds the row's update vector",
        theta(t + 1, k) == theta(t, k) + update_vector(r(t), k),
        by=[
            *ONE_L_RUN.values(),
            now.cite(count_less, N=n, P=lowered, Q=losing),
            counting(now, lowered),
        ],
    )
    general = proof.cite(rows_accumulate, {X: update_vector})
    return proof.qed("(84)", by=[general, moves, errors])


def _listed(i: Expr, k: Expr) -> Expr:
    return step(W(a(i, k)), q(i), subset(i, k))


_demotes_listed = forall(T, lambda t: forall(n, lambda k: demoted(t, k) == subset(r(t), k)))


@claim(
    "conic-form.multi-l",
    source="C, end",
    statement="With several Ls a row, list each ERC once for each subset D of its Ls, and count an "
    "error under the subset that is undominated at the time. Then (84) holds as before.",
    given={
        "errors": errors,
        "updates": updates,
        "promotion by row": promotion_by_row,
        "D is what is demoted": _demotes_listed,
    },
    then=forall(
        n, lambda k: theta(T, k) == theta(0, k) + total(m, lambda i: times(T, i) * _listed(i, k))
    ),
)
def conic_form_with_subsets(proof: Proof) -> Fact:
    general = proof.cite(rows_accumulate, {X: _listed})
    return proof.qed(by=[general, *proof.hypotheses])
