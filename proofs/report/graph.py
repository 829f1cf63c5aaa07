"""The dependency graph, from left to right, one drawing for each connected part."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from proofs.diagrams.layers import Edge, parts
from proofs.diagrams.placing import place, svg_path

# In pixels. The labels are in a monospaced font.
_LETTER, _PADDING, _HEIGHT = 7.3, 36, 28


class Box(NamedTuple):
    """`x` is the left side, and `y` the middle."""

    x: int
    y: int
    width: int


class Drawing(NamedTuple):
    """Each edge, from the claim that is used to its user, has its SVG path."""

    width: int
    height: int
    nodes: Mapping[str, Box]
    edges: Mapping[Edge, str]


def drawings(depends_on: Mapping[str, Sequence[str]]) -> list[Drawing]:
    """The largest first. A claim with no edge is in none, nor is one that is not a key."""
    edges = [(used, id) for id, uses in depends_on.items() for used in uses if used in depends_on]
    return [_drawing(part) for part in sorted(parts(edges), key=len, reverse=True)]


def _drawing(edges: list[Edge]) -> Drawing:
    """It is placed from the top down, and then turned."""
    sizes = {id: (_HEIGHT, _PADDING + _LETTER * len(id)) for edge in edges for id in edge}
    placed = place(edges, sizes, even=True)
    return Drawing(
        round(placed.height),
        round(placed.width),
        {
            id: Box(round(box.y - box.height / 2), round(box.x), round(box.height))
            for id, box in placed.boxes.items()
        },
        {edge: svg_path([(y, x) for x, y in route]) for edge, route in placed.routes.items()},
    )
