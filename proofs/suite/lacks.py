"""What a step lacks that seems true: something to cite, or a simple fact that it does not know."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import permutations

from proofs.kernel.rules import Theorem
from proofs.kernel.solver import NotShown, OutOfResources
from proofs.kernel.terms import BOOL, INT, Term, bound, expand, make, number, plug
from proofs.language import Expr, count, total
from proofs.language.printing import printed
from proofs.tactics.facts import Fact
from proofs.tactics.failure import Failure
from proofs.tactics.laws import as_power
from proofs.tactics.products import product_facts
from proofs.tactics.routine import routinely, solve
from proofs.tactics.shapes import closed_parts, rewritten, tidy, visible
from proofs.tactics.termwise import is_sum

MOST_UNKNOWNS = 10
MOST_GUESSES = 4
_ZERO, _ONE = number(0), number(1)
_BOUNDS = ((">=", _ZERO), ("<=", _ZERO), ("<=", _ONE), (">", _ZERO), (">=", _ONE))
"""The weakest first."""


def uncited(failure: Failure) -> list[str]:
    """The hypotheses and the earlier steps that it does not cite, and from which it follows."""
    goal = failure.goal
    if failure.step.by_algebra:
        return []
    labels = {expand(x.term): f"[{name}]" for name, x in failure.lemma.given.items()}
    names: dict[object, str] = {
        part: labels.get(x, "a local assumption")
        for x in goal.unopened()
        for part in closed_parts(x, "all")
    }
    cited = {fact.theorem for fact in goal.cited}
    earlier = [step for step in failure.earlier if step.fact.theorem not in cited]
    names |= {step.fact.theorem: f"“{step.name}”" for step in earlier}
    own = {index.symbol for index in failure.step.indices if not index.inclusive}
    facts = [
        Fact(x.fact.theorem, tuple(i for i in x.fact.indices if i.symbol not in own))
        for x in earlier
    ]
    wider = replace(goal, opened=goal.assumed, cited=[*goal.cited, *facts])
    if not names or not (found := solve(wider, most=5) or routinely(wider)):
        return []

    def sources(theorem: Theorem) -> Iterator[str]:
        premises = theorem.premises
        if (name := names.get(theorem) or names.get(theorem.inputs.get("term"))) and (
            theorem.rule != "intro"
        ):
            yield name
            return
        if theorem in cited:
            return
        if theorem.rule == "linear" and premises:
            with suppress(NotShown, OutOfResources):
                formulas = [premise.formula for premise in premises]
                places = goal.probe.needed(make("not", theorem.formula), formulas, (), goal.effort)
                premises = tuple(premises[place] for place in places)
        yield from (x for premise in premises for x in sources(premise))

    return list(dict.fromkeys(sources(found[0])))


def missing_facts(
    failure: Failure, seems_true: Callable[[Term], bool], survives: Callable[[Term], bool]
) -> list[str]:
    """Simple facts with which the step would follow. `survives` is the harder test of the two."""
    goal = replace(failure.goal, routine=not failure.step.by_algebra)
    known = [] if failure.step.by_algebra else goal.nearest()
    denied = make("not", goal.formula)
    own = {tidy(x) for x in visible([expand(failure.step.formula.term)])}
    unknowns = _unknowns([*reversed(visible([goal.formula])), *visible(known)])
    single = [make(op, x, limit) for op, limit in _BOUNDS for x in unknowns]
    pairs = [make("<=", *pair) for pair in permutations(unknowns, 2)]

    def needed(facts: list[Term]) -> list[Term] | None:
        formulas = [*known, *facts]
        try:
            if failure.step.by_algebra:
                places = goal.probe.absurd([*formulas, denied], goal.effort._replace(limit=300_000))
            else:
                products = product_facts([goal.formula, *formulas], boldly=False)
                places = goal.probe.needed(denied, formulas, products, goal.effort)
        except (NotShown, OutOfResources):
            return None
        return [x for place, x in enumerate(formulas) if place in places and x in facts]

    for guesses in (single, single + pairs):
        facts = [x for x in guesses if x not in own and seems_true(_general(x))]
        for _ in range(MOST_GUESSES):
            if not (core := needed(facts)):
                break
            for fact in core[::-1]:
                core = needed([x for x in core if x is not fact]) or core
            if not (wrong := [x for x in core if not survives(_general(x))]):
                return [printed(_readable(_general(x), failure)).text for x in core]
            facts = [x for x in facts if x not in wrong]
    return []


def opaque_parts(failure: Failure) -> list[str]:
    """The sums, counts and powers of the step."""
    parts = visible([expand(failure.step.formula.term)])
    return [printed(_readable(x, failure)).text for x in parts if x.op == "rec"]


def _unknowns(parts: Sequence[Term]) -> list[Term]:
    """Less the plain integers, which are small in all that is tried."""
    numbers = (x for x in parts if x.op in ("rec", "symbol") and x.sort != BOOL)
    numbers = (x for x in numbers if x.args or x.sort != INT)
    found = dict.fromkeys(map(tidy, numbers))
    return sorted(found, key=lambda x: x.op != "rec")[:MOST_UNKNOWNS]


def _general(fact: Term) -> Term:
    """What is said of the index at which something fails first is meant of every index."""
    for first in [x for x in visible([fact]) if x.op == "first"][:1]:
        body = rewritten(fact, {first: bound(0)}.get)
        return make("all", first.args[0], body)
    return fact


def _readable(term: Term, failure: Failure) -> Term:
    """With the author's definitions, and the notation for sums, counts and powers."""
    written = [failure.step.formula.term, failure.lemma.formula.term]
    written += [step.formula.term for step in failure.earlier]
    calls = {tidy(expand(x)): x for formula in written for x in closed_parts(formula, "call")}

    @cache
    def folded(part: Term) -> Term | None:
        if part in calls or part.op != "rec":
            return calls.get(part)
        if power := as_power(part):
            return (Expr(rewritten(power[0], folded)) ** Expr(power[1])).term
        if not is_sum(part):
            return None
        each = plug(part.args[2].args[1], (_ZERO, bound(0)), 1)
        kind, each = (
            (count, each.args[0]) if part.sort == INT and each.op == "ite" else (total, each)
        )
        return make("call", part.args[0], make("lambda", each), payload=kind.definition)

    return rewritten(term, folded)
