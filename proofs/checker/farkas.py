"""Farkas steps: a weighted sum of comparisons that is plainly false."""

from collections.abc import Sequence
from fractions import Fraction

from proofs.checker.errors import Invalid
from proofs.checker.terms import BOOL, COMPARISONS, Term, Terms

# The coefficient of each unknown, and under `None` the constant.
Form = dict[Term | None, Fraction]


def farkas(terms: Terms, rows: Sequence[Term], multipliers: Sequence[Fraction]) -> Term:
    """The formula that the rows do not all hold, if the multipliers show it."""
    done: dict[Term, Form] = {}

    def add(total: Form, weight: Fraction | int, term: Term) -> Form:
        for unknown, coefficient in linear(term).items():
            total[unknown] = terms.sized(total.get(unknown, 0) + weight * coefficient)
        return total

    def linear(term: Term) -> Form:
        if term not in done:
            match term.op, term.args:
                case "number", _:
                    done[term] = {None: Fraction(term.payload)}
                case "+" | "-", (a, b):
                    done[term] = add(add({}, 1, a), 1 if term.op == "+" else -1, b)
                case "*", (a, b) if "number" in (a.op, b.op):
                    factor, other = (a, b) if a.op == "number" else (b, a)
                    done[term] = add({}, linear(factor)[None], other)
                case _:
                    done[term] = {term: Fraction(1)}
        return done[term]

    if len(rows) != len(multipliers):
        raise Invalid("there must be one multiplier a row")
    total: Form = {}
    strict = False
    for row, multiplier in zip(rows, multipliers, strict=True):
        if row.op not in ("=", *COMPARISONS) or row.args[0].sort == BOOL:
            raise Invalid("each row must compare two numbers")
        if multiplier < 0 and row.op != "=":
            raise Invalid("an inequality has a negative multiplier")
        larger, smaller = row.args[::-1] if row.op in ("<", "<=") else row.args
        add(add(total, multiplier, larger), -multiplier, smaller)
        strict = strict or (multiplier > 0 and row.op in ("<", ">"))
    constant = total.pop(None, 0)
    if any(total.values()):
        raise Invalid("the multipliers do not cancel every unknown")
    if not (constant < 0 or (constant == 0 and strict)):
        raise Invalid("the weighted sum of the rows is no contradiction")
    return terms.apply("not", terms.apply("and", *rows))
