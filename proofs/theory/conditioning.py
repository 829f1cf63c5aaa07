"""A datum that is drawn independently of what the learner brings to the trial."""

from collections.abc import Callable

from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, If, Vector, define, forall, total
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chance import Omega, Pr, averaged, chance, chances, mean, mean_of_a_sum, o
from proofs.theory.sums import F, M, N, f, i, j, scaled, sum_of_one_term, sum_scaled, v, y

kind, drawn = Function("kind", 1, INT), Function("drawn", 1, INT)
"""Two things that an outcome has: one of N kinds, and one of M data."""


def _within(size: Expr, label: Callable[[Expr], Expr]) -> Expr:
    return forall(Omega, lambda o: And(label(o) >= 0, label(o) < size))


def _of_kind(j: Expr) -> Expr:
    return chance(lambda o: j == kind(o))


def _of_both(j: Expr, i: Expr) -> Expr:
    return chance(lambda o: And(j == kind(o), i == drawn(o)))


_factors = forall(N, lambda j: forall(M, lambda i: _of_both(j, i) == _of_kind(j) * v(i)))
independent = define(
    "independent",
    [kind, N, drawn, M, v],
    And(_within(N, kind), _within(M, drawn), _factors),
    "each outcome has one of N kinds and draws one of M data; within each kind, datum i has the "
    "chance v(i)",
)


def _part(values: Vector, label: Callable[[Expr], Expr], j: Expr) -> Callable[[Expr], Expr]:
    return lambda o: If(j == label(o), values(o), 0)


@lemma(Omega >= 1, _within(N, kind), then=mean(f) == total(N, lambda j: mean(_part(f, kind, j))))
def mean_by_kinds(proof: Proof) -> Fact:
    def spread_out(o: Expr) -> Expr:
        return total(N, lambda j: _part(f, kind, j)(o))

    one = proof.fix(o, below=Omega).have(
        "an outcome is of just one kind",
        f(o) == spread_out(o),
        by=[proof.cite(sum_of_one_term, i=kind(o), f=lambda _: f(o)), _within(N, kind)],
    )
    same = proof.have("on average", mean(f) == mean(spread_out), by=[one])
    some = proof.fix(o, below=Omega).have("there are kinds", N >= 0, by=[_within(N, kind)])
    swapped = proof.cite(mean_of_a_sum, F=lambda o, j: _part(f, kind, j)(o))
    return proof.qed(by=[same, swapped, some.at(0)])


def _given(j: Expr) -> Expr:
    return total(M, lambda i: v(i) * F(j, i))


_each_kind = forall(N, lambda j: _given(j) <= y)


def _value(o: Expr) -> Expr:
    return F(kind(o), drawn(o))


_independent = independent(kind, N, drawn, M, v)


@lemma(chances, _independent, _each_kind, then=mean(_value) <= y)
def mean_given_kind(proof: Proof) -> Fact:
    def indicator(o: Expr) -> Expr:
        return If(j == kind(o), 1, 0)

    def of_both(o: Expr) -> Expr:
        return If(And(j == kind(o), i == drawn(o)), 1, 0)

    some = proof.fix(o, below=Omega).have("sizes", And(N >= 0, M >= 0), by=[_independent]).at(0)
    sized = proof.assume(N >= 0, M >= 0)
    one = sized.fix(j, below=N)
    pair, within = one.fix(i, below=M), _part(_value, kind, j)
    cell = _part(within, drawn, i)
    known = pair.fix(o, below=Omega).have(
        "a kind and a datum fix the value",
        cell(o) <= F(j, i) * of_both(o),
        by=[scaled(proof, F(j, i), of_both(o), x) for x in (0, 1)],
    )
    both = pair.have(
        "on average",
        mean(cell) <= F(j, i) * _of_both(j, i),
        by=[averaged(proof, cell, of_both, y=F(j, i)), known],
    )
    factors = pair.have(
        "they are independent", _of_both(j, i) == _of_kind(j) * v(i), by=[_independent]
    )
    product = _of_kind(j) * (v(i) * F(j, i))
    turned = proof.algebra(
        F(j, i) * _of_both(j, i) == product, given=[_of_both(j, i) == _of_kind(j) * v(i)]
    )
    apart = pair.have(
        "so their chances multiply", mean(cell) <= product, by=[both, factors, turned]
    )
    added = one.have(
        "add up the data",
        total(M, lambda i: mean(_part(within, drawn, i)))
        <= total(M, lambda i: _of_kind(j) * (v(i) * F(j, i))),
        by=[apart],
    )
    given = one.have(
        "so within a kind",
        mean(within) <= _of_kind(j) * _given(j),
        by=[
            added,
            proof.cite(mean_by_kinds, N=M, kind=drawn, f=within),
            proof.cite(sum_scaled, N=M, x=_of_kind(j), f=lambda i: v(i) * F(j, i)),
        ],
    )
    likely = one.have(
        "whose chance is not negative",
        _of_kind(j) >= 0,
        by=[averaged(proof, indicator, indicator, z=0)],
    )
    bounded = one.have(
        "the mean is at most y",
        mean(within) <= y * _of_kind(j),
        by=[
            given,
            likely,
            _each_kind,
            proof.algebra(
                _of_kind(j) * _given(j) <= y * _of_kind(j), given=[_of_kind(j) >= 0, _given(j) <= y]
            ),
        ],
    )
    summed = sized.have(
        "add up the kinds",
        total(N, lambda j: mean(_part(_value, kind, j))) <= total(N, lambda j: y * _of_kind(j)),
        by=[bounded],
    )
    whole = proof.have("the chances add up to 1", mean(lambda _: 1) == total(Omega, Pr))
    all_kinds = proof.have(
        "and so do those of the kinds",
        total(N, _of_kind) == 1,
        by=[whole, proof.cite(mean_by_kinds, f=lambda _: 1)],
    )
    return proof.qed(
        by=[
            summed,
            some,
            all_kinds,
            scaled(proof, y, total(N, _of_kind), 1),
            proof.cite(mean_by_kinds, f=_value),
            proof.cite(sum_scaled, x=y, f=_of_kind),
        ]
    )
