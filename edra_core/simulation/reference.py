"""One trial of the noisy learner, in exact arithmetic. All its chance comes in as a `Draw`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import exp
from typing import NamedTuple

from edra_core import harmonic
from edra_core.ranking import Vector, undominated
from edra_core.simulation.experiment import Experiment
from edra_core.tableau import Candidate, Tableau, compare


class Draw(NamedTuple):
    """The form heard, a standard normal deviate a constraint, and a uniform number below 1."""

    tableau: Tableau
    heard: Candidate
    deviates: Vector
    luck: Fraction


def trial(
    experiment: Experiment, values: Vector, plasticity: Fraction, draw: Draw
) -> tuple[Vector, bool]:
    """The values after it, and whether it was an error: an output with other marks."""
    noisy = [v + experiment.noise * z for v, z in zip(values, draw.deviates, strict=True)]
    output = _by_ranking(noisy, draw) if experiment.rule else _by_harmony(experiment, noisy, draw)
    if output.marks == draw.heard.marks:
        return values, False
    row = harmonic.difference(draw.heard.marks, output.marks)
    if experiment.rule:  # It sees the noisy values, and its unit is the plasticity.
        seen = [x / plasticity for x in noisy]
        row = harmonic.difference(seen, experiment.rule.update(seen, compare(draw.heard, output)))

    def moved(row: Sequence[harmonic.Exact]) -> Vector:
        after = harmonic.update(values, row, rate=plasticity, truncate=experiment.truncate)
        return tuple(map(Fraction, after))

    values = moved(row)
    while (k := _too_high(experiment, values)) is not None:
        values = moved([-(column == k) for column in range(len(values))])
    return values, True


def _too_high(experiment: Experiment, values: Vector) -> int | None:
    """A constraint that is not below where a given ranking puts it, and that can still fall."""
    found = (k for erc in experiment.given.ercs for k in undominated(values, erc))
    return next((k for k in found if values[k] or not experiment.truncate), None)


def _by_ranking(noisy: Vector, draw: Draw) -> Candidate:
    """With no noise the deviates still break ties, so each refinement is as likely."""
    ranking = sorted(range(len(noisy)), key=lambda k: (noisy[k], draw.deviates[k]), reverse=True)
    return min(draw.tableau.candidates, key=lambda one: [one.marks[k] for k in ranking])


def _by_harmony(experiment: Experiment, noisy: Vector, draw: Draw) -> Candidate:
    """Harmonic Grammar draws among the best candidates, and MaxEnt among all."""
    costs = [harmonic.product(noisy, one.marks) for one in draw.tableau.candidates]
    best = min(costs)
    odds = [exp(best - cost) if experiment.model == "maxent" else cost == best for cost in costs]
    passed = sum(total <= draw.luck * sum(odds) for total in accumulate(odds))
    return draw.tableau.candidates[passed]
