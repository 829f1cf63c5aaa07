"""Finding the small facts about real numbers that a linear step lacks.

The linear solver proposes a case in which the step fails. If the comparisons of that case cannot
hold once products are products, that is a lemma, and the linear solver is asked again.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import Effort, NotShown
from proofs.kernel.terms import BINDS, BOOL, COMPARISONS, INT, Term, make
from proofs.tactics.polynomials import is_product
from proofs.tactics.probe import Probe
from proofs.tactics.shapes import shifted, tidy, visible

MOST_LEMMAS = 24
MOST_COMPARISONS = 150
LIMIT = 150_000
"""The solver's resource limit for one lemma."""

_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def by_algebra(formula: Term, premises: Sequence[Theorem], probe: Probe, effort: Effort) -> Theorem:
    """It raises as `conclude` does."""
    formulas = [make("not", formula), *(premise.formula for premise in premises)]
    parts = visible(formulas)
    parts = visible([*parts, *(x.args[0] for x in parts if x.op == "rec")])
    brief = effort._replace(limit=min(effort.limit, LIMIT))
    lemmas: list[Theorem] = []
    while len(lemmas) < MOST_LEMMAS and any(map(is_product, parts)):
        values = probe.values([*formulas, *(x.formula for x in lemmas)], parts, effort)
        if values is None:
            break
        case = _near_products(_case(formulas, dict(zip(parts, values, strict=True))))
        if not 0 < len(case) <= MOST_COMPARISONS:
            raise NotShown("no algebra helps")
        absurd = make("and", *(case[place] for place in probe.absurd(case, brief)))
        lemmas.append(rules.conclude(make("not", absurd), (), effort, nonlinear=True))
    return rules.conclude(formula, [*premises, *lemmas], effort)


def _case(formulas: Sequence[Term], value: Mapping[Term, Any]) -> list[Term]:
    """Comparisons that hold under the values, and are enough to make the formulas true."""
    first: dict[Hashable, Term] = {}

    @cache
    def plain(term: Term) -> Term:
        """With no `If`, and one term for unknowns that have the same arguments."""
        if term.op == "ite":
            return plain(term.args[1 if value[term.args[0]] else 2])
        if term.op in ("+", "-", "*"):
            return make(term.op, *map(plain, term.args))
        count = {"rec": 1, "first": 0}.get(term.op, len(term.args))
        key = (*(value[x] for x in term.args[:count]), *map(tidy, term.args[count:]))
        return first.setdefault((term.op, term.payload, key), term)

    def reasons(term: Term) -> Iterator[Term]:
        op, args, true = term.op, term.args, value[term]
        if op in COMPARISONS and args[0].sort != BOOL:
            if op == "=" and not true and args[0].sort == args[1].sort == INT:
                op, true = "<" if value[args[0]] < value[args[1]] else ">", True
            yield _comparison(op, true, *map(plain, args))
            for choice in (x for x in visible(args) if x.op == "ite"):
                yield from reasons(choice.args[0])
        elif op == "ite":
            yield from reasons(args[0])
            yield from reasons(args[1 if value[args[0]] else 2])
        elif op not in ("symbol", *BINDS):
            deciding = {"and": [False] * len(args), "or": [True] * len(args)}
            wanted = deciding.get(op, [False, True] if op == "implies" else [])
            enough = [x for x, side in zip(args, wanted, strict=False) if value[x] is side]
            for arg in enough[:1] or args:
                yield from reasons(arg)

    return list(dict.fromkeys(x for formula in formulas for x in reasons(formula)))


def _comparison(op: str, true: bool, left: Term, right: Term) -> Term:
    """Algebra takes integers as reals, so between them < becomes + 1 ≤."""
    if op == "=":
        return make(op, left, right) if true else make("not", make(op, left, right))
    op = op if true else _DENIED[op]
    if op in ("<", ">") and left.sort == right.sort == INT:
        return make(f"{op}=", left, shifted(right, -1 if op == "<" else 1))
    return make(op, left, right)


@cache
def _unknowns(term: Term) -> frozenset[Term]:
    if term.op in ("symbol", "inv", *BINDS):
        return frozenset([term])
    return frozenset().union(*map(_unknowns, term.args))


def _near_products(case: list[Term]) -> list[Term]:
    """The comparisons that a chain of shared unknowns ties to a product."""
    near = {x for part in visible(case) if is_product(part) for x in _unknowns(part)}
    while more := {x for y in case if near & _unknowns(y) for x in _unknowns(y)} - near:
        near |= more
    return [x for x in case if near & _unknowns(x)]
