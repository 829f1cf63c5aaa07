"""Proofs by weighted sums: floors, ceilings and cases. See `Proofs/Bounds.lean`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from operator import ge
from typing import Any

from proofs.checker.audit.learner import Vector
from proofs.checker.ercs import Row
from proofs.lean.data.learning import Learning
from proofs.lean.data.literals import (
    KERNEL,
    define,
    items,
    packed,
    slots,
    upto,
    vector,
    width_of,
)
from proofs.lean.data.sheet import erc, limit

MOST_SUMS = 60_000
"""Weighted sums × the Ws and Ls of the data."""
MOST_CEILINGS = 1_000_000
"""Ceilings × rows × constraints."""

_Proof = Mapping[str, Any]


def floors(learning: Learning, proof: _Proof, strata: Sequence[Sequence[int]]) -> tuple[str, int]:
    """A proof of a bound, and the bound. A theorem on sizes alone gets floors from the strata."""
    n, start = learning.sheet.n, learning.setting.start
    _limit_sums(learning, 1)
    depth = {k - 1: d for d, stratum in enumerate(filter(None, strata)) for k in stratum}
    lowest = [min(start) - depth[k] for k in range(n)]
    weights = [Fraction(1)] * n
    if proof["theorem"] in ("weighted-sum", "edcd.floors"):
        lowest = list(map(Fraction, proof["floors"]))
    if proof["theorem"] == "weighted-sum":
        weights = list(map(Fraction, proof["weights"]))
    elif proof["theorem"] == "falling-sum":
        weights = [Fraction(proof["scale"])] * n
    elif proof["theorem"] != "edcd.floors":
        last = max(depth.values())
        weights = [Fraction(n**last - n ** (last - depth[k])) for k in range(n)]
    bound = sum(c * (x - f) for c, x, f in zip(weights, start, lowest, strict=True))
    return f"floors_sound {vector(lowest)} {vector(weights)} {KERNEL} {KERNEL}", int(bound)


def ceilings(learning: Learning, proof: _Proof) -> tuple[str, str]:
    """A column with no L gets, in each ceiling, the most that it can reach."""
    learner, sheet = learning.learner(), learning.sheet
    limit(len(proof["ceilings"]) * len(sheet.rows) * sheet.n, MOST_CEILINGS, "values of ceilings")
    _limit_sums(learning, 1)
    start, amounts = learning.setting.start, learning.setting.amounts
    live = sorted({k for row in learner.rows for k in row.losers})
    listed = [dict(zip(live, map(Fraction, one), strict=True)) for one in proof["ceilings"]]
    top = [max((one.get(k, x) for one in listed), default=x) for k, x in enumerate(start)]
    for winners, losers in learner.rows:
        for h in set(winners) - set(live):
            top[h] = max(top[h], max(top[k] for k in losers) + amounts[len(losers), len(winners)])
    unit = lcm(learner.unit, *(x.denominator for one in listed for x in one.values()))
    whole = [[int(one.get(k, x) * unit) for k, x in enumerate(top)] for one in listed]

    def above(values: Sequence[int]) -> int:
        return next(i for i, one in enumerate(whole) if all(map(ge, one, values)))

    def after(ceiling: list[int], row: Row) -> int:
        values, reach = ceiling[:], max(ceiling[k] for k in row.losers)
        for k in row.losers:
            values[k] -= unit
        for h in row.winners:
            values[h] = min(values[h], reach) + int(
                amounts[len(row.losers), len(row.winners)] * unit
            )
        return above(values)

    following = [after(one, row) if row.losers else 0 for one in whole for row in sheet.rows]
    offset = max(0, -min(map(min, whole)))
    width = width_of(max(one) + offset for one in whole)
    ceiling = f"fun i => force (ceilings i) (unpack (n := {sheet.n}) {width} {offset} {unit})"
    check = (
        f"{learning.full}.ceiling ceiling (fun i j => following (i * {len(sheet.rows)} + j)) "
        f"{len(whole)} {vector(top)}"
    )
    helpers = (
        define("ceilings", slots([packed([x + offset for x in one], width) for one in whole]))
        + define("ceiling", ceiling)
        + define("following", slots(following))
        + upto("closed", check, len(whole), 6000 // (len(sheet.rows) * sheet.n))
    )
    weights, first = vector(map(Fraction, proof["weights"])), above([int(x * unit) for x in start])
    return helpers, f"ceilings_sound closed {weights} {first} {KERNEL} {KERNEL}"


def cases(learning: Learning, proof: _Proof, theta: Vector) -> tuple[str, int]:
    """Defines `twin` and `cases`, which hold from θ on; and gives the values' denominator."""
    sheet, first = learning.sheet, dict[object, int]()
    twin = [
        first.setdefault((x, *((k in w, k in l) for w, l in sheet.rows)), k)
        for k, x in enumerate(theta)
    ]
    if proof["by"] == "fusions":
        twin, tree = list(range(sheet.n)), _fusions(sheet.rows, proof)
        _limit_sums(learning, 8)
    else:
        tree = _splits(sheet.rows, twin, iter(proof["cases"]))
        _limit_sums(
            learning, 1 + sum(_rises(case.get("multipliers", ())) for case in proof["cases"])
        )
        limit(len(proof["cases"]), 3000, "cases")
    helpers = define("twin", f"fun c : Fin {sheet.n} => {items(twin)}.getD c c")
    return helpers + define("cases", f"({tree} : Cases {sheet.n})"), learning.learner().unit


def _limit_sums(learning: Learning, sums: int) -> None:
    size = sum(len(w) + len(l) ** 2 for w, l in learning.sheet.rows if l)
    limit(sums * size, MOST_SUMS, "terms of weighted sums")


def _rises(multipliers: Sequence[Any]) -> bool:
    """Whether the sum has a term, so that it must be tried on each row."""
    weights = Counter[int]()
    for h, k, y in multipliers:
        weights.update({h: int(Fraction(y))})
        weights.subtract({k: int(Fraction(y))})
    return any(weights.values())


def _close(multipliers: Sequence[Any]) -> str:
    return f"(.close {items((h - 1, k - 1, int(Fraction(y))) for h, k, y in multipliers)})"


def _splits(rows: Sequence[Row], twin: Sequence[int], listed: Iterator[_Proof]) -> str:
    if "split" not in (case := next(listed)):
        return _close(case["multipliers"])
    row = rows[case["split"] - 1]
    branches = [
        f"(.split {h} {_splits(rows, twin, listed)}\n  " for h in row.winners if twin[h] == h
    ]
    tree = f"{''.join(branches)}.impossible{')' * len(branches)}"
    return f"(.derive {erc(row, str)} [{case['split'] - 1}] {tree})"


def _fusions(rows: Sequence[Row], proof: _Proof) -> str:
    winners, losers, text = set[int](), set[int](), ""
    for group in proof["groups"]:
        losers.update(k for i in group for k in rows[i - 1].losers)
        winners = winners.union(h for i in group for h in rows[i - 1].winners) - losers
        fused = Row(tuple(winners), tuple(sorted(losers)))
        text += f"(.derive {erc(fused, str)} {items(i - 1 for i in group)}\n  "
    return text + _close(proof["multipliers"]) + ")" * len(proof["groups"])
