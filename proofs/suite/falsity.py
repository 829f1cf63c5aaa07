"""Whether a step is false under given values, and where in it."""

from collections.abc import Iterator
from typing import NamedTuple

from proofs.kernel.terms import BOOL, COMPARISONS, INT, Term, bound, make, number, plug, substitute
from proofs.language import And, Expr, Not
from proofs.language.printing import printed
from proofs.language.quotients import called
from proofs.tactics import Lemma
from proofs.tactics.facts import Index
from proofs.tactics.failure import Assertion
from proofs.tactics.shapes import as_cleared, shifted
from proofs.verdict.evaluate import Model, Scalar, evaluate

_UNRANGED = number(4)
"""An integer that a step leaves free is tried below this."""


class Side(NamedTuple):
    term: str
    value: Scalar


def counter_of(step: Assertion) -> Index | None:
    """The variable of its induction."""
    return next((x for x in step.indices if x.inclusive), None)


def place_of(step: Assertion) -> Expr:
    """What is assumed there, beside the hypotheses."""
    if (counter := counter_of(step)) is None:
        return And(*step.assumed)
    j = Expr(make("symbol", payload=counter.symbol))
    return And(*step.assumed, j >= 0, j <= Expr(counter.size))


def denial(step: Assertion, lemma: Lemma, *, base: bool = False) -> Term:
    """That the hypotheses hold, and the step fails at some of its indices."""
    fails = And(place_of(step), Not(step.formula)).term
    if step.by_algebra:
        return Not(step.formula).term
    for index in reversed(step.indices):
        if index.symbol not in lemma.formula.term.symbols:
            size = number(1) if base and index.inclusive else shifted(index.size, index.inclusive)
            fails = make(
                "not", make("all", size, substitute(make("not", fails), {index.symbol: bound(0)}))
            )
    return And(*lemma.hypotheses, Expr(fails)).term


def at_each_index(step: Assertion, model: Model, fixed: frozenset[object]) -> Iterator[Model]:
    """The model with values for the step's own integers, wherever its assumptions hold."""
    place = place_of(step).term
    ranges = {x.symbol: shifted(x.size, x.inclusive) for x in step.indices}
    free = sorted(x for x in step.formula.term.symbols | place.symbols if x[1:] == (0, INT))
    ranges = dict.fromkeys((x for x in free if x not in ranges), _UNRANGED) | ranges
    todo = [(symbol, size) for symbol, size in ranges.items() if symbol not in fixed]

    def extended(so_far: Model, done: int) -> Iterator[Model]:
        if done < len(todo):
            symbol, size = todo[done]
            for k in range(int(evaluate(size, so_far))):
                yield from extended({**so_far, symbol: {(): k}}, done + 1)
        elif evaluate(place, so_far):
            yield so_far

    return extended(model, 0)


def first_failure(step: Assertion, model: Model, fixed: frozenset[object]) -> Model | None:
    places = at_each_index(step, model, fixed)
    return next((x for x in places if not evaluate(step.formula.term, x)), None)


def sides(formula: Term, model: Model, *, wanted: bool = True) -> tuple[Side, ...]:
    """Those of the relation that keeps the formula from being as wanted, if one does."""
    op, args = formula.op, formula.args
    if (form := as_cleared(formula)) and evaluate(form[3], model):
        op, args = form[0], (form[1], make("*", form[2], make("inv", form[3])))
    elif form:
        op, args = "=", (form[3], number(0))
    if op in COMPARISONS or op == "symbol":
        return tuple(
            Side(printed(x).text, evaluate(x, model))
            for x in (args if op != "symbol" else [formula])
        )
    parts: list[tuple[Term, bool]] = []
    if op == "call":
        parts = [(called(formula), wanted)]
    elif op == "not":
        parts = [(args[0], not wanted)]
    elif op == "implies":
        parts = [(args[1], wanted), (args[0], not wanted)]
    elif op in ("and", "or"):
        parts = [(arg, wanted) for arg in args]
    elif op == "ite" and formula.sort == BOOL:
        parts = [(args[1 if evaluate(args[0], model) else 2], wanted)]
    elif op == "all" and wanted:
        parts = [(plug(args[1], (number(k),)), True) for k in range(int(evaluate(args[0], model)))]
    wrong = (sides(x, model, wanted=truth) for x, truth in parts if evaluate(x, model) != truth)
    return next(wrong, ())
