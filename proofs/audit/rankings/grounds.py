"""What the data and the given rankings entail, and a small set of rows that does.

A set entails an ERC when it has an L under each L of the ERC, and under each of its own Ws that is
no W of the ERC. The smallest is hard to find, so a beam search adds a row at a time.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple, final

from edra_core import Erc, Matrix
from edra_core.fast.table import Table, masks, members
from edra_core.fusion import negation
from proofs.audit.conflict import find_conflict
from proofs.audit.rankings.result import Grounds, Required

BEAM, CHOICES = 6, 24


@final
class Evidence:
    """The `table` has each ERC with an L once, the simplest first, and then the given ones."""

    def __init__(self, matrix: Matrix, given: Sequence[Erc], ranking: Sequence[int]) -> None:
        first: dict[str, int] = {}
        for i, erc in enumerate(matrix):
            first.setdefault(erc.cells, i)
        rows = matrix.rows
        self._sources = sorted(
            (i for i in first.values() if rows[i].losers),
            key=lambda i: (len(rows[i].winners), len(rows[i].losers)),
        )
        self.table = Table([*(rows[i] for i in self._sources), *given], ranking)
        self.own = (1 << len(self._sources)) - 1

    def grounds(self, erc: Erc) -> Grounds | None:
        """What entails the ERC: the data alone if they do. `None` if it does not follow."""
        found = _support(self.table, erc, self.own)
        if found is None and self.own != self.table.all:
            found = _support(self.table, erc, self.table.all)
        if found is None:
            return None
        m = len(self._sources)
        rows = sorted(self._sources[i] for i in found if i < m)
        return Grounds(tuple(rows), tuple(i - m for i in found if i >= m))

    def verdict(self, erc: Erc) -> Required:
        if grounds := self.grounds(erc):
            return Required(erc, grounds)
        return Required(erc, None, self.table.against(erc), self.grounds(negation(erc)))

    def necessary(self, higher: Iterable[int], rows: int) -> tuple[tuple[int, int], ...]:
        """Each (h, k) such that k cannot be ranked before h is."""
        return tuple((h, k) for h in higher for k in self.table.top([h], rows).below[1:])


class _Partial(NamedTuple):
    """`owed` are the columns that still want an L, and `settled` those that do not."""

    rows: tuple[int, ...]
    owed: int
    settled: int


def _support(table: Table, erc: Erc, among: int) -> list[int] | None:
    """Some of the rows `among`, none of which can be dropped; `None` if all do not entail it.

    Earlier rows of the table are preferred.
    """
    if alone := table.stronger(erc) & among:
        return [next(members(alone))]

    top = table.top(erc.winners, among)
    if not set(erc.losers).isdisjoint(top.ranked):
        return None
    rows = sorted(_search(table, erc, top.open))
    # With the negation of the ERC these rows are a conflict, and each conflict holds the negation.
    trial = Matrix([*(table.rows[i] for i in rows), negation(erc)])
    return [rows[i] for i in find_conflict(trial, range(len(trial)))[:-1]]


def _search(table: Table, erc: Erc, usable: int) -> tuple[int, ...]:
    @cache
    def choices(k: int) -> list[tuple[int, int, int]]:
        rows = islice(members(usable & table.loses[k]), CHOICES)
        return [(i, *masks(table.rows[i].cells)) for i in rows]

    wins, loses = masks(erc.cells)
    beam = [_Partial((), loses, wins)]
    while beam[0].owed:
        longer: dict[int, _Partial] = {}
        for rows, owed, settled in beam:
            for i, wins, loses in choices(owed.bit_length() - 1):
                still = (owed | wins) & ~(settled | loses)
                if still not in longer:
                    longer[still] = _Partial((*rows, i), still, settled | loses)
        beam = [longer[owed] for owed in sorted(longer, key=int.bit_count)[:BEAM]]
    return beam[0].rows
