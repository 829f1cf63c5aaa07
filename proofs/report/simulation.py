"""The report's section on the noisy learner: a short simulation, and its learning curves."""

import shlex
from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from edra_core import InputError, Learner
from edra_core.formats import Data
from edra_core.formats.given import Given
from edra_core.simulation.experiment import experiment_of
from edra_core.simulation.sample import sample_of, silent
from proofs.report.learning_curves import draw_curves
from proofs.report.rendering import render

TRIALS, RUNS, EVALUATIONS = 15_000, 10, 10**6
MAX_CONSTRAINTS, MAX_CANDIDATES, MAX_MARKS = 100, 300, 300_000


def section(
    data: Data,
    given: Given,
    words: Sequence[str],
    rule: Learner | None = None,
    start: Sequence[Fraction] | None = None,
) -> Markup:
    """`words` follow `edra simulate` in a command for this learner. Empty if no form is heard."""
    if not any(tableau.attested for tableau in data.tableaux):
        return Markup()
    n, sizes = len(data.constraints), [len(tableau.candidates) for tableau in data.tableaux]
    shown: dict[str, object] = {"plot": None, "reason": "The tableaux are too large for this page"}
    if n <= MAX_CONSTRAINTS and max(sizes) <= MAX_CANDIDATES and n * sum(sizes) <= MAX_MARKS:
        try:
            experiment = experiment_of(data, rule=rule, trials=TRIALS, start=start, given=given)
            sample = sample_of(experiment, RUNS, 0, silent)
        except InputError as error:
            shown["reason"] = f"It was not run: {error}"
        else:
            shown = {
                "plot": draw_curves(sample, silent, EVALUATIONS),
                "description": experiment.description,
                "errors": f"{sample.errors.mean():,.0f}",
            }
    command = shlex.join([*words, "--trials", str(TRIALS), "--runs", str(RUNS)])
    return Markup(render("simulation.html", command=command, **shown))
