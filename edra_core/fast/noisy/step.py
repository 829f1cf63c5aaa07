"""Many trials at once, each from its own values: which are errors, and what each changes."""

from fractions import Fraction
from math import lcm
from typing import final

import numpy as np

from edra_core.erc import Erc
from edra_core.fast.noisy.draws import Draws, Forms, Source
from edra_core.fast.noisy.ranked import Ranked
from edra_core.fast.noisy.tables import MAX_SCALE, Floats, Places, Tables
from edra_core.fast.noisy.weighted import Weighted
from edra_core.rules import Edcd, Learner, Rule
from edra_core.simulation.experiment import Experiment

_TIE_BREAK = 1 / 16
"""No deviate is beyond ±7, so noise of this deviation reorders no two whole numbers."""


@final
class Step:
    """Values are held times `scale`, which makes each step whole. So sums and ties are exact."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.n = experiment, len(experiment.start)
        self.tables = tables = Tables(experiment.data.tableaux)
        self.width = max(self.n, int(tables.size.max()))
        self._tableaux: Places = tables.of_input[[form.input for form in experiment.forms]]
        places = np.array([form.candidate for form in experiment.forms], np.intp)
        self._heard: Places = tables.twin[tables.first[self._tableaux] + places]
        self._forms = Forms([float(form.chance) for form in experiment.forms])
        amounts = self._promotions()
        unit = lcm(*{x.denominator for x in amounts.values()}) if experiment.rule else tables.unit
        scale = lcm(
            (unit or MAX_SCALE + 1) * lcm(*{x.denominator for x in experiment.plasticity}),
            *{x.denominator for x in experiment.start},
        )
        self.scale, self._whole = min(scale, MAX_SCALE), scale <= MAX_SCALE
        self.start: Floats = np.array([float(x * self.scale) for x in experiment.start])
        self.deviation = float(experiment.noise * self.scale)
        self._symmetric = set(amounts.values()) == {1}
        self._amounts: Floats = np.zeros(np.max([(self.n, 0), *amounts], axis=0) + 1)
        for place, amount in amounts.items():
            self._amounts[place] = amount
        self.reach = 1 + float(self._amounts.max() + 1 if experiment.rule else np.ptp(tables.marks))
        """In plasticities, a little more than an ordinary update moves a value."""
        self.grammar: Ranked | Weighted
        if experiment.rule:
            self.grammar, self.deviation = Ranked(tables), self.deviation or _TIE_BREAK
        else:
            maxent = experiment.model == "maxent"
            self.grammar = Weighted(tables, self.scale, maxent=maxent, ties=not experiment.noise)

    def scaled(self, values: Floats) -> Floats:
        """From the user's units. What was whole before it was divided is whole again."""
        near = np.rint(values * self.scale)
        return np.where(near / self.scale == values, near, values * self.scale)

    def source(self, *seed: int) -> Source:
        return Source(seed, self.n, self.deviation, self._forms)

    def __call__(self, values: Floats, draws: Draws, plasticity: float) -> tuple[Places, Floats]:
        """The trials that are errors, and the change that each makes. `plasticity` is scaled."""
        noisy = values + draws.noise
        outputs = self.grammar.outputs(self._tableaux.take(draws.forms), noisy, draws.luck)
        heard = self._heard.take(draws.forms)
        errors = (outputs != heard).nonzero()[0]
        if not len(errors):
            return errors, noisy[:0]
        marks, experiment = self.tables.marks, self.experiment
        rows = marks.take(outputs.take(errors), axis=0) - marks.take(heard.take(errors), axis=0)
        if experiment.rule:
            seen = noisy if experiment.noise else values
            changes = self._reranked(experiment.rule, rows, seen, errors, plasticity)
        else:
            changes = self._steps(rows, plasticity)
        if experiment.truncate or experiment.given.ercs:
            before = values.take(errors, axis=0)
            changes = self._kept_in_order(before + changes, plasticity) - before
        return errors, changes

    def _steps(self, amounts: Floats, plasticity: float) -> Floats:
        return np.rint(amounts * plasticity) if self._whole else amounts * plasticity

    def _reranked(
        self, rule: Learner, rows: Floats, seen: Floats, errors: Places, plasticity: float
    ) -> Floats:
        if isinstance(rule, Rule) and rule.demote == "all" and self._symmetric:
            return np.sign(rows) * plasticity
        seen, winners, demoted = seen.take(errors, axis=0), rows > 0, rows < 0
        if not isinstance(rule, Rule | Edcd):
            pairs = zip(rows.tolist(), seen.tolist(), strict=True)
            return np.array([_own_change(rule, *pair, Fraction(plasticity)) for pair in pairs])
        best = np.where(winners, seen, -np.inf).max(axis=1, keepdims=True)
        if isinstance(rule, Edcd) or rule.demote != "all":
            demoted &= seen >= best
        if isinstance(rule, Edcd):
            return np.where(demoted, np.where(best > -np.inf, best - seen, 0) - plasticity, 0)
        amounts = self._steps(self._amounts[demoted.sum(axis=1), winners.sum(axis=1)], plasticity)
        return winners * amounts[:, None] - demoted * plasticity

    def _kept_in_order(self, values: Floats, plasticity: float) -> Floats:
        """Truncate, and lower what a given ranking puts below, by as many steps as it takes."""
        floor = 0 if self.experiment.truncate else -np.inf
        np.maximum(values, floor, out=values)
        moved = bool(self.experiment.given.ercs)
        while moved:
            moved = False
            for erc in self.experiment.given.ercs:
                lower = values[:, erc.losers[0]]
                excess = lower - values.take(erc.winners, axis=1).max(axis=1)
                if ((excess >= 0) & (lower > floor)).any():
                    steps = np.maximum(excess // plasticity + 1, 0)
                    lower[:], moved = np.maximum(lower - steps * plasticity, floor), True
        return values

    def _promotions(self) -> dict[tuple[int, int], Fraction]:
        """For each (l, w) that an error can have. One that is undefined is refused here."""
        rule, tables = self.experiment.rule, self.tables
        if not isinstance(rule, Rule):
            return {}
        sizes: set[tuple[int, int]] = set()
        for heard in set(self._heard.tolist()):
            rows = tables.marks[tables.rows(tables.of_row[heard])] - tables.marks[heard]
            counts = (rows < 0).sum(axis=1).tolist(), (rows > 0).sum(axis=1).tolist()
            sizes.update(zip(*counts, strict=True))
        pairs = {
            (l, w)
            for most, w in sizes
            if most and w
            for l in range(most if rule.demote == "all" else 1, most + 1)
        }
        return {pair: rule.promote(*pair) for pair in sorted(pairs)}


def _own_change(rule: Learner, row: list[float], seen: list[float], unit: Fraction) -> list[float]:
    """A user's learner is asked one error at a time."""
    erc = Erc("".join("W" if x > 0 else "L" if x < 0 else "e" for x in row))
    before = [Fraction(x) / unit for x in seen]
    return [float((y - x) * unit) for x, y in zip(before, rule.update(before, erc), strict=True)]
