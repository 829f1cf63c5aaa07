"""Coordinates for a graph, from the top down."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from math import dist
from random import Random
from statistics import fmean
from typing import NamedTuple

from proofs.diagrams.layers import Edge, Slot, layers, parts

_GAP, _RISE, _MARGIN, _PAGE, _BEND = 14, 30, 6, 450, 20
_SHUFFLED_EDGES, _SWEEPS = 2500, 40

Point = tuple[float, float]
Size = tuple[float, float]


class Box(NamedTuple):
    """(`x`, `y`) is the middle."""

    x: float
    y: float
    width: float
    height: float


class Placed(NamedTuple):
    width: float
    height: float
    boxes: dict[str, Box]
    routes: dict[Edge, list[Point]]


def place(edges: list[Edge], sizes: Mapping[str, Size], *, even: bool = False) -> Placed:
    """The connected parts stand side by side, in rows about as wide as a page.

    With `even`, the boxes of a layer are all as high as its highest.
    """
    boxes: dict[str, Box] = {}
    paths: dict[Edge, list[Point]] = {}
    groups = sorted(parts(edges), key=len, reverse=True)
    drawn = [_part(group, sizes, even) for group in groups]
    linked = {id for edge in edges for id in edge}
    for id, (across, down) in sizes.items():
        if id not in linked:
            drawn.append(Placed(across, down, {id: Box(across / 2, down / 2, across, down)}, {}))
    room = max([_PAGE, *(part.width for part in drawn)])
    left = top = width = height = float(_MARGIN)
    for part in drawn:
        if left + part.width > room + _MARGIN:
            left, top = _MARGIN, height + _RISE
        boxes |= {id: b._replace(x=b.x + left, y=b.y + top) for id, b in part.boxes.items()}
        paths |= {e: [(x + left, y + top) for x, y in path] for e, path in part.routes.items()}
        width, height = max(width, left + part.width), max(height, top + part.height)
        left += part.width + 2 * _GAP
    return Placed(width + _MARGIN, height + _MARGIN, boxes, paths)


def _part(edges: list[Edge], sizes: Mapping[str, Size], even: bool) -> Placed:
    source = Random(0)
    orders = [source.sample(edges, len(edges)) for _ in range(_SHUFFLED_EDGES // (len(edges) + 40))]
    rows, routes = min(map(layers, [edges, *orders]), key=lambda found: _crossings(*found))
    links = [link for route in routes.values() for link in pairwise(route)]
    boxes = {
        s: Box(0, 0, *(sizes[s] if isinstance(s, str) else (0, 0))) for row in rows for s in row
    }
    x = _across(rows, links, boxes)
    left = min(x[slot] - box.width / 2 for slot, box in boxes.items())

    top = bottom = 0.0
    for row in rows:
        height = max(boxes[slot].height for slot in row)
        for slot in row:
            box = boxes[slot]
            boxes[slot] = box._replace(
                x=x[slot] - left,
                y=top + height / 2,
                height=height if even else box.height or height,
            )
        slant = max((abs(x[a] - x[b]) for a, b in links if a in row), default=0)
        bottom = top + height
        top = bottom + min(max(_RISE, slant / 4), 4 * _RISE)

    named = {slot: box for slot, box in boxes.items() if isinstance(slot, str)}
    return Placed(
        max(box.x + box.width / 2 for box in boxes.values()),
        bottom,
        named,
        {edge: _path([boxes[slot] for slot in routes[edge]], named) for edge in edges},
    )


def _crossings(rows: Sequence[Sequence[Slot]], routes: Mapping[Edge, Sequence[Slot]]) -> int:
    where = {slot: (depth, i) for depth, row in enumerate(rows) for i, slot in enumerate(row)}
    between = defaultdict(list)
    for route in routes.values():
        for upper, lower in pairwise(route):
            between[where[upper][0]].append((where[upper][1], where[lower][1]))
    pairs = (pair for links in between.values() for pair in combinations(links, 2))
    return sum((a - c) * (b - d) < 0 for (a, b), (c, d) in pairs)


def _across(
    rows: Sequence[Sequence[Slot]], links: Sequence[tuple[Slot, Slot]], boxes: Mapping[Slot, Box]
) -> dict[Slot, float]:
    """Draw each slot towards its neighbours, as far as the others in its row leave room."""
    near = defaultdict(list)
    for upper, lower in links:
        near[upper].append(lower)
        near[lower].append(upper)
    x = dict.fromkeys(boxes, 0.0)
    for row in [*rows, *reversed(rows)] * _SWEEPS:
        steps = [(boxes[a].width + boxes[b].width) / 2 + _GAP for a, b in pairwise(row)]
        packed = list(accumulate(steps, initial=0.0))
        wishes = [fmean([x[b] for b in near[a]]) - at for a, at in zip(row, packed, strict=True)]
        shifts = _rising(wishes, [len(near[slot]) for slot in row])
        for slot, at, shift in zip(row, packed, shifts, strict=True):
            x[slot] = at + shift
    return x


def _rising(values: Sequence[float], weights: Sequence[int]) -> list[float]:
    """The nearest sequence that never falls: neighbours that are out of order share their mean."""
    pools: list[tuple[float, int, int]] = []
    for mean, weight in zip(values, weights, strict=True):
        size = 1
        while pools and pools[-1][0] > mean:
            other, more, count = pools.pop()
            mean = (mean * weight + other * more) / (weight + more)
            weight, size = weight + more, size + count
        pools.append((mean, weight, size))
    return [mean for mean, _, size in pools for _ in range(size)]


def _path(route: Sequence[Box], named: Mapping[str, Box]) -> list[Point]:
    """From the foot of one node to the head of another, bending only to keep clear of names."""
    points = [(box.x, box.y + side * box.height / 2) for box in route for side in (-1, 1)][1:-1]
    others = [box for box in named.values() if route[0].y < box.y < route[-1].y]
    path, i = [points[0]], 0
    while i < len(points) - 1:
        clear = (
            j
            for j in range(len(points) - 1, i, -1)
            if not any(_meets(points[i], points[j], box) for box in others)
        )
        i = next(clear, i + 1)
        path.append(points[i])
    return path


def pieces(route: Sequence[Point]) -> list[tuple[float, ...]]:
    """Straight lines join them: each end, and a cubic curve round each corner."""
    return [route[0], *map(_rounded, route, route[1:], route[2:]), route[-1]]


def svg_path(route: Sequence[Point]) -> str:
    forms = {2: "{:.1f} {:.1f}", 8: "{:.1f} {:.1f}C" + " ".join(["{:.1f}"] * 6)}
    return "M" + "L".join(forms[len(piece)].format(*piece) for piece in pieces(route))


def _rounded(before: Point, corner: Point, after: Point) -> tuple[float, ...]:
    def towards(end: Point, share: float) -> list[float]:
        part = share * min(0.5, _BEND / dist(corner, end))
        return [a + (b - a) * part for a, b in zip(corner, end, strict=True)]

    return (*towards(before, 1), *towards(before, 0.35), *towards(after, 0.35), *towards(after, 1))


def _meets(start: Point, end: Point, box: Box) -> bool:
    (x0, y0), (x1, y1) = start, end
    high, low = max(y0, box.y - box.height / 2 - 4), min(y1, box.y + box.height / 2 + 4)
    if high >= low:
        return False
    xs = [x0 + (x1 - x0) * (y - y0) / (y1 - y0) for y in (high, low)]
    reach = box.width / 2 + _GAP / 2
    return min(xs) < box.x + reach and max(xs) > box.x - reach
