"""Runs through time, many trials to a step.

A trial depends on the updates before it. So guess those of a window of trials, work out the values
that the guesses give at each trial, and do all the trials at once. Up to the first trial whose
update is not its guess, all were done from the true values, and are final. The other updates are
the next guesses. They are mostly right, since a small change in the values seldom changes an
output. The width of the window decides the speed, and nothing else.
"""

from typing import final

import numpy as np

from edra_core.fast.noisy.draws import Draws, Source
from edra_core.fast.noisy.step import Step
from edra_core.fast.noisy.tables import Floats, Places

MOST_CELLS = 2**17
"""The numbers in one array of a step, so that it stays in the processor's cache."""
_ENOUGH_RUNS = 50
"""With these, one trial of each is enough work for a step."""
_LEAST_TRIALS, _AHEAD = 24, 2.5
"""A window has these trials, and so many times those that lately became final at once."""


@final
class Runs:
    """The `values` and `errors` of independent runs that go forward together."""

    def __init__(self, step: Step, source: Source, runs: int) -> None:
        self.values: Floats = np.tile(step.start, (runs, 1))
        self.errors: Places = np.zeros(runs, np.intp)
        self._step, self._source, self._runs = step, source, runs
        self._batch = max(1, MOST_CELLS // (runs * step.width))
        self._left = source.draws(0)
        self._pace = 1.0

    def advance(self, trials: int, plasticity: float) -> None:
        """Draws come in batches of one size, so where a run pauses does not change it."""
        while trials:
            if not len(self._left.forms):
                self._left = self._source.draws(self._batch * self._runs)
            count = min(trials * self._runs, len(self._left.forms))
            draws, self._left = self._left.part(0, count), self._left.part(count, MOST_CELLS)
            (self._in_step if self._runs >= _ENOUGH_RUNS else self._guessing)(draws, plasticity)
            trials -= count // self._runs

    def _in_step(self, draws: Draws, plasticity: float) -> None:
        for begin in range(0, len(draws.forms), self._runs):
            part = draws.part(begin, begin + self._runs)
            errors, changes = self._step(self.values, part, plasticity)
            changes += self.values.take(errors, axis=0)
            self.values[errors] = self._truncated(changes)
            self.errors[errors] += 1

    def _guessing(self, draws: Draws, plasticity: float) -> None:
        runs, n, total = self._runs, self._step.n, len(draws.forms)
        guesses = np.zeros((runs + total, n))  # Each stands one trial late, behind the values.
        guesses[:runs] = self.values
        reach = self._step.reach * plasticity  # Or wrong guesses could feed on each other.
        erred, begin = np.zeros(total, np.bool_), 0
        while begin < total:
            end = min(begin + runs * int(_AHEAD * self._pace + _LEAST_TRIALS / runs), total)
            values = self._sums(guesses[begin:end].reshape(-1, runs * n)).reshape(-1, n)
            errors, changes = self._step(values, draws.part(begin, end), plasticity)
            found = np.zeros(values.shape)
            found[errors] = changes
            wrong = (found != guesses[begin + runs : end + runs]).ravel()
            wrong[-1] = True
            final = (int(wrong.argmax()) // (runs * n) + 1) * runs
            found.clip(-reach, reach, out=guesses[begin + runs : end + runs])
            erred[begin:end] = False
            erred[begin + errors] = True
            begin += final
            last = slice(final - runs, final)
            guesses[begin : begin + runs] = self._truncated(values[last] + found[last])
            self._pace += (final / runs - self._pace) / 4
        self.values = guesses[total:].copy()
        self.errors += erred.reshape(-1, runs).sum(axis=0)

    def _sums(self, changes: Floats) -> Floats:
        """Truncation has so far added as much as the plain sum has ever been below 0."""
        sums = changes.cumsum(axis=0)
        if self._step.setup.truncate:
            sums -= np.minimum(np.minimum.accumulate(sums), 0)
        return sums

    def _truncated(self, values: Floats) -> Floats:
        return np.maximum(values, 0) if self._step.setup.truncate else values
