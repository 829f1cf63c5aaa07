"""The value of a term in a model, in exact arithmetic. No solver is asked."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from proofs.kernel.terms import BOOL, INT, Refused, Symbol, Term, expand, plain
from proofs.language.expressions import symbol_of

Scalar = Fraction | int | bool
Model = Mapping[Symbol, Mapping[tuple[int, ...], Scalar]]
"""The value of each symbol at some points. Elsewhere it is 0, or false."""

OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "not": operator.not_,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "inv": lambda x: x and 1 / Fraction(x),
}


def assign(values: Mapping[Any, Any]) -> Model:
    """A model from numbers for variables, and from nested lists for functions."""

    def points(value: Any, arity: int) -> dict[tuple[int, ...], Scalar]:
        if not arity:
            return {(): value}
        rows = (points(row, arity - 1) for row in value)
        return {(i, *rest): x for i, row in enumerate(rows) for rest, x in row.items()}

    return {symbol_of(key): points(x, symbol_of(key).arity) for key, x in values.items()}


def simplest(value: Fraction) -> Fraction | int:
    return value.numerator if value.denominator == 1 else value


def first_model(
    formula: Term, candidates: Iterable[Model], *, whole: Term | None = None
) -> Model | None:
    """A copy of the first candidate that makes the formula true. It keeps the `whole` statement's
    symbols, or else the formula's.
    """
    kept = (whole or formula).symbols
    for candidate in candidates:
        model = {key: dict(points) for key, points in candidate.items() if key in kept}
        if evaluate(formula, model) is True:
            return model
    return None


def evaluate(term: Term, model: Model) -> Scalar:
    """The value of a closed term. A model that gives a symbol the wrong sort is refused."""
    for symbol, points in model.items():
        for point, x in points.items():
            exact = (
                type(x) is bool if symbol.sort == BOOL else type(x) in (int, Fraction) and plain(x)
            )
            if not exact or (symbol.sort == INT and x.denominator != 1):
                raise Refused(f"{symbol.name}{list(point)} is {symbol.sort}, and cannot be {x!r}")

    @cache
    def closed(part: Term) -> Any:
        return compute(part, ())

    def value(part: Term, scope: tuple[Scalar, ...]) -> Any:
        return compute(part, scope) if part.loose else closed(part)

    def compute(part: Term, scope: tuple[Scalar, ...]) -> Any:
        args = part.args
        match part.op:
            case "bound":
                return scope[part.payload[0]]
            case "symbol":
                point = tuple([value(arg, scope) for arg in args])
                return model.get(part.payload, {}).get(point, False if part.sort == BOOL else 0)
            case "number":
                return simplest(part.payload)
            case "and":
                return all(value(arg, scope) for arg in args)
            case "or":
                return any(value(arg, scope) for arg in args)
            case "implies":
                return not value(args[0], scope) or value(args[1], scope)
            case "ite":
                return value(args[1] if value(args[0], scope) else args[2], scope)
            case "all" | "first":
                indices = range(int(value(args[0], scope)))
                fails = next((k for k in indices if not value(args[1], (k, *scope))), None)
                return fails is None if part.op == "all" else fails or 0
            case "rec":
                so_far = value(args[1], scope)
                for k in range(int(value(args[0], scope))):
                    so_far = value(args[2], (so_far, k, *scope))
                return so_far
        return OPERATIONS[part.op](*[value(arg, scope) for arg in args])

    result: Scalar = closed(expand(term))
    return result
