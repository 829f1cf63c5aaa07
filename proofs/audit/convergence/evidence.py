"""The evidence for a verdict, in the user's own names. Formulas and lists are indented."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm

from edra_core.formats import Data
from edra_core.support.phrases import MAX_ITEMS, count, counted, exact, listed
from proofs.audit.convergence.results import (
    ByTheorem,
    Cases,
    Ceiling,
    Chain,
    Conflict,
    DeadEnd,
    Exhaustion,
    Lasso,
    Order,
    Refutation,
    RuleAudit,
)

MAX_CASES = 4


def explain(data: Data, result: RuleAudit) -> Iterator[str]:
    """The evidence for a verdict, a sentence or a formula at a time."""
    yield from _proof(data, result)
    yield from _extremes(data, result)
    if result.tried:
        yield f"What was tried: {'; '.join(result.tried)}."


def _proof(data: Data, result: RuleAudit) -> Iterator[str]:
    match result.proof:
        case ByTheorem(name=name, bound=bound) as theorem:
            yield from _hypotheses(data, theorem)
            yield f"By {name}, no order makes more than {counted(int(bound), 'error')}."
        case Ceiling(vectors=ceilings, weights=weights, bound=bound):
            yield from _moves(data, weights, "raises")
            yield (
                "The values always stay under one of "
                f"{counted(len(ceilings), 'ceiling')}, so no order makes more than "
                f"{counted(int(bound), 'error')}."
            )
        case Exhaustion(vectors=1) if result.verdict == "converges":
            yield "The start satisfies the data."
        case Exhaustion(vectors=vectors):
            end = "no order loops" if result.verdict == "converges" else "none satisfies the data"
            yield f"Up to a shift, {counted(vectors, 'vector')} can be reached, and {end}."
        case Conflict():
            yield "No ranking satisfies the data."
        case Cases() as cases:
            yield "No non-negative combination of updates satisfies the data."
            yield from _cases(data, cases)
        case Chain(refutation=refutation):
            yield "Fusions of the rows show which constraints must be above which."
            yield from _cases(data, Cases((refutation,)))
        case Lasso(prefix=prefix, cycle=cycle, withheld=withheld):
            first = f"{_rows(prefix)}, then " if prefix else ""
            yield f"This order errs for ever: {first}{_rows(cycle)} again and again."
            yield from _key(data, prefix[:MAX_ITEMS] + cycle)
            if withheld:
                names = listed([data.label(i) for i in withheld], "; ")
                yield f"Its cycle withholds data that stay errors: {names}."
                yield "So it does not show that an order which keeps feeding every row can fail."
            else:
                yield "In time every other row can be fed in each round, where it is no error."
        case DeadEnd(prefix=prefix, cases=cases):
            yield f"No order converges that begins {_rows(prefix)}."
            yield from _key(data, prefix)
            yield from _cases(data, cases)


def _hypotheses(data: Data, theorem: ByTheorem) -> Iterator[str]:
    if theorem.floors and theorem.weights:
        yield from _moves(data, theorem.weights, "lowers")
        yield "These constraints never fall below their floors:"
        floors = zip(data.constraints, theorem.floors, theorem.weights, strict=True)
        yield "  " + listed([f"{x} ≥ {exact(f).replace('-', '−')}" for x, f, c in floors if c])
    elif theorem.scale:
        yield f"Each update lowers the sum of the values by at least {exact(1 / theorem.scale)}."
    elif theorem.name == "theorem-3":
        yield "No promotion on these data is above l/w."
    elif theorem.name == "demote-all.bound":
        yield "No promotion on these data is above 1/w."
    else:
        yield "Nothing is promoted on these data."


def _moves(data: Data, weights: Sequence[Fraction], verb: str) -> Iterator[str]:
    common = lcm(*(c.denominator for c in weights))
    terms = zip(weights, data.constraints, strict=True)
    yield f"Each update {verb} this sum of values by at least {exact(common)}:"
    yield "  " + listed([f"{exact(c * common)}·{name}" for c, name in terms if c], " + ")


def _extremes(data: Data, result: RuleAudit) -> Iterator[str]:
    fewest, most = result.fewest, result.most
    if fewest and most and fewest.order and fewest.exact is not None and fewest.exact == most.exact:
        errors = counted(fewest.exact, "error")
        yield f"Every complete run makes {errors}. One is {_rows(fewest.order)}."
        yield from _key(data, fewest.order)
        return
    shown: list[int] = []
    for name, extreme in (("Fewest", fewest), ("Most", most)):
        if extreme and extreme.order:
            found = " found" if extreme.exact is None else ""
            errors = count(len(extreme.order))
            yield f"{name} errors{found}: {errors}, in the converging order {_rows(extreme.order)}."
            shown += extreme.order[:MAX_ITEMS]
    yield from _key(data, shown)


def _rows(order: Order) -> str:
    return listed([str(i + 1) for i in order], ",")


def _key(data: Data, order: Iterable[int]) -> Iterator[str]:
    """The winner–loser pair of each row, where the data name them."""
    rows = sorted(set(order)) if any(data.labels) else []
    yield from (f"  {i + 1} = {data.label(i)}" for i in rows[: 2 * MAX_ITEMS])
    if len(rows) > 2 * MAX_ITEMS:
        yield f"  … and {len(rows) - 2 * MAX_ITEMS:,} more"


def _cases(data: Data, cases: Cases) -> Iterator[str]:
    """A case is circular when its assumptions cancel, whatever the updates are."""
    leaves = [step.multipliers for step in cases.steps if isinstance(step, Refutation)]
    sums = [
        leaf
        for leaf in leaves
        if sorted((h, y) for h, _, y in leaf) != sorted((k, y) for _, k, y in leaf)
    ]
    if len(leaves) > 1:
        yield (
            f"Asking which W dominates gives {counted(len(leaves), 'case')}, "
            f"of which {len(leaves) - len(sums):,} would rank in a circle."
        )
    yield (
        f"{'Convergence needs' if len(sums) == 1 else 'Each other case needs'} this sum above its "
        "value at the outset, yet no update raises it:"
    )
    names = data.constraints
    for leaf in sums[:MAX_CASES]:
        yield "  " + listed([f"{exact(y)}·({names[h]} − {names[k]})" for h, k, y in leaf], " + ")
    if len(sums) > MAX_CASES:
        yield f"  … and {len(sums) - MAX_CASES:,} more"
