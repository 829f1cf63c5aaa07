"""An exact dual simplex, in whole numbers: minimise c·x for c ≥ 0, as inequalities are added.

A vertex is a value, so a search can go on from it in several ways. It has a ray for each of the n
inequalities that hold it, which loosens that one alone. The lexicographic choice of a ray rules out
cycling.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import gcd, inf, lcm
from operator import mul
from typing import NamedTuple

Vector = Sequence[int]


class Cut(NamedTuple):
    """a·x ≥ b, where `row` is (0, *a, −b). The lower bounds have no `key`."""

    key: Hashable
    row: Vector


def at_least(key: Hashable, a: Vector, b: int) -> Cut:
    return Cut(key, (0, *a, -b))


class Vertex(NamedTuple):
    """The `point` is (c·x, *x, 1), times a positive number. A ray is (c·r, *r, 0)."""

    point: Vector
    rays: Sequence[Vector]
    tight: Sequence[Cut]
    bounds: Sequence[Cut]

    @property
    def cost(self) -> Fraction:
        return Fraction(self.point[0], self.point[-1])

    @property
    def values(self) -> list[Fraction]:
        return [Fraction(x, self.point[-1]) for x in self.point[1:-1]]

    @property
    def duals(self) -> dict[Hashable, Fraction]:
        """The multipliers with which the cuts, and some bounds, add up to c."""
        return {
            cut.key: Fraction(ray[0], _dot(cut.row, ray))
            for cut, ray in zip(self.tight, self.rays, strict=True)
            if ray[0] and cut.key is not None
        }


class Infeasible(NamedTuple):
    """With these positive `multipliers`, the cuts add up to what no x within the bounds meets."""

    multipliers: dict[Hashable, int]


class TooLong(Exception):
    """The search reached its limit. Nothing follows."""


def corner(costs: Vector, lowest: int) -> Vertex:
    """The optimum under x ≥ `lowest` alone."""
    n = len(costs)
    units = [[int(i == k) for k in range(n)] for i in range(n)]
    bounds = [at_least(None, unit, lowest) for unit in units]
    rays = [(cost, *unit, 0) for cost, unit in zip(costs, units, strict=True)]
    return Vertex((lowest * sum(costs), *[lowest] * n, 1), rays, bounds, bounds)


def minimise(vertex: Vertex, cuts: Sequence[Cut], max_work: float = inf) -> Vertex | Infeasible:
    """The optimum under these cuts, and those that still hold the vertex when it gets there."""
    n = len(vertex.rays)
    while (max_work := max_work - n * (len(cuts) + 8 * n)) > 0:
        point, worst, violated = vertex.point, 0, None
        for x, bound in zip(point[1:], vertex.bounds, strict=False):
            if (slack := x + bound.row[-1] * point[-1]) < worst:
                worst, violated = slack, bound
        for cut in cuts:
            if (slack := sum(map(mul, cut.row, point))) < worst:
                worst, violated = slack, cut
        if violated is None:
            return vertex
        if isinstance(moved := _pivot(vertex, violated, worst), Infeasible):
            return moved
        vertex = moved
    raise TooLong


def whole(values: Sequence[Fraction | int]) -> list[int]:
    """The smallest whole numbers in the same proportion."""
    unit = lcm(*(value.denominator for value in values))
    return _reduced([value.numerator * (unit // value.denominator) for value in values])


def _pivot(vertex: Vertex, cut: Cut, slack: int) -> Vertex | Infeasible:
    rays, best = vertex.rays, None
    gains = [sum(map(mul, cut.row, ray)) for ray in rays]
    for i, gain in enumerate(gains):
        if gain > 0 and (best is None or _is_less(rays[i], gain, rays[best], gains[best])):
            best = i
    if best is None:
        shares = {
            held.key: Fraction(-gain, _dot(held.row, ray))
            for held, ray, gain in zip(vertex.tight, rays, gains, strict=True)
            if gain
        } | {cut.key: Fraction(1)}
        shares.pop(None, None)
        return Infeasible(dict(zip(shares, whole(list(shares.values())), strict=True)))
    along, pivot = rays[best], gains[best]

    def moved(vector: Vector, gain: int) -> Vector:
        return _reduced([pivot * x - gain * y for x, y in zip(vector, along, strict=True)])

    return Vertex(
        moved(vertex.point, slack),
        [moved(r, gains[i]) if gains[i] and i != best else r for i, r in enumerate(rays)],
        [*vertex.tight[:best], cut, *vertex.tight[best + 1 :]],
        vertex.bounds,
    )


def _is_less(ray: Vector, gain: int, other: Vector, other_gain: int) -> bool:
    for x, y in zip(ray, other, strict=True):
        if gap := x * other_gain - y * gain:
            return gap < 0
    return False


def _dot(row: Vector, vector: Vector) -> int:
    return sum(map(mul, row, vector))


def _reduced(values: list[int]) -> list[int]:
    common = gcd(*values)
    return values if common < 2 else [value // common for value in values]
