"""One input's candidates, as far as they can be told apart, and those that are bounded."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from operator import le
from typing import NamedTuple

from edra_core.tableau import Mark, Tableau

Marks = tuple[int, ...]

Pick = tuple[int, int]
"""An input, and its winner: the first of the candidates with those marks."""

Bound = Callable[[Marks, Mapping[int, Marks]], dict[int, int] | None]
"""The rivals that these marks cannot all beat, each with a multiplier; `None` if they can."""


class Contest(NamedTuple):
    """Each key is the first candidate of its `equals`, which have the same marks.

    `marks` are whole: all those of the data are multiplied by one number. `contenders` can win
    when nothing is given, and the others have their `bounds`. `allowed` may win under `--fit`.
    """

    equals: dict[int, list[int]]
    marks: dict[int, Marks]
    contenders: list[int]
    bounds: dict[int, dict[int, int]]
    allowed: list[int]
    observed: dict[int, Fraction]
    """The share of the input's frequency, where there is one."""

    @property
    def options(self) -> list[int]:
        return [c for c in self.contenders if c in self.allowed]


def contest(tableau: Tableau, unit: int, bound: Bound, *, fit: bool) -> Contest:
    forms, groups = tableau.candidates, dict[tuple[Mark, ...], list[int]]()
    for c, form in enumerate(forms):
        groups.setdefault(form.marks, []).append(c)
    equals = {group[0]: group for group in groups.values()}
    marks = {c: tuple([int(mark * unit) for mark in forms[c].marks]) for c in equals}

    front: dict[int, Marks] = {}
    bounds = {}
    for c in sorted(marks, key=lambda c: sum(marks[c])):
        if (rival := _simple_bound(marks[c], front)) is None:
            front[c] = marks[c]
        else:
            bounds[c] = {rival: 1}
    for c in sorted(front, reverse=True):
        if rivals := bound(marks[c], {r: theirs for r, theirs in front.items() if r != c}):
            bounds[c] = rivals
            del front[c]

    attested = {form.output for form in tableau.attested}
    total = sum(form.frequency for form in tableau.attested)
    observed = {
        c: Fraction(frequency) / total
        for c, group in equals.items()
        if (frequency := sum(forms[one].frequency for one in group if forms[one].frequency))
    }
    allowed = [c for c in observed if all(forms[one].output in attested for one in equals[c])]
    return Contest(
        equals, marks, sorted(front), bounds, allowed if fit and total else list(equals), observed
    )


def gaps(winner: Sequence[int], rival: Sequence[int]) -> list[int]:
    """Positive where the constraint prefers the winner."""
    return [r - w for w, r in zip(winner, rival, strict=True)]


def _simple_bound(marks: Marks, rivals: Mapping[int, Marks]) -> int | None:
    return next((r for r, theirs in rivals.items() if all(map(le, theirs, marks))), None)
