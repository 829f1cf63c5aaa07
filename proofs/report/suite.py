"""The report on the suite. Each count and verdict in it comes from a `Verification`."""

import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from edra_core import RULES, pater
from edra_core.formats.data import unnamed
from edra_core.running.problem import problem_of
from proofs.report.graph import drawings
from proofs.report.growth import growth
from proofs.report.rendering import render, versions
from proofs.report.runs import draw_run
from proofs.suite.coverage import COVERAGE, Item
from proofs.suite.questions import RULE_TABLE
from proofs.suite.text import summary
from proofs.suite.verification import ClaimResult, Step, Verification

NEW = "beyond the paper"
"""The source of a result that is not in the appendices."""

PATER_ERRORS = 60


class Section(NamedTuple):
    """A part of a source, with the claims that no earlier part has named."""

    source: str
    title: str
    items: Sequence[Item]
    claims: Sequence[ClaimResult]


class Lemma(NamedTuple):
    name: str
    steps: tuple[Step, ...]


def own_page(found: Verification, files: Sequence[Path]) -> str:
    """The HTML for the claims of a user's files. It names the files, but not their folders."""
    claims = found.claims
    for file in files:
        claims = tuple(
            replace(
                x,
                reason=x.reason.replace(f"{file.absolute().parent}{os.sep}", "").replace(
                    str(file), file.name
                ),
            )
            for x in claims
        )
    return render(
        "own.html",
        name=", ".join(file.name for file in files),
        option="".join(f" --claims {shlex.quote(file.name)}" for file in files),
        **_shared(replace(found, claims=claims)),
    )


def suite_page(found: Verification) -> str:
    """The HTML for these results. A claim of the suite that they lack is marked as not run."""
    claims = {claim.id: claim for claim in found.claims}
    return render(
        "suite.html",
        **_shared(found),
        option="",
        new=[claim for claim in found.claims if claim.source == NEW],
        neighbouring=[claim for claim in found.claims if claim.source.startswith("after ")],
        rules=RULE_TABLE,
        sections=_sections(claims),
        growth=growth([id for id, claim in claims.items() if claim.verdict == "proved"]),
        pater={
            name: draw_run(
                problem_of(unnamed(pater())),
                RULES[name],
                title=f"The values of {name} on Pater's matrix",
                max_errors=PATER_ERRORS,
            )
            for name in ("gla", "calibrated")
        },
    )


def _shared(found: Verification) -> dict[str, object]:
    claims = {claim.id: claim for claim in found.claims}
    graph = drawings({id: claim.depends_on for id, claim in claims.items()})
    lemmas = {id: _lemmas(claim.steps) for id, claim in claims.items()}
    distinct = dict.fromkeys(lemma for used in lemmas.values() for lemma in used)
    return {
        "summary": summary(found),
        "claims": claims,
        "readings": {
            reading: [id for id in claims if reading in claims[id].readings]
            for claim in found.claims
            for reading in claim.readings
        },
        "lemmas_of": lemmas,
        "lemmas": sorted(distinct, key=lambda lemma: lemma.name),
        "graph": graph,
        "alone": [id for id in claims if not any(id in drawing.nodes for drawing in graph)],
        "versions": versions("z3-solver", "sympy"),
    }


def _sections(claims: Mapping[str, ClaimResult]) -> list[Section]:
    rest, sections = dict(claims), []
    for (source, title), items in COVERAGE.items():
        own = [rest.pop(id) for item in items for id in item.claims if id in rest]
        sections.append(Section(source, title, items, own))
    if rest:
        sections.append(Section("Other claims", "Not tied to an item", (), [*rest.values()]))
    return sections


def _lemmas(steps: Iterable[Step]) -> list[Lemma]:
    groups = groupby(steps, lambda step: step.lemma)
    return [Lemma(name, tuple(own)) for name, own in groups if name]
