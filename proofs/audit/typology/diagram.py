"""The implications as a diagram. A path of arrows leads down each, but for the trivial ones."""

from edra_core.support.phrases import abridged, listed
from proofs.audit.typology import words
from proofs.audit.typology.result import Findings
from proofs.diagrams.drawing import Diagram, Node, Style
from proofs.diagrams.layers import Edge

MAX_LINES, MAX_MEMBERS = 400, 8
_TITLE = "Implicational universals"


def diagram(found: Findings, *, most_lines: int | None = MAX_LINES) -> Diagram:
    """With no limit on the lines, a box lists all its mappings too."""
    known, legend = found.universals, [words.headline(found), *words.assumptions(found)]
    edges: dict[Edge, Style] = {(f"m{g}", f"m{h}"): "implies" for g, h in known.covers()}
    if most_lines and len(edges) > most_lines:
        refusal = f"Not drawn: {len(edges):,} arrows are too many. DOT has them all."
        return Diagram(_TITLE, {}, {}, [*legend, refusal])

    linked, nodes, common = {id for edge in edges for id in edge}, {}, []
    for g, group in enumerate(known.groups):
        mappings = [words.mapping(found, pick) for pick in group]
        members = abridged(mappings, MAX_MEMBERS) if most_lines else mappings
        if g == known.everywhere:
            common = [f"In every language, and not drawn: {listed(mappings, '; ')}."]
        elif len(group) > 1:
            nodes[f"m{g}"] = Node("list", "; ".join(members), members)
        elif f"m{g}" in linked:
            nodes[f"m{g}"] = Node("name", mappings[0])
    if edges:
        legend.append("Each language with the mapping above an arrow has the one below it.")
    if any(node.members for node in nodes.values()):
        legend.append("A language has all the mappings in a box, or none.")
    if not nodes:
        legend.append("Nothing is drawn, since no mapping implies one that some language lacks.")
    return Diagram(_TITLE, nodes, edges, legend + common)
