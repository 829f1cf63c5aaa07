"""The floors, weights and spread that make `noise.schedule` say the most about a simulation.

Floats choose them. The checker then does the exact arithmetic, on the certificate.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import ceil, erfc
from operator import itemgetter, mul

from edra_core import EdraError, Rule
from edra_core.rcd import highest_floors
from edra_core.simulation.experiment import Experiment
from edra_core.support.phrases import exact
from proofs.audit.certificates import Fields
from proofs.audit.convergence.evidence.theorem import extreme_amounts, is_small, theorems
from proofs.audit.convergence.evidence.weights import cheapest_weights
from proofs.audit.convergence.space import rows_of, space_of
from proofs.checker import simulate as checker
from proofs.checker.audit import PINS, TooLarge

_FINE, _FARTHEST = 16, 20
"""The spread is sought in sixteenths of a deviation, up to twenty deviations."""

Numbers = Sequence[Fraction]


class NoBound(EdraError):
    """With the reason."""


def noisy_errors(experiment: Experiment) -> tuple[int, Fields]:
    """A bound on the expected errors, and its certificate. The rule and the data allow one."""
    rule, matrix, noise = experiment.rule, experiment.data.matrix, experiment.noise
    assert isinstance(rule, Rule)
    steps, trials = zip(*(stage for stage in experiment.stages() if stage[1]), strict=True)
    moved, pairs = sum(map(mul, steps, trials)), matrix.n * (matrix.n - 1) // 2

    @cache
    def floors(spread: Fraction) -> Numbers:
        return highest_floors(matrix, [x / (max(steps) + spread) for x in experiment.start])

    def costs(spread: Fraction, loud: Fraction | None = None) -> list[Fraction]:
        """The bound is the sum of these times the weights."""
        if loud is None:
            loud = Fraction(min(pairs * erfc(spread / (2 * noise)), 1) if noise else 0)
        room = zip(experiment.start, floors(spread), strict=True)
        return [(x - (max(steps) + spread) * f + loud * moved) / min(steps) for x, f in room]

    def best_spread(weights: Numbers) -> Fraction:
        def cost(place: int) -> Fraction:
            return sum(map(mul, weights, costs(noise * place / _FINE)), Fraction())

        rough = min(range(0, _FINE * _FARTHEST + 1, _FINE), key=cost)
        return noise * min(range(max(rough - _FINE, 0), rough + _FINE), key=cost) / _FINE

    choices = _weights(experiment, rule, costs(best_spread([Fraction(1)] * matrix.n)))
    found = []
    for weights in choices:
        spread = best_spread(weights)
        loud = _rounded_up(checker.loud_chance(matrix.n, noise, spread))
        found.append((ceil(sum(map(mul, weights, costs(spread, loud)))), spread, loud, weights))
    bound, spread, loud, weights = min(found, key=itemgetter(0))
    fields: Fields = {
        "kind": "simulate-errors",
        "matrix": [row.cells for row in matrix],
        "promote": rule.promote.text,
        "demote": rule.demote,
        "start": list(map(exact, experiment.start)),
        "noise": exact(noise),
        "plasticity": list(map(exact, steps)),
        "trials": list(trials),
        "spread": exact(spread),
        "loud": exact(loud),
        "floors": list(map(exact, floors(spread))),
        "weights": list(map(exact, weights)),
        "bound": exact(bound),
    }
    try:  # The theorem is one of the checker's own, and is not replayed here.
        checker.check(fields, _pinned)
    except TooLarge as error:
        raise NoBound(str(error)) from None
    return bound, fields


def _pinned(certificate: object) -> str:
    return PINS[checker.THEOREM]


def _weights(experiment: Experiment, rule: Rule, costs: Numbers) -> list[Numbers]:
    """By each, every update lowers Σ c·θ by at least 1: equal ones, and the cheapest."""
    matrix, start = experiment.data.matrix, experiment.start
    if not (rows := rows_of(matrix)):
        return [[Fraction(0)] * matrix.n]
    by_size = theorems(rule, extreme_amounts(matrix, rule), start)
    found: list[Numbers] = [[one.scale] * matrix.n for one in by_size if one.scale]
    space = space_of(rows, rule, start) if is_small(rows) else None
    if cheapest := space and cheapest_weights(space, costs, rising=False):
        found.append(cheapest)
    if not found:
        raise NoBound(
            f"no weighted sum of the values was found that each update of {rule.name} lowers"
        )
    return found


def _rounded_up(chance: Fraction) -> Fraction:
    """To four digits or so."""
    unit = 10 ** (3 + len(str(int(1 / chance)))) if chance else 1
    return Fraction(ceil(chance * unit), unit)
