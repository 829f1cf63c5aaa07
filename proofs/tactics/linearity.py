"""A sum as its plain parts.

A sum of a sum is the sum of the sums, a factor that has no index comes out, each `If` splits off
its cases, and a sum over k = i has one term. What is known of each term is put in first.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce

from proofs.kernel.terms import INT, REAL, Symbol, Term, bound, make, number, plug, substitute
from proofs.tactics.polynomials import Monomial, Ring, written
from proofs.tactics.shapes import as_cleared, rewritten, tidy

INDEX = Symbol("#term", 0, INT)
_K, _ZERO, _ONE = make("symbol", payload=INDEX), number(0), number(1)


def summand(term: Term) -> Term:
    """Its term at `INDEX`."""
    return plug(term.args[2].args[1], (_ZERO, _K))


def known_terms(size: Term, ranges: Iterable[Term]) -> dict[Term, Term]:
    """What stands for f(k), by the equations that the "for all"s of this size have about it."""
    found: dict[Term, Term] = {}
    for every in ranges:
        if tidy(every.args[0]) is tidy(size):
            for conditions, left, right in _equations(tidy(plug(every.args[1], (_K,))), ()):
                if left.op != "symbol" or INDEX not in left.symbols:
                    left, right = right, left
                if left.op == "symbol" and INDEX in left.symbols:
                    otherwise = found.get(left, left)
                    where = make("and", *conditions)
                    found[left] = make("ite", where, right, otherwise) if conditions else right
    return found


def _equations(
    formula: Term, conditions: tuple[Term, ...]
) -> Iterator[tuple[tuple[Term, ...], Term, Term]]:
    op, args = formula.op, formula.args
    if (parts := as_cleared(formula)) and parts[0] == "=":
        yield conditions, parts[1], make("*", parts[2], make("inv", parts[3]))
    elif op == "=":
        yield conditions, args[0], args[1]
    elif op == "and":
        yield from (x for arg in args for x in _equations(arg, conditions))
    elif op in ("implies", "ite"):
        for side, case in zip((args[0], make("not", args[0])), args[1:], strict=False):
            yield from _equations(case, (*conditions, side))


def parts(term: Term, known: Mapping[Term, Term], ring: Ring) -> Term:
    """A term that equals the sum, if what is `known` holds."""
    size, base, _ = term.args
    polynomial = ring.of(_with_indicators(rewritten(tidy(summand(term)), known.get)))
    whole = base
    for monomial, factor in polynomial.items():
        inside = tuple(atom for atom in monomial if INDEX in atom.symbols)
        outside = tuple(atom for atom in monomial if INDEX not in atom.symbols)
        added = _plain_sum(size, inside)
        whole = make("+", whole, written({(*outside, added): factor}))
    return whole


def _with_indicators(term: Term) -> Term:
    """if c then a else b is b + [c]·(a − b), where [c] is 1 or 0."""

    def indicator(condition: Term) -> Term:
        op, args = condition.op, condition.args
        if op == "not":
            return make("-", _ONE, indicator(args[0]))
        if op == "and":
            return reduce(lambda x, y: make("*", x, y), map(indicator, args), _ONE)
        if op == "or":
            return indicator(make("not", make("and", *(make("not", arg) for arg in args))))
        return make("ite", condition, _ONE, _ZERO)

    if term.op == "ite" and INDEX in term.symbols:
        then, otherwise = map(_with_indicators, term.args[1:])
        gain = make("*", indicator(term.args[0]), make("-", then, otherwise))
        return make("+", otherwise, gain)
    is_arithmetic = term.op in ("+", "-", "*")
    return make(term.op, *map(_with_indicators, term.args)) if is_arithmetic else term


def _plain_sum(size: Term, monomial: Monomial) -> Term:
    if not monomial:
        return size
    conditions = list(dict.fromkeys(atom.args[0] for atom in monomial if atom.op == "ite"))
    each = written({tuple(atom for atom in monomial if atom.op != "ite"): 1})
    for condition in conditions:
        each = make("ite", condition, each, _ZERO)
    for condition in conditions:
        if condition.op == "=" and _K in condition.args:
            at = condition.args[condition.args[0] is _K]
            if at.sort == INT and INDEX not in at.symbols:
                within = make("and", make("<=", _ZERO, at), make("<", at, size))
                return make("ite", within, substitute(each, {INDEX: at}), _ZERO)
    adds = make("+", bound(0, REAL), substitute(each, {INDEX: bound(1)}))
    return make("rec", size, _ZERO, adds, payload=REAL)
