"""Positions in a ranking. They replace "without loss of generality, C1 ≫ … ≫ Cn"."""

from edra_core import bounds
from proofs.language import And, Expr, Implies, Value, count, forall, total
from proofs.language.sizes import n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import position, rho
from proofs.theory.sums import (
    N,
    P,
    Q,
    count_less,
    count_short_of_all,
    h,
    j,
    k,
)


def _higher_is_earlier(h: Expr, k: Expr) -> Expr:
    return Implies(rho(h) > rho(k), position(h) < position(k))


@lemma(then=forall(n, lambda k: forall(n, lambda h: _higher_is_earlier(h, k))))
def positions_follow_the_ranking(proof: Proof) -> Fact:
    above = {N: n, P: lambda g: rho(g) > rho(h), Q: lambda g: rho(g) > rho(k)}
    pair = proof.fix(k, below=n).fix(h, below=n)
    fewer = pair.have(
        "what is above h is above k, and so is h",
        _higher_is_earlier(h, k),
        by=[proof.cite(count_less, above)],
    )
    return proof.qed(by=[fewer])


@lemma(then=forall(n, lambda k: And(position(k) >= 0, position(k) < n)))
def positions_in_range(proof: Proof) -> Fact:
    inside = proof.fix(k, below=n).have(
        "k is not above itself",
        And(position(k) >= 0, position(k) < n),
        by=[proof.cite(count_short_of_all, N=n, P=lambda h: rho(h) > rho(k))],
    )
    return proof.qed(by=[inside])


def _above(size: Value, k: Expr) -> Expr:
    return count(size, lambda h: rho(h) > rho(k))


def _pairs(columns: Value, size: Value) -> Expr:
    return total(columns, lambda k: _above(size, k))


@lemma(then=total(n, position) <= bounds.depth(n))
def positions_sum(proof: Proof) -> Fact:
    newcomer = proof.fix(j, below=n).have(
        "of j and an earlier constraint, at most one is above the other",
        _pairs(j, j + 1) + _above(j, j) <= _pairs(j, j) + j,
    )
    pairs = proof.induct(
        "each pair counts at most once",
        _pairs(j, j) <= bounds.depth(j),
        on=j,
        upto=n,
        by=[newcomer, proof.algebra(bounds.depth(j + 1) == bounds.depth(j) + j)],
    )
    return proof.qed(by=[pairs.at(n)])
