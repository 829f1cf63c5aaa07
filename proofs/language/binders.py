"""Bounded quantifiers, recursion and definitions. Every range runs from 0 to below its size."""

from collections.abc import Callable, Sequence
from itertools import count as naturals
from typing import final

from proofs.kernel.terms import (
    INT,
    REAL,
    Definition,
    Refused,
    Symbol,
    Term,
    bound,
    make,
    substitute,
)
from proofs.language.definitions import COUNT, SUM, definitions_in
from proofs.language.expressions import (
    Expr,
    Function,
    If,
    Not,
    Value,
    Vector,
    lift,
    symbol_of,
)
from proofs.language.messages import build
from proofs.language.quotients import guarded

_serials = naturals()


def abstract(body: Callable[..., Value], *sorts: str) -> Term:
    """A Python function as a term, in which index i stands for argument i."""
    if not callable(body):
        raise Refused("a function of the index is needed here, such as lambda k: v(k) > 0")
    fresh = [Symbol(f"#{next(_serials)}", 0, sort) for sort in sorts]
    term = lift(body(*(Expr(make("symbol", payload=symbol)) for symbol in fresh))).term
    term = substitute(term, {symbol: bound(i, symbol.sort) for i, symbol in enumerate(fresh)})
    if not term.symbols.isdisjoint(fresh):
        raise Refused("a definition uses a bound variable that is not one of its parameters")
    return term


def forall(size: Value, holds: Callable[[Expr], Expr]) -> Expr:
    return Expr(guarded(build("all", lift(size).term, abstract(holds, INT))))


def exists(size: Value, holds: Callable[[Expr], Expr]) -> Expr:
    none = build("all", lift(size).term, abstract(lambda k: Not(holds(k)), INT))
    return Expr(guarded(make("not", none)))


def recursion(
    size: Value, base: Value, step: Callable[[Expr, Expr], Value], sort: str = REAL
) -> Expr:
    """Start from `base`, and take `step(value so far, k)` for each k below `size`."""
    body = abstract(step, sort, INT)
    return Expr(build("rec", lift(size).term, lift(base).term, body, payload=sort))


def table(values: Sequence[Value]) -> Callable[[Value], Expr]:
    """The vector with these entries. Beyond them it repeats the last."""

    def entry(k: Value) -> Expr:
        result = lift(values[-1])
        for place in reversed(range(len(values) - 1)):
            result = If(lift(k) == place, values[place], result)
        return result

    return entry


@final
class Defined:
    """A definition, to be called with numbers and, for its vector parameters, functions."""

    __slots__ = ("definition",)

    def __init__(self, definition: Definition) -> None:
        self.definition = definition

    def __call__(self, *args: Value | Vector) -> Expr:
        terms = [
            make("lambda", abstract(arg, INT)) if callable(arg) else lift(arg).term for arg in args
        ]
        return Expr(guarded(build("call", *terms, payload=self.definition)))


def define(
    name: str, parameters: Sequence[Expr | Function], body: Value, meaning: str = ""
) -> Defined:
    """Name a term. Its other symbols, such as n, stay those of the statement that uses it."""
    symbols, body = tuple(map(symbol_of, parameters)), lift(body)
    names = [symbol.name for symbol in (*symbols, *body.term.symbols.difference(symbols))]
    names += [inner.name for inner in definitions_in(body.term)]
    if twice := [symbol.name for symbol in symbols if names.count(symbol.name) > 1]:
        raise Refused(f"{name} has two things named {twice[0]}; rename that parameter")
    for inner in definitions_in(body.term):
        if hidden := inner.body.symbols.difference(inner.parameters).intersection(symbols):
            raise Refused(f"{inner.name} uses {min(hidden).name} too; rename that parameter")
    return Defined(Definition(name, symbols, body.term, meaning))


total, count = Defined(SUM), Defined(COUNT)
