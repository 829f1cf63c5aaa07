"""One rule on one consistent matrix, in whole numbers, for the searches."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from operator import itemgetter
from typing import NamedTuple, final

from edra_core import Matrix, Rule
from proofs.audit.theorems import Amounts

MAX_BITS = 4096

Vector = Sequence[int]
Columns = tuple[int, ...]


class Row(NamedTuple):
    """A row that can be an error: its place in the matrix, its columns, and getters of them."""

    place: int
    winners: Columns
    losers: Columns
    of_winners: Callable[[Vector], Columns]
    of_losers: Callable[[Vector], Columns]


def rows_of(matrix: Matrix) -> list[Row]:
    """The first copy of each row that has an L."""
    first: dict[str, Row] = {}
    for i, erc in enumerate(matrix):
        if erc.losers and erc.cells not in first:
            getters = _getter(erc.winners), _getter(erc.losers)
            first[erc.cells] = Row(i, erc.winners, erc.losers, *getters)
    return list(first.values())


def _getter(columns: Columns) -> Callable[[Vector], Columns]:
    # With a single index, `itemgetter` would not return a tuple.
    return itemgetter(*columns) if len(columns) > 1 else itemgetter(*columns, *columns)


def common_unit(amounts: Amounts, start: Sequence[Fraction]) -> int | None:
    """The least common denominator, unless the numbers are too long to search with."""
    unit = 1
    for value in (*start, *amounts.values()):
        unit = lcm(unit, value.denominator)
        if max(unit, abs(value.numerator)).bit_length() > MAX_BITS:
            return None
    return unit


@final
class Space:
    """Every value is multiplied by `unit`. `scan` is the work of testing each row once."""

    def __init__(
        self, rows: list[Row], rule: Rule, amounts: Amounts, start: Sequence[Fraction], unit: int
    ) -> None:
        self.rows, self.n, self.unit = rows, len(start), unit
        self.demote_all = rule.demote == "all"
        self.amounts = {pair: int(p * unit) for pair, p in amounts.items()}
        self.start = [int(value * unit) for value in start]
        self.scan = 1 + sum(12 + len(row.winners) + len(row.losers) for row in rows) // 40

    def demoted(self, theta: Vector, row: Row) -> Columns:
        """The columns that this row demotes: none unless it is an error."""
        top = max(row.of_winners(theta))
        if top > max(row.of_losers(theta)):
            return ()
        if self.demote_all or len(row.losers) == 1:
            return row.losers
        return tuple([k for k in row.losers if theta[k] >= top])

    def update(self, theta: list[int], row: Row, demoted: Columns) -> list[int]:
        """Change `theta` in place, and return it."""
        amount = self.amounts[len(demoted), len(row.winners)]
        for h in row.winners:
            theta[h] += amount
        for k in demoted:
            theta[k] -= self.unit
        return theta
