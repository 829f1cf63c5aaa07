"""The layers of a graph with no cycle, and the order within each.

An edge that spans several layers gets a slot in each, so that it never runs behind a node.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

Edge = tuple[str, str]
"""From the earlier layer to the later."""
Slot = str | tuple[Edge, int]


def parts(edges: list[Edge]) -> Iterator[list[Edge]]:
    while edges:
        reached = set(edges[0])
        while more := {id for edge in edges if reached & set(edge) for id in edge} - reached:
            reached |= more
        yield [edge for edge in edges if edge[0] in reached]
        edges = [edge for edge in edges if edge[0] not in reached]


def layers(edges: Sequence[Edge]) -> tuple[list[list[Slot]], dict[Edge, list[Slot]]]:
    """The slots of each layer, in an order with few crossings, and those that each edge passes."""
    depth = _depths(edges)
    routes: dict[Edge, list[Slot]] = {
        (used, id): [used, *(((used, id), i) for i in range(depth[used] + 1, depth[id])), id]
        for used, id in edges
    }
    columns: list[list[Slot]] = [[] for _ in range(max(depth.values()) + 1)]
    for (used, _), route in routes.items():
        for column, slot in zip(columns[depth[used] :], route, strict=False):
            if slot not in column:
                column.append(slot)
    _untangle(columns, [link for route in routes.values() for link in pairwise(route)])
    return columns, routes


def _depths(edges: Sequence[Edge]) -> dict[str, int]:
    """A node comes after all that lead to it. If none does, it is next to its first successor."""
    uses = {id: [used for used, user in edges if user == id] for edge in edges for id in edge}
    depth: dict[str, int] = {}
    for id in TopologicalSorter(uses).static_order():
        depth[id] = max((depth[used] + 1 for used in uses[id]), default=0)
    for id in uses:
        if not uses[id]:
            depth[id] = min(depth[user] for used, user in edges if used == id) - 1
    return depth


def _untangle(columns: list[list[Slot]], links: Sequence[tuple[Slot, Slot]]) -> None:
    """Sweep to and fro, sorting each column by the mean place of its neighbours in the last."""
    neighbours = defaultdict(list)
    for left, right in links:
        neighbours[left].append(right)
        neighbours[right].append(left)
    for sweep in (columns, columns[::-1]) * 4:
        for fixed, free in pairwise(sweep):
            place, last = {}, {slot: i / len(fixed) for i, slot in enumerate(fixed)}
            for i, slot in enumerate(free):
                near = [last[other] for other in neighbours[slot] if other in last]
                place[slot] = fmean(near) if near else i / len(free)
            free.sort(key=place.__getitem__)
