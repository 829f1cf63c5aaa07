"""One rule on one consistent matrix, for the searches: the core's learner in whole numbers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, compress
from typing import NamedTuple, final

from edra_core import Erc, InputError, Matrix, Rule
from edra_core.fast.step import Scaled

MAX_BITS = 4096

Columns = tuple[int, ...]


class Row(NamedTuple):
    """A row that can be an error: its `number` among those, and its `place` in the matrix."""

    number: int
    place: int
    winners: Columns
    losers: Columns
    erc: Erc


Step = tuple[Row, Columns]
"""An error: its row, and the columns demoted."""


def rows_of(matrix: Matrix) -> list[Row]:
    """The first copy of each row that has an L."""
    first: dict[str, Row] = {}
    for i, erc in enumerate(matrix):
        if erc.losers and erc.cells not in first:
            first[erc.cells] = Row(len(first), i, erc.winners, erc.losers, erc)
    return list(first.values())


def space_of(rows: list[Row], rule: Rule, start: Sequence[Fraction]) -> "Space | None":
    """`None` if the numbers are too long to search with. The rule is defined on these rows."""
    try:
        scaled = Scaled(Matrix(row.erc for row in rows), rule, start)
    except InputError:
        return None
    numerators = (Fraction(x, scaled.scale).numerator for x in _largest(scaled))
    longest = max(scaled.scale, *numerators).bit_length()
    return Space(rows, scaled) if longest <= MAX_BITS else None


def _largest(scaled: Scaled) -> tuple[int, int]:
    return max(map(abs, scaled.start)), max(scaled.amounts.values())


@final
class Space:
    """Every value is multiplied by `unit`.

    `marks` counts the Ws and Ls. `test` is the work of judging one row, and `scan` that of judging
    all at once. `live` are the columns that have an L.
    """

    def __init__(self, rows: list[Row], scaled: Scaled) -> None:
        self.rows, self._scaled = rows, scaled
        self.start, self.unit, self.amounts = scaled.start, scaled.scale, scaled.amounts
        self.n, self.largest = len(self.start), max(self.unit, *_largest(scaled))
        self.demote_all = scaled.demotes_all or all(len(row.losers) == 1 for row in rows)
        self.live = sorted({k for row in rows for k in row.losers})
        self.marks = sum(len(row.winners) + len(row.losers) for row in rows)
        self.test = 1 + self.marks // len(rows) // 25
        self.scan = 2 + self.n * (1500 + len(rows)) // 12_000 + len(rows) // 80

    def errors(self, theta: list[int]) -> Iterator[Step]:
        for row in compress(self.rows, self._scaled.errors(theta)):
            yield row, row.losers if self.demote_all else self.demoted(theta, row)

    def demoted(self, theta: list[int], row: Row) -> Columns:
        """The columns that this row demotes: none unless it is an error."""
        return tuple(self._scaled.blamed(theta, row.erc))

    def next_error(self, theta: list[int], rows: Sequence[Row], place: int) -> tuple[int, int]:
        """The first place from this one on, going round, that is an error, or −1; and the work."""
        tries = min(len(rows), 1 + self.scan // self.test // 2)
        for i in range(tries):
            if self.demoted(theta, rows[(place + i) % len(rows)]):
                return (place + i) % len(rows), (i + 1) * self.test
        flags, place = self._scaled.errors(theta), place % len(rows)
        places = chain(range(place, len(rows)), range(place)) if 1 in flags else ()
        found = next((i for i in places if flags[rows[i].number]), -1)
        return found, tries * self.test + self.scan + (found - place) % len(rows) // 25

    def update(self, theta: list[int], row: Row, demoted: Columns) -> list[int]:
        """Change `theta` in place, and return it."""
        self._scaled.apply(theta, row.erc, demoted)
        return theta
