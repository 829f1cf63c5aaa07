"""Sums, counts, least values and powers."""

from collections.abc import Callable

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
from proofs.tactics.laws import count_range as count_range
from proofs.tactics.laws import sum_of_nonnegatives as sum_of_nonnegatives

h, i, j, k, t, M, N = (Int(name) for name in "hijktMN")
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
    return proof.qed(by=[scan.at(n)])


def counting(proof: Proof, holds: Vector, size: Value = n) -> Fact:
    """A count lies from 0 to its size, and is at least 1 just when something is counted."""
    return proof.cite(count_range, {P: holds, N: size})


@lemma(
    forall(N, lambda k: Implies(P(k), Q(k))),
    exists(N, lambda k: And(Q(k), Not(P(k)))),
    then=count(N, P) < count(N, Q),
)
def count_less(proof: Proof) -> Fact:
    gap = count(j, Q) - count(j, P)
    more = exists(j, lambda k: And(Q(k), Not(P(k))))
    grows = And(gap >= 0, Implies(more, gap >= 1))
    step = proof.induct("the gap never shrinks", grows, on=j, upto=N, by=proof.hypotheses[:1])
    return proof.qed(by=[step.at(N), *proof.hypotheses])


@lemma(exists(N, lambda k: Not(P(k))), then=And(count(N, P) >= 0, count(N, P) < N))
def count_short_of_all(proof: Proof) -> Fact:
    fewer = proof.cite(count_less, Q=lambda _: And())
    ranges = [counting(proof, P, N), counting(proof, lambda _: And(), N)]
    return proof.qed(by=[fewer, *ranges, *proof.hypotheses])


@lemma(N >= 0, then=total(N, lambda k: If(k == i, f(k), 0)) == If(And(i >= 0, i < N), f(i), 0))
def sum_of_one_term(proof: Proof) -> Fact:
    return proof.qed()


@lemma(N >= 0, then=count(N, P) == total(N, lambda k: If(P(k), 1, 0)))
def count_is_a_sum(proof: Proof) -> Fact:
    return proof.qed()


def _law(id: str, formula: Expr) -> Lemma:
    return Lemma(id=id, then=formula, proof=lambda proof: proof.qed(by=[proof.algebra(formula)]))


def distributed(proof: Proof, factor: Value, values: Vector) -> list[Fact]:
    """What an induction on j needs to know of factor·Σ(k<j: values(k))."""
    so_far, more = total(j, values), total(j + 1, values)
    return [
        proof.cite(_empty, x=factor, y=total(0, values)),
        proof.cite(_distributed, {x: factor, y: so_far, z: values(j), _whole: more}),
    ]


_whole = Real("w")
_empty = _law("times an empty sum", Implies(y == 0, x * y == 0))
_distributed = _law("distributed", Implies(_whole == y + z, x * _whole == x * y + x * z))


@lemma(N >= 0, then=total(N, lambda k: x * f(k)) == x * total(N, f))
def sum_scaled(proof: Proof) -> Fact:
    so_far = total(j, lambda k: x * f(k)) == x * total(j, f)
    return proof.induct("term by term", so_far, on=j, upto=N, by=distributed(proof, x, f)).at(N)


plus = define("plus", [x], If(x > 0, x, 0), "x if it is positive, and else 0")
F = Function("F", 2)


def _by_rows(rows: Value) -> Expr:
    return total(rows, lambda i: total(M, F[i]))


def _by_columns(rows: Value) -> Expr:
    return total(M, lambda k: total(rows, lambda i: F(i, k)))


@lemma(N >= 0, M >= 0, then=_by_rows(N) == _by_columns(N))
def sums_commute(proof: Proof) -> Fact:
    more = proof.fix(j, below=N).have(
        "one more row", _by_columns(j + 1) == _by_columns(j) + total(M, F[j])
    )
    return proof.induct("row by row", _by_rows(j) == _by_columns(j), on=j, upto=N, by=[more]).at(N)


_scaled = _law("scaled", Implies(y == z, x * y == x * z))


def scaled(proof: Proof, factor: Expr, unknown: Expr, value: Value) -> Fact:
    """If `unknown` is this number, then factor·unknown is a plain multiple of the factor."""
    return proof.cite(_scaled, {x: factor, y: unknown, z: lift(value)})


_multiplied = _law("multiplied", Implies(And(x >= 0, y <= z), x * y <= x * z))


def multiplied(proof: Proof, factor: Value, smaller: Value, larger: Value) -> Fact:
    """A factor that is not negative keeps the order of two numbers."""
    return proof.cite(_multiplied, {x: factor, y: smaller, z: larger})


def chosen_sum(size: Value, chosen: Callable[[Expr], Expr], values: Vector) -> Expr:
    return total(size, lambda k: If(chosen(k), values(k), 0))


_each_at_least = forall(N, lambda k: Implies(P(k), f(k) >= x))


@lemma(N >= 0, _each_at_least, then=chosen_sum(N, P, f) >= count(N, P) * x)
def sum_at_least(proof: Proof) -> Fact:
    return proof.qed(by=[_each_at_least])


_each_at_most = forall(N, lambda k: And(f(k) >= 0, f(k) <= x))
_short = If(h < N, x - f(h), 0)


@lemma(
    N >= 0,
    _each_at_most,
    And(h >= 0, P(h)),
    then=And(chosen_sum(N, P, f) >= 0, chosen_sum(N, P, f) <= count(N, P) * x - _short),
)
def sum_at_most(proof: Proof) -> Fact:
    """Each term is at most x, and term h falls short of it by x − f(h)."""
    return proof.qed(by=[_each_at_most])


@lemma(x >= 1, i >= 0, i <= j, then=And(x**i >= 1, x**i <= x**j))
def powers_grow(proof: Proof) -> Fact:
    so_far = And(x**k >= 1, Implies(i <= k, And(x**i >= 1, x**i <= x**k)))
    step = proof.induct("each factor is at least 1", so_far, on=k, upto=j)
    return proof.qed(by=[step.at(j)])


@lemma(
    x >= 0,
    then=And(x**N >= 0, Implies(x >= 1, x**N >= 1), Implies(N >= 0, x ** (N + 1) == x**N * x)),
)
def power_laws(proof: Proof) -> Fact:
    signs = And(x**j >= 0, Implies(x >= 1, x**j >= 1))
    return proof.qed(by=[proof.induct("factor by factor", signs, on=j, upto=N).at(N)])
