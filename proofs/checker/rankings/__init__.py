"""Checks the certificates of `edra rankings`; see docs/rankings-certificates.md."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from proofs.checker.errors import Invalid
from proofs.checker.fields import field
from proofs.checker.rankings.basis import check_basis, check_necessary, check_needed
from proofs.checker.rankings.premises import Premises
from proofs.checker.rankings.required import check_required

__all__ = ["check"]


def check(
    document: Mapping[str, object],
    constraints: Sequence[str] = (),
    label: Callable[[int], str] | None = None,
) -> str:
    """Return the statement that the certificate establishes, or raise `Invalid`.

    `constraints` name the columns of its matrix, and `label` each row, counted from 0.
    """
    premises = Premises(document, constraints, label)
    given = "; ".join(map(premises.words, premises.given))
    opening = f"Of {premises.matrix}, " + (
        f"ASSUMING {given}:" if given else "with no ranking given:"
    )
    return "\n".join([opening, *_findings(premises, document)])


def _findings(premises: Premises, document: Mapping[str, object]) -> Iterator[str]:
    kind = field(document, "kind", str)
    if kind == "rankings-conflict":
        chosen, words = premises.chosen(document.get("conflict"), "`conflict`")
        if not premises.rows.conflict(chosen):
            raise Invalid("the fusion of the conflict has a W, or has no L")
        yield f"No ranking satisfies these: {words}"
        return
    ranking = premises.fitting(document.get("ranking"), "`ranking`")
    if kind == "rankings-basis":
        yield from check_basis(premises, document, ranking)
        yield from check_necessary(premises, document)
        yield from check_needed(premises, document, ranking)
    elif kind == "rankings-required":
        yield from check_required(premises, document)
    else:
        raise Invalid("there is no such kind of rankings certificate")
