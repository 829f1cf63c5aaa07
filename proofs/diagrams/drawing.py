"""A diagram that is read from the top down, as SVG and as DOT."""

import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from math import isqrt
from typing import Literal, NamedTuple

from proofs.diagrams.layers import Edge
from proofs.diagrams.placing import Box, Placed, Size, place, svg_path
from proofs.diagrams.text import clipped, legible, text_width

LINE = 13
"""From one line of a name to the next, in points, for type of 11 points."""

_WRAP, _LEGEND_WIDTH, _LEGEND_LETTERS, _DOT_STRING = 28, 300, 5.0, 2000
_FONTS = "'Charis SIL', 'Doulos SIL', Cambria, 'Times New Roman', serif"

Style = Literal["necessary", "assumed", "either", "assumed-either", "implies"]

_STROKES: dict[Style, tuple[str, str]] = {  # For SVG, and for DOT.
    "necessary": ('stroke-width="0.8"', ""),
    "assumed": ('stroke-width="2.4" stroke="#a0a0a0"', " [color=gray60, penwidth=2.5]"),
    "either": ('stroke-width="0.6" stroke-dasharray="3 2.5"', " [style=dashed]"),
    "assumed-either": (
        'stroke-width="2.4" stroke="#a0a0a0" stroke-dasharray="4 3"',
        " [color=gray60, penwidth=2.5, style=dashed]",
    ),
    "implies": ('stroke-width="0.8" marker-end="url(#edra-arrow)"', " [arrowhead=normal]"),
}
_ARROW = (
    '<marker id="edra-arrow" viewBox="0 0 8 6" refX="8" refY="3" markerWidth="8" markerHeight="6" '
    'orient="auto"><polygon points="0,0 8,3 0,6"/></marker>'
)
_DOT_SHAPES = {"junction": ", shape=ellipse, style=dashed, margin=0.03", "list": ", shape=box"}


class Node(NamedTuple):
    """A `group` is a box of `members`, and a `list` one with a line for each.

    An `echo` repeats a name whose own node lies lower down.
    """

    kind: Literal["name", "junction", "echo", "group", "list"]
    label: str
    members: Sequence[str] = ()

    @property
    def lines(self) -> list[str]:
        if self.kind == "list":
            return list(map(clipped, self.members))
        if self.kind != "group":
            return textwrap.wrap(clipped(self.label), _WRAP) or [""]
        lines = [""]
        for name in map(clipped, self.members):
            if lines[-1] and len(lines[-1] + name) > max(_WRAP, 2 * isqrt(len(self.label))):
                lines.append("")
            lines[-1] += f"{name}, "
        return [*(line.rstrip() for line in lines[:-1]), lines[-1].removesuffix(", ")]

    @property
    def size(self) -> Size:
        if self.kind == "junction":
            return 20, 15
        lines, frame = self.lines, bool(self.members)
        return max(map(text_width, lines)) + 8 * frame, LINE * len(lines) + 4 + 2 * frame


class Diagram(NamedTuple):
    """Each edge leads downwards. `legend` is what a reader must be told, a sentence an item."""

    title: str
    nodes: dict[str, Node]
    edges: dict[Edge, Style]
    legend: list[str]

    def placed(self) -> Placed:
        return place(list(self.edges), {id: node.size for id, node in self.nodes.items()})


def svg(diagram: Diagram, *, legend: bool = True) -> str:
    """One `svg` element, with the legend below the diagram."""
    placed = diagram.placed()
    letters = int(max(placed.width, _LEGEND_WIDTH) / _LEGEND_LETTERS * 1.2)
    lines = [line for text in diagram.legend * legend for line in textwrap.wrap(text, letters)]
    width = round(max([placed.width, *(12 + text_width(line) * 8.5 / 11 for line in lines)]))
    height = round(placed.height + (11 * len(lines) + 12) * bool(lines))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="hasse" role="img" width="{width}pt" '
        f'height="{height}pt" viewBox="0 0 {width} {height}" '
        f'font-family="{_FONTS}" font-size="11">',
        f"<title>{escape(diagram.title)}</title>",
        *[_ARROW] * ("implies" in diagram.edges.values()),
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<g transform="translate({(width - placed.width) / 2:.1f})">',
        '<g fill="none" stroke="#000" stroke-linejoin="round">',
        *(
            f'<path class="{style}" data-from="{a}" data-to="{b}" {_STROKES[style][0]} '
            f'd="{svg_path(placed.routes[a, b])}"/>'
            for (a, b), style in diagram.edges.items()
        ),
        "</g>",
        *(part for id, box in placed.boxes.items() for part in _node(id, diagram.nodes[id], box)),
        "</g>",
        *(
            f'<text class="legend" x="6" y="{placed.height + 5 + 11 * i:.1f}" font-size="8.5">'
            f"{escape(line)}</text>"
            for i, line in enumerate(lines, 1)
        ),
        "</svg>\n",
    ]
    return legible("\n".join(parts))


def _node(id: str, node: Node, box: Box) -> Iterator[str]:
    yield (
        f'<g class="{node.kind}" data-node="{id}" transform="translate({box.x:.1f} {box.y:.1f})" '
        'text-anchor="middle">'
    )
    if node.kind == "junction":
        yield (
            f'<ellipse rx="{box.width / 2}" ry="{box.height / 2}" fill="#fff" stroke="#000" '
            'stroke-width="0.6"/><text y="2.6" font-size="10" font-style="italic">or</text></g>'
        )
        return
    yield f"<title>{escape(node.label)}</title>"
    if node.members:
        yield (
            f'<rect x="{-box.width / 2:.1f}" y="{-box.height / 2}" width="{box.width:.1f}" '
            f'height="{box.height}" rx="3" fill="none" stroke="#000" stroke-width="0.5"/>'
        )
    for i, line in enumerate(lines := node.lines):
        yield f'<text y="{3.6 + LINE * (i - (len(lines) - 1) / 2):.1f}">{escape(line)}</text>'
    yield "</g>"


def dot(diagram: Diagram) -> str:
    """For Graphviz, which lays it out afresh."""
    legend = [line for text in diagram.legend for line in textwrap.wrap(text, 80)]
    lines = [
        f"graph [label={_quoted(['', *legend, ''], 'l')}, labeljust=l, fontsize=10];",
        "node [shape=plaintext, width=0, height=0];",
        "edge [arrowhead=none];",
        *(
            f"{id} [label={_quoted(node.members or [node.label], 'n')}"
            f"{_DOT_SHAPES.get(node.kind, '')}];"
            for id, node in diagram.nodes.items()
        ),
        *(f"{a} -> {b}{_STROKES[style][1]};" for (a, b), style in diagram.edges.items()),
    ]
    return "digraph edra {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _quoted(lines: Sequence[str], end: str) -> str:
    """Graphviz reads backslashes and HTML entities in a label, and no string of over 16 KB."""
    texts = (legible(clipped(line, _DOT_STRING)) for line in lines)
    parts = [one.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for one in texts]
    return '"' + f'\\{end}" + "'.join(parts) + '"'
