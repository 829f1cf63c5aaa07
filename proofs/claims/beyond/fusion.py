"""Fusion, after Prince 2002."""

from collections.abc import Callable

from edra_core import Matrix
from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, If, Implies, define, exists, forall
from proofs.language.sizes import m, n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import L, W, a, e, satisfies, solves
from proofs.theory.maxima import is_top, one_is_highest
from proofs.theory.sums import h, k, v
from proofs.verdict.claim import claim


def _some_row(kind: Callable[[Expr], Expr], k: Expr) -> Expr:
    return exists(m, lambda i: kind(a(i, k)))


fusion = define(
    "fusion",
    [k],
    If(_some_row(L, k), -1, If(_some_row(W, k), 1, 0)),
    "entry k of the fusion of all rows: an L if some row has one, else a W if some row has one",
)
_other = Function("other", 1, INT)
weakens = define(
    "weakens",
    [e, _other],
    forall(n, lambda k: And(Implies(W(_other(k)), W(e(k))), Implies(L(e(k)), L(_other(k))))),
    "the ERC e has every W of the other, and no further L",
)


@claim(
    "fusion.sound",
    source="after Prince 2002",
    statement="Values that satisfy each of any number of ERCs satisfy their fusion, and any ERC "
    "that has every W of the fusion and no further L.",
    given={"v satisfies the rows": solves(v)},
    then=And(satisfies(v, fusion), Implies(weakens(e, fusion), satisfies(v, e))),
    witness=(Matrix(["WLee", "eWLe", "eWeL"]), {"v": [3, 2, 1, 1], "e": "WWeL"}),
)
def fusion_sound(proof: Proof) -> Fact:
    def fused_l(k: Expr) -> Expr:
        return _some_row(L, k)

    def kept_above(h: Expr) -> Expr:
        return And(_some_row(W, h), v(h) > v(k))

    highest = proof.fix(k, below=n).assume(is_top(fused_l, k))
    above = highest.have(
        "the fusion's highest L is an L of some row, which has a W above it",
        exists(n, kept_above),
        by=[solves(v), is_top(fused_l, k)],
    )
    kept = (
        highest.fix(h, below=n)
        .assume(kept_above(h))
        .have(
            "that W is no L of any row, so the fusion keeps it, above every L",
            And(W(fusion(h)), forall(n, lambda k: Implies(L(fusion(k)), v(h) > v(k)))),
            by=[is_top(fused_l, k)],
        )
    )
    top = highest.have("so the fusion is satisfied", satisfies(v, fusion), by=[above, kept])
    fused = proof.have(
        "if it has an L, one is highest",
        satisfies(v, fusion),
        by=[top, proof.cite(one_is_highest, P=fused_l)],
    )
    return proof.qed("more Ws and fewer Ls do no harm", by=[fused])
