"""Many random runs, made in whichever way costs least: in batches, or one by one."""

from collections import Counter
from collections.abc import Callable

from edra_core.fast import rows_in
from edra_core.fast.draws import RowDraws, TrialDraws, run_key
from edra_core.fast.step import Scaled, Stepper

NARROW = 32
"""Up to so many constraints, runs are short, and a run is the same however many are made."""


def converging_runs(
    stepper: Stepper,
    draws: RowDraws,
    runs: int,
    seed: int,
    limit: int | None,
    progress: Callable[[int], object],
) -> Counter[int]:
    """How many runs converge after each number of errors up to `limit`. They can converge."""
    if 1 not in stepper.errors(stepper.start):
        return Counter({0: runs})
    counts: Counter[int] = Counter()
    few = _few(draws)
    plain = draws.uniform and (stepper.matrix.n > NARROW or not isinstance(stepper, Scaled))
    if (
        isinstance(stepper, Scaled)
        and stepper.largest < 2**56
        and runs > few
        and (not plain or _repays(stepper, runs))
    ):
        from edra_core.fast.batch import Batch

        batch = Batch(stepper, draws, few)
        for first in range(0, runs, batch.size):
            some = range(first, min(runs, first + batch.size))
            counts.update(batch.counts(seed, some, limit, progress))
            progress(some.stop)
        return counts
    for run in range(runs):
        values, key = list(stepper.start), run_key(seed, run)
        rows = (
            rows_in("random", stepper, values, key) if plain else draws.order(stepper, values, key)
        )
        counts.update(stepper.ending(values, rows, 0, limit))
        progress(run + 1)
    return counts


def _few(draws: RowDraws) -> int:
    """So many runs alone cost what a step of NumPy costs for none, in constraints judged."""
    matrix, ercs = draws.matrix, draws.tickets
    overhead = 300 + 8 * (max(len(x.winners) for x in ercs) + max(len(x.losers) for x in ercs))
    if isinstance(draws, TrialDraws):
        overhead += 400 + 40 * matrix.n
    return overhead // (24 + matrix.n + len(matrix) // 4)


def _repays(stepper: Scaled, runs: int) -> bool:
    """Whether a batch costs well below as many runs that try row after row, in microseconds."""
    rows, n = stepper.matrix.rows, stepper.matrix.n
    sizes = [len(erc.winners) + len(erc.losers) for erc in rows]
    alone = 5 + sum(sizes) / len(rows) / 5 + len(rows) / 50
    each = (sum(sizes) / 2500 + len(rows) / 150 + n / 50) * (1 if stepper.largest < 2**8 else 3)
    return 2 * (100 + 3 * max(sizes)) + runs * each < runs * alone
