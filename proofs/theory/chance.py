"""Chance by finite sums: there are Ω outcomes o, such as runs, and o has the chance Pr(o)."""

from collections.abc import Callable
from typing import Any

from proofs.kernel.terms import INT, Symbol, expand, substitute
from proofs.language import And, Expr, Function, If, Int, Value, Vector, define, forall, lift, total
from proofs.language.binders import abstract
from proofs.tactics import Fact, Lemma, Proof, lemma
from proofs.theory.runs import p, r, theta
from proofs.theory.sums import (
    F,
    N,
    P,
    distributed,
    f,
    g,
    j,
    multiplied,
    scaled,
    sum_scaled,
    sums_commute,
    x,
    y,
    z,
)
from proofs.theory.trials import down, epsilon

Omega, Pr, o = Int("Ω"), Function("Pr"), Int("o")

law = define(
    "law",
    [N, f],
    And(N >= 1, forall(N, lambda k: f(k) >= 0), total(N, f) == 1),
    "the N numbers are chances: none is negative, and they add up to 1",
)
chances = law(Omega, Pr)
_mean = define(
    "mean", [f], total(Omega, lambda o: Pr(o) * f(o)), "the mean of f(o) over the Ω outcomes"
)
_chance = define(
    "chance", [P], _mean(lambda o: If(P(o), 1, 0)), "the chance of an outcome o that has P"
)

OF_RUNS = {
    own.symbol: Function(f"{own.symbol.name}s", own.symbol.arity + 1, own.symbol.sort)
    for own in (theta, epsilon, r, p, down)
}
"""What differs from run to run: θs(o, t, k) is θ(t, k) in run o."""


def _of_run(o: Value, symbols: frozenset[Symbol]) -> dict[Symbol, Callable[..., Expr]]:
    def at(family: Function) -> Callable[..., Expr]:
        return lambda *point: family(o, *point)

    return {own: at(family) for own, family in OF_RUNS.items() if own in symbols}


def in_run(o: Value, said: Value) -> Expr:
    """What is said of one run, said of run o."""
    term = lift(said).term
    mapping = {
        own: abstract(values, *[INT] * own.arity)
        for own, values in _of_run(o, term.symbols).items()
    }
    moved = substitute(term, mapping)
    # A definition such as l(t) speaks of θ without taking it as an argument.
    return Expr(moved if moved.symbols.isdisjoint(mapping) else substitute(expand(term), mapping))


def of_run(o: Value, theorem: Lemma) -> dict[str, Callable[..., Expr]]:
    """The values with which to cite a theorem about one run, for run o."""
    return {own.name: values for own, values in _of_run(o, theorem.formula.term.symbols).items()}


def each_run(*said: Expr) -> Expr:
    return forall(Omega, lambda o: in_run(o, And(*said) if len(said) > 1 else said[0]))


def mean(value: Value | Vector) -> Expr:
    """Of a number that one run has, or of a function of the outcome."""
    return _mean(value if callable(value) else lambda o: in_run(o, value))


def chance(event: Expr | Callable[[Expr], Expr]) -> Expr:
    """Of a formula about one run, or of a condition on the outcome."""
    return _chance(event if callable(event) else lambda o: in_run(o, event))


def _so_far(values: Vector) -> Expr:
    return total(j, lambda o: Pr(o) * values(o))


def _outside(proof: Proof, factor: Expr, values: Vector) -> list[Fact]:
    return distributed(proof, factor, lambda o: Pr(o) * values(o))


_each_at_most = forall(Omega, lambda o: z * f(o) <= x + y * g(o))


@lemma(chances, _each_at_most, then=z * mean(f) <= x + y * mean(g))
def mean_at_most(proof: Proof) -> Fact:
    term = z * (Pr(o) * f(o)) <= x * Pr(o) + y * (Pr(o) * g(o))
    weighed = proof.algebra(term, given=[Pr(o) >= 0, z * f(o) <= x + y * g(o)])
    each = proof.fix(o, below=Omega).have(
        "each outcome", term, by=[chances, _each_at_most, weighed]
    )
    summed = proof.induct(
        "all of them",
        z * _so_far(f) <= x * total(j, Pr) + y * _so_far(g),
        on=j,
        upto=Omega,
        by=[each.at(j), *_outside(proof, z, f), *distributed(proof, x, Pr), *_outside(proof, y, g)],
    )
    return proof.qed(by=[summed.at(Omega), scaled(proof, x, total(Omega, Pr), 1)])


def averaged(proof: Proof, smaller: Vector, larger: Vector, **others: Any) -> Fact:
    """`mean_at_most`. Unless the others say otherwise: if each f ≤ g, so are their means."""
    return proof.cite(mean_at_most, {"z": 1, "f": smaller, "x": 0, "y": 1, "g": larger} | others)


@lemma(Omega >= 0, then=mean(lambda o: f(o) - x * g(o)) == mean(f) - x * mean(g))
def mean_of_a_difference(proof: Proof) -> Fact:
    so_far = _so_far(lambda o: f(o) - x * g(o)) == _so_far(f) - x * _so_far(g)
    term = proof.algebra(Pr(j) * (f(j) - x * g(j)) == Pr(j) * f(j) - x * (Pr(j) * g(j)))
    return proof.induct(
        "outcome by outcome", so_far, on=j, upto=Omega, by=[term, *_outside(proof, x, g)]
    ).at(Omega)


@lemma(
    Omega >= 0,
    N >= 0,
    then=mean(lambda o: total(N, F[o])) == total(N, lambda k: mean(lambda o: F(o, k))),
)
def mean_of_a_sum(proof: Proof) -> Fact:
    def weighted(o: Expr, k: Expr) -> Expr:
        return Pr(o) * F(o, k)

    inside = proof.have(
        "each chance goes inside its sum",
        mean(lambda o: total(N, F[o]))
        == total(Omega, lambda o: total(N, lambda k: weighted(o, k))),
        by=[
            proof.fix(o, below=Omega).have(
                "one chance",
                total(N, lambda k: weighted(o, k)) == Pr(o) * total(N, F[o]),
                by=[proof.cite(sum_scaled, x=Pr(o), f=F[o])],
            )
        ],
    )
    return proof.qed(by=[inside, proof.cite(sums_commute, N=Omega, M=N, F=weighted)])


_each_in_all = forall(Omega, lambda o: f(o) <= x + y * total(N, F[o]))
_each_on_average = forall(N, lambda k: mean(lambda o: F(o, k)) <= z * g(k))


@lemma(
    chances,
    N >= 0,
    y >= 0,
    _each_in_all,
    _each_on_average,
    then=mean(f) <= x + y * (z * total(N, g)),
)
def mean_by_trials(proof: Proof) -> Fact:
    """A bound on each run that adds a term a trial, and one on the mean of each term."""
    sums = mean(lambda o: total(N, F[o]))
    averaged = proof.have(
        "average the runs",
        mean(f) <= x + y * sums,
        by=[proof.cite(mean_at_most, z=1, g=lambda o: total(N, F[o])), _each_in_all],
    )
    each = proof.have(
        "add up the trials",
        total(N, lambda k: mean(lambda o: F(o, k))) <= total(N, lambda k: z * g(k)),
        by=[_each_on_average],
    )
    added = proof.have(
        "the mean of a sum is the sum of the means",
        sums <= z * total(N, g),
        by=[each, mean_of_a_sum, proof.cite(sum_scaled, x=z, f=g)],
    )
    return proof.qed(by=[averaged, added, multiplied(proof, y, sums, z * total(N, g))])
