"""The value of a promotion, from its text."""

import ast
import operator
import re
from fractions import Fraction

from proofs.checker.errors import Invalid

MAX_LENGTH = 1000

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def promotions(text: str, pairs: set[tuple[int, int]]) -> dict[tuple[int, int], Fraction]:
    """The expression is parsed and walked, never run."""

    def written(node: ast.expr) -> str:
        return source[node.col_offset : node.end_col_offset]

    def exponent(node: ast.expr) -> int:
        if not re.fullmatch(r"[-+]? *[0-9]+", written(node)):
            raise Invalid("a power in the promotion must be a whole number")
        return int(written(node).replace(" ", ""))

    def length(node: ast.AST) -> int:
        """That of its numbers and variables, with the powers written out."""
        match node:
            case ast.Name(id="l" | "w") | ast.Constant():
                return len(written(node))
            case ast.BinOp(op=ast.Pow()):
                return (length(node.left) or 1) * (abs(exponent(node.right)) or 1)
        return sum(map(length, ast.iter_child_nodes(node)))

    def value(node: ast.expr, l: int, w: int) -> Fraction:
        match node:
            case ast.Name(id="l" | "w"):
                return Fraction(l if node.id == "l" else w)
            case ast.Constant(value=int() | float()):
                return Fraction(written(node))
            case ast.UnaryOp(op=ast.UAdd() | ast.USub()):
                return value(node.operand, l, w) * (-1 if isinstance(node.op, ast.USub) else 1)
            case ast.BinOp(op=ast.Pow()):
                return value(node.left, l, w) ** exponent(node.right)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                left, right = value(node.left, l, w), value(node.right, l, w)
                return Fraction(_OPERATORS[type(node.op)](left, right))
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_], keywords=[]):
                return (min if name == "min" else max)(value(part, l, w) for part in node.args)
        raise Invalid("the promotion holds something other than arithmetic in l and w")

    if len(text) > MAX_LENGTH or not re.fullmatch(r"(?:min|max|[0-9.lw+\-*/^(), ])+", text):
        raise Invalid("the promotion may hold only numbers, l, w, + - * / ^, min, max and brackets")
    source = text.strip().replace("^", "**")
    try:
        tree = ast.parse(source, mode="eval").body
        if length(tree) > MAX_LENGTH:
            raise Invalid(f"written out, the promotion's powers take over {MAX_LENGTH} characters")
        amounts = {(l, w): value(tree, l, w) for l, w in pairs}
    except (SyntaxError, RecursionError, MemoryError):
        raise Invalid("the promotion cannot be read") from None
    except ZeroDivisionError:
        raise Invalid("the promotion divides by zero on some row") from None
    if any(amount < 0 for amount in amounts.values()):
        raise Invalid("the promotion is negative on some row")
    return amounts
