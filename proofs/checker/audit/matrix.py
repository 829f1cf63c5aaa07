"""The matrix of a certificate, and the evidence that it is consistent or is not."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import final

from proofs.checker.ercs import Row, Rows
from proofs.checker.errors import Invalid
from proofs.checker.fields import Meter, TooLarge, field, positions, typed

MAX_COLUMNS = 10_000
MAX_CELLS = 50_000_000


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def named(text: str) -> str:
    """The text itself if it is short, else its digest."""
    return text if len(text) <= 400 else f"with SHA-256 {digest(text)}"


@final
class Matrix:
    """The first `size` rows are the data's, and the rest are `given`."""

    def __init__(
        self, document: Mapping[str, object], meter: Meter, given: Sequence[object] = ()
    ) -> None:
        self.size = len(own := field(document, "matrix", list))
        self.cells = [typed(row, str, "a row") for row in (*own, *given)]
        self.n = len(self.cells[0]) if own else 0
        if not self.n or any(len(row) != self.n or row.strip("WLe") for row in self.cells):
            raise Invalid("the matrix must have rows of W, L and e, all of one length")
        if self.n > MAX_COLUMNS or len(self.cells) * (self.n + 16) > MAX_CELLS:
            raise TooLarge("the matrix is larger than the checker allows")
        columns = list(range(self.n))
        self.rows = [
            Row(*(tuple([k for k in columns if row[k] == letter]) for letter in "WL"))
            for row in self.cells
        ]
        self.meter = meter

    def __str__(self) -> str:
        own, given = (" ".join(x) for x in (self.cells[: self.size], self.cells[self.size :]))
        more = f" and its given rows {named(given)}" if given else ""
        return f"the {self.size} × {self.n} matrix {named(own)}{more}"

    def check_strata(self, value: object) -> None:
        """Each column is in one stratum, and in each row some W is above every L."""
        strata = [positions(part, self.n, "a stratum") for part in typed(value, list, "`strata`")]
        level = {k: depth for depth, stratum in enumerate(strata) for k in stratum}
        if not len(level) == sum(map(len, strata)) == self.n:
            raise Invalid("the strata must hold each column once")
        for place, (winners, losers) in enumerate(self.rows, 1):
            top = min((level[k] for k in winners), default=len(strata))
            if any(level[k] <= top for k in losers):
                raise Invalid(f"the strata do not satisfy row {place}")

    def check_conflict(self, value: object, *, irreducible: bool) -> list[int]:
        """No vector satisfies these rows; and, if irreducible, one does once any is dropped."""
        chosen = positions(value, len(self.rows), "`conflict`")
        if len(set(chosen)) != len(chosen):
            raise Invalid("the conflict names a row twice")
        rows = Rows([self.rows[i] for i in chosen], self.n, self.meter)
        order = [k for k in range(self.n) if rows.wins[k] or rows.loses[k]]
        if not (rows.conflict(rows.all) or rows.conflict(rows.search(order)[1])):
            raise Invalid("some ranking satisfies the rows of the conflict")
        for place, i in enumerate(chosen if irreducible else ()):
            others = rows.all ^ 1 << place
            top = rows.search(order, among=others)[0]
            if len(top) < len(order) or rows.apply(top, others)[0]:
                raise Invalid(f"row {i + 1} can be dropped from the conflict")
            order = top  # It nearly fits the next set of rows.
        return chosen
