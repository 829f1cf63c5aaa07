"""What `edra simulate` does: the sample, the proved bound and the files; see docs/simulate.md."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from edra_core import InputError
from edra_core.formats import Data
from edra_core.formats.given import sources_of
from edra_core.simulation.curves import CURVES, write_curves
from edra_core.simulation.experiment import Options, experiment_of
from edra_core.simulation.grammar import GRAMMAR, require_praat_marks, write_grammar
from edra_core.simulation.sample import Progress, sample_of, silent
from edra_core.support.files import Kind, Name, Output, check_outputs, write
from edra_core.support.outputs import CERTIFICATE
from proofs.simulation.bound import ID, errors_bound, write_bound
from proofs.simulation.result import Simulation

__all__ = ["Simulation", "simulate"]

_PLOT = Kind("plot of learning curves", "<!-- {} -->", lines_before=1)
_KINDS = {".csv": CURVES, ".svg": _PLOT, ".otgrammar": GRAMMAR}


def simulate(
    data: Data,
    *,
    runs: int = 10,
    seed: int = 0,
    out: Name | Iterable[Name] = (),
    certificates: Name | None = None,
    force: bool = False,
    progress: Progress = silent,
    **options: Unpack[Options],
) -> Simulation:
    """Run the noisy learner on tableaux. Write each file of `out`, and the bound's certificate.

    The `options` are `model`, `rule`, `negative`, `noise`, `trials`, `plasticity`, `start`,
    `given` and `fixed`.
    """
    options["given"] = given = sources_of(options.get("given", ()))
    experiment = experiment_of(data, **options)
    paths = list(map(Path, [out] if isinstance(out, str | PathLike) else out))
    check_outputs(outputs_of(paths, certificates), inputs=[data.origin, *given], force=force)
    for path in paths:
        if _kind(path) is GRAMMAR:
            require_praat_marks(data)
        elif not experiment.trials:
            raise InputError(f"--out {path}: with --trials 0 there are no curves; give some trials")
    sample = sample_of(experiment, runs, seed, progress)
    predictions = sample.predictions(sample.finals, progress)
    found = Simulation(sample, predictions, errors_bound(experiment))
    written = [_write(found, path, force, progress) for path in paths]
    if certificates is not None:
        written.append(write_bound(found.bound, Path(certificates), force))
    return replace(found, written=tuple(written))


def outputs_of(paths: Iterable[Path], certificates: Name | None) -> list[Output]:
    """For `check_outputs`."""
    certificate = None if certificates is None else Path(certificates, f"{ID}.json")
    files = [Output("--out", path, _kind(path)) for path in paths]
    return [*files, Output("--certificates", certificate, CERTIFICATE)]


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
