"""Sums, counts, least values and powers."""

from collections.abc import Callable

from edra_core import bounds
from proofs.kernel.terms import BOOL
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
    Vector,
    count,
    define,
    exists,
    forall,
    lift,
    recursion,
    total,
)
from proofs.language.sizes import n
from proofs.tactics import Fact, Lemma, Proof, lemma

h, i, j, k, t, N = (Int(name) for name in "hijktN")
x, y, z = (Real(name) for name in "xyz")
f, g, v = (Function(name) for name in "fgv")
P, Q = (Function(name, 1, BOOL) for name in "PQ")


def _least_below(size: Value) -> Expr:
    return recursion(size, v(0), lambda so_far, k: If(v(k) < so_far, v(k), so_far))


least = define("min", [v], _least_below(n), "the least of the n values")


@lemma(then=And(forall(n, lambda k: least(v) <= v(k)), exists(n, lambda k: least(v) == v(k))))
def least_is_least(proof: Proof) -> Fact:
    low = _least_below(j)
    attained = Implies(low != v(0), exists(j, lambda k: low == v(k)))
    so_far = And(forall(j, lambda k: low <= v(k)), attained)
    scan = proof.induct("the least so far", so_far, on=j, upto=n)
    return proof.qed(by=[scan.at(n)], at={n: [0]})


def _counts(size: Expr) -> Expr:
    number = count(size, P)
    return And(number >= 0, number <= size, (number >= 1) == exists(size, P))


@lemma(N >= 0, then=_counts(N))
def count_range(proof: Proof) -> Fact:
    return proof.qed(by=[proof.induct("each index adds 0 or 1", _counts(j), on=j, upto=N).at(N)])


def counting(proof: Proof, holds: Vector, size: Value = n) -> Fact:
    """A count lies from 0 to its size, and is at least 1 just when something is counted."""
    return proof.cite(count_range, {P: holds, N: size})


@lemma(
    forall(n, lambda k: Implies(P(k), Q(k))),
    exists(n, lambda k: And(Q(k), Not(P(k)))),
    then=count(n, P) < count(n, Q),
)
def count_less(proof: Proof) -> Fact:
    gap = count(j, Q) - count(j, P)
    more = exists(j, lambda k: And(Q(k), Not(P(k))))
    grows = And(gap >= 0, Implies(more, gap >= 1))
    step = proof.induct("the gap never shrinks", grows, on=j, upto=n, by=proof.hypotheses[1:2])
    return proof.qed(by=[step.at(n)])


@lemma(exists(n, lambda k: Not(P(k))), then=And(count(n, P) >= 0, count(n, P) < n))
def count_short_of_all(proof: Proof) -> Fact:
    fewer = proof.cite(count_less, {Q: lambda _: And()})
    ranges = [counting(proof, P), counting(proof, lambda _: And())]
    return proof.qed(by=[fewer, *ranges, *proof.hypotheses])


def depth_grows(proof: Proof) -> Fact:
    """The step of each induction on j that ends in n(n−1)/2."""
    return proof.algebra(bounds.depth(j + 1) == bounds.depth(j) + j)


@lemma(then=total(n, lambda k: If(P(k), 1, 0)) == count(n, P))
def count_is_sum(proof: Proof) -> Fact:
    same = total(j, lambda k: If(P(k), 1, 0)) == count(j, P)
    return proof.qed(by=[proof.induct("term by term", same, on=j, upto=n).at(n)])


def _sum_covers(size: Expr) -> Expr:
    whole = total(size, f)
    positive = Implies(whole > 0, exists(size, lambda k: f(k) > 0))
    return And(whole >= 0, forall(size, lambda k: f(k) <= whole), positive)


@lemma(N >= 0, forall(N, lambda k: f(k) >= 0), then=_sum_covers(N))
def sum_of_nonnegatives(proof: Proof) -> Fact:
    step = proof.induct("no term is negative", _sum_covers(j), on=j, upto=N, by=proof.hypotheses)
    return proof.qed(by=[step.at(N)])


_scaled = Lemma(id="scaled", then=Implies(y == z, x * y == x * z))


def scaled(proof: Proof, factor: Expr, unknown: Expr, value: Value) -> Fact:
    """If `unknown` is this number, then factor·unknown is a plain multiple of the factor."""
    return proof.cite(_scaled, {x: factor, y: unknown, z: lift(value)})


@lemma(x >= 0, y <= z, then=x * y <= x * z)
def _ordered(proof: Proof) -> Fact:
    return proof.qed(by=[proof.algebra(x * y <= x * z, given=[x >= 0, y <= z])])


def ordered(proof: Proof, factor: Value, lower: Value, upper: Value) -> Fact:
    """Multiplying both sides of lower ≤ upper by a factor ≥ 0 keeps it."""
    return proof.cite(_ordered, {x: factor, y: lower, z: upper})


def chosen_sum(size: Value, chosen: Callable[[Expr], Expr], values: Vector) -> Expr:
    return total(size, lambda k: If(chosen(k), values(k), 0))


def _one_more(proof: Proof) -> list[Fact]:
    """How x times a count starts, and how it grows at index j."""
    so_far = count(j, P)
    return [
        proof.algebra(count(0, P) * x == 0, given=[count(0, P) == 0]),
        proof.algebra((so_far + If(P(j), 1, 0)) * x == so_far * x + If(P(j), x, 0)),
    ]


_each_at_least = forall(n, lambda k: Implies(P(k), f(k) >= x))


@lemma(_each_at_least, then=chosen_sum(n, P, f) >= count(n, P) * x)
def sum_at_least(proof: Proof) -> Fact:
    so_far = chosen_sum(j, P, f) >= count(j, P) * x
    step = proof.induct(
        "term by term", so_far, on=j, upto=n, by=[_each_at_least, *_one_more(proof)]
    )
    return proof.qed(by=[step.at(n)])


_each_at_most = forall(n, lambda k: And(f(k) >= 0, f(k) <= x))


def _at_most(size: Expr) -> Expr:
    whole = chosen_sum(size, P, f)
    return And(whole >= 0, whole <= count(size, P) * x - If(h < size, x - f(h), 0))


@lemma(_each_at_most, And(h >= 0, P(h)), then=_at_most(n))
def sum_at_most(proof: Proof) -> Fact:
    """Each term is at most x, and term h falls short of it by x − f(h)."""
    step = proof.induct(
        "term by term", _at_most(j), on=j, upto=n, by=[_each_at_most, *_one_more(proof)]
    )
    return proof.qed(by=[step.at(n)])


@lemma(x >= 1, i >= 0, i <= j, then=And(x**i >= 1, x**i <= x**j))
def powers_grow(proof: Proof) -> Fact:
    grows = proof.algebra(x**k * x >= x**k, given=[x >= 1, x**k >= 1])
    so_far = And(x**k >= 1, Implies(i <= k, And(x**i >= 1, x**i <= x**k)))
    step = proof.induct("each factor is at least 1", so_far, on=k, upto=j, by=[grows])
    return proof.qed(by=[step.at(j)])
