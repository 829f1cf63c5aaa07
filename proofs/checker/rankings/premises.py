"""The data and the given rankings of a certificate, and the reading of what refers to them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import final

from proofs.checker.audit.matrix import Matrix
from proofs.checker.ercs import Row, Rows
from proofs.checker.errors import Invalid
from proofs.checker.fields import Meter, field, positions, typed


@final
class Premises:
    """The given rankings are numbered on from the last row of the matrix."""

    def __init__(
        self,
        document: Mapping[str, object],
        constraints: Sequence[str],
        label: Callable[[int], str] | None,
    ) -> None:
        self.meter = Meter()
        self.matrix = Matrix(document, self.meter)
        self.n, self.data = self.matrix.n, self.matrix.rows
        self.given = [self.erc(one, "a given ranking") for one in field(document, "given", list)]
        self.rows = self.table(self.data + self.given)
        self._constraints = constraints or [f"C{k + 1}" for k in range(self.n)]
        self._label = label or (lambda i: f"row {i + 1}")

    def table(self, rows: Sequence[Row]) -> Rows:
        return Rows(rows, self.n, self.meter)

    def erc(self, value: object, what: str) -> Row:
        cells = typed(value, str, what)
        if len(cells) != self.n or not {"W", "L"} <= set(cells) <= set("WLe"):
            raise Invalid(f"{what} must be a row of {self.n} W, L and e, with a W and an L")
        return Row(*(tuple(k for k, cell in enumerate(cells) if cell == one) for one in "WL"))

    def top(self, value: object, what: str) -> list[int]:
        columns = positions(value, self.n, what)
        if len(set(columns)) != len(columns):
            raise Invalid(f"{what} names a column twice")
        return columns

    def ranking(self, value: object, what: str) -> list[int]:
        if len(columns := self.top(value, what)) != self.n:
            raise Invalid(f"{what} must hold each column")
        return columns

    def fitting(self, value: object, what: str) -> list[int]:
        ranking = self.ranking(value, what)
        if violated := self.rows.apply(ranking)[0]:
            raise Invalid(f"{what} violates {self.cited([violated.bit_length() - 1])}")
        return ranking

    def chosen(self, value: object, what: str) -> tuple[int, str]:
        """Some rows, as a set and in words."""
        places = sorted(set(positions(value, len(self.data) + len(self.given), what)))
        self.meter.pay(len(places) * (1 + len(self.data) // 600), "the cited rows")
        return sum(1 << i for i in places), self.cited(places)

    def grounds(self, value: object, erc: Row) -> str:
        chosen, words = self.chosen(value, "`rows`")
        if not self.rows.entail(chosen, erc):
            raise Invalid(f"the fusion of the rows cited for {self.words(erc)} does not entail it")
        return words

    def cited(self, places: Iterable[int]) -> str:
        m = len(self.data)
        return "; ".join(
            self._label(i) if i < m else f"given {self.words(self.given[i - m])}" for i in places
        )

    def names(self, columns: Iterable[int], joint: str = ", ") -> str:
        return joint.join(self._constraints[k] for k in columns)

    def words(self, erc: Row) -> str:
        """Paid for, since a given ranking is written out again wherever it is cited."""
        self.meter.pay(32 * (len(erc.winners) + len(erc.losers)), "writing the statement")
        return f"{self.names(erc.winners, ' or ')} ≫ {self.names(erc.losers)}"
