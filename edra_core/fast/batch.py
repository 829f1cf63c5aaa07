"""Many random runs at once, on NumPy's integers: one row a constraint and one column a run.

The values are those of `Scaled`, in the narrowest type that cannot overflow before it is next
looked at. Runs that outgrow 64 bits, and the last few of a batch, go on alone.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple, final

import numpy as np

from edra_core.fast.arrays import Array, Errors, Updates, integers, pick
from edra_core.fast.draws import RowDraws, TrialDraws, draw, run_key
from edra_core.fast.step import Scaled
from edra_core.fast.trials import Trials

_CELLS = 2**19  # In a batch's largest array, so that it stays in the processor's cache.
_LEAST_RUNS, _MOST_RUNS = 32, 8192
_TELL = 256  # Errors between two reports of progress.
_LOOK = 16  # Errors between two looks at the size of the values.


class Step(NamedTuple):
    """The runs that have made one more error: their keys, ERCs, and values after the update."""

    keys: Array
    ercs: Array
    values: Array


@final
class Batch:
    """Runs from the start. Some row must have an L, and each such row a W."""

    def __init__(self, stepper: Scaled, draws: RowDraws, few: int) -> None:
        self.stepper, self.draws, self.few = stepper, draws, few
        ercs, shares = list(draws.tickets), list(draws.tickets.values())
        self.errors, self.updates = Errors(ercs), Updates(stepper, ercs)
        self.tickets = np.array(shares, integers(max(shares)))[:, None]
        self.trials = Trials(draws) if isinstance(draws, TrialDraws) else None
        rows = len(stepper.matrix) if self.trials else len(ercs)
        self.size = max(_LEAST_RUNS, min(_MOST_RUNS, _CELLS // max(stepper.matrix.n, rows)))

    def counts(
        self, seed: int, runs: range, limit: int | None, progress: Callable[[int], object]
    ) -> Counter[int]:
        """How many of these runs converge after each number of errors up to `limit`."""
        counts: Counter[int] = Counter()
        going, errors = len(runs), 0
        for keys, _, values in self.steps(seed, runs):
            if len(keys) < going:
                counts[errors] += going - len(keys)
            if errors == limit:
                return counts
            going, errors = len(keys), errors + 1
            if errors % _TELL == 0:  # The rest count as far as they have come to the limit.
                progress(runs.stop - going + (going * errors // limit if limit else 0))
            if going <= self.few or (errors % _LOOK == 0 and self._kind(values) is object):
                for key, theta in zip(keys.tolist(), values.T.tolist(), strict=True):
                    rows = self.draws.order(self.stepper, theta, key, errors)
                    counts.update(self.stepper.ending(theta, rows, errors, limit))
                return counts
        return counts + Counter({errors: going})

    def steps(self, seed: int, runs: range) -> Iterator[Step]:
        """Let each of these runs make an error, again and again. A run drops out on converging."""
        stepper, keys = self.stepper, run_key(seed, np.array(runs, np.uint64))
        start = np.array(stepper.start, integers(max(map(abs, stepper.start))))
        values = np.repeat(start[:, None], len(runs), axis=1)
        for errors in count():
            if errors % _LOOK == 0:
                values = values.astype(self._kind(values), copy=False)
            if self.trials:
                ercs, going = self.trials(self.errors(values), values, keys, errors)
            else:
                ercs, going = pick(self.errors(values), self.tickets, draw(keys, errors))
            if not len(going):
                return
            if len(going) < len(keys):
                keys, values, ercs = keys[going], values.take(going, axis=1), ercs[going]
            values = self.updates(values, ercs)
            yield Step(keys, ercs, values)

    def _kind(self, values: Array) -> Any:
        return integers(int(abs(values).max()) + _LOOK * self.stepper.stride)
