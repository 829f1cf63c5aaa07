"""Many runs of an experiment, and what their final grammars predict."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, islice
from math import ceil, log10
from typing import NamedTuple, final

import numpy as np

from edra_core.errors import InputError
from edra_core.fast.noisy.chances import chances
from edra_core.fast.noisy.step import Setup, Step
from edra_core.fast.noisy.tables import Floats, Places
from edra_core.fast.noisy.windows import MOST_CELLS, Runs
from edra_core.formats.data import Data
from edra_core.simulation.experiment import Experiment, whole
from edra_core.support.phrases import counted
from edra_core.tableau import Tableau

Progress = Callable[[str, int, int], object]

MAX_RUNS = 100_000
MAX_VALUES = 10**7
"""Runs times constraints."""
WATCHED = 20
"""The runs whose values are kept at each pause, for the curves of accuracy."""
_TOGETHER = 2048
_SILENT = 2**19
"""Trials between two reports of progress."""
_LEARNING, _PREDICTING, _WATCHING = range(3)


def silent(what: str, done: int, total: int) -> None:
    """Shows no progress."""


class Prediction(NamedTuple):
    """A candidate's share of its input's frequency, if that has any, and its mean chance."""

    input: str
    output: str
    observed: float | None
    predicted: float


@final
@dataclass(frozen=True, eq=False)
class Sample:
    """The `errors` and `finals` have one line a run, and the arrays of values one a pause."""

    experiment: Experiment
    step: Step = field(repr=False)
    seed: int
    errors: Places
    finals: Floats
    pauses: list[int]
    means: Floats
    deviations: Floats
    watched: Floats

    @property
    def evaluations(self) -> int:
        """Of each tableau, for a prediction."""
        return min(max(2 * 10**6 // len(self.step.tables.size), 2_000), 50_000)

    def predictions(self, values: Floats, progress: Progress) -> tuple[Prediction, ...]:
        """Each candidate's mean chance under these vectors of values, in file order."""
        step, count = self.step, len(self.step.tables.size)
        samples = ceil(self.evaluations / len(values))
        source, found = step.source(_PREDICTING, self.seed), []
        for tableau in range(count):
            progress("predicting", tableau, count)
            shares = chances(step, tableau, step.scaled(values), samples, source)
            found.append(shares.mean(axis=0).tolist())
        return tuple(
            Prediction(tableau.input, one.output, share if tableau.attested else None, chance)
            for tableau, place in zip(
                self.experiment.data.tableaux, step.tables.of_input, strict=True
            )
            for one, share, chance in zip(
                tableau.candidates, observed(tableau), found[place], strict=True
            )
        )

    def watched_chances(self, tableau: int, samples: int) -> Floats:
        """By pause, watched run and candidate, for a distinct tableau."""
        step, (pauses, runs, n) = self.step, self.watched.shape
        values = step.scaled(self.watched.reshape(-1, n))
        source = step.source(_WATCHING, self.seed, tableau)
        return chances(step, tableau, values, samples, source).reshape(pauses, runs, -1)


def observed(tableau: Tableau) -> list[float]:
    total = sum(one.frequency for one in tableau.attested) or 1
    return [float(one.frequency / total) for one in tableau.candidates]


def table(data: Data, outputs: Iterable[Prediction]) -> tuple[list[tuple[str, ...]], str]:
    """The predictions as rows of text, and a sentence on those that are left out."""
    rows: list[tuple[str, ...]] = []
    rest, hidden = iter(outputs), 0
    for tableau in data.tableaux:
        own = list(islice(rest, len(tableau.candidates)))
        shown = [one for one in own if one.observed or one.predicted >= 0.0005] or own[:1]
        hidden += len(own) - len(shown)
        for place, (name, output, share, chance) in enumerate(shown):
            heard = "-" if share is None else f"{share:.3f}"
            rows.append(("" if place else name, output, heard, f"{chance:.3f}"))
    left = f"Not shown: {counted(hidden, 'candidate')}, unattested and predicted below 0.0005."
    return rows, left if hidden else ""


def step_of(experiment: Experiment) -> Step:
    setup = Setup(
        experiment.data.tableaux,
        experiment.forms,
        experiment.rule,
        experiment.model == "maxent",
        experiment.truncate,
        experiment.noise,
        experiment.plasticity,
        experiment.start,
        experiment.given.ercs,
    )
    return Step(setup)


def sample_of(experiment: Experiment, runs: int, seed: int, progress: Progress) -> Sample:
    runs, seed = whole("--runs", runs, 1, MAX_RUNS), whole("--seed", seed, 0, 2**64 - 1)
    if runs * len(experiment.start) > MAX_VALUES:
        raise InputError(f"--runs times the constraints is above {MAX_VALUES:,}; make fewer runs")
    step, pauses = step_of(experiment), _pauses(experiment)
    most = min(_TOGETHER, max(1, MOST_CELLS // step.width))
    sums, squares, centres = np.zeros((3, len(pauses), step.n))
    watched: list[list[Floats]] = [[] for _ in pauses]
    groups: list[tuple[Places, Floats]] = []
    for members in np.array_split(np.arange(runs), ceil(runs / most)):
        group = Runs(step, step.source(_LEARNING, seed, len(groups)), len(members))
        before, now = int(members[0]), 0
        for i, pause in enumerate(pauses):
            for trials, plasticity in _stretches(experiment, now, pause, _SILENT // len(members)):
                group.advance(trials, float(round(plasticity * step.scale)))
                now += trials
                done = before * experiment.trials + now * len(members)
                progress("learning", done, runs * experiment.trials)
            values = group.values / step.scale
            if not before:  # Squares are taken near the mean, or rounding would swallow them.
                centres[i] = values[0]
            watched[i].append(values[: max(WATCHED - before, 0)].copy())
            sums[i] += (values - centres[i]).sum(axis=0)
            squares[i] += ((values - centres[i]) ** 2).sum(axis=0)
        groups.append((group.errors, values))
    errors, finals = map(np.concatenate, zip(*groups, strict=True))
    deviations = np.sqrt(np.maximum(squares - sums**2 / runs, 0) / max(runs - 1, 1))
    kept = np.array([np.concatenate(parts) for parts in watched])
    return Sample(
        experiment, step, seed, errors, finals, pauses, centres + sums / runs, deviations, kept
    )


def _pauses(experiment: Experiment) -> list[int]:
    """Eight to each power of ten, since most is learned early, and ten evenly spread."""
    total = experiment.trials
    early = (round(10 ** (i / 8)) for i in range(ceil(8 * log10(max(total, 1)))))
    return sorted({*early, *(total * i // 10 for i in range(11))})


def _stretches(
    experiment: Experiment, begin: int, end: int, most: int
) -> Iterator[tuple[int, Fraction]]:
    """The trials from `begin` to `end`, in parts of one plasticity."""
    ends = accumulate(trials for _, trials in experiment.stages())
    for plasticity, last in zip(experiment.plasticity, ends, strict=True):
        while (trials := min(last, end, begin + most) - begin) > 0:
            yield trials, plasticity
            begin += trials
