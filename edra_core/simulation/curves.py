"""Learning curves: the values, and the accuracy on each input, over the trials."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from edra_core.running.trace import as_text
from edra_core.simulation.sample import Progress, Sample, observed
from edra_core.support.files import Kind, whole_file
from edra_core.support.outputs import CELL, shape
from edra_core.support.phrases import counted

ACQUIRED = 0.9
EVALUATIONS = 5 * 10**6
_HEADER = "trial,measure,name,mean,deviation,runs"
_NUMBER = r"[-+.e\d]++"
CURVES = Kind(
    "file of learning curves",
    shape=shape(rf"{_HEADER}\n(?:\d++,(?:value|accuracy),{CELL},{_NUMBER},{_NUMBER},\d++\n)++"),
)


class Curve(NamedTuple):
    """The mean and the standard deviation over some `runs`, after each number of `trials`."""

    name: str
    trials: list[int]
    mean: list[float]
    deviation: list[float]
    runs: int

    @property
    def acquired(self) -> int | None:
        """For an accuracy: the trial from which its mean stays at 0.9 or above."""
        after = max((i + 1 for i, mean in enumerate(self.mean) if mean < ACQUIRED), default=0)
        return self.trials[after] if after < len(self.trials) else None

    def __repr__(self) -> str:
        ends = f"from {self.mean[0]:.3g} to {self.mean[-1]:.3g}"
        return f"<Curve of {self.name}: {ends} in {counted(self.trials[-1], 'trial')}>"


def value_curves(sample: Sample) -> list[Curve]:
    names, runs = sample.experiment.data.constraints, len(sample.errors)
    columns = zip(names, sample.means.T.tolist(), sample.deviations.T.tolist(), strict=True)
    return [Curve(name, sample.pauses, mean, deviation, runs) for name, mean, deviation in columns]


def accuracy_curves(
    sample: Sample, inputs: Sequence[int], progress: Progress, evaluations: int = EVALUATIONS
) -> list[Curve]:
    """For these inputs, which are attested. The `evaluations` are shared between all points.

    Accuracy is the overlap of the observed and the predicted shares. With one attested form that
    is the chance to output it.
    """
    tableaux, sharing = sample.experiment.data.tableaux, dict[int, list[int]]()
    for i in inputs:
        sharing.setdefault(int(sample.step.tables.of_input[i]), []).append(i)
    pauses, runs, _ = sample.watched.shape
    samples = min(max(evaluations // (pauses * runs * len(sharing) or 1), 50), 4_000)
    found = {}
    for done, (tableau, members) in enumerate(sharing.items()):
        progress("tracing the curves", done, len(sharing))
        shares = sample.watched_chances(tableau, samples)
        for i in members:
            overlap = np.minimum(shares, observed(tableaux[i])).sum(axis=2)
            mean, deviation = overlap.mean(axis=1), overlap.std(axis=1, ddof=int(runs > 1))
            found[i] = Curve(
                tableaux[i].input, sample.pauses, mean.tolist(), deviation.tolist(), runs
            )
    return [found[i] for i in inputs]


def write_curves(path: Path, values: list[Curve], accuracy: list[Curve], force: bool) -> None:
    with whole_file(path, CURVES, force=force) as stream:
        if not all(curve.name.isascii() for curve in (*values, *accuracy)):
            stream.write("\ufeff")  # Without this mark Excel garbles IPA.
        csv.writer(stream).writerows(
            [_HEADER.split(","), *_lines("value", values), *_lines("accuracy", accuracy)]
        )


def _lines(measure: str, curves: list[Curve]) -> Iterator[tuple[object, ...]]:
    for name, trials, means, deviations, runs in curves:
        for trial, mean, deviation in zip(trials, means, deviations, strict=True):
            yield trial, measure, as_text(name), round(mean, 6), round(deviation, 6), runs
