"""Checks the certificates of `edra typology`; see docs/typology-certificates.md."""

from collections.abc import Iterator, Mapping, Sequence

from edra_core.support.phrases import abridged, counted, listed
from proofs.checker.data import Names
from proofs.checker.errors import Invalid
from proofs.checker.fields import field
from proofs.checker.typology.distance import check_distance
from proofs.checker.typology.languages import Winners, check_languages
from proofs.checker.typology.tableaux import Tableaux

__all__ = ["check"]

MOST_SHOWN = 20


def check(document: Mapping[str, object], data: Names | None = None) -> str:
    """Return the statement that the certificate establishes, or raise `Invalid`.

    With `data`, it must be about just their tableaux, and is stated in their names.
    """
    kind = field(document, "kind", str)
    if kind not in ("typology-languages", "typology-distance"):
        raise Invalid("there is no such kind of typology certificate")
    tableaux = Tableaux(document, data)
    languages, unranked = check_languages(tableaux, document)
    grammars = "Positive weights" if tableaux.weighted else "Rankings"
    lines = [
        f"Of {tableaux}, {tableaux.assumed()}:",
        f"{grammars} yield exactly {counted(len(languages), 'language')}"
        + (" whose winners are all among those allowed" if tableaux.restricted else "")
        + (f"; no ranking yields {unranked:,} of them." if tableaux.weighted else "."),
    ]
    if kind == "typology-distance":
        return "\n".join([*lines, *check_distance(tableaux, document, languages)])
    return "\n".join([*lines, *_listing(tableaux, languages)])


def _listing(tableaux: Tableaux, languages: Sequence[Winners]) -> Iterator[str]:
    first = [
        f"{i}: " + listed([tableaux.output(j, c) for j, c in enumerate(one)], "; ")
        for i, one in enumerate(languages[:MOST_SHOWN], 1)
    ]
    yield from (
        f"  {one}" for one in abridged(first + [""] * len(languages[MOST_SHOWN:]), MOST_SHOWN)
    )
    winning = [set(column) for column in zip(*languages, strict=True)]
    never = [
        f"{tableaux.input(j)} → {tableaux.output(j, c)}"
        for j, winners in enumerate(winning)
        for c in tableaux.equals[j]
        if c not in winners
    ]
    if never:
        yield f"In none of them: {listed(never, '; ')}."
