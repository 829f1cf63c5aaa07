"""Designs for an endless order, where a rule promotes too much only with l ≥ 2 undominated Ls.

The columns form blocks, with the pool lowest in the ranking. An error at a stage demotes l columns
of one block, and promotes one of the next and w − 1 of the pool. A pump has so many stages that
more comes back to the pool than leaves it. Its last block is so wide that it never catches up.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, lcm
from typing import NamedTuple

from edra_core import Rule

MAX_STAGES = 6
SMALL = (*range(1, 13), 16, 24, 32)


class Stage(NamedTuple):
    l: int
    w: int
    p: Fraction


class Pump(NamedTuple):
    """Each block has `size` columns, and the last has `last`. `cost` is width times period."""

    cost: int
    stages: tuple[Stage, ...]
    size: int
    last: int


def pump(stages: Sequence[Stage]) -> Pump | None:
    """Solve for the rate of each stage at which every block but the last gains 1."""
    rates = [(Fraction(1), Fraction(0))]  # Each is a·x + b, where x is the rate of the first.
    for before, stage in pairwise(stages):
        a, b = rates[-1]
        rates.append((before.p * a / stage.l, (before.p * b - 1) / stage.l))
    back = [(stage.w - 1) * stage.p for stage in stages]
    gain, loss = (sum(x * rate[i] for x, rate in zip(back, rates, strict=True)) for i in (0, 1))
    if gain <= stages[0].l:
        return None
    solved = [a * (1 - loss) / (gain - stages[0].l) + b for a, b in rates]
    if min(solved) <= 0 or not stages[-1].p:
        return None
    size = max(stages[0].l + stages[0].w - 1, *(max(stage.l, stage.w) for stage in stages))
    last = size * ceil(stages[-1].p * solved[-1])
    period = last * sum(solved) * lcm(*(x.denominator for x in solved))
    return Pump(ceil(period * (size * len(stages) + last)), tuple(stages), size, last)


def one_stage(rule: Rule, l: int, w: int) -> Pump | None:
    """There is one where (w − 1)·p > l, and then its order is soon periodic."""
    return pump([Stage(l, w, rule.promote(l, w))])


def several_stages(rule: Rule, excess: Sequence[tuple[int, int]]) -> Iterator[Pump]:
    """Stages that amplify, as the promotion is in `excess` there, then one that gives back."""
    few = sorted(excess, key=sum)[:8]
    for (l, w), (last_l, last_w) in product(few, product(SMALL, range(2, 5))):
        first, last = (Stage(*x, rule.promote(*x)) for x in ((l, w), (last_l, last_w)))
        designs = (pump([first] * count + [last]) for count in range(1, MAX_STAGES))
        if design := next(filter(None, designs), None):
            yield design
