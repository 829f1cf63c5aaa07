"""Which theorem of the suite applies to a rule on given data, and with what bound."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import factorial

from edra_core import InputError, Matrix, Rule, bounds, spread
from proofs.audit.convergence.results import ByTheorem
from proofs.audit.convergence.space import Row, Space
from proofs.audit.ratio import is_affine_in_l

MAX_ENTRIES, MAX_BASIS, MAX_LIVE, THIN = 400_000, 30_000, 250, 4

Amounts = Mapping[tuple[int, int], Fraction]


def extreme_amounts(matrix: Matrix, rule: Rule) -> Amounts:
    """As `rule.amounts`; but where the promotion is affine in l, for the least and greatest l only.

    Whatever is affine in l and p has its extremes there, and the pairs no longer grow like n².
    """
    if rule.demote == "all" or not is_affine_in_l(rule.promote):
        return rule.amounts(matrix)
    shapes = sorted({(len(row.losers), len(row.winners)) for row in matrix})
    widest = {w: most for most, w in shapes if most and w}
    try:
        return {(l, w): rule.promote(l, w) for w, most in widest.items() for l in (1, most)}
    except InputError:
        return rule.amounts(matrix)  # This names the row.


def theorems(rule: Rule, amounts: Amounts, start: Sequence[Fraction]) -> Iterator[ByTheorem]:
    """Those whose bound needs only the size of the consistent data.

    Where no row has two Ls, the undominated ones are all of them.
    """
    n, delta = Fraction(len(start)), spread(start)
    if _demotes_undominated(rule, amounts):
        drop = min((l - p * w for (l, w), p in amounts.items()), default=Fraction(1))
        if drop > 0:
            yield ByTheorem("falling-sum", 1 / drop, bounds.falling_sum(n, delta, 1 / drop))
        if drop >= 0 and n >= 2:
            yield ByTheorem("theorem-3", None, bounds.theorem_3(n, delta))
    elif not any(amounts.values()):
        bound = bounds.demote_all_factorial(Fraction(factorial(len(start))), delta)
        yield ByTheorem("demote-all.factorial", None, bound)
    elif all(p * w <= 1 for (_, w), p in amounts.items()):
        yield ByTheorem("demote-all.bound", None, bounds.demote_all(n, delta))


def best_theorem(
    rows: Sequence[Row],
    rule: Rule,
    amounts: Amounts,
    start: Sequence[Fraction],
    floors: Callable[[], tuple[Fraction, ...]],
    space: Callable[[], Space | None],
) -> ByTheorem | None:
    """The theorem with the least bound. The floors and the space are asked for only if needed."""
    found = list(theorems(rule, amounts, start))
    if _demotes_undominated(rule, amounts):
        room = [value - floor for value, floor in zip(start, floors(), strict=True)]
        candidates = [(one.scale,) * len(start) for one in found if one.scale]
        if is_small(rows) and (scaled := space()):
            from proofs.audit.convergence.weights import cheapest_weights

            if weights := cheapest_weights(scaled, room, rising=False):
                candidates.insert(0, weights)
        found[:0] = [
            ByTheorem(
                "weighted-sum",
                None,
                sum(map(bounds.weighted_term, c, start, floors()), Fraction()),
                floors(),
                c,
            )
            for c in candidates
        ]
    return min(found, key=lambda theorem: int(theorem.bound), default=None)


def is_small(rows: Sequence[Row]) -> bool:
    """Whether a linear program on these rows is quick. Unless thin, it costs about n³."""
    width = max(len(row.winners) for row in rows) + max(len(row.losers) for row in rows)
    if len(rows) * width > MAX_ENTRIES:
        return False
    live = len({k for row in rows for k in row.losers})
    return width <= THIN or (live <= MAX_LIVE and max(live, width) * width <= MAX_BASIS)


def highest_floors(
    rows: Sequence[Row], strata: Sequence[Sequence[int]], start: Sequence[Fraction]
) -> tuple[Fraction, ...]:
    """The highest f ≤ `start` by which each row has a W at least 1 above each of its Ls.

    From equal values the strata give it. Otherwise the columns are settled from the top down: one
    is ready when each row with an L in it has a settled W.
    """
    floors = list(start)
    if not spread(start):
        for depth, stratum in enumerate(strata):
            for k in stratum:
                floors[k] -= depth
        return tuple(floors)
    objections, wins = Counter(k for row in rows for k in row.losers), defaultdict(set)
    for row in rows:
        for h in row.winners:
            wins[h].add(row.number)
    heapify(ready := [(-start[k], k) for k in strata[0]])
    pending = set(range(len(rows)))
    while ready:
        _, h = heappop(ready)
        lifted = Counter(k for i in wins[h] & pending for k in rows[i].losers)
        pending -= wins[h]
        objections.subtract(lifted)
        for k in lifted:
            if not objections[k]:
                floors[k] = min(start[k], floors[h] - 1)
                heappush(ready, (-floors[k], k))
    return tuple(floors)


def _demotes_undominated(rule: Rule, amounts: Amounts) -> bool:
    return rule.demote != "all" or all(l == 1 for l, _ in amounts)
