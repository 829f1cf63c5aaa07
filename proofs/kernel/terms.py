"""Well-sorted, immutable terms. Equal terms are one object, so `is` compares them.

Bound variables are de Bruijn indices, so substitution captures nothing. A definition is a value
that holds its body, not a name in a table, so it can neither mention itself nor be redefined.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, final

from edra_core.errors import EdraError

BOOL, INT, REAL = "bool", "int", "real"
COMPARISONS = ("=", "<", "<=", ">", ">=")
BINDS = {"all": 1, "first": 1, "lambda": 1, "rec": 2}
"""How many variables the last argument of each binder binds."""


class Refused(EdraError):
    """The kernel does not allow this term or this inference."""


class Symbol(NamedTuple):
    """A variable, or with `arity` above 0 a function of that many integers."""

    name: str
    arity: int
    sort: str


@final
@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    """An abbreviation. Theorems hold it expanded, so its free symbols are theirs."""

    name: str
    parameters: tuple[Symbol, ...]
    body: "Term"
    meaning: str = ""


@final
@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Term:
    """Made by `make` only. `loose` has the (index, sort) of each variable bound further out.

    `calls` says whether it uses a definition.
    """

    op: str
    payload: Any
    args: tuple["Term", ...]
    sort: str
    loose: frozenset[tuple[int, str]]
    symbols: frozenset[Symbol]
    calls: bool


_terms: dict[tuple[str, type, Any, tuple[Term, ...]], Term] = {}
_issued: set[Term] = set()


def make(op: str, *args: Term, payload: Any = None) -> Term:
    """The one term with this operator, payload and arguments."""
    if known := _terms.get(key := (op, type(payload), payload, args)):
        return known
    if not (type(op) is str and payload is None) and not plain((op, payload)):
        raise Refused(f"{payload!r} is not exact; build it from Python's own int and Fraction")
    for arg in args:
        issued(arg)
    sort = _sort(op, payload, args)
    if sort is None or (op != "call" and "lambda" in [arg.op for arg in args]):
        raise Refused(f"there is no operator {op!r} on {[arg.sort for arg in args]}")
    scopes = [arg.loose for arg in args]
    if op in BINDS:
        own = (payload, INT) if op == "rec" else (INT,)
        if any(i < len(own) and own[i] != s for i, s in scopes[-1]):
            raise Refused("a bound variable does not have the sort of its binder")
        scopes[-1] = frozenset((i - len(own), s) for i, s in scopes[-1] if i >= len(own))
    loose = _union(payload if op == "bound" else None, *scopes)
    symbols = _union(payload if op == "symbol" else None, *[arg.symbols for arg in args])
    if op == "call":
        symbols |= payload.body.symbols.difference(payload.parameters)
    calls = op == "call" or True in [arg.calls for arg in args]
    term = _terms[key] = Term(op, payload, args, sort, loose, symbols, calls)
    _issued.add(term)
    return term


@cache
def _union(own: Any, *sets: frozenset[Any]) -> frozenset[Any]:
    """Few of these differ, so terms share them."""
    return frozenset(() if own is None else [own]).union(*sets)


def issued(term: Term) -> Term:
    """Refuse whatever did not come from `make`: a solver's own expression, or a copy."""
    if type(term) is not Term or term not in _issued:
        raise Refused(f"the kernel did not issue this {type(term).__name__}")
    return term


def plain(value: Any) -> bool:
    """Whether it holds exact types only. A `Fraction` of NumPy's integers would overflow."""
    if type(value) is Fraction:
        return plain((value.numerator, value.denominator))
    if type(value) is Definition:
        return plain(value.parameters) and all(type(p) is Symbol for p in value.parameters)
    if type(value) in (tuple, Symbol):
        return all(map(plain, value))
    return value is None or type(value) in (int, str)


def fits(sort: str, wanted: str) -> bool:
    return sort == wanted or (sort, wanted) == (INT, REAL)


def _sort(op: str, payload: Any, args: tuple[Term, ...]) -> str | None:
    sorts = tuple([arg.sort for arg in args])
    numeric = len(args) >= 2 and BOOL not in sorts[-2:]
    joined = INT if sorts[-2:] == (INT, INT) else REAL
    match op, payload, len(args):
        case "number", Fraction(), 0:
            return INT if payload.denominator == 1 else REAL
        case "symbol", Symbol(str(), int(arity), "bool" | "int" | "real" as sort), size:
            return sort if size == arity and set(sorts) <= {INT} else None
        case "bound", (int(index), "int" | "real" as sort), 0 if index >= 0:
            return str(sort)
        case ("not", None, 1) | ("implies", None, 2) | ("and" | "or", None, _):
            return BOOL if set(sorts) <= {BOOL} else None
        case _, None, 2 if op in COMPARISONS:
            return BOOL if numeric or (op, sorts) == ("=", (BOOL, BOOL)) else None
        case "+" | "-", None, 2 if numeric:
            return joined
        case "*", None, 2 if numeric:
            return joined if "number" in (args[0].op, args[1].op) else REAL
        case "inv", None, 1 if sorts != (BOOL,):
            return REAL
        case "ite", None, 3 if sorts[0] == BOOL:
            return joined if numeric else BOOL if set(sorts) == {BOOL} else None
        case "all" | "first", None, 2 if sorts == (INT, BOOL):
            return BOOL if op == "all" else INT
        case "rec", "int" | "real" as sort, 3 if sorts[0] == INT:
            return sort if fits(sorts[1], sort) and fits(sorts[2], sort) else None
        case "lambda", None, 1:
            return sorts[0]
        case "call", Definition(_, parameters, body), size if size == len(parameters):
            matches = size == len(set(parameters)) and all(
                fits(arg.sort, parameter.sort) and parameter.arity == (arg.op == "lambda")
                for arg, parameter in zip(args, parameters, strict=True)
            )
            closed = not issued(body).loose and body.op != "lambda"
            return body.sort if matches and closed else None
    return None


def number(value: int | Fraction) -> Term:
    if type(value) not in (int, Fraction):
        raise Refused(f"{value!r} is not an exact number; write an int or a Fraction")
    return make("number", payload=Fraction(value))


def bound(index: int, sort: str = INT) -> Term:
    return make("bound", payload=(index, sort))


def _depths(term: Term, depth: int) -> list[tuple[Term, int]]:
    """Each argument, with the number of variables bound around it."""
    if term.op not in BINDS:
        return [(arg, depth) for arg in term.args]
    inner = depth + BINDS[term.op]
    return [(arg, depth) for arg in term.args[:-1]] + [(arg, inner) for arg in term.args[-1:]]


@cache
def plug(term: Term, values: tuple[Term, ...], shift: int = 0, depth: int = 0) -> Term:
    """Put `values` for the first loose variables, and move the others out by `shift` binders."""
    if not term.loose or max(term.loose)[0] < depth:
        return term
    if term.op != "bound":
        args = [plug(arg, values, shift, d) for arg, d in _depths(term, depth)]
        return make(term.op, *args, payload=term.payload)
    index, sort = term.payload
    if index - depth >= len(values):
        return bound(index - len(values) + shift, sort)
    if not fits(values[index - depth].sort, sort):
        raise Refused(f"a variable of sort {sort} cannot take a {values[index - depth].sort}")
    return plug(values[index - depth], (), depth)


def substitute(term: Term, mapping: Mapping[Symbol, Term]) -> Term:
    """Replace symbols, all at once. In the term for a function, index i is its argument i."""

    @cache
    def visit(part: Term, depth: int) -> Term:
        if part.symbols.isdisjoint(mapping):
            return part
        args = tuple([visit(arg, d) for arg, d in _depths(part, depth)])
        if part.op == "symbol" and part.payload in mapping:
            return plug(mapping[part.payload], args, depth)
        return make(part.op, *args, payload=part.payload)

    return visit(term, 0)


@cache
def expand(term: Term) -> Term:
    """The term with every definition written out."""
    if not term.calls:
        return term
    args = [expand(arg) for arg in term.args]
    if term.op != "call":
        return make(term.op, *args, payload=term.payload)
    bodies = [arg.args[0] if arg.op == "lambda" else arg for arg in args]
    mapping = dict(zip(term.payload.parameters, bodies, strict=True))
    return substitute(expand(term.payload.body), mapping)
