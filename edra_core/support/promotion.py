"""Promotion amounts, such as `l/(w+1)`. They are parsed and never run as Python."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar, final

from edra_core.errors import InputError

MAX_LENGTH = 1000
MAX_DEPTH = 50
MAX_EXPONENT = 100

_Value = TypeVar("_Value")
_Operator = Callable[[Any, Any], Any]
_Tree = Fraction | str | tuple[_Operator, tuple["_Tree", ...]] | tuple[int, "_Tree"]
"""A number, a variable, an operator to put between its operands, or a power of its base."""
_OPERATORS: dict[type, _Operator] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_REMEDY = "use numbers, l, w, + - * /, whole powers, min and max, as in min(1, l/w^2)"


@final
@dataclass(frozen=True, slots=True)
class Promotion:
    """An amount in terms of `l`, the number demoted, and `w`, the number promoted.

    >>> Promotion("l/(w+1)")(1, 2)
    Fraction(1, 3)
    """

    text: str
    _tree: _Tree = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_tree", _parse(self.text))

    def __call__(self, l: int, w: int) -> Fraction:
        place = f"the promotion {self.text!r} at l = {l}, w = {w}"
        try:
            amount = self.fold(Fraction(l), Fraction(w), Fraction)
        except ZeroDivisionError:
            raise InputError(f"{place} divides by zero; change the expression") from None
        if amount < 0:
            raise InputError(f"{place} is negative ({amount}); it must be 0 or more")
        return amount

    def fold(
        self,
        l: _Value,
        w: _Value,
        number: Callable[[Fraction], _Value],
        least: _Operator = min,
        most: _Operator = max,
    ) -> _Value:
        """Compute the amount in any arithmetic that has the four operations, and these two."""
        own: dict[_Operator, _Operator] = {min: least, max: most}

        def value(tree: Any) -> Any:
            match tree:
                case str():
                    return {"l": l, "w": w}[tree]
                case Fraction():
                    return number(tree)
                case (int() as times, base):
                    return power(value(base), times)
                case (combine, operands):
                    return reduce(own.get(combine, combine), map(value, operands))

        def power(base: Any, times: int) -> Any:
            """The power 0 keeps its base, which must still be defined."""
            if isinstance(base, Fraction):
                return base**times
            one: Any = number(Fraction(1))
            whole = reduce(operator.mul, [base] * abs(times) or [base - base + one])
            return whole if times >= 0 else one / whole

        amount: _Value = value(self._tree)
        return amount

    def __str__(self) -> str:
        return self.text


def _parse(text: str) -> _Tree:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the promotion is longer than {MAX_LENGTH} characters; shorten it")
    source = text.lstrip(" ").replace("^", "**")
    places = [place for place, char in enumerate(text, 1) for _ in range(1 + (char == "^"))]
    places = [*places[len(places) - len(source) :], len(text) + 1]
    length = 0

    def refuse(offset: int, cause: str, remedy: str = _REMEDY) -> InputError:
        place = places[min(offset, len(source))]
        return InputError(f"the promotion {text!r}, character {place}: {cause}; {remedy}")

    def written(node: ast.expr) -> str:
        return text[places[node.col_offset] - 1 : places[node.end_col_offset or 0] - 1]

    def exponent(node: ast.expr, copies: int) -> int:
        if not re.fullmatch(r"[-+]? *[0-9]+", written(node)):
            raise refuse(node.col_offset, f"the power {written(node)!r} is no whole number")
        if copies * abs(times := int(written(node).replace(" ", ""))) > MAX_EXPONENT:
            raise refuse(node.col_offset, f"the power is beyond {MAX_EXPONENT} in all", "lower it")
        return times

    def convert(node: ast.expr, depth: int, copies: int) -> _Tree:
        """`copies` is how often the node would stand in the text, were the powers written out."""
        nonlocal length
        if depth > MAX_DEPTH:
            raise refuse(node.col_offset, f"it is nested more than {MAX_DEPTH} deep")

        def parts(*nodes: ast.expr) -> tuple[_Tree, ...]:
            return tuple(convert(part, depth + 1, copies) for part in nodes)

        match node:
            case ast.Name(id="l" | "w") | ast.Constant(value=int() | float()):
                if (length := length + copies * len(written(node))) > MAX_LENGTH:
                    cause = f"written out, its powers take over {MAX_LENGTH} characters"
                    raise refuse(node.col_offset, cause, "lower them")
                return node.id if isinstance(node, ast.Name) else Fraction(written(node))
            case ast.UnaryOp(op=ast.UAdd() | ast.USub()):
                sign = operator.sub if isinstance(node.op, ast.USub) else operator.add
                return sign, (Fraction(0), *parts(node.operand))
            case ast.BinOp(op=ast.Pow()):
                times = exponent(node.right, copies)
                return times, convert(node.left, depth + 1, copies * (abs(times) or 1))
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return _OPERATORS[type(node.op)], parts(node.left, node.right)
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_], keywords=[]):
                return min if name == "min" else max, parts(*node.args)
        raise refuse(node.col_offset, f"{written(node)!r} is not allowed")

    if stray := re.match(r"(?:min|max|[0-9.lw+\-*/(), ])*+(.)", source, re.DOTALL):
        raise refuse(stray.start(1), f"{stray.group(1)!r} is not allowed")
    try:
        return convert(ast.parse(source, mode="eval").body, 1, 1)
    except SyntaxError as error:
        raise refuse((error.offset or len(source) + 1) - 1, "it cannot be read here") from None
    except (RecursionError, MemoryError):
        raise refuse(0, f"it is nested more than {MAX_DEPTH} deep") from None
