"""Python's operators on kernel terms, without Python's traps: no floats and no `and`."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn, Union, final

from proofs.kernel.terms import BOOL, INT, REAL, Refused, Symbol, Term, number
from proofs.language.definitions import ABS, POWER
from proofs.language.messages import NO_ROOT, build, not_a_value
from proofs.language.printing import printed
from proofs.language.quotients import as_quotient, cleared, divides, guarded

Value = Union["Expr", int, Fraction]
Vector = Callable[["Expr"], Value]

OWN = "ʹ"
"""Marks an author's own symbol that has the name of a size."""

_MIRRORED = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}


def _no_such_operation(*_: object) -> NoReturn:
    raise Refused("a statement has no ^, // or %; write x ** 2, or an equation")


def _not_pythons(_: object) -> NoReturn:
    raise Refused(
        "a symbol has no value in Python; write forall, total or count in place of range, and "
        "table(values)(k) in place of values[k]"
    )


def _no_root(*_: object) -> NoReturn:
    raise Refused(NO_ROOT)


def _no_rounding(*_: object) -> NoReturn:
    raise Refused("a statement has no floor, ceil or round; make an Int, and bound it on each side")


def _not_a_number(*_: object) -> NoReturn:
    raise Refused(
        "a vector is no number and no list; give it an index, as in maximum(n, v), total(n, v) or "
        "forall(n, lambda k: abs(u(k)) <= v(k))"
    )


def _no_truth(*_: object) -> NoReturn:
    raise Refused(
        "a formula has no truth value in Python; write And(x, y), Or(x, y) and Not(x) "
        "in place of `and`, `or`, `not` and chains such as 0 <= k < n, and maximum(x, y) and "
        "minimum(x, y) in place of Python's max and min"
    )


def _arithmetic(op: str, *, flipped: bool = False) -> Callable[["Expr", Value], "Expr"]:
    def method(self: "Expr", other: Value) -> "Expr":
        if isinstance(other, Pointwise):
            return NotImplemented
        pair = (self.term, lift(other).term)
        return Expr(build(op, *(pair[::-1] if flipped else pair)))

    return method


def _comparison(op: str) -> Callable[["Expr", Any], "Expr"]:
    def method(self: "Expr", other: "Value | OverPositive") -> "Expr":
        if isinstance(other, OverPositive):
            return And(other.bottom > 0, method(self * other.bottom, other.top))
        formula = build(op, self.term, lift(other).term)
        for sign, (left, right) in ((op, formula.args), (_MIRRORED[op], formula.args[::-1])):
            if (parts := as_quotient(right)) and not any(map(divides, (left, *parts))):
                return Expr(cleared(sign, left, *parts))
        return Expr(guarded(formula))

    return method


@final
class Expr:
    """A number or a formula. `==` between formulas is "if and only if"."""

    __slots__ = ("term",)

    def __init__(self, term: Term) -> None:
        self.term = term

    __add__, __radd__ = _arithmetic("+"), _arithmetic("+", flipped=True)
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", flipped=True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", flipped=True)
    __lt__, __le__ = _comparison("<"), _comparison("<=")
    __gt__, __ge__ = _comparison(">"), _comparison(">=")
    __and__ = __or__ = __invert__ = __rand__ = __ror__ = _no_truth
    __xor__ = __rxor__ = __floordiv__ = __mod__ = __rfloordiv__ = __rmod__ = _no_such_operation
    __index__ = _not_pythons
    __float__ = sqrt = log = log2 = log10 = exp = _no_root  # For `math`, and then for NumPy.
    __floor__ = __ceil__ = __round__ = _no_rounding
    __bool__ = _no_truth
    __hash__ = object.__hash__

    def __eq__(self, other: "Value | OverPositive") -> "Expr":  # type: ignore[override]
        return _comparison("=")(self, other)

    def __ne__(self, other: Value) -> "Expr":  # type: ignore[override]
        return Expr(guarded(build("not", build("=", self.term, lift(other).term))))

    def __repr__(self) -> str:
        return printed(self.term).text

    def __neg__(self) -> "Expr":
        return 0 - self

    def __abs__(self) -> "Expr":
        return Expr(build("call", self.term, payload=ABS))

    def __truediv__(self, other: Value) -> "Expr":
        divisor = lift(other)
        if divisor.term.op != "number":
            return self * Expr(build("inv", divisor.term))
        if divisor.term.payload == 0:
            raise Refused("a statement cannot divide by zero")
        return self * Fraction(1, divisor.term.payload)

    def __rtruediv__(self, other: Value) -> "Expr":
        return lift(other) / self

    def __rpow__(self, base: Value) -> "Expr":
        caller = sys._getframe(1)  # Before Python 3.13, `Fraction` hands over its float.
        if caller.f_code is Fraction.__pow__.__code__:
            base = caller.f_locals[caller.f_code.co_varnames[0]]
        return lift(base) ** self

    def __pow__(self, exponent: Value) -> "Expr":
        if type(exponent) is int and exponent >= 1:
            return self if exponent == 1 else self ** (exponent - 1) * self
        if isinstance(exponent, float | Fraction) and exponent % 1:
            raise Refused(NO_ROOT)
        if lift(exponent).term.op == "number" and lift(exponent).term.payload < 0:
            raise Refused("an exponent cannot be negative; write 1 / x ** k")
        return Expr(build("call", self.term, lift(exponent).term, payload=POWER))


@final
@dataclass(frozen=True, slots=True, eq=False)
class OverPositive:
    top: Expr
    bottom: Expr


def over_positive(quotient: Expr) -> OverPositive:
    """A shorter statement: `x <= over_positive(a / b)` says that b > 0 and x·b ≤ a."""
    if (parts := as_quotient(quotient.term)) is None:
        raise Refused("over_positive takes a quotient")
    return OverPositive(*map(Expr, parts))


class Pointwise:
    """A vector, which can be added to another, and scaled by a number."""

    __slots__ = ()
    __iter__ = _not_a_number  # Or `sum(f)` would take f[0], f[1], … for ever.
    __abs__ = __lt__ = __le__ = __gt__ = __ge__ = _not_a_number
    __call__: Callable[..., Expr]

    def __add__(self, other: Vector) -> "Entries":
        return Entries(lambda k: self(k) + _entry(other, k))

    def __radd__(self, other: Vector) -> "Entries":
        return Entries(lambda k: _entry(other, k) + self(k))

    def __sub__(self, other: Vector) -> "Entries":
        return Entries(lambda k: self(k) - _entry(other, k))

    def __rsub__(self, other: Vector) -> "Entries":
        return Entries(lambda k: _entry(other, k) - self(k))

    def __neg__(self) -> "Entries":
        return Entries(lambda k: -self(k))

    def __mul__(self, factor: Value) -> "Entries":
        return Entries(lambda k: self(k) * lift(factor))

    def __rmul__(self, factor: Value) -> "Entries":
        return Entries(lambda k: lift(factor) * self(k))

    def __truediv__(self, divisor: Value) -> "Entries":
        return Entries(lambda k: self(k) / divisor)


def _entry(vector: Vector, k: Expr) -> Expr:
    if not callable(vector):
        raise Refused("a vector can be added only to a vector; write lambda k: v(k) + x")
    return lift(vector(k))


@final
@dataclass(frozen=True, slots=True, eq=False)
class Entries(Pointwise):
    entry: Callable[[Expr], Expr]

    def __call__(self, k: Value) -> Expr:
        return self.entry(lift(k))

    __getitem__ = __call__


class Function(Pointwise):
    """A vector, a matrix or a run: an unknown function of `arity` integer indices."""

    __slots__ = ("symbol",)

    def __init__(self, name: str, arity: int = 1, sort: str = REAL) -> None:
        if (
            type(name) is not str
            or type(arity) is not int
            or sort not in (REAL, INT, BOOL)
            or arity < 0
        ):
            raise Refused('a symbol takes a name, a number of indices, and "real", "int" or "bool"')
        self.symbol = Symbol(name, arity, sort)

    def __call__(self, *indices: Value) -> Expr:
        return Expr(guarded(build("symbol", *(lift(i).term for i in indices), payload=self.symbol)))

    def __getitem__(self, first: Value) -> Entries:
        """A row: `theta[t]` is the vector k ↦ theta(t, k)."""
        if self.symbol.arity != 2 or isinstance(first, tuple):
            raise Refused(f"write the indices of {self.symbol.name} in round brackets")
        return Entries(lambda k: self(first, k))


def lift(value: Value) -> Expr:
    if isinstance(value, Expr):
        return value
    if type(value) not in (int, Fraction):
        raise not_a_value(value)
    return Expr(number(value))


def symbol_of(variable: Expr | Function) -> Symbol:
    if isinstance(variable, Function):
        return variable.symbol
    if not isinstance(variable, Expr) or variable.term.op != "symbol" or variable.term.args:
        raise Refused("expected a variable or a Function; what is defined cannot be replaced")
    symbol: Symbol = variable.term.payload
    return symbol


def Int(name: str) -> Expr:
    return Function(name, 0, INT)()


def Real(name: str) -> Expr:
    return Function(name, 0, REAL)()


def _connect(op: str, *parts: Value) -> Expr:
    return Expr(build(op, *(lift(part).term for part in parts)))


def And(*parts: Expr) -> Expr:
    return _connect("and", *parts)


def Or(*parts: Expr) -> Expr:
    return _connect("or", *parts)


def Not(formula: Expr) -> Expr:
    return _connect("not", formula)


def Implies(condition: Expr, formula: Expr) -> Expr:
    return _connect("implies", condition, formula)


def If(condition: Expr, then: Value, otherwise: Value) -> Expr:
    return _connect("ite", condition, then, otherwise)
