"""Proving one step: by its own search, and then by the moves that a reader makes without a word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.terms import INT, Term, bound, make, number, plug, substitute
from proofs.language import Function, maximum, minimum
from proofs.language.expressions import symbol_of
from proofs.tactics import laws
from proofs.tactics.facts import Fact
from proofs.tactics.failure import StepFailed
from proofs.tactics.goals import Goal
from proofs.tactics.linearity import INDEX, known_terms, parts, summand
from proofs.tactics.polynomials import Ring
from proofs.tactics.shapes import closed_parts, tidy, visible
from proofs.tactics.termwise import by_induction, is_sum, term_by_term, up_to
from proofs.verdict.lemmas import Lemma

MOST_SUMS = 10
SETTINGS_A_SUM = 3

_ZERO, _K = number(0), make("symbol", payload=INDEX)


def solve(goal: Goal, most: int | None = None) -> tuple[Theorem, str] | None:
    """The theorem and its method. Each setting is tried directly, and then term by term."""
    by_terms = term_by_term(goal)
    for theorem in islice(goal.attempts(), most):
        if theorem:
            return theorem, "linear"
        if theorem := next(by_terms, None):
            return theorem, "term by term"
    return None


def routinely(goal: Goal) -> tuple[Theorem, str] | None:
    try:
        return _with_moves(replace(goal, routine=True))
    except StepFailed:  # Under a low limit a law may fail, which is no fault of the step.
        return None


def _with_moves(goal: Goal) -> tuple[Theorem, str] | None:
    unopened = goal.unopened()
    seen = [x for x in visible([goal.formula, *goal.nearest()]) if x not in unopened]
    own = [x for x in seen if x.op == "rec"]
    own += [x for fold in own for x in closed_parts(fold, "rec") if x.args[2].op == "ite"]
    folds = list({tidy(x): x for x in own[::-1]}.values())[::-1][:MOST_SUMS]
    sums = [x for x in folds if is_sum(x)]
    bounds = [Fact(x) for fold in folds for x in _bounds(goal, fold, folds)]
    splits = list(map(Fact, _splits(goal, sums, seen)))
    goal = replace(goal, cited=[*goal.cited, *bounds])
    wider = replace(goal, cited=[*goal.cited, *splits])
    if theorem := wider.derive():
        return theorem, "linear"
    for ways, method in ((term_by_term, "term by term"), (by_induction, "induction")):
        if theorem := next(filter(None, islice(ways(goal), SETTINGS_A_SUM)), None):
            return theorem, method
    return None


def _splits(goal: Goal, sums: Sequence[Term], seen: Sequence[Term]) -> Iterator[Theorem]:
    ring, ranges = Ring(), [x for x in seen if x.op == "all"]
    for term in sums:
        size = term.args[0]
        ways = {parts(term, known, ring): known for known in (known_terms(size, ranges), {})}
        for split, known in ways.items():

            def so_far(j: Term, term: Term = term, known: Mapping[Term, Term] = known) -> Term:
                shorter = make("rec", j, *term.args[1:], payload=term.payload)
                return make("=", shorter, parts(shorter, known, ring))

            if ring.difference(split, tidy(term)):
                attempts = up_to(goal.beside(so_far(size)), size, so_far)
                yield from islice(filter(None, islice(attempts, SETTINGS_A_SUM)), 1)


def _bounds(goal: Goal, fold: Term, others: Sequence[Term]) -> Iterator[Theorem]:
    """That a count is in range, that a sum covers its terms, and that a maximum is one."""

    def law(
        lemma: Lemma, entry: Term, function: Function = laws.f, shorter: Term = _ZERO
    ) -> Theorem:
        values = {symbol_of(laws.N): size, function.symbol: _each(entry)}
        return rules.instance(goal.prove(lemma), values | {symbol_of(laws.M): shorter})

    size, _, step = fold.args
    if is_sum(fold) and fold.sort == INT and (entry := summand(fold)).op == "ite":
        yield law(laws.count_range, entry.args[0], laws.P)
    elif is_sum(fold):
        signs = goal.beside(make("all", size, _each(make(">=", summand(fold), _ZERO))))
        if theorem := next(filter(None, islice(signs.attempts(), SETTINGS_A_SUM)), None):
            yield theorem
            yield law(laws.sum_of_nonnegatives, summand(fold))
            for other in (x for x in others if x.args[1:] == fold.args[1:] and x is not fold):
                yield law(laws.more_terms, summand(fold), shorter=other.args[0])
    elif step.op == "ite" and (extreme := {">": maximum, "<": minimum}.get(step.args[0].op)):
        yield law(laws.EXTREMES[extreme], plug(step.args[1], (_ZERO, _K)))


def _each(entry: Term) -> Term:
    return substitute(entry, {INDEX: bound(0)})
