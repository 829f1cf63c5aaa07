"""What `edra simulate` does: the sample, the proved bound and the files; see docs/simulate.md."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from edra_core import InputError
from edra_core.formats import Data
from edra_core.formats.given import Sources, sources_of
from edra_core.simulation.curves import CURVES, write_curves
from edra_core.simulation.experiment import Options, experiment_of
from edra_core.simulation.grammar import GRAMMAR, require_praat_marks, write_grammar
from edra_core.simulation.sample import Progress, sample_of
from edra_core.support.files import Kind, Output, check_outputs, write
from proofs.simulation.result import Simulation

__all__ = ["Simulation", "simulate"]

_PLOT = Kind("plot of learning curves", "<!-- {} -->", lines_before=1)
_KINDS = {".csv": CURVES, ".svg": _PLOT, ".otgrammar": GRAMMAR}


def simulate(
    data: Data,
    *,
    runs: int = 10,
    seed: int = 0,
    out: Sources = (),
    force: bool = False,
    progress: Progress = lambda what, done, total: None,
    **options: Unpack[Options],
) -> Simulation:
    """Run the noisy learner on tableaux, and write each file of `out`.

    The `options` are `model`, `rule`, `negative`, `noise`, `trials`, `plasticity`, `start`,
    `given` and `fixed`.
    """
    options["given"] = given = sources_of(options.get("given", ()))
    experiment = experiment_of(data, **options)
    paths = (
        [Path(out)] if not isinstance(out, Iterable) or isinstance(out, str) else [*map(Path, out)]
    )
    check_outputs(outputs_of(paths), inputs=[data.origin, *given], force=force)
    for path in paths:
        if _kind(path) is GRAMMAR:
            require_praat_marks(data)
        elif not experiment.trials:
            raise InputError(f"--out {path}: with --trials 0 there are no learning curves")
    sample = sample_of(experiment, runs, seed, progress)
    found = Simulation(experiment, sample, sample.predictions(sample.finals, progress))
    return replace(found, written=tuple(_write(found, path, force, progress) for path in paths))


def outputs_of(paths: Iterable[Path]) -> list[Output]:
    return [Output("--out", path, _kind(path)) for path in paths]


def _kind(path: Path) -> Kind:
    if path.suffix.lower() not in _KINDS:
        raise InputError(f"--out {path}: the name must end in .csv, .svg or .OTGrammar; choose one")
    return _KINDS[path.suffix.lower()]


def _write(found: Simulation, path: Path, force: bool, progress: Progress) -> str:
    if _kind(path) is GRAMMAR:
        predicted = [one.predicted for one in found.outputs]
        return f"Wrote {path}, with {write_grammar(path, found.sample, predicted, force)}."
    if _kind(path) is CURVES:
        write_curves(path, found.value_curves(), found.accuracy_curves(progress), force)
    else:
        from proofs.report.learning_curves import as_file, draw_curves

        write(path, _PLOT, as_file(draw_curves(found.sample, progress)), force=force)
    return f"Wrote {path}."
