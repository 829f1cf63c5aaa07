"""Many random runs, made in whichever way costs least."""

from collections import Counter
from collections.abc import Callable

from edra_core.fast.lottery import InputLottery, Lottery, run_key
from edra_core.fast.step import Scaled, Stepper


def converging_runs(
    stepper: Stepper,
    lottery: Lottery,
    runs: int,
    seed: int,
    limit: int | None,
    progress: Callable[[int], object],
) -> Counter[int]:
    """How many runs converge after each number of errors up to `limit`. They can converge."""
    if 1 not in stepper.errors(stepper.start):
        return Counter({0: runs})
    counts: Counter[int] = Counter()
    if isinstance(stepper, Scaled) and stepper.largest < 2**56 and runs > (few := _few(lottery)):
        from edra_core.fast.batch import Batch

        batch = Batch(stepper, lottery, few)
        for first in range(0, runs, batch.size):
            some = range(first, min(runs, first + batch.size))
            counts.update(batch.counts(seed, some, limit, progress))
            progress(some.stop)
        return counts
    for run in range(runs):
        values = list(stepper.start)
        rows = lottery.order(stepper, values, run_key(seed, run))
        counts.update(stepper.ending(values, rows, 0, limit))
        progress(run + 1)
    return counts


def _few(lottery: Lottery) -> int:
    """So many runs alone cost what a step of NumPy costs for none, in constraints judged."""
    matrix, ercs = lottery.matrix, lottery.tickets
    overhead = 300 + 8 * (max(len(x.winners) for x in ercs) + max(len(x.losers) for x in ercs))
    if isinstance(lottery, InputLottery):
        overhead += 400 + 40 * matrix.n
    return overhead // (24 + matrix.n + len(matrix) // 4)
