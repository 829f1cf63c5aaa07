"""The value of a promotion, from its text."""

import ast
import operator
import re
from fractions import Fraction

from proofs.checker.errors import Invalid

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def promotions(text: str, pairs: set[tuple[int, int]]) -> dict[tuple[int, int], Fraction]:
    """The expression is parsed and walked, never run."""

    def value(node: ast.expr, l: int, w: int) -> Fraction:
        match node:
            case ast.Name(id="l" | "w"):
                return Fraction(l if node.id == "l" else w)
            case ast.Constant(value=int() | float()):
                return Fraction(source[node.col_offset : node.end_col_offset])
            case ast.UnaryOp(op=ast.UAdd() | ast.USub()):
                return value(node.operand, l, w) * (-1 if isinstance(node.op, ast.USub) else 1)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                left, right = value(node.left, l, w), value(node.right, l, w)
                return Fraction(_OPERATORS[type(node.op)](left, right))
        raise Invalid("the promotion holds something other than arithmetic in l and w")

    if not re.fullmatch(r"[0-9.lw+\-*/() ]{1,1000}", text):
        raise Invalid("the promotion may hold only numbers, l, w, + - * / and brackets")
    source = text.strip()
    try:
        tree = ast.parse(source, mode="eval").body
        amounts = {(l, w): value(tree, l, w) for l, w in pairs}
    except (SyntaxError, RecursionError, MemoryError):
        raise Invalid("the promotion cannot be read") from None
    except ZeroDivisionError:
        raise Invalid("the promotion divides by zero on some row") from None
    if any(amount < 0 for amount in amounts.values()):
        raise Invalid("the promotion is negative on some row")
    return amounts
