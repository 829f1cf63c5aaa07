"""Many trials at once, each from its own values: which are errors, and what each changes."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple, final

import numpy as np

from edra_core.erc import Erc
from edra_core.errors import InputError
from edra_core.fast.noisy.draws import Draws, Forms, Source
from edra_core.fast.noisy.grammars import Ranked, Weighted
from edra_core.fast.noisy.tables import MAX_SCALE, Floats, Places, Tables
from edra_core.rules import Edcd, Learner, Rule
from edra_core.tableau import Tableau

_TIE_BREAK = 1 / 16
"""No deviate is beyond ±7, so noise of this deviation reorders no two whole numbers."""
_LARGE = 4
"""A tableau with this many times the mean number of candidates is evaluated apart."""
_COARSE = 10_000
"""A step that is rounded has at least so many units."""
_LARGEST_PROMOTION = 10**6


class Setup(NamedTuple):
    """A form is the places of an input and its candidate, and a chance. Weights have no `rule`."""

    tableaux: Sequence[Tableau]
    forms: Sequence[tuple[int, int, Fraction]]
    rule: Learner | None
    maxent: bool
    truncate: bool
    noise: Fraction
    plasticity: Sequence[Fraction]
    start: Sequence[Fraction]
    given: Sequence[Erc]


@final
class Step:
    """Values are held times `scale`, which makes each step whole. So sums and ties are exact.

    Where no scale up to `MAX_SCALE` would do, the steps are rounded, and the sums still are exact.

    `reach` is a little more than an ordinary update moves a value, in plasticities. `width` is
    about the most numbers that a trial has in one array.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self.n = setup, len(setup.start)
        self.tables = tables = Tables(setup.tableaux)
        self.tableau_of: Places = tables.of_input[[i for i, _, _ in setup.forms]]
        places = np.array([place for _, place, _ in setup.forms], np.intp)
        self._heard: Places = tables.twin[tables.first[self.tableau_of] + places]
        chances = np.array([float(chance) for _, _, chance in setup.forms])
        self._forms, sizes = Forms(chances.tolist()), tables.size[self.tableau_of]
        self._large = tables.size > _LARGE * (sizes @ chances)
        self._ragged = bool((large := self._large[self.tableau_of]).any())
        padded = sizes[~large].max(initial=1) + chances @ large * sizes.max(initial=1)
        self.width = max(self.n, int(padded) * max(tables.slots // 4, 1))

        amounts = self._promotions()
        if max(amounts.values(), default=0) > _LARGEST_PROMOTION:
            raise InputError(
                f"the promotion is above {_LARGEST_PROMOTION:,} here; choose a smaller one"
            )
        self._symmetric = set(amounts.values()) == {1}
        self._amounts: Floats = np.zeros((tables.slots + 1, tables.slots + 1))
        for place, amount in amounts.items():
            self._amounts[place] = amount
        self.reach = 1 + float(self._amounts.max() + 1 if setup.rule else tables.excess.max())

        unit = lcm(*{x.denominator for x in amounts.values()}) if setup.rule else tables.unit
        steps = (unit or MAX_SCALE + 1) * lcm(*{x.denominator for x in setup.plasticity})
        scale = lcm(steps, *{x.denominator for x in setup.start})
        self.scale = min(scale, MAX_SCALE)
        if scale > MAX_SCALE and any(0 < x * MAX_SCALE < _COARSE for x in setup.plasticity):
            raise InputError(
                "the start and the steps are too fine to be held together; "
                "give a larger plasticity, or rounder starting values"
            )
        self.start: Floats = np.array([float(round(x * self.scale)) for x in setup.start])
        self.deviation = float(setup.noise * self.scale)
        self.grammar: Ranked | Weighted
        if setup.rule:
            self.grammar, self.deviation = Ranked(tables), self.deviation or _TIE_BREAK
        else:
            self.grammar = Weighted(tables, self.scale, maxent=setup.maxent, ties=not setup.noise)

    def scaled(self, values: Floats) -> Floats:
        """From the user's units. What was whole before it was divided is whole again."""
        near = np.rint(values * self.scale)
        return np.where(near / self.scale == values, near, values * self.scale)

    def source(self, *seed: int) -> Source:
        return Source(seed, self.tables.slots, self.deviation, self._forms)

    def __call__(self, values: Floats, draws: Draws, plasticity: float) -> tuple[Places, Floats]:
        """The trials that are errors, and the change that each makes. `plasticity` is scaled.

        Values and changes have one trial a line. Truncating their sum is left to the caller.
        """
        setup, marks = self.setup, self.tables.marks
        tableaux, heard = self.tableau_of.take(draws.forms), self._heard.take(draws.forms)
        cells = self.tables.columns.take(tableaux, axis=1)
        cells += np.arange(0, values.size, self.n)
        noisy = values.take(cells)
        noisy += draws.noise
        outputs = self._outputs(tableaux, noisy, draws.luck)
        if not len(errors := (outputs != heard).nonzero()[0]):
            return errors, values[:0].copy()
        rows = marks.take(outputs.take(errors), axis=0)
        rows -= marks.take(heard.take(errors), axis=0)
        if not setup.rule:
            changes = np.rint(rows * plasticity)
        elif self._symmetric and isinstance(setup.rule, Rule) and setup.rule.demote == "all":
            changes = np.sign(rows) * plasticity
        else:
            seen = values.take(errors, axis=0)
            if setup.noise:
                columns = self.tables.columns.take(tableaux.take(errors), axis=1)
                seen[np.arange(len(errors)), columns] = noisy.take(errors, axis=1)
            changes = self._reranked(setup.rule, rows, seen, plasticity)
        if setup.given:
            before = values.take(errors, axis=0)
            changes = self._kept_in_order(before + changes, plasticity) - before
        return errors, changes

    def _outputs(self, tableaux: Places, noisy: Floats, luck: Floats) -> Places:
        if not self._ragged:
            return self.grammar.outputs(tableaux, noisy, luck)
        large, outputs = self._large.take(tableaux), np.empty_like(tableaux)
        for some in filter(np.any, (large, ~large)):
            outputs[some] = self.grammar.outputs(tableaux[some], noisy[:, some], luck[some])
        return outputs

    def _reranked(self, rule: Learner, rows: Floats, seen: Floats, plasticity: float) -> Floats:
        if not isinstance(rule, Rule | Edcd):
            pairs = zip(rows.tolist(), seen.tolist(), strict=True)
            return np.array([_own_change(rule, *pair, Fraction(plasticity)) for pair in pairs])
        winners, demoted = rows > 0, rows < 0
        best = np.where(winners, seen, -np.inf).max(axis=1, keepdims=True)
        if isinstance(rule, Edcd) or rule.demote != "all":
            demoted &= seen >= best
        if isinstance(rule, Edcd):
            return np.where(demoted, np.where(best > -np.inf, best - seen, 0) - plasticity, 0)
        amounts = np.rint(self._amounts[demoted.sum(axis=1), winners.sum(axis=1)] * plasticity)
        changes: Floats = winners * amounts[:, None] - demoted * plasticity
        return changes

    def _kept_in_order(self, values: Floats, plasticity: float) -> Floats:
        """Truncate, and lower what a given ranking puts below, by as many steps as it takes."""
        floor = 0 if self.setup.truncate else -np.inf
        np.maximum(values, floor, out=values)
        moved = True
        while moved:
            moved = False
            for erc in self.setup.given:
                lower = values[:, erc.losers[0]]
                excess = lower - values.take(erc.winners, axis=1).max(axis=1)
                if ((excess >= 0) & (lower > floor)).any():
                    steps = np.maximum(excess // plasticity + 1, 0)
                    fallen = np.maximum(lower - steps * plasticity, floor)
                    moved |= bool((fallen < lower).any())  # Or rounding has swallowed the step.
                    lower[:] = fallen
        return values

    def _promotions(self) -> dict[tuple[int, int], Fraction]:
        """For each (l, w) that an error can have. One that is undefined is refused here."""
        rule, tables = self.setup.rule, self.tables
        if not isinstance(rule, Rule):
            return {}
        sizes: set[tuple[int, int]] = set()
        for heard in set(self._heard.tolist()):
            rows = tables.excess[tables.rows(tables.of_row[heard])] - tables.excess[heard]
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
