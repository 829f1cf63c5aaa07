"""The ranking values over the beginning of a run, in the cyclic order."""

from dataclasses import dataclass
from fractions import Fraction
from typing import final

from markupsafe import Markup

from edra_core import Learner, Update
from edra_core.fast import learn_fast
from edra_core.running.problem import Problem
from proofs.report.plots import MAX_SERIES, Series, line_plot

MAX_VALUE = 10**100
"""Exact values have no limit, but those in a plot are floats."""


@final
@dataclass(frozen=True, slots=True)
class Drawn:
    """`values` has the name and last value of each constraint drawn, highest first.

    There is no `plot` if no error is made, or if a value is too large.
    """

    converged: bool
    errors: int
    values: tuple[tuple[str, Fraction], ...]
    plot: Markup | None


def draw_run(problem: Problem, rule: Learner, *, title: str, max_errors: int) -> Drawn:
    """Of many constraints, those whose values range most widely are drawn."""
    data, first = problem.data, problem.start
    updates: list[Update] = []
    run = learn_fast(
        problem.matrix,
        rule,
        start=first,
        outputs=problem.outputs,
        max_errors=max_errors,
        on_update=updates.append,
    )
    paths = list(zip(first, *(update.after for update in updates), strict=True))
    widest = sorted(range(len(paths)), key=lambda k: min(paths[k]) - max(paths[k]))[:MAX_SERIES]
    series = [
        Series(data.constraints[k], paths[k])
        for k in sorted(widest, key=lambda k: (-run.final[k], k))
    ]
    plot = None
    if updates and all(abs(value) < MAX_VALUE for k in widest for value in paths[k]):
        x = range(run.errors + 1)
        plot = line_plot(series, title=title, x=x, x_label="errors so far", y_label="ranking value")
    values = tuple((one.label, Fraction(one.values[-1])) for one in series)
    return Drawn(run.converged, run.errors, values, plot)
