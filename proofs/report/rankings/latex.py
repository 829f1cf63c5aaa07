"""The diagram and the arguments as one document for XeLaTeX."""

import unicodedata
from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from proofs.audit.convergence.wording import consistency
from proofs.audit.rankings import Rankings, wording
from proofs.report.rankings.hasse import hasse
from proofs.report.rankings.placing import LINE, place, text_width
from proofs.report.rankings.tableaux import Tableau, Tableaux

_WIDTH, _HEIGHT = 450, 560  # Of the text block, in points, less room for a legend.
_MOST_LINES = 24
_ESCAPES = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "≫": r"\dominates{}",
}


def latex(found: Rankings) -> str:
    diagram = hasse(found)
    placed = place(diagram)
    body = _template("rankings.tex").render(
        found=found,
        data=found.data,
        diagram=diagram,
        placed=placed,
        scale=min(1, _WIDTH / placed.width, _HEIGHT / placed.height),
        tableaux=Tableaux(found),
    )
    glyphs = sorted({f"{ord(char):04X}" for char in body if not char.isascii()})
    return _template("preamble.tex").render(glyphs=glyphs) + "\n" + body + "\n"


def escaped(value: object) -> str:
    """Text that TeX only prints. A character that has no shape is printed as its number."""
    return "".join(
        rf"\codepoint{{{ord(char):04X}}}"
        if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Cn", "Zl", "Zp")
        else _ESCAPES.get(char, char)
        for char in str(value)
    )


def _pages(tableau: Tableau) -> Iterator[Tableau]:
    """Parts that each fit on a page. One that begins among the losers repeats their winner."""
    winner = None
    for start in range(0, len(tableau.lines), _MOST_LINES):
        lines = list(tableau.lines[start : start + _MOST_LINES])
        if winner and lines[0].input is None:
            lines.insert(0, winner)
        winner = next((line for line in reversed(lines) if line.wins), None)
        yield tableau._replace(lines=lines)


def _is_wide(tableau: Tableau) -> bool:
    """Whether the names must stand upright for the tableau to fit the page at a readable size."""
    labels = max(text_width(line.label + (line.input or "")) for line in tableau.lines)
    return labels + sum(text_width(name) + 12 for name in tableau.constraints) > 1.2 * _WIDTH


@cache
def _template(name: str) -> Template:
    """Every value is escaped on its way in."""
    environment = Environment(
        "<%",
        "%>",
        "<<",
        ">>",
        "<#",
        "#>",
        loader=PackageLoader("proofs.report"),
        undefined=StrictUndefined,
        finalize=escaped,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        wording=wording, consistency=consistency, pages=_pages, is_wide=_is_wide, LINE=LINE
    )
    return environment.get_template(name)
