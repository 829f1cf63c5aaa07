"""A `never` verdict by multipliers holds under any noise and any plasticities."""

from proofs.claims.beyond.chance.loud import SOURCE
from proofs.claims.beyond.chance.multipliers import (
    PATER,
    RUN,
    WORDS,
    conditions,
    in_order,
    lower,
    out_of_order,
    pairs,
    upper,
)
from proofs.kernel.terms import BOOL, INT
from proofs.language import (
    And,
    Expr,
    Function,
    Implies,
    Int,
    Not,
    Or,
    define,
    exists,
    forall,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, a, e, satisfies
from proofs.theory.maxima import is_l, is_top, leads, one_is_highest
from proofs.theory.runs import converged, theta
from proofs.theory.sums import h, i, j, k, v
from proofs.verdict.claim import claim

cases, split, child = Int("J"), Function("split", 1, INT), Function("child", 2, INT)
assumes, ys = Function("assumes", 2, BOOL), Function("y", 2)


def _closed(j: Expr) -> Expr:
    assumed = forall(pairs, lambda i: Implies(ys(j, i) > 0, assumes(j, i)))
    return And(assumed, *conditions(ys[j]).values())


def _opens(j: Expr, h: Expr) -> Expr:
    def granted(i: Expr) -> Expr:
        return Or(assumes(j, i), And(upper(i) == h, L(a(split(j), lower(i)))))

    no_more = forall(pairs, lambda i: Implies(assumes(child(j, h), i), granted(i)))
    return And(child(j, h) > j, child(j, h) < cases, no_more)


def _splits(j: Expr) -> Expr:
    row = a[split(j)]
    each_w = forall(n, lambda h: Implies(W(row(h)), _opens(j, h)))
    return And(split(j) >= 0, split(j) < m, exists(n, lambda k: L(row(k))), each_w)


closed = define(
    "closed",
    [j],
    _closed(j),
    "case j has multipliers as in noise.multipliers, on pairs that it assumes",
)
splits = define(
    "splits",
    [j],
    _splits(j),
    "case j names a row with an L, and has a later case for each W of it, which assumes only what "
    "j does and that this W is above the row's Ls",
)
_root = And(cases >= 1, forall(pairs, lambda i: Not(assumes(0, i))))
_tree = forall(cases, lambda j: Or(closed(j), splits(j)))


@lemma(satisfies(v, e), exists(n, is_l), then=exists(n, leads))
def one_winner_is_above(proof: Proof) -> Fact:
    highest = proof.fix(k, below=n).assume(is_top(is_l, k))
    over = highest.have(
        "a W above the highest L is above every L",
        exists(n, leads),
        by=[is_top(is_l, k), satisfies(v, e)],
    )
    return proof.qed(by=[over, proof.cite(one_is_highest, P=is_l)])


_ASSUMED = ((), (3,), (3, 2), (3, 2, 1), (3, 2, 1, 0), (3, 2, 1, 4), (3, 2, 5), (3, 6))
_LEAVES = ([1, 2, 2, 1, 0, 0, 0], *([int(i in (k, k + 3)) for i in range(7)] for k in (1, 2, 3)))
_PATERS_CASES = {
    "J": 8,
    "split": [3, 2, 1, 0, 0, 0, 0, 0],
    "child": [[0, 0, 0, 1, 0], [0, 0, 2, 0, 7], [0, 3, 0, 6, 0], [4, 0, 5, 0, 0], *[[0] * 5] * 4],
    "assumes": [[i in some for i in range(7)] for some in _ASSUMED],
    "y": [*[[0] * 7] * 4, *_LEAVES],
}


@claim(
    "noise.never",
    source=SOURCE,
    statement=WORDS + "Take a tree of cases, whose root assumes nothing. Let each case split on "
    "which W of a row is above its Ls, or be closed by multipliers y ≥ 0 on pairs that it assumes: "
    "not all are 0, Σ y·(θ(upper) − θ(lower)) starts at most 0, and no row's update raises it. "
    "Then θ never satisfies the matrix.",
    given={**RUN, "the root": _root, "each case is closed or split": _tree},
    then=Not(converged),
    witness={**PATER, **_PATERS_CASES},
    note="This is the proof by cases that `edra audit` gives. The witness has it for the GLA on "
    "Pater's matrix.",
)
def never(proof: Proof) -> Fact:
    def holds(j: Expr | int) -> Expr:
        return forall(pairs, lambda i: Implies(assumes(j, i), in_order(i)))

    case = proof.fix(j, below=cases).assume(holds(j))
    leaf = case.assume(closed(j)).have(
        "what a closed case assumes does not hold",
        Or(),
        by=[proof.cite(out_of_order, y=ys[j]), closed(j), holds(j)],
    )
    inner = case.assume(converged, splits(j))
    row = a[split(j)]
    met = inner.have("its row is satisfied", satisfies(theta[T], row), by=[converged])

    def leading(h: Expr) -> Expr:
        return And(W(row(h)), forall(n, lambda k: Implies(L(row(k)), theta(T, h) > theta(T, k))))

    led = inner.have(
        "so one W is above its Ls",
        exists(n, leading),
        by=[met, proof.cite(one_winner_is_above, v=theta[T], e=row)],
    )
    chosen = inner.fix(h, below=n).assume(leading(h))
    opened = chosen.have("that W has a case", _opens(j, h), by=[splits(j)])
    deeper = chosen.have(
        "whose assumptions hold",
        holds(child(j, h)),
        by=[opened, holds(j), leading(h), RUN["pairs"]],
    )

    def later(j: Expr) -> Expr:
        return exists(cases, lambda k: And(k > j, holds(k)))

    one = chosen.have("and it comes later", later(j), by=[opened, deeper])
    kind = case.have("it is closed or split", Or(closed(j), splits(j)), by=[_tree])
    onward = case.assume(converged).have(
        "so a later case holds too", later(j), by=[kind, leaf, led, one]
    )
    root = proof.have("the root holds", holds(0), by=[_root])
    endless = proof.assume(converged).induct(
        "and so on without end",
        exists(cases, lambda k: And(k >= i, holds(k))),
        on=i,
        upto=cases,
        by=[root, onward],
    )
    return proof.qed(by=[endless.at(cases)])
