"""Looking at terms: their parts, and the indices that they use."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache

from proofs.kernel.terms import BINDS, COMPARISONS, INT, Symbol, Term, make, number
from proofs.language.quotients import cleared
from proofs.verdict.reach import conjuncts

Slot = tuple[Hashable, int]
"""An argument of a symbol, or the size of a recursion."""


@cache
def closed_parts(term: Term, op: str) -> tuple[Term, ...]:
    """The closed subterms with this operator, in order of first occurrence."""
    own = (term,) if term.op == op and not term.loose else ()
    return tuple(dict.fromkeys([*own, *(p for arg in term.args for p in closed_parts(arg, op))]))


def visible(formulas: Iterable[Term]) -> list[Term]:
    """The subterms that are outside every binder, and so are known to the solver."""
    found: dict[Term, None] = {}
    pending = list(formulas)[::-1]
    while pending:
        if (term := pending.pop()) not in found:
            found[term] = None
            if term.op not in BINDS:
                pending += term.args[::-1]
    return list(found)


def rewritten(term: Term, change: Callable[[Term], Term | None]) -> Term:
    """The term with each visible part replaced for which `change` gives another."""

    @cache
    def visit(part: Term) -> Term:
        if (changed := change(part)) is not None:
            return changed
        if part.op in BINDS:
            return part
        return make(part.op, *map(visit, part.args), payload=part.payload)

    return visit(term)


@cache
def offset(term: Term) -> tuple[Term | None, int]:
    """An integer as x + c. For a plain number, x is `None`."""
    if term.op == "number":
        return None, int(term.payload)
    if term.op in ("+", "-"):
        (left, c), (right, d) = map(offset, term.args)
        if right is None:
            return left, c + d if term.op == "+" else c - d
        if left is None and term.op == "+":
            return right, c + d
    return term, 0


@cache
def shifted(term: Term, by: int = 0) -> Term:
    """The integer plus `by`, with its constants gathered."""
    base, c = offset(term)
    c += by
    if base is None:
        return number(c)
    return make("+" if c > 0 else "-", base, number(abs(c))) if c else base


@cache
def tidy(term: Term) -> Term:
    """The term with j for j + 1 − 1 and the like. The solver sees that the two are equal."""
    if not term.args:
        return term
    term = make(term.op, *map(tidy, term.args), payload=term.payload)
    return shifted(term) if term.sort == INT and not term.loose else term


def _arguments(term: Term) -> list[tuple[Slot, Term]]:
    if term.op == "symbol":
        return [((term.payload, place), arg) for place, arg in enumerate(term.args)]
    return [((head(term), 0), term.args[0])] if term.op == "rec" else []


@cache
def head(term: Term) -> str:
    """What a term has in common with those that differ from it in their indices alone."""
    if term.op == "symbol":
        return str(term.payload.name)
    if term.op == "rec":
        return f"rec({head(term.args[2])})"
    parts = ",".join("" if arg.sort == INT else head(arg) for arg in term.args)
    return f"{term.op}({parts})"


@cache
def slots(term: Term, variable: Symbol | int) -> tuple[tuple[Slot, int], ...]:
    """Where the variable stands, as variable + c. A number names a bound variable."""
    if variable not in term.symbols and (variable, INT) not in term.loose:
        return ()
    found = []
    for slot, arg in _arguments(term):
        base, c = offset(arg)
        if base is not None and base.payload in (variable, (variable, INT)) and not base.args:
            found.append((slot, c))
    for place, arg in enumerate(term.args, 1):
        binds = BINDS.get(term.op, 0) if place == len(term.args) else 0
        found += slots(arg, variable + binds if isinstance(variable, int) else variable)
    return tuple(dict.fromkeys(found))


def indices_used(formulas: Iterable[Term], ignored: set[Term]) -> dict[Slot, dict[Term, None]]:
    """The closed terms that stand in each slot, anywhere but in the ignored parts."""
    found: dict[Slot, dict[Term, None]] = {}
    seen, pending = set(ignored), list(formulas)[::-1]
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            for slot, arg in _arguments(term):
                if not arg.loose:
                    found.setdefault(slot, {})[shifted(arg)] = None
            if term.op != "first":
                pending += term.args[::-1]
    return found


def as_cleared(term: Term) -> tuple[str, Term, Term, Term] | None:
    """The ⋈, x, a and b of x ⋈ a/b, as it is stated with its denominator multiplied out."""
    first = term.args[0] if term.op == "or" and term.args else term
    if first.op == "and" and len(first.args) == 2:
        match first.args[1]:
            case Term(op=op, args=(Term(op="*", args=(left, bottom)), top)) if op in COMPARISONS:
                return (op, left, top, bottom) if cleared(op, left, top, bottom) is term else None
    return None


def known_sizes(conditions: Iterable[Term]) -> dict[Term, int]:
    """Each variable that the conditions set to a whole number, as in n = 5."""
    equations = (x.args for condition in conditions for x in conjuncts(condition) if x.op == "=")
    return {
        size: int(value.payload)
        for size, value in equations
        if (size.op, size.sort, size.args, value.op, value.sort)
        == ("symbol", INT, (), "number", INT)
    }
