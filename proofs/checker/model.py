"""The value of a formula in a certificate's model, in exact arithmetic."""

import operator
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any

from proofs.checker.document import array, number
from proofs.checker.errors import Invalid
from proofs.checker.reader import Reader
from proofs.checker.terms import BOOL, INT, Symbol, Term

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _key(head: Symbol | Term, numbers: Iterable[object]) -> Hashable:
    """Numbers go in as text, because it is easy to choose many whose hashes collide."""
    return head, *map(str, numbers)


class Model:
    """A value is a `bool`, an `int` or a `Fraction`, as the term's sort allows."""

    def __init__(self, reader: Reader, entries: object) -> None:
        self._terms = reader.terms
        self._points: dict[Hashable, Any] = {}
        self._done: dict[Hashable, Any] = {}
        for entry in array(entries, "`model`"):
            position, point, value = array(entry, "an entry of the model", 3)
            symbol = reader.symbol(position)
            if any(type(x) is not int for x in array(point, "a point of the model", symbol.arity)):
                raise Invalid("a point of the model must be a list of integers")
            if symbol.sort != BOOL:
                value = self._terms.sized(number(value))
            if (symbol.sort == BOOL and type(value) is not bool) or (
                symbol.sort == INT and value.denominator != 1
            ):
                raise Invalid(f"the model gives a {symbol.sort} symbol a value of another sort")
            if _key(symbol, point) in self._points:
                raise Invalid("the model gives a point twice")
            self._points[_key(symbol, point)] = value

    def holds(self, formula: Term) -> bool:
        """Whether a closed, expanded formula is true."""
        return bool(self._value(formula, ()))

    def _value(self, term: Term, bound: tuple[Any, ...]) -> Any:
        """`bound[i]` is the value of the de Bruijn index i."""
        free = term.free
        self._terms.spend(2 + free.bit_length())
        key = _key(term, [bound[i] for i in range(free.bit_length()) if free >> i & 1])
        if key not in self._done:
            self._done[key] = self._compute(term, bound)
        value = self._done[key]
        return value if term.sort == BOOL else self._terms.sized(value)

    def _compute(self, term: Term, bound: tuple[Any, ...]) -> Any:
        value = self._value
        match term.op, term.args:
            case "number", _:
                return Fraction(term.payload)
            case "bound", _:
                return bound[term.payload[0]]
            case "symbol", args:
                key = _key(term.payload, [value(arg, bound) for arg in args])
                return self._points.get(key, False if term.sort == BOOL else 0)
            case "not", (a,):
                return not value(a, bound)
            case "inv", (a,):
                if not (x := value(a, bound)):
                    raise Invalid("the model divides by 0, where the statement has no value")
                return 1 / Fraction(x)
            case "implies", (a, b):
                return not value(a, bound) or value(b, bound)
            case "and", args:
                return all(value(arg, bound) for arg in args)
            case "or", args:
                return any(value(arg, bound) for arg in args)
            case "ite", (condition, a, b):
                return value(a if value(condition, bound) else b, bound)
            case "all" | "first", (size, body):
                for k in range(int(value(size, bound))):
                    if not value(body, (k, *bound)):
                        return False if term.op == "all" else k
                return True if term.op == "all" else 0
            case "rec", (size, base, step):
                result = value(base, bound)
                for k in range(int(value(size, bound))):
                    result = value(step, (result, k, *bound))
                return result
        a, b = [value(arg, bound) for arg in term.args]
        return (_ARITHMETIC.get(term.op) or _RELATIONS[term.op])(a, b)
