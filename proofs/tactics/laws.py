"""The laws that a step may be given: of products, quotients, powers, sums and counts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, permutations
from typing import Any

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import Effort
from proofs.kernel.terms import BOOL, Term, bound, make, number
from proofs.language import (
    And,
    Expr,
    Function,
    Implies,
    Int,
    Or,
    Real,
    count,
    exists,
    forall,
    maximum,
    minimum,
    total,
)
from proofs.language.expressions import symbol_of
from proofs.language.extremes import Extreme
from proofs.language.quotients import cleared
from proofs.tactics.polynomials import written
from proofs.tactics.products import Expansion, ProductFact
from proofs.tactics.shapes import as_cleared, tidy
from proofs.verdict.lemmas import Lemma, lemma

MOST_PAIRS = 12
M, N, f, P = Int("M"), Int("N"), Function("f"), Function("P", 1, BOOL)
_x, _y, _z, _u = map(Real, "xyzu")
_i, _j, _k = map(Int, "ijk")


def _law(id: str, formula: Expr) -> Lemma:
    return Lemma(id=id, then=formula, proof=lambda proof: proof.qed(by=[proof.algebra(formula)]))


_same = Or(And(_x >= 0, _y >= 0), And(_x <= 0, _y <= 0))
_opposite = Or(And(_x >= 0, _y <= 0), And(_x <= 0, _y >= 0))
_LAWS = {
    "signs": _law("signs", And((_x * _y >= 0) == _same, (_x * _y <= 0) == _opposite)),
    "zero": _law("times zero", Implies(_y == 0, _x * _y == 0)),
}
SIGNS_AND_UNITS = _law(
    "signs and units",
    And(
        _x * _y == _y * _x,
        (_x * _y > 0) == Or(And(_x > 0, _y > 0), And(_x < 0, _y < 0)),
        (_x * _y == 0) == Or(_x == 0, _y == 0),
        *(Implies(_x == unit, _x * _y == unit * _y) for unit in (1, -1)),
        *(Implies(_y == unit, _x * _y == unit * _x) for unit in (1, -1)),
    ),
)


_RECIPROCAL = _law(
    "the sign of a reciprocal",
    Implies(_y * _u == 1, And((_y > 0) == (_u > 0), _u != 0, _y != 0)),
)
_UNCLEARED = {
    op: _law(
        "multiplying out a denominator",
        Implies(
            _y * _u == 1,
            Expr(cleared(op, _x.term, _z.term, _y.term)) == Expr(make(op, _x.term, (_z * _u).term)),
        ),
    )
    for op in ("=", "<", "<=", ">", ">=")
}


def _for_any_exponent(id: str, holds: Callable[[Expr], Expr], *uses: Lemma) -> Lemma:
    def proof(proof: Any) -> Any:
        by = [proof.cite(x, k=_j) for x in uses]
        each = proof.induct("factor by factor", holds(_j), on=_j, upto=_k, by=by)
        return proof.qed(by=[each.at(_k)], unfold=[_k])

    return Lemma(id=id, then=holds(_k), proof=proof)


_POWER = _for_any_exponent(
    "the sign of a power",
    lambda k: And(
        Implies(_x >= 0, _x**k >= 0),
        Implies(_x != 0, _x**k != 0),
        Implies(_x >= 1, _x**k >= 1),
        Implies(And(_x >= 0, _x <= 1), _x**k <= 1),
    ),
)
_BASES = _for_any_exponent(
    "powers of a larger base",
    lambda k: Implies(And(_x >= 0, _x <= _y), And(_x**k >= 0, _x**k <= _y**k)),
)
_EXPONENTS = _for_any_exponent(
    "higher powers",
    lambda k: Implies(
        And(_i >= 0, _i <= k),
        And(Implies(_x >= 1, _x**_i <= _x**k), Implies(And(_x >= 0, _x <= 1), _x**k <= _x**_i)),
    ),
    _POWER,
)


def _counts(size: Expr) -> Expr:
    number = count(size, P)
    return And(number >= 0, number <= size, (number >= 1) == exists(size, P))


@lemma(N >= 0, then=_counts(N))
def count_range(proof: Any) -> Any:
    return proof.qed(by=[proof.induct("each index adds 0 or 1", _counts(_j), on=_j, upto=N).at(N)])


def _sum_covers(size: Expr) -> Expr:
    whole = total(size, f)
    positive = Implies(whole > 0, exists(size, lambda k: f(k) > 0))
    return And(whole >= 0, forall(size, lambda k: f(k) <= whole), positive)


@lemma(N >= 0, forall(N, lambda k: f(k) >= 0), then=_sum_covers(N))
def sum_of_nonnegatives(proof: Any) -> Any:
    step = proof.induct("no term is negative", _sum_covers(_j), on=_j, upto=N, by=proof.hypotheses)
    return proof.qed(by=[step.at(N)])


@lemma(M >= 0, M <= N, forall(N, lambda k: f(k) >= 0), then=total(M, f) <= total(N, f))
def more_terms(proof: Any) -> Any:
    grows = Implies(M <= _j, total(M, f) <= total(_j, f))
    return proof.qed(by=[proof.induct("one more", grows, on=_j, upto=N, by=proof.hypotheses).at(N)])


def _is_attained(extreme: Extreme, sign: int) -> Lemma:
    def holds(size: Expr) -> Expr:
        best = extreme(size, f)
        beats = forall(size, lambda k: sign * f(k) <= sign * best)
        return And(beats, Implies(best != f(0), exists(size, lambda k: f(k) == best)))

    def proof(proof: Any) -> Any:
        return proof.qed(by=[proof.induct("the best so far", holds(_j), on=_j, upto=N).at(N)])

    attained = exists(N, lambda k: f(k) == extreme(N, f))
    return Lemma(
        id="an extreme value", given={"1": N >= 1}, then=And(holds(N), attained), proof=proof
    )


EXTREMES = {maximum: _is_attained(maximum, 1), minimum: _is_attained(minimum, -1)}


def _with(law: Theorem, *pairs: tuple[Expr, Term]) -> Theorem:
    return rules.instance(law, {symbol_of(symbol): term for symbol, term in pairs})


def of_quotients(parts: Sequence[Term], prove: Callable[[Lemma], Theorem]) -> Iterator[Theorem]:
    """What each reciprocal among the parts is, and what each cleared comparison says with it."""
    forms = list(filter(None, map(as_cleared, parts)))
    reciprocals = [x for x in parts if x.op == "inv"] + [make("inv", form[3]) for form in forms]
    for term in dict.fromkeys(reciprocals):
        yield rules.invert(term)
        yield _with(prove(_RECIPROCAL), (_y, term.args[0]), (_u, term))
    for op, x, z, y in forms:
        yield _with(prove(_UNCLEARED[op]), (_x, x), (_z, z), (_y, y), (_u, make("inv", y)))


def of_powers(parts: Sequence[Term], prove: Callable[[Lemma], Theorem]) -> Iterator[Theorem]:
    powers = list(dict.fromkeys(filter(None, (as_power(tidy(x)) for x in parts if x.op == "rec"))))
    for x, k in powers:
        yield _with(prove(_POWER), (_x, x), (_k, k))
    pairs = ((a, b) for a, b in permutations(powers, 2) if a[0] is b[0] or a[1] is b[1])
    for (x, i), (y, k) in islice(pairs, MOST_PAIRS):
        law, other = (_EXPONENTS, (_i, i)) if x is y else (_BASES, (_y, y))
        yield _with(prove(law), (_x, x), (_k, k), other)


def as_power(fold: Term) -> tuple[Term, Term] | None:
    """Its base and its exponent."""
    size, start, step = fold.args
    if start is number(1) and step.op == "*" and step.args[0] is bound(0, fold.sort):
        return None if step.args[1].loose else (step.args[1], size)
    return None


def about(law: Theorem, product: Term) -> Theorem:
    return _with(law, *zip((_x, _y), product.args, strict=True))


def proved(
    facts: Sequence[ProductFact], prove: Callable[[Lemma], Theorem], effort: Effort
) -> list[Theorem]:
    """The facts as theorems. One step proves all the identities."""
    theorems, identities = [], {}
    for fact in facts:
        if isinstance(fact, Expansion):
            product = fact.product
        else:
            product = make("*", written(fact.left), written(fact.right))
            theorems.append(about(prove(_LAWS[fact.law]), product))
        if product is not (result := written(fact.result)):
            identities[product] = make("=", product, result)
    if identities:
        both = make("and", *identities.values())
        theorems.append(rules.conclude(both, (), effort, nonlinear=True))
    return theorems
