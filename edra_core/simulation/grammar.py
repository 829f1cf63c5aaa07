"""The learned grammar, as a text file for Praat."""

from collections.abc import Iterator
from pathlib import Path

from edra_core.errors import InputError
from edra_core.formats.data import Data
from edra_core.formats.names import shown
from edra_core.simulation.experiment import Experiment
from edra_core.simulation.sample import WATCHED, Sample, silent
from edra_core.support.files import Kind, write

GRAMMAR = Kind("Praat grammar", "! {}", lines_before=2)
_STRATEGIES = {"ot": "OptimalityTheory", "hg": "HarmonicGrammar", "maxent": "MaximumEntropy"}
_MOST_MARKS = 2**15 - 1
_CLOSE = 0.02


def require_praat_marks(data: Data) -> None:
    for tableau in data.tableaux:
        for one in tableau.candidates:
            for name, mark in zip(data.constraints, one.marks, strict=True):
                if mark.denominator > 1 or abs(mark.numerator) > _MOST_MARKS:
                    raise InputError(
                        f"--out: Praat holds only whole marks up to {_MOST_MARKS:,}, and "
                        f"{shown(one.output)} has {float(mark):g} on {shown(name)}; "
                        "scale the marks, or write no grammar"
                    )


def write_grammar(path: Path, sample: Sample, predicted: list[float], force: bool) -> str:
    """Write the mean values; but if those predict otherwise than the runs do, the nearest run.

    Runs that solve the data in different ways can have a mean that solves them in none. Returns
    what was written, in words.
    """
    experiment = sample.experiment
    require_praat_marks(experiment.data)
    choices = [("the mean values", sample.means[-1:])]
    if len(sample.finals) > 1:
        runs = range(min(len(sample.finals), WATCHED))
        choices += [(f"the values of run {i + 1}", sample.finals[i : i + 1]) for i in runs]
    misses = []
    for _, values in choices:
        own = sample.predictions(values, silent)
        misses.append(max(abs(one.predicted - p) for one, p in zip(own, predicted, strict=True)))
        if misses[-1] <= max(_CLOSE, 3 / sample.evaluations**0.5):  # Or within the sample's error.
            break
    what, values = choices[misses.index(min(misses))]
    write(path, GRAMMAR, "\n".join(_lines(experiment, values[0].tolist())) + "\n", force=force)
    if len(choices) > 1:
        what += f", which predict within {min(misses):.3f} of the table"
    else:
        what = "the final values"
    return f"{what}. Evaluate it with noise {float(experiment.noise):g}"


def _lines(experiment: Experiment, values: list[float]) -> Iterator[str]:
    data = experiment.data

    def quoted(name: str) -> str:
        return '"' + data.as_typed.get(name, name).replace('"', '""') + '"'

    yield from ('File type = "ooTextFile"', 'Object class = "OTGrammar 2"', "")
    yield from (f"<{_STRATEGIES[experiment.model]}>", "0 ! leak", f"{len(values)} constraints")
    for k, (name, value) in enumerate(zip(data.constraints, values, strict=True), 1):
        yield f"constraint [{k}]: {quoted(name)} {value:.12f} {value:.12f} 1"
    pairs = [erc for erc in experiment.given.ercs if len(erc.winners) == 1]
    yield f"\n{len(pairs)} fixed rankings"
    yield from (f"   {erc.winners[0] + 1} {erc.losers[0] + 1}" for erc in pairs)
    yield f"\n{len(data.tableaux)} tableaus"
    for i, tableau in enumerate(data.tableaux, 1):
        yield f"input [{i}]: {quoted(tableau.input)} {len(tableau.candidates)}"
        for j, one in enumerate(tableau.candidates, 1):
            yield f"   candidate [{j}]: {quoted(one.output)} {' '.join(map(str, one.marks))}"
