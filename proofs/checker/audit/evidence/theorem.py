"""Convergence by a theorem of the suite: floors and weights, or a bound from the sizes alone."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import factorial
from operator import mul

from proofs.checker.audit.evidence import Bound, weights_of, words_of
from proofs.checker.audit.setting import Setting, common_denominator
from proofs.checker.errors import Invalid
from proofs.checker.fields import field, number, numbers

OF_RULES = ("weighted-sum", "falling-sum", "theorem-3", "demote-all.bound", "demote-all.factorial")


def check(setting: Setting, proof: Mapping[str, object]) -> Bound:
    """The theorem is proved, and applies. The data are consistent."""
    name, allowed = field(proof, "theorem", str), ("edcd.floors",) if setting.edcd else OF_RULES
    if name not in allowed:
        raise Invalid(f"the theorem must be one of {', '.join(allowed)}")
    several = any(len(row.losers) > 1 for row in setting.matrix.rows)
    if several and (setting.demote == "all") != name.startswith("demote-all"):
        raise Invalid(f"{name} is about another way of demoting several Ls")
    if name in ("weighted-sum", "edcd.floors"):
        slope = [Fraction(1)] * setting.matrix.n if setting.edcd else check_weights(setting, proof)
        bound = sum(map(mul, slope, check_floors(setting, proof)), Fraction())
    else:
        bound, slope = _bound_by_size(setting, name, proof), []
    setting.require(name, proof.get("certificate"))
    if proof.get("bound") is None:
        return Bound(f", by {name}", None, [])
    if number(proof["bound"], "`bound`") != bound:
        raise Invalid(f"`bound` is not the bound of {name}")
    return Bound(f", by {name}", bound, slope)


def check_floors(setting: Setting, proof: Mapping[str, object]) -> list[Fraction]:
    """By the floors, each row has a W at least 1 above its Ls. Return start − floors."""
    matrix = setting.matrix
    floors = numbers(proof.get("floors"), matrix.n, "`floors`")
    room = [value - floor for value, floor in zip(setting.start, floors, strict=True)]
    if min(room) < 0:
        raise Invalid("a floor is above the start")
    step = common_denominator(floors)
    f = [int(x * step) for x in floors]
    words = words_of(step, *map(abs, f))
    for winners, losers in filter(all, dict.fromkeys(matrix.rows)):
        matrix.meter.pay(2 * (len(winners) + len(losers)) * words, "the floors")
        if max([f[h] for h in winners]) < max([f[k] for k in losers]) + step:
            raise Invalid("in some row, no W has a floor 1 above those of the Ls")
    setting.shown["floors"] = proof["floors"]
    return room


def check_weights(setting: Setting, proof: Mapping[str, object]) -> list[Fraction]:
    """Whichever Ls of a row are demoted, the weighted sum falls by at least 1."""
    matrix, weights = setting.matrix, weights_of(setting, proof)
    unit = common_denominator(weights)
    c = [int(x * unit) for x in weights]
    words = words_of(unit, *c)
    for winners, losers in filter(all, dict.fromkeys(matrix.rows)):
        matrix.meter.pay(6 * (len(winners) + len(losers)) * words, "the weights")
        promoted = sum([c[h] for h in winners])
        for l, lightest in enumerate(accumulate(sorted([c[k] for k in losers])), 1):
            p = setting.amounts[l, len(winners)]
            if (lightest - unit) * p.denominator < p.numerator * promoted:
                raise Invalid("some update lowers the weighted sum by less than 1")
    return weights


def _bound_by_size(setting: Setting, name: str, proof: Mapping[str, object]) -> Fraction:
    n, amounts = setting.matrix.n, setting.amounts.items()
    spread = sum(setting.start) - n * min(setting.start)
    room = spread + Fraction(n * (n - 1), 2)
    if name == "falling-sum":
        scale = number(proof.get("scale"), "`scale`")
        if scale <= 0 or any(l - p * w < 1 / scale for (l, w), p in amounts):
            raise Invalid("some update lowers the sum of the values by less than 1/`scale`")
        return scale * room
    setting.matrix.meter.pay(n * n, "the bound")
    if name == "theorem-3":
        if any(p * w > l for (l, w), p in amounts):
            raise Invalid("some update promotes by more than l/w")
        return room * (n - 1) * int(n ** (n - 1))
    if name == "demote-all.bound":
        if any(p * w > 1 for (_, w), p in amounts):
            raise Invalid("some update promotes by more than 1/w")
        growth = Fraction(3 * n) ** (n - 1)
        return (growth - 1) * (growth + 4 * spread) / 2
    if any(p for _, p in amounts):
        raise Invalid("some update promotes")
    return (factorial(n) - 1) * (spread + 1)
