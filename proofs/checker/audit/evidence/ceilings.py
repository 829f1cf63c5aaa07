"""Ceilings that the values stay under, with weights whose sum rises at each error."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from operator import mul, or_

from proofs.checker.audit.evidence import Bound, weights_of, words_of
from proofs.checker.audit.learner import Learner
from proofs.checker.audit.setting import Setting, common_denominator
from proofs.checker.errors import Invalid
from proofs.checker.fields import field, number, numbers


def check(setting: Setting, proof: Mapping[str, object]) -> Bound:
    """On the columns that have an L, the values always lie under one of the vectors."""
    matrix, weights = setting.matrix, weights_of(setting, proof)
    learner = Learner(setting)
    learner.require_promotion("a ceiling")
    rows = learner.rows
    if setting.demote != "all" and any(len(row.losers) > 1 for row in rows):
        raise Invalid("ceilings are for a rule that demotes all Ls")
    live = sorted({k for row in rows for k in row.losers})
    listed = field(proof, "ceilings", list)
    matrix.meter.pay(100 * len(listed) * (len(live) + 1), "the ceilings")
    ceilings = [numbers(vector, len(live), "a ceiling") for vector in listed]
    values = {*setting.start, *setting.amounts.values()}.union(*ceilings)
    unit = common_denominator(values)
    width = (len(live) + 16) * (4 + len(ceilings) // 1024) * words_of(unit)
    matrix.meter.pay(len(ceilings) * (len(rows) + 8) * width // 2, "the ceilings")
    vectors = [{k: int(x * unit) for k, x in zip(live, v, strict=True)} for v in ceilings]
    under = _Under(live, vectors)
    if not under.some({k: int(setting.start[k] * unit) for k in live}):
        raise Invalid("no ceiling is at or above the start")

    top = dict(zip(live, map(max, zip(*ceilings, strict=True)), strict=True))
    highest = [top.get(k, value) for k, value in enumerate(setting.start)]
    words = words_of(unit, common_denominator(weights), *[c.numerator for c in weights])
    marks = sum(len(winners) + len(losers) for winners, losers in rows)
    matrix.meter.pay(50 * marks * words, "the weights")
    for winners, losers in rows:
        p = setting.amounts[len(losers), len(winners)]
        if p * sum(weights[h] for h in winners) - sum(weights[k] for k in losers) < 1:
            raise Invalid("some update raises the weighted sum by less than 1")
        # At an error, no W is above the highest L.
        reach, amount = max(top[k] for k in losers) + p, int(p * unit)
        for h in set(winners) - top.keys():
            highest[h] = max(highest[h], reach)
        for vector in vectors:
            limit = max([vector[k] for k in losers])
            after = {h: min(vector[h], limit) + amount for h in winners if h in top}
            if not under.some(vector | after | {k: vector[k] - unit for k in losers}):
                raise Invalid("an update can lead from under a ceiling to a vector under none")
    room = [x - value for x, value in zip(highest, setting.start, strict=True)]
    bound = sum(map(mul, weights, room), Fraction())
    if number(proof.get("bound"), "`bound`") != bound:
        raise Invalid("`bound` is not the bound of the ceilings")
    return Bound(", by ceilings", bound, [-c for c in weights])


class _Under:
    """For each column its sorted values, each with a bit for the vectors that reach it."""

    def __init__(self, live: list[int], vectors: list[dict[int, int]]) -> None:
        self.every, self.columns = (1 << len(vectors)) - 1, []
        for k in live:
            bits: dict[int, int] = {}
            for i, vector in enumerate(vectors):
                bits[vector[k]] = bits.get(vector[k], 0) | 1 << i
            values = sorted(bits)
            reach = list(accumulate([bits[x] for x in reversed(values)], or_, initial=0))
            self.columns.append((k, values, reach[::-1]))

    def some(self, vector: dict[int, int]) -> bool:
        above = self.every
        for k, values, reach in self.columns:
            above &= reach[bisect_left(values, vector[k])]
        return bool(above)
