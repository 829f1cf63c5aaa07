"""How a statement's terms are read in Lean: at which type, and in which notation.

`printing` writes this reading as text, and `bridge` proves that it says what the certificate does.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from proofs.checker.terms import BOOL, INT, REAL, Definition, Symbol, Term
from proofs.lean.plain import NAMES

Type = Literal["prop", "int", "field"]
TYPES: dict[str, Type] = {BOOL: "prop", INT: "int", REAL: "field"}


class Form(NamedTuple):
    """An operator of `library/Proofs/Typed.lean`, the type that it works at, and its arguments."""

    name: str
    type: Type
    args: tuple[Term, ...] = ()


@lru_cache(maxsize=100_000)
def type_of(term: Term) -> Type:
    """The least type that a term can have. A product of integers is an integer here."""
    if term.op in ("+", "-", "*", "ite") and term.sort == REAL:
        return "field" if "field" in [type_of(arg) for arg in term.args[-2:]] else "int"
    if term.op in ("call", "lambda"):
        return type_of(term.payload.body if term.op == "call" else term.args[0])
    return TYPES[term.sort]


def form(term: Term, type: Type) -> Form:
    """The term where a `type` is wanted. As in Lean, casts go to the leaves of arithmetic."""
    match term.op, term.args:
        case "number", _:
            return Form("number", type)
        case "-", (Term(op="number", payload="0"), a):
            return Form("neg", type, (a,))
        case "*", (a, Term(op="number") as b) if b.sort == REAL and b.payload.startswith("1/"):
            return Form("div", type, (a,))
        case "*", (a, Term(op="inv", args=(b,))):
            return Form("over", type, (a, b))
        case "*", (a, b) if a is b and a.op != "number":
            return Form("square", type, (a,))
        case "+" | "-" | "*" | "ite", args:
            return Form(NAMES.get(term.op, term.op), type, args)
        case _ if type != type_of(term):
            return Form("cast", type, (term,))
        case "not", (Term(op="all", args=(size, Term(op="not", args=(body,)))),):
            return Form("some", type, (size, body))
        case "and" | "or", ():
            return Form("true" if term.op == "and" else "false", type)
        case "=" | "<" | "<=" | ">" | ">=", (a, b):
            return Form(NAMES[term.op], "field" if type_of(b) == "field" else type_of(a), (a, b))
    return Form(NAMES.get(term.op, term.op), type, term.args)


def divisor(term: Term) -> int:
    """That of a term whose form is `div`."""
    return Fraction(term.args[1].payload).denominator


def notation(definition: Definition) -> str | None:
    """`sum` or `count`, if it is that definition of `library/Words.lean`, under any name."""
    match definition:
        case Definition(
            _,
            (Symbol(_, 0, "int") as size, Symbol(_, 1, sort) as f),
            Term(op="rec", args=(limit, Term(payload="0"), Term(op="+", args=(before, added)))),
        ) if limit.payload == size and before.payload == (0, definition.body.sort):
            name = {(REAL, REAL): "sum", (BOOL, INT): "count"}.get((sort, definition.body.sort))
            if name == "count":
                if added.op != "ite" or [arg.payload for arg in added.args[1:]] != ["1", "0"]:
                    return None
                added = added.args[0]
            if added.payload == f and added.args[0].payload == (1, INT):
                return name
    return None


def subterms(*roots: Term) -> Iterator[Term]:
    """Each different one once, and after its own parts. Those of definitions count too."""
    seen: set[Term] = set()

    def visit(term: Term) -> Iterator[Term]:
        if term not in seen:
            seen.add(term)
            for part in (term.payload.body, *term.args) if term.op == "call" else term.args:
                yield from visit(part)
            yield term

    for root in roots:
        yield from visit(root)


@lru_cache(maxsize=100_000)
def _symbols(term: Term) -> frozenset[Symbol]:
    own = (
        [term.payload] if term.op == "symbol" else shared(term.payload) if term.op == "call" else []
    )
    return frozenset(own).union(*[_symbols(arg) for arg in term.args])


def symbols(*terms: Term) -> list[Symbol]:
    """The free ones, in the order in which statements take them: sizes first, then by type."""

    def place(symbol: Symbol) -> tuple[object, ...]:
        size = {"n": 0, "m": 1, "T": 2}.get(symbol.name, 3)
        return (INT, REAL, BOOL).index(symbol.sort), symbol.arity, size, symbol.name

    return sorted(frozenset().union(*[_symbols(term) for term in terms]), key=place)


def shared(definition: Definition) -> list[Symbol]:
    """What a definition takes from the statement. In Lean these are its first parameters."""
    return [each for each in symbols(definition.body) if each not in definition.parameters]


@lru_cache(maxsize=100_000)
def needs_field(term: Term) -> bool:
    if term.op == "call" and (
        needs_field(term.payload.body) or any(p.sort == REAL for p in term.payload.parameters)
    ):
        return True
    return type_of(term) == "field" or any(needs_field(arg) for arg in term.args)


def hypotheses(statement: Term) -> tuple[Term, ...]:
    given = statement.args[0]
    return given.args if given.op == "and" else (given,)
