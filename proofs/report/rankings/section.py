"""The ranking arguments in the report on a user's data."""

from dataclasses import replace

from markupsafe import Markup

from edra_core import InputError
from edra_core.formats import Data
from edra_core.formats.given import Given
from proofs.audit.rankings import in_words, words
from proofs.audit.rankings.hasse import hasse
from proofs.audit.rankings.search import rankings_under
from proofs.diagrams.drawing import svg
from proofs.diagrams.text import clipped
from proofs.report.rankings.tableaux import Tableaux
from proofs.report.rendering import render

MAX_CONSTRAINTS, MAX_ERCS = 100, 5000
MAX_ARGUMENTS, MAX_CELLS = 40, 300


def section(data: Data, given: Given) -> Markup:
    """HTML for data that some ranking fits. However large they are, it is small and quick."""
    if data.matrix.n > MAX_CONSTRAINTS or len({erc.cells for erc in data.matrix}) > MAX_ERCS:
        limits = f"{MAX_CONSTRAINTS} constraints or {MAX_ERCS:,} distinct ERCs"
        return _html(found=None, reason=f"the data have more than {limits}")
    try:
        short = replace(data, constraints=tuple(map(clipped, data.constraints)))
        found = rankings_under(short, given)
    except InputError as error:
        return _html(found=None, reason=str(error))
    diagram = hasse(found)
    tableaux = Tableaux(found, MAX_CELLS)
    shown = [(one, tableaux.of(one.grounds, one.erc)) for one in found.basis[:MAX_ARGUMENTS]]
    return _html(
        found=found,
        diagram=Markup(svg(diagram, legend=False)) if found.basis else None,
        legend=diagram.legend,
        arguments=shown,
    )


def _html(**values: object) -> Markup:
    return Markup(render("rankings.html", words=words, in_words=in_words, **values))
