"""The marks behind a matrix, for a learner that errs only on a loser that it can output."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, final

from proofs.checker.audit.matrix import Matrix, digest
from proofs.checker.ercs import Row
from proofs.checker.errors import Invalid
from proofs.checker.fields import number, typed

Marks = tuple[int | Fraction, ...]


class Candidate(NamedTuple):
    """Its marks, and which tableau it is in. Equal tableaux count as one."""

    tableau: int
    marks: Marks


@final
class Tableaux:
    """Each has its winner first, and then the loser of each of its rows.

    A given row is a tableau too: its winner violates the Ls, and its loser the Ws.
    """

    def __init__(self, value: object, matrix: Matrix) -> None:
        self.meter = matrix.meter
        self.own = [_tableau(one, matrix) for one in typed(value, list, "`tableaux`")]
        known = [
            tuple(tuple(int(cell == letter) for cell in cells) for letter in "LW")
            for cells in matrix.cells[matrix.size :]
        ]
        self.count, numbers = len(self.own) + len(known), dict[tuple[Marks, ...], int]()
        self.losers: list[Candidate] = []
        rows = []
        for tableau in (*self.own, *known):
            j = numbers.setdefault(tableau, len(numbers))
            self.losers += [Candidate(j, marks) for marks in tableau[1:]]
            rows += [_row(tableau[0], marks) for marks in tableau[1:]]
        if rows != matrix.rows:
            raise Invalid("the tableaux do not give the rows of the matrix")
        self._distinct = list(numbers)
        self.winners = [Candidate(j, tableau[0]) for j, tableau in enumerate(numbers)]
        self._rows: dict[Candidate, list[Row]] = {}

    def __str__(self) -> str:
        text = ";".join(" ".join(",".join(map(str, marks)) for marks in one) for one in self.own)
        return f"the tableaux with SHA-256 {digest(text)}"

    def can_win(self, one: Candidate, theta: Sequence[int], drift: Sequence[int] = ()) -> bool:
        """Whether some refinement of θ makes it optimal; with `drift`, of each θ + r·drift.

        Take its rows against the others. Rank next each constraint that has no L in them and is
        at least as high, and as fast, as all that have. Set aside the rows with such a W.
        """
        if (rows := self._rows.get(one)) is None:
            tableau = self._distinct[one.tableau]
            self.meter.pay(8 * len(tableau) * (len(theta) + 16), "the tableaux")
            against = {_row(one.marks, marks) for marks in tableau}
            rows = self._rows[one] = [row for row in against if row.losers]
        while rows:
            self.meter.pay((len(rows) + 2) * (len(theta) + 16), "the learner's own outputs")
            hostile = {k for row in rows for k in row.losers}
            ready = {h for row in rows for h in row.winners} - hostile
            for values in filter(None, (theta, drift)):
                top = max([values[k] for k in hostile])
                ready = {h for h in ready if values[h] >= top}
            if not ready:
                return False
            rows = [row for row in rows if ready.isdisjoint(row.winners)]
        return True


def _tableau(value: object, matrix: Matrix) -> tuple[Marks, ...]:
    candidates = [typed(marks, list, "a candidate") for marks in typed(value, list, "a tableau")]
    if len(candidates) < 2 or any(len(marks) != matrix.n for marks in candidates):
        raise Invalid("a tableau must have a winner and a loser, each with one mark a column")
    matrix.meter.pay(8 * len(candidates) * (matrix.n + 16), "the tableaux")
    return tuple(
        tuple([x if type(x) is int else number(x, "a mark") for x in marks]) for marks in candidates
    )


def _row(winner: Marks, loser: Marks) -> Row:
    columns = range(len(winner))
    return Row(
        tuple([k for k in columns if winner[k] < loser[k]]),
        tuple([k for k in columns if winner[k] > loser[k]]),
    )
