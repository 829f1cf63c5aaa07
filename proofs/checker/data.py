"""A user's data as plain values, and whether a certificate is about them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from edra_core.errors import InputError
from edra_core.support.phrases import listed
from proofs.checker.errors import Invalid


class Candidate(NamedTuple):
    output: str
    frequency: Fraction
    marks: Sequence[int | Fraction]


class Tableau(NamedTuple):
    """`winner` is a position in `candidates`, from 0."""

    input: str
    candidates: Sequence[Candidate]
    frequency: Fraction
    winner: int | None


class Names(NamedTuple):
    """Data as plain values: rows such as "WLe", a name for each column, a label for each row.

    The rows are those of the `tableaux`, if there are any: each winner against each of its rivals,
    in order. In the rows `ties`, from 0, a form that is not attested has the marks of the winner.
    `assumptions` are sentences that go with any verdict on the rows, and `reading_assumptions` with
    any on the tableaux. `fixed` has the higher and the lower column of each fixed ranking.
    """

    matrix: Sequence[str]
    constraints: Sequence[str]
    labels: Sequence[str]
    tableaux: Sequence[Tableau] = ()
    ties: Sequence[int] = ()
    assumptions: Sequence[str] = ()
    reading_assumptions: Sequence[str] = ()
    fixed: Sequence[tuple[int, int]] = ()

    @staticmethod
    def of(data: Any) -> "Names":
        """From what `read_data` returns."""
        if isinstance(data, Names):
            return data
        if not hasattr(data, "has_ercs"):
            raise InputError(f"the data are a {type(data).__name__}; give what read_data returns")
        rows = [row.cells for row in data.matrix] if data.has_ercs else []
        tableaux = [
            Tableau(
                one.input,
                [Candidate(*form) for form in one.candidates],
                one.frequency,
                one.candidates.index(winner) if (winner := one.winner) else None,
            )
            for one in data.tableaux
        ]
        labels = [data.label(i) for i in range(len(rows))]
        said = data.assumptions, data.reading_assumptions
        return Names(rows, data.constraints, labels, tableaux, data.ties, *said, data.fixed)

    def on_one_line(self) -> "Names":
        """So that no name can pass for a line of the checker's own."""
        tableaux = [
            one._replace(
                input=_flat(one.input),
                candidates=[form._replace(output=_flat(form.output)) for form in one.candidates],
            )
            for one in self.tableaux
        ]
        texts = "constraints", "labels", "assumptions", "reading_assumptions"
        flat: dict[str, Any] = {key: list(map(_flat, getattr(self, key))) for key in texts}
        return self._replace(tableaux=tableaux, **flat)

    def row(self, number: int) -> str:
        """A row, counted from 1, in words."""
        label = self.labels[number - 1]
        return label if label == f"row {number}" else f"row {number} ({label})"

    def require_rows(self, rows: Sequence[str]) -> None:
        """The matrices are equal, row for row and column for column."""
        if not rows:
            raise Invalid("it is about a ladder, and not about the data: it holds no matrix")
        sizes = [f"{len(x)} × {len(x[0]) if x else 0}" for x in (rows, self.matrix)]
        if sizes[0] != sizes[1]:
            raise Invalid(
                f"it is about other data: its matrix is {sizes[0]}, and theirs {sizes[1]}"
            )
        for i, (ours, theirs) in enumerate(zip(rows, self.matrix, strict=True)):
            if ours != theirs:
                k = next(k for k in range(len(ours)) if ours[k] != theirs[k])
                raise Invalid(
                    f"it is about other data: in {self.row(i + 1)} it has {ours[k]} under "
                    f"{self.constraints[k]}, where they have {theirs[k]}"
                )

    def caveats(self) -> tuple[str, ...]:
        """What a verdict on the rows does not say of the file that they come from."""
        if not self.ties:
            return tuple(self.assumptions)
        rows = listed([self.row(i + 1) for i in self.ties], most=5)
        return (
            "No ranking yields just the attested forms, whatever holds of the matrix: an "
            f"unattested loser ties with its winner in {rows}.",
            *self.assumptions,
        )


def _flat(text: str) -> str:
    return text.replace("\n", " ")
