"""Comparing sums term by term: an induction on how many terms have been added."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.terms import BOOL, COMPARISONS, INT, Symbol, Term, make, number, substitute
from proofs.language import Expr
from proofs.language.quotients import divides
from proofs.tactics.facts import Fact, Index
from proofs.tactics.goals import Goal
from proofs.tactics.shapes import as_cleared, closed_parts, rewritten, visible
from proofs.verdict.reach import conjuncts

MOST_VARIABLES = 2


def term_by_term(goal: Goal) -> Iterator[Theorem | None]:
    """The outcome under each setting in turn, for a goal that compares sums."""
    formula = goal.formula.args[1]
    if goal.routine or divides(formula):  # Its denominators are dealt with apart.
        parts = (x.args[0].args[1] if as_cleared(x) else x for x in conjuncts(formula))
        formula = make("and", *(x for x in parts if x.op in COMPARISONS))
    if any(x.op not in COMPARISONS or x.args[0].sort == BOOL for x in conjuncts(formula)):
        return iter(())
    sizes = dict.fromkeys(term.args[0] for term in visible([formula]) if is_sum(term))
    j = _counter(goal)
    return _each_way(goal, j, [(size, x) for size in sizes for x in _cut_short(formula, size, j)])


def by_induction(goal: Goal) -> Iterator[Theorem | None]:
    """The same for an induction on a variable that the size of a sum or of a power mentions."""
    formula, j = goal.formula.args[1], _counter(goal)
    sizes = [] if goal.counter else [x.args[0] for x in visible([formula]) if x.op == "rec"]
    variables = [x for x in visible(sizes) if x.op == "symbol" and not x.args][-MOST_VARIABLES:]
    return _each_way(goal, j, [(x, substitute(formula, {x.payload: j})) for x in variables])


def up_to(goal: Goal, size: Term, formula: Callable[[Term], Term]) -> Iterator[Theorem | None]:
    """The same for an induction up to the size, on a formula that is given for each j."""
    return _each_way(goal, j := _counter(goal), [(size, formula(j))])


def _counter(goal: Goal) -> Term:
    taken = {symbol.name for symbol in goal.formula.symbols}
    name = next(f"j{i}" for i in count(1) if f"j{i}" not in taken)
    return make("symbol", payload=Symbol(name, 0, INT))


def _each_way(goal: Goal, j: Term, ways: list[tuple[Term, Term]]) -> Iterator[Theorem | None]:
    """Each way is a size, and a formula that may hold for each j up to it."""
    inductions = []
    for size, shorter in ways:
        index = Index(j.payload, size, inclusive=True)
        claim = make("implies", make("and", goal.formula.args[0], make("<=", j, size)), shorter)
        base, step = replace(goal, formula=claim).cases(index)
        inductions.append(_induct(goal, claim, index, base, step))
    for _ in goal.settings:
        yield next(filter(None, map(next, inductions)), None)


def _induct(
    goal: Goal, claim: Term, index: Index, base: Goal, step: Goal
) -> Iterator[Theorem | None]:
    """The base is tried first, as it is the cheaper, and no step is tried while it fails."""
    first = following = None
    bases, steps = base.attempts(), step.attempts()
    while True:
        first = first or next(bases, None)
        following = first and (following or next(steps, None) or next(steps, None))
        if first and following:
            each = Fact(rules.induct(claim, index.symbol, first, following), (index,))
            others = goal.cited if goal.routine or divides(goal.formula) else ()
            cited = [each.at(Expr(index.size)), *others]
            yield replace(goal, cited=cited, opened=(), hints={}, counter=None).derive()
        else:
            yield None


def is_sum(term: Term) -> bool:
    step = term.args[2] if term.op == "rec" else term
    return term.op == "rec" and step.op == "+" and step.args[0].payload == (0, term.payload)


def _cut_short(formula: Term, size: Term, j: Term) -> list[Term]:
    """The formula with j for the size of the sums, and perhaps for the size elsewhere too.

    It stands alone in Σ(k<n: f(k)) ≤ n·x, and as an index in Σ(t<T: f(t + 1) − f(t)) = f(T) − f(0).
    """

    inside = {x for y in visible([formula]) if is_sum(y) for x in closed_parts(y.args[2], "rec")}

    def shorter(alone: bool, as_index: bool) -> Term:
        def change(term: Term) -> Term | None:
            if term in inside and not as_index:  # A factor of each term stays as it is.
                return term
            if is_sum(term) and term.args[0] is size:
                return make("rec", j, *term.args[1:], payload=term.payload)
            if term is size and alone:
                return j
            return term if term.op == "symbol" and not as_index else None

        return make("and", *(_from_one(x, j) for x in conjuncts(rewritten(formula, change))))

    return list(dict.fromkeys([shorter(True, False), shorter(False, False), shorter(True, True)]))


def _from_one(comparison: Term, j: Term) -> Term:
    """Empty sums are equal, so a strict comparison is asked of the others only."""
    if comparison.op not in ("<", ">"):
        return comparison
    loose = make(f"{comparison.op}=", *comparison.args)
    return make("and", loose, make("implies", make("<", number(0), j), comparison))
