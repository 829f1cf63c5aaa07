"""Where a promotion is above its threshold: l/w, or 1/w if all Ls are demoted."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

import z3

from edra_core import Matrix, Rule
from proofs.audit.ratio import Ratio
from proofs.audit.rule.conditions import GRID, ask, in_a_piece, is_simple

COUNTS = (*range(1, GRID + 1), *(2**k for k in range(5, 41)), *(10**k for k in range(13, 61, 4)))
MAX_MOVES = 400

Point = tuple[int, int]
"""(l, w)."""


def is_excess(rule: Rule, l: int, w: int) -> bool:
    return rule.promote(l, w) * w > (1 if rule.demote == "all" else l)


def in_rows(rule: Rule, matrix: Matrix) -> Point:
    """That of the first such row, in a matrix where the rule fails by demoting all a row's Ls."""
    points = ((len(row.losers), len(row.winners)) for row in matrix)
    return next(point for point in points if is_excess(rule, *point))


def on_a_grid(rule: Rule) -> list[Point]:
    """The points of excess among small counts and a few large ones."""
    return [(l, w) for l, w in product(COUNTS, COUNTS) if is_excess(rule, l, w)]


def by_a_solver(rule: Rule, *, one_l: bool) -> list[Point]:
    """One anywhere, or with l = 1, if a solver finds it."""

    def above(p: Ratio, l: Any, w: Any) -> Any:
        gap = p.top * w - p.bottom * (1 if rule.demote == "all" else l)
        return z3.And(gap * p.bottom > 0, l == 1 if one_l else True)

    point = ask(in_a_piece(rule.promote, above), z3.Int)[1] if is_simple(rule.promote) else None
    return [point] if point else []


def smallest(points: Iterable[Point], size: Callable[[int, int], int | None]) -> list[Point]:
    """The points that have a size, smallest first, after a local search from the best of them."""
    sizes = {point: x for point in points if (x := size(*point))}
    if not sizes:
        return []
    best = min(sizes, key=lambda point: (sizes[point], point))
    stride = max(best)
    for _ in range(MAX_MOVES):
        before = best
        for dl, dw in product((-stride, 0, stride), repeat=2):
            point = before[0] + dl, before[1] + dw
            if min(point) >= 1 and (x := size(*point)) and x < sizes[best]:
                best, sizes[point] = point, x
        if best == before and not (stride := stride // 2):
            break
    return sorted(sizes, key=lambda point: (sizes[point], point))
