"""A typology for print: the table of languages, the diagram, and the section of the report."""

import csv
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from markupsafe import Markup

from edra_core import InputError
from edra_core.formats import Data
from edra_core.formats.given import Given
from edra_core.formats.statements import names
from edra_core.running.trace import as_text
from edra_core.support.files import Kind, Output, check_outputs, whole_file
from edra_core.support.outputs import DOT, LATEX, SVG
from proofs.audit.typology import TooMany, Typology, words
from proofs.audit.typology.diagram import diagram
from proofs.audit.typology.search import typology_under
from proofs.diagrams.drawing import dot, svg
from proofs.diagrams.text import clipped, legible, text_width
from proofs.report.latex import WIDTH, document

MOST_PRINTED_CELLS, MOST_PRINTED_LANGUAGES = 50_000, 2000
PAGE_SCALE, PAGE_CANDIDATES = 0.02, 5000
"""The part of the search's limits that a report may use, and the most candidates for one."""
PAGE_LANGUAGES, PAGE_INPUTS, PAGE_ITEMS, PAGE_LINES = 30, 40, 20, 120

_LAST_COLUMNS = ["attested", "ranking", "weights", "assumes"]


def _is_table(text: str) -> bool:
    """The last columns are ours, and the languages are numbered in order."""
    try:
        head, *rows = csv.reader(io.StringIO(text))
    except (csv.Error, ValueError):
        return False
    return [*head[:1], *head[-4:]] == ["language", *_LAST_COLUMNS] and all(
        len(row) == len(head) and row[0] == str(i) for i, row in enumerate(rows, 1)
    )


TABLE = Kind("table of languages", shape=_is_table)
_KINDS = {".csv": TABLE, ".tex": LATEX, ".svg": SVG, ".dot": DOT}


def write_typology(found: Typology, out: str | os.PathLike[str], *, force: bool = False) -> None:
    """Write the table as `.csv` or `.tex`, or the diagram as `.svg` or `.dot`."""
    kind = kind_of(path := Path(out))
    check_outputs([Output("--out", path, kind)], inputs=[found.data.origin], force=force)
    with whole_file(path, kind, force=force) as stream:
        if kind is TABLE:
            _write_table(found, stream)
        elif kind is LATEX:
            stream.write(_latex(found))
        else:
            stream.write(
                svg(diagram(found)) if kind is SVG else dot(diagram(found, most_lines=None))
            )


def kind_of(path: Path) -> Kind:
    if path.suffix.lower() not in _KINDS:
        raise InputError(f"--out {path}: the name must end in .csv, .tex, .svg or .dot; choose one")
    return _KINDS[path.suffix.lower()]


def _write_table(found: Typology, stream: TextIO) -> None:
    data, write = found.data, csv.writer(stream).writerow
    cells = [
        {c: as_text(legible(words.winner(found, (j, c)))) for c in one.options}
        for j, one in enumerate(found.contests)
    ]
    assumed = words.assumptions(found) + ["Only attested forms may win."] * found.fit
    stream.write("\ufeff")  # Without this mark Excel garbles IPA.
    write(["language", *(as_text(legible(one.input)) for one in data.tableaux), *_LAST_COLUMNS])
    for i, one in enumerate(found.languages):
        texts = [
            "yes" * words.is_attested(found, i),
            names(data, one.ranking or (), " >> "),
            words.grammar(found, one) if one.weights else "",
            "" if i else " ".join(assumed),
        ]
        forms = (forms[c] for forms, c in zip(cells, one.winners, strict=True))
        write([i + 1, *forms, *(as_text(legible(text)) for text in texts)])


def _latex(found: Typology) -> str:
    """The inputs are cut into tables that each fit the width of the page."""
    inputs = words.varying_inputs(found)
    most = min(MOST_PRINTED_LANGUAGES, max(1, MOST_PRINTED_CELLS // max(1, len(inputs))))
    shown = words.first_languages(found, most)

    def tables() -> Iterator[list[tuple[int, float]]]:
        part = list[tuple[int, float]]()
        for j in inputs if shown else ():
            texts = [words.winner(found, (j, c)) for c in found.contests[j].options]
            texts.append(found.data.tableaux[j].input)
            width = min(WIDTH / 3, 1.1 * max(text_width(clipped(text)) for text in texts) + 2)
            if part and sum(x + 12 for _, x in part) + width > WIDTH - 60:
                yield part
                part = []
            part.append((j, width))
        yield from [part] * bool(part)

    same = sorted(set(range(len(found.contests))).difference(inputs)) if shown else []
    return document(
        "typology.tex",
        found=found,
        words=words,
        shown=shown,
        tables=list(tables()),
        common=[words.mapping(found, (j, found.languages[0].winners[j])) for j in same],
    )


def section(data: Data, given: Given) -> Markup:
    """HTML for data with marks. However large they are, it is not, and it is quick to make."""
    if not data.tableaux:
        return Markup()
    try:
        if sum(len(one.candidates) for one in data.tableaux) > PAGE_CANDIDATES:
            raise TooMany
        found = typology_under(data, given, scale=PAGE_SCALE)
    except TooMany:
        return html(None)
    return html(found)


def html(found: Typology | None) -> Markup:
    from proofs.report.rendering import render  # It loads the suite, which a table does not need.

    if found is None:
        return Markup(render("typology.html", found=None))
    drawing = diagram(found, most_lines=PAGE_LINES)
    inputs = words.varying_inputs(found)
    return Markup(
        render(
            "typology.html",
            found=found,
            words=words,
            shown=words.first_languages(found, PAGE_LANGUAGES),
            inputs=inputs[:PAGE_INPUTS],
            inputs_left_out=max(0, len(inputs) - PAGE_INPUTS),
            diagram=Markup(svg(drawing, legend=False)) if drawing.nodes else None,
            legend=drawing.legend[1 + len(words.assumptions(found)) :],
            MOST=PAGE_ITEMS,
        )
    )
