"""Promotion amounts, such as `l/(w+1)`. They are parsed and never run as Python."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar, final

from edra_core.errors import InputError

MAX_LENGTH = 1000
MAX_DEPTH = 50

_Value = TypeVar("_Value")
_Tree = Fraction | str | tuple[Callable[[Any, Any], Any], "_Tree", "_Tree"]
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_REMEDY = "use numbers, l, w, + - * / and brackets, as in l/(2*w)"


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

    def fold(self, l: _Value, w: _Value, number: Callable[[Fraction], _Value]) -> _Value:
        """Compute the amount in any arithmetic that has the four operations."""

        def value(tree: _Tree) -> _Value:
            if isinstance(tree, tuple):
                result: _Value = tree[0](value(tree[1]), value(tree[2]))
                return result
            return {"l": l, "w": w}[tree] if isinstance(tree, str) else number(tree)

        return value(self._tree)

    def __str__(self) -> str:
        return self.text


def _parse(text: str) -> _Tree:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the promotion is longer than {MAX_LENGTH} characters; shorten it")
    source = text.lstrip(" ")

    def refuse(offset: int, cause: str) -> InputError:
        column = len(text) - len(source) + offset + 1
        return InputError(f"the promotion {text!r}, character {column}: {cause}; {_REMEDY}")

    def convert(node: ast.expr, depth: int) -> _Tree:
        if depth > MAX_DEPTH:
            raise refuse(node.col_offset, f"it is nested more than {MAX_DEPTH} deep")
        match node:
            case ast.Name(id="l" | "w"):
                return node.id
            case ast.Constant(value=int() | float()):
                return Fraction(source[node.col_offset : node.end_col_offset])
            case ast.UnaryOp(op=ast.UAdd() | ast.USub()):
                sign = operator.sub if isinstance(node.op, ast.USub) else operator.add
                return (sign, Fraction(0), convert(node.operand, depth + 1))
            case ast.BinOp() if type(node.op) in _OPERATORS:
                left, right = convert(node.left, depth + 1), convert(node.right, depth + 1)
                return (_OPERATORS[type(node.op)], left, right)
        raise refuse(
            node.col_offset, f"{source[node.col_offset : node.end_col_offset]!r} is not allowed"
        )

    if stray := re.search(r"[^0-9.lw+\-*/() ]", source):
        raise refuse(stray.start(), f"{stray.group()!r} is not allowed")
    try:
        return convert(ast.parse(source, mode="eval").body, 1)
    except SyntaxError as error:
        raise refuse((error.offset or len(source) + 1) - 1, "it cannot be read here") from None
    except (RecursionError, MemoryError):
        raise refuse(0, f"it is nested more than {MAX_DEPTH} deep") from None
