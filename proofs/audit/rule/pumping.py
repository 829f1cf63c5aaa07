"""Running a pump until its errors repeat.

To keep several Ls undominated, each error is made on a row chosen for the moment.
Those rows are the matrix. Other orders may converge on it.
"""

from collections.abc import Sequence
from fractions import Fraction

from edra_core import Erc, InputError, Matrix, Rule
from edra_core.fast.step import Scaled
from proofs.audit.budget import Search
from proofs.audit.convergence.evidence.lasso import find_lasso, period
from proofs.audit.convergence.result import Audit, RuleAudit
from proofs.audit.convergence.space import Columns, rows_of, space_of
from proofs.audit.rule.pumps import Pump
from proofs.audit.rule.result import from_zero

MAX_COLUMNS = 8000
MAX_CELLS = 12_000_000
PATIENCE = (2**11, 2**14, 2**17)


def endless_order(rule: Rule, pumps: Sequence[Pump]) -> Search[Audit | None]:
    """Try each pump for a few errors, and then ever fewer of them for ever longer."""
    for turn, errors in enumerate(PATIENCE):
        for pump in pumps[: len(pumps) >> 2 * turn or 1]:
            if found := (yield from _run(rule, pump, errors)):
                return found
    return None


def _run(rule: Rule, pump: Pump, errors: int) -> Search[Audit | None]:
    """Feed the lowest stage that can demote its l highest columns, with its lowest Ws.

    At first no stage may be able to. More blocks, at 0, then take over, so the run never stops.
    """
    stages = pump.stages
    if pump.size * len(stages) + pump.last > MAX_COLUMNS:
        return None
    kinds = Matrix(("W" * w + "L" * l).ljust(2 * pump.size, "e") for l, w, _ in stages)
    try:
        stepper = Scaled(kinds, rule, (Fraction(0),) * kinds.n)
    except InputError:
        return None  # The promotions have too long a common denominator.
    theta, blocks = [0] * pump.size, [list(range(pump.size))]
    places: dict[tuple[Columns, Columns], tuple[int, Erc]] = {}
    order, review = list[int](), 32
    while len(order) < errors and len(theta) <= MAX_COLUMNS:
        for level, block in enumerate(blocks):
            if level + 1 == len(blocks):
                size = pump.last if level + 1 == len(stages) else pump.size
                blocks.append(list(range(len(theta), len(theta) + size)))
                theta += [0] * size
            l, w, _ = stages[min(level, len(stages) - 1)]
            winners, losers = [blocks[level + 1][0], *blocks[0][: w - 1]], block[-l:]
            if theta[losers[0]] >= max(theta[winners[0]], theta[winners[-1]]):
                break
        if (row := (tuple(sorted(winners)), tuple(sorted(losers)))) not in places:
            places[row] = len(places), Erc.of(len(theta), *row)
        place, erc = places[row]
        order.append(place)
        stepper.apply(theta, erc, losers)
        for changed in (block, blocks[level + 1], blocks[0]):
            changed.sort(key=lambda k: (theta[k], k))
        yield 6 + (2 * pump.size + pump.last) // 6 + level
        if len(places) * len(theta) > MAX_CELLS:
            break
        if len(order) == review:
            review *= 2
            if 4 * period(order[len(order) // 2 :]) <= len(order):
                yield len(theta) * len(places) // 10
                if found := (yield from _lasso(rule, len(theta), list(places), order)):
                    return found
    return None


def _lasso(
    rule: Rule, n: int, rows: list[tuple[Columns, Columns]], order: list[int]
) -> Search[Audit | None]:
    """The columns are turned round, so that the pool comes last."""
    matrix = Matrix(Erc.of(n, *([n - 1 - k for k in part] for part in row)) for row in rows)
    if (space := space_of(rows_of(matrix), rule, (Fraction(0),) * n)) is None:
        return None
    theta, steps = list(space.start), [(space.rows[i], space.rows[i].losers) for i in order]
    for step in steps:
        space.update(theta, *step)
        yield 2 * space.test
    if (lasso := (yield from find_lasso(space, steps, theta))) is None:
        return None
    return from_zero(matrix, RuleAudit(rule, "undecided", lasso))
