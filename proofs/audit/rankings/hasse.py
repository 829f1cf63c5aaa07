"""What a Hasse diagram shows. A path of solid lines leads down each necessary ranking, no other.

"One of these" is a junction, with dashed lines from its Ws and to its Ls.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from edra_core.formats.statements import names
from edra_core.support.phrases import counted
from proofs.audit.rankings import words
from proofs.audit.rankings.result import Findings
from proofs.diagrams.drawing import Diagram, Node, Style
from proofs.diagrams.layers import Edge

MAX_DASHED, MAX_UNGROUPED, MAX_LINES = 100, 20, 1000
_TITLE = "Hasse diagram of the rankings"


def hasse(found: Findings, *, grouped: bool = True) -> Diagram:
    """A large diagram that is `grouped` must fit a page: what has the same lines shares a node."""
    constraints, assumed = found.data.constraints, set(found.assumed)
    nodes = {f"c{k + 1}": Node("name", constraints[k]) for k in found.ranking}
    edges: dict[Edge, Style] = {
        (f"c{h + 1}", f"c{k + 1}"): "assumed" if (h, k) in assumed else "necessary"
        for h, k in _covers(found)
    }
    disjunctions = [one for one in found.basis if len(one.erc.winners) > 1]
    dashed = accumulate(len(one.erc.winners + one.erc.losers) for one in disjunctions)
    fitting = sum(total <= MAX_DASHED for total in dashed)
    for number, one in enumerate(disjunctions[:fitting], 1):
        erc = one.erc
        style: Style = "assumed-either" if one.grounds.given else "either"
        nodes[junction := f"or{number}"] = Node("junction", "or")
        edges.update(dict.fromkeys([(junction, f"c{k + 1}") for k in erc.losers], style))
        lower = _reached(junction, edges)
        for k in erc.winners:
            if (above := f"c{k + 1}") in lower:
                nodes[above := f"{junction}c{k + 1}"] = Node("echo", f"({constraints[k]})")
            edges[above, junction] = style

    drawn = {id for edge in edges for id in edge}
    if grouped and sum(nodes[id].kind == "name" for id in drawn) > MAX_UNGROUPED:
        for columns in _alike(found, edges):
            first, *others = [f"c{k + 1}" for k in columns]
            members = [names(found.data, [k]) for k in columns]
            nodes[first] = Node("group", ", ".join(members), members)
            drawn.difference_update(others)
    edges = {edge: style for edge, style in edges.items() if drawn.issuperset(edge)}
    caveats = [words.headline(found)] * bool(found.data.ties) + words.assumptions(found)
    if grouped and len(edges) > MAX_LINES:
        refusal = f"Not drawn: {len(edges):,} lines are too many. DOT has them all."
        return Diagram(_TITLE, {}, {}, [refusal, *caveats])
    nodes = {id: node for id, node in nodes.items() if id in drawn}
    legend = _legend(found, nodes, set(edges.values()), len(disjunctions) - fitting)
    return Diagram(_TITLE, nodes, edges, caveats + legend)


def _covers(found: Findings) -> list[tuple[int, int]]:
    """The necessary pairs with no constraint between."""
    above, below = [0] * len(found.ranking), [0] * len(found.ranking)
    for h, k in found.necessary:
        below[h] |= 1 << k
        above[k] |= 1 << h
    return [(h, k) for h, k in found.necessary if not below[h] & above[k]]


def _alike(found: Findings, edges: dict[Edge, Style]) -> list[list[int]]:
    """Sets of constraints with the same lines. Alternatives stay apart: a group means "each"."""
    lines = defaultdict(set)
    for (upper, lower), style in edges.items():
        lines[upper].add((upper if "either" in style else "down", lower, style))
        lines[lower].add(("up", upper, style))
    groups = defaultdict(list)
    for k in sorted(found.ranking):
        groups[frozenset(lines[f"c{k + 1}"])].append(k)
    return [columns for own, columns in groups.items() if own and len(columns) > 1]


def _reached(start: str, edges: Iterable[Edge]) -> set[str]:
    below = defaultdict(list)
    for upper, lower in edges:
        below[upper].append(lower)
    queue = [start]
    for id in queue:
        queue += below.pop(id, [])
    return set(queue)


def _legend(found: Findings, nodes: dict[str, Node], styles: set[Style], undrawn: int) -> list[str]:
    ranked = {k for one in found.basis for k in one.erc.winners + one.erc.losers}
    free = [k for k in range(len(found.ranking)) if k not in ranked]
    legend, kinds = [], {node.kind for node in nodes.values()}
    if found.necessary:
        legend.append("A solid line leads down from a constraint to one that it must dominate.")
    if styles & {"assumed", "assumed-either"}:
        legend.append("A thick grey line rests on the given rankings.")
    if "junction" in kinds:
        legend.append(
            "Dashed lines meet at “or”: at least one of the constraints above it must dominate "
            "all those below it."
        )
    if "group" in kinds:
        legend.append("A line at a box holds for each constraint in it.")
    if "echo" in kinds:
        legend.append("A name in brackets above an “or” repeats a constraint from lower down.")
    if undrawn:
        legend.append(f"Not drawn: {counted(undrawn, 'more ranking')} with “or”.")
    if free:
        legend.append(f"Free to stand anywhere: {names(found.data, free)}.")
    return legend
