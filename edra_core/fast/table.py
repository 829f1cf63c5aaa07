"""ERCs as columns of bits, so that one step of Recursive Constraint Demotion takes in all rows.

A set of rows, or of columns, is an integer with one bit for each member.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple, final

from edra_core.erc import Erc

_ONLY_W, _ONLY_L = str.maketrans("WLe", "100"), str.maketrans("WLe", "010")


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def masks(cells: str) -> tuple[int, int]:
    """The places of the Ws, and of the Ls."""
    backwards = "e" + cells[::-1]
    return int(backwards.translate(_ONLY_W), 2), int(backwards.translate(_ONLY_L), 2)


def satisfies(ranking: Iterable[int], erc: Erc) -> bool:
    return next((erc.cells[k] for k in ranking if erc.cells[k] != "e"), "e") != "L"


class Top(NamedTuple):
    """The top of a ranking, the columns `below` it, and the rows that it leaves `open`."""

    ranked: list[int]
    below: list[int]
    open: int


@final
class Table:
    """`wins[k]` and `loses[k]` are the rows with a W, and with an L, in column k.

    Columns are tried in `order`. One that nearly fits the rows saves time.
    """

    def __init__(self, rows: Sequence[Erc], order: Sequence[int]) -> None:
        self.rows, self.order, self.all = rows, order, (1 << len(rows)) - 1
        cells, n = "".join([row.cells for row in rows]), len(order)
        columns = [masks(cells[k::n]) for k in range(n)]
        self.wins, self.loses = [w for w, _ in columns], [l for _, l in columns]
        self._others = [self.all ^ wins for wins in self.wins]

    def top(self, barred: Iterable[int] = (), rows: int | None = None) -> Top:
        """Rank all that can stand above every barred column without violating one of `rows`."""
        below = list(barred)
        skipped = set(below)
        top = self.demote(
            self.all if rows is None else rows, [k for k in self.order if k not in skipped]
        )
        return Top(top[0], below + top[1], top[2])

    def demote(self, rows: int, order: Sequence[int]) -> tuple[list[int], list[int], int]:
        """The columns of `order` that can be ranked, those that cannot, and the rows left open."""
        loses, others, ranked = self.loses, self._others, []
        while True:
            held = []
            for k in order:
                if rows & loses[k]:
                    held.append(k)
                else:
                    ranked.append(k)
                    rows &= others[k]
            if not held or len(held) == len(order):
                return ranked, held, rows
            order = held

    def violated(self, ranking: Iterable[int]) -> int:
        """The rows in which an L comes before every W."""
        loses, others, rows, found = self.loses, self._others, self.all, 0
        for k in ranking:
            found |= rows & loses[k]
            rows &= others[k]
        return found

    def entails(self, erc: Erc, rows: int | None = None) -> bool:
        """Whether no L of the ERC can stand above all its Ws. The rows must be consistent."""
        return set(erc.losers).isdisjoint(self.top(erc.winners, rows).ranked)

    def stronger(self, erc: Erc) -> int:
        """The rows with every L of the ERC, and no W that it lacks."""
        rows = self.all
        for k, cell in enumerate(erc.cells):
            if cell != "W":
                rows &= self.loses[k] if cell == "L" else self._others[k]
        return rows

    def against(self, erc: Erc) -> tuple[int, ...]:
        """A ranking that fits the rows, with as much as can be above the Ws of the ERC."""
        top = self.top(erc.winners)
        below = set(top.below)
        return (*top.ranked, *(k for k in self.top().ranked if k in below))

    def blanked(self, columns: Iterable[int], rows: int) -> "Table":
        """The table with these columns empty in these rows. It is for `top` alone."""
        table = copy(self)
        table.loses, table._others = self.loses[:], self._others[:]
        for k in columns:
            table.loses[k] &= ~rows
            table._others[k] |= rows
        return table
