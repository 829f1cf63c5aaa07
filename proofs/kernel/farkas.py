"""Checking, in exact arithmetic, that a weighted sum of comparisons is absurd."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from proofs.kernel.terms import BOOL, COMPARISONS, Refused, Term, plain


def check_multipliers(rows: Sequence[Term], multipliers: Sequence[Fraction]) -> None:
    """Return if the rows, so weighted, add up to 0 > c or 0 ≥ c > 0, and raise otherwise."""
    total: defaultdict[Term | None, Fraction] = defaultdict(Fraction)

    def add(term: Term, weight: Fraction) -> None:
        if term.op == "number":
            total[None] += weight * term.payload
        elif term.op in ("+", "-"):
            add(term.args[0], weight)
            add(term.args[1], weight if term.op == "+" else -weight)
        elif term.op == "*" and term.args[0].op == "number":
            add(term.args[1], weight * term.args[0].payload)
        elif term.op == "*" and term.args[1].op == "number":
            add(term.args[0], weight * term.args[1].payload)
        else:
            total[term] += weight

    exact = all(type(y) is Fraction and plain(y) for y in multipliers)
    if len(rows) != len(multipliers) or not exact:
        raise Refused("each row needs one multiplier, a Fraction of Python's own ints")
    strict = False
    for row, multiplier in zip(rows, multipliers, strict=True):
        if row.op not in COMPARISONS or row.args[0].sort == BOOL:
            raise Refused("a row must compare two numbers")
        if multiplier < 0 and row.op != "=":
            raise Refused("an inequality cannot have a negative multiplier")
        weight = -multiplier if row.op in ("<", "<=") else multiplier
        add(row.args[0], weight)
        add(row.args[1], -weight)
        strict |= multiplier > 0 and row.op in ("<", ">")
    constant = total.pop(None, Fraction(0))
    if any(total.values()) or constant > 0 or (constant == 0 and not strict):
        raise Refused("the multipliers do not give a contradiction")
