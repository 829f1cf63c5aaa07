"""The diagram and the arguments as one document for XeLaTeX."""

from collections.abc import Iterator

from edra_core.formats.statements import in_words
from proofs.audit.rankings import Rankings, words
from proofs.audit.rankings.hasse import hasse
from proofs.diagrams.placing import pieces
from proofs.diagrams.text import text_width
from proofs.report.latex import HEIGHT, WIDTH, document
from proofs.report.rankings.tableaux import Tableau, Tableaux

_MOST_LINES = 24


def latex(found: Rankings) -> str:
    diagram = hasse(found)
    placed = diagram.placed()
    return document(
        "rankings.tex",
        found=found,
        data=found.data,
        diagram=diagram,
        placed=placed,
        scale=min(1, WIDTH / placed.width, HEIGHT / placed.height),
        tableaux=Tableaux(found),
        words=words,
        in_words=in_words,
        pieces=pieces,
        pages=_pages,
        is_wide=_is_wide,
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
    return labels + sum(text_width(name) + 12 for name in tableau.constraints) > 1.2 * WIDTH
