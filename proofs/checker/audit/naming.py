"""The evidence of a certificate, in the names of a user's data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from edra_core.support.phrases import abridged
from proofs.checker.audit.matrix import Matrix, digest
from proofs.checker.audit.tableaux import Tableaux
from proofs.checker.data import Names
from proofs.checker.errors import Invalid

MAX_ITEMS = 200

_ORDERS = {
    "prefix": "The endless order begins",
    "cycle": "The cycle that repeats for ever",
    "converging": "A converging order",
    "fewest": "The order with the fewest errors",
    "most": "The order with the most errors",
}


def matrix_hash(rows: Sequence[str]) -> str:
    """SHA-256 of the rows, in order, with one space between them."""
    return digest(" ".join(rows))


def require_about(data: Names, matrix: Matrix, tableaux: Tableaux | None) -> None:
    """The data have just these rows, and just these marks if the certificate holds any."""
    data.require_rows(matrix.cells[: matrix.size])
    if tableaux is None:
        return
    theirs = [one for one in data.tableaux if one.winner is not None and one.candidates[1:]]
    if len(theirs) != len(tableaux.own):
        raise Invalid("it is about other data: they do not have its tableaux")
    for one, ours in zip(theirs, tableaux.own, strict=True):
        marks = [tuple(form.marks) for form in one.candidates]
        if (marks.pop(one.winner or 0), *marks) != ours:
            raise Invalid(f"it is about other data: its marks for {one.input} are not theirs")


def in_names(parts: Mapping[str, Any], data: Names, matrix: Matrix) -> Iterator[str]:
    """The `parts` of the evidence that were checked, a line at a time."""
    names = data.constraints

    def row(number: int) -> str:
        if number <= matrix.size:
            return data.row(number)
        above, below = ([names[k] for k in ks] for ks in matrix.rows[number - 1])
        return f"row {number} (given: {' or '.join(above)} ≫ {', '.join(below)})"

    if not {((h,), (k,)) for h, k in data.fixed} <= set(matrix.rows[matrix.size :]):
        yield "The grammar's fixed rankings are left aside."
    if given := range(matrix.size + 1, len(matrix.rows) + 1):
        yield "These rows are assumed, and are not among the data:"
        yield from _some(list(map(row, given)))
    if "conflict" in parts:
        yield "No ranking satisfies these rows:"
        yield from _some([row(i) for i in parts["conflict"]])
    if "strata" in parts:
        yield "The strata, highest first:"
        yield from _some([", ".join(names[k - 1] for k in part) for part in parts["strata"]])
    for key in ("start", "floors", "weights"):
        if any(value != "0" for value in parts.get(key, ())):
            yield f"The {key}:"
            yield from _some([f"{x}: {y}" for x, y in zip(names, parts[key], strict=True)])
    for key, title in _ORDERS.items():
        if parts.get(key):
            yield f"{title}:"
            yield from _some([row(i) for i in parts[key]])
    if sums := list(filter(None, parts.get("sums", ()))):
        yield "In each case, convergence needs a sum that no update raises to be higher:"
        terms = ([f"{y}·({names[h - 1]} − {names[k - 1]})" for h, k, y in one] for one in sums)
        yield from _some([" + ".join(one) for one in terms])


def _some(items: Sequence[str]) -> Iterator[str]:
    return (f"  {item}" for item in abridged(items, MAX_ITEMS))
