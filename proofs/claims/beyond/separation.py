"""Rankings and weights: what a ranking fits, weights separate, and not conversely."""

from collections.abc import Callable

from edra_core import Matrix
from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Real,
    Value,
    define,
    exists,
    forall,
    table,
    total,
)
from proofs.language.sizes import m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, a, consistent, e, matrix_is, satisfies
from proofs.theory.maxima import is_l, is_w, one_is_highest
from proofs.theory.strata import s
from proofs.theory.sums import h, i, j, k, powers_grow, x
from proofs.theory.vectors import dot, u
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import assign

SOURCE = "beyond the paper"

d = Function("d", 2, INT)
"""Row i has the loser's violations less the winner's."""
B, S = Real("B"), Int("S")


def _against(size: Value, row: Callable[[Expr], Expr]) -> Expr:
    return total(size, lambda k: If(L(row(k)), -row(k), 0))


against = define(
    "against", [e], _against(n, e), "the sizes of the row's negative entries, added up"
)

_positive = forall(n, lambda k: u(k) >= 1)
_light_ls = forall(n, lambda k: Implies(is_l(k), u(k) <= x))


@lemma(_positive, _light_ls, h >= 0, h < n, is_w(h), then=dot(u, e) >= u(h) - x * against(e))
def one_w_against_the_ls(proof: Proof) -> Fact:
    whole = proof.have("a W is at least one violation", u(h) * (e(h) - 1) >= 0, by=[_positive])
    term = proof.fix(k, below=n).have(
        "a W adds at least its weight, and an L takes at most x for each violation",
        u(k) * e(k) >= If(k == h, u(h), 0) - x * If(is_l(k), -e(k), 0),
        by=[whole, _positive, _light_ls],
    )
    so_far = total(j, lambda k: u(k) * e(k)) >= If(h < j, u(h), 0) - x * _against(j, e)
    return proof.induct("add up", so_far, on=j, upto=n, by=[term.at(j)]).at(n)


_steep = forall(n, lambda k: forall(n, lambda h: Implies(s(h) < s(k), u(h) >= (B + 1) * u(k))))
_ordered = forall(n, lambda k: forall(n, lambda h: Implies(s(h) <= s(k), u(h) >= u(k))))
_exponential = forall(n, lambda k: u(k) == (B + 1) ** (S - s(k)))
_no_deeper = forall(n, lambda k: s(k) <= S)


@lemma(_exponential, _no_deeper, B >= 0, then=And(_positive, _ordered, _steep))
def weights_are_steep(proof: Proof) -> Fact:
    low, high = S - s(k), S - s(h)
    column = proof.fix(k, below=n)
    pair = column.fix(h, below=n)
    known = [_exponential, _no_deeper]
    positive = column.have(
        "a weight is at least 1",
        u(k) >= 1,
        by=[proof.cite(powers_grow, x=B + 1, i=low, j=low), *known],
    )
    ordered = pair.have(
        "a stratum that is no lower weighs no less",
        Implies(s(h) <= s(k), u(h) >= u(k)),
        by=[proof.cite(powers_grow, x=B + 1, i=low, j=high), *known],
    )
    next_up = column.have(
        "one stratum up is B + 1 times as heavy", (B + 1) ** (low + 1) == (B + 1) * u(k), by=known
    )
    steep = pair.have(
        "so a higher stratum is at least that",
        Implies(s(h) < s(k), u(h) >= (B + 1) * u(k)),
        by=[proof.cite(powers_grow, x=B + 1, i=low + 1, j=high), next_up.at(k), *known],
    )
    parts = [
        proof.have("for all constraints", whole, by=[each])
        for whole, each in [(_positive, positive), (_ordered, ordered), (_steep, steep)]
    ]
    return proof.qed(by=parts)


def _ranked(row: Callable[[Expr], Expr]) -> Expr:
    return satisfies(lambda k: -s(k), row)


def _separated(row: Callable[[Expr], Expr]) -> Expr:
    return Implies(exists(n, lambda k: row(k) != 0), dot(u, row) >= 1)


@lemma(_exponential, _no_deeper, _ranked(e), against(e) <= B, then=_separated(e))
def one_row(proof: Proof) -> Fact:
    natural = proof.have("no size is negative", against(e) >= 0)
    weights = proof.have(
        "the weights", And(_positive, _ordered, _steep), by=[weights_are_steep, natural]
    )
    heaviest = And(is_l(k), forall(n, lambda h: Implies(is_l(h), u(h) <= u(k))))
    top = proof.fix(k, below=n).assume(heaviest)
    outweighs = And(is_w(h), u(h) >= (B + 1) * u(k), u(k) >= 1)
    above = top.have(
        "the heaviest L has a W that is B + 1 times as heavy",
        exists(n, lambda h: And(is_w(h), u(h) >= (B + 1) * u(k), u(k) >= 1)),
        by=[_ranked(e), weights],
    )
    wins = (
        top.fix(h, below=n)
        .assume(outweighs)
        .calc(
            dot(u, e),
            (
                "that W against all the Ls",
                ">=",
                u(h) - u(k) * against(e),
                proof.cite(one_w_against_the_ls, x=u(k)),
                weights,
            ),
            ("they have at most B violations", ">=", 1),
        )
    )
    with_l = top.have("so a row with an L is separated", dot(u, e) >= 1, by=[above, wins])
    no_l = (
        proof.fix(h, below=n)
        .assume(is_w(h), Not(exists(n, is_l)))
        .have(
            "and so is a row with a W and no L",
            dot(u, e) >= 1,
            by=[proof.cite(one_w_against_the_ls, x=0), weights, Not(exists(n, is_l))],
        )
    )
    return proof.qed(by=[with_l, no_l, proof.cite(one_is_highest, P=is_l, v=u)])


_fits = forall(m, lambda i: _ranked(d[i]))
_bounded = forall(m, lambda i: against(d[i]) <= B)


@claim(
    "hg.separable",
    source=SOURCE,
    statement="Let each row of d have whole differences in violations, positive at a W, and let a "
    "ranking with the strata s ≤ S fit the rows. If no row's Ls add up to more than B violations, "
    "the weights u(k) = (B+1)^(S − s(k)) give u·d ≥ 1 for each row that is not all 0.",
    given={
        "s fits": _fits,
        "s ≤ S": _no_deeper,
        "B bounds the Ls": _bounded,
        "exponential weights": _exponential,
    },
    then=forall(m, lambda i: _separated(d[i])),
    witness={
        "n": 3,
        "m": 2,
        "d": [[1, -2, 0], [0, 1, -1]],
        "s": [0, 1, 2],
        "S": 2,
        "B": 2,
        "u": [9, 3, 1],
    },
    counterexamples=lambda: [
        assign({n: 2, m: 1, d: [[1, -1]], s: [0, 1], S: 0, B: 1, u: [1, 1]}),
    ],
    note="The strata are numbered from the top. Any ranking has such numbers, and Recursive "
    "Constraint Demotion gives the least.",
)
def separable(proof: Proof) -> Fact:
    row = proof.cite(one_row, e=d[i])
    return proof.fix(i, below=m).have("row by row", _separated(d[i]), by=[row, _fits, _bounded])


GANG = Matrix(["WLe", "WeL", "LWW"])
_is_gang = matrix_is(GANG)
_gang_separated = forall(m, lambda i: dot(table([3, 2, 2]), a[i]) >= 1)


@claim(
    "hg.not-conversely",
    source=SOURCE,
    statement="With 1 for a W and −1 for an L, the weights (3, 2, 2) give each row of WLe WeL LWW "
    "a product of at least 1, and no ranking ρ satisfies that matrix.",
    given={"the matrix": _is_gang},
    then=And(_gang_separated, Not(consistent)),
    scope="instance",
    witness=GANG,
    note="In the last row, two lighter constraints together outweigh the heaviest.",
)
def not_conversely(proof: Proof) -> Fact:
    sizes = {n: GANG.n, m: len(GANG)}
    weighed = proof.have("each product is 1", _gang_separated, by=[_is_gang], finite=sizes)
    cycle = proof.have(
        "C1 must be above both others, and below one", Not(consistent), by=[_is_gang], finite=sizes
    )
    return proof.qed(by=[weighed, cycle])
