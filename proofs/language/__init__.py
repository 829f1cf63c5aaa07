"""Writing statements in Python's notation, and printing them as mathematics."""

from proofs.language.binders import count, define, exists, forall, recursion, table, total
from proofs.language.expressions import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Or,
    Real,
    Value,
    Vector,
    lift,
)
from proofs.language.extremes import maximum, minimum

__all__ = [
    "And",
    "Expr",
    "Function",
    "If",
    "Implies",
    "Int",
    "Not",
    "Or",
    "Real",
    "Value",
    "Vector",
    "count",
    "define",
    "exists",
    "forall",
    "lift",
    "maximum",
    "minimum",
    "recursion",
    "table",
    "total",
]
