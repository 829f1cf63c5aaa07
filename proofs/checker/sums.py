"""Sums of comparisons that are plainly absurd: the `sum` lines of a proof."""

from collections.abc import Sequence
from typing import NamedTuple

from proofs.checker.errors import Invalid
from proofs.checker.polynomials import Number, Polynomial, Polynomials
from proofs.checker.terms import BOOL, COMPARISONS, INT, Term

Literal = tuple[Term, bool]  # a formula, and whether it is asserted or denied


class Row(NamedTuple):
    multiplier: Number
    literals: tuple[Literal, ...]
    term: Term | None = None


def compares(term: Term) -> bool:
    return term.op in COMPARISONS or (term.op == "=" and term.args[0].sort != BOOL)


def reading(literal: Literal) -> tuple[Term, Term, str]:
    """Terms a and b, and what the literal says of a − b: `=`, `>=` or `>` 0, or `>=1`."""
    term, holds = literal
    if not compares(term) or (term.op == "=" and not holds):
        raise Invalid("each row must compare two numbers, and may not deny an equation")
    if term.op == "=":
        return term.args[0], term.args[1], "="
    a, b = term.args if (term.op in (">", ">=")) == holds else term.args[::-1]
    if (term.op in ("<=", ">=")) == holds:
        return a, b, ">="
    return a, b, ">=1" if a.sort == b.sort == INT else ">"


def signed(ring: Polynomials, literal: Literal) -> tuple[Polynomial, str]:
    """A polynomial that the literal makes `=`, `>=` or `>` 0."""
    a, b, sign = reading(literal)
    if sign == ">=1":
        return ring.add(ring.difference(a, b), -1, {(): 1}), ">="
    return ring.difference(a, b), sign


def require_absurd(ring: Polynomials, rows: Sequence[Row]) -> None:
    """The literals of the rows cannot all hold."""
    total: Polynomial = {}
    strict = False
    for multiplier, literals, term in rows:
        factors = [signed(ring, literal) for literal in literals]
        signs = [sign for _, sign in factors]
        if signs != ["="] and ("=" in signs or multiplier <= 0):
            raise Invalid("a row must be one equation, or inequalities with a positive multiplier")
        value: Polynomial = {(): 1} if term is None else ring.of(term)
        if signs != ["="]:
            value = ring.product(value, value)
        for factor, _ in factors:
            value = ring.product(value, factor)
        ring.add(total, multiplier, value)
        strict = strict or (term is None and all(sign == ">" for sign in signs))
    constant = total.pop((), 0)
    if total:
        raise Invalid("the multipliers do not cancel every unknown")
    if not (constant < 0 or (constant == 0 and strict)):
        raise Invalid("the weighted sum of the rows is no contradiction")
