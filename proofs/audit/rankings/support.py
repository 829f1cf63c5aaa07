"""A small set of rows that entails an ERC.

A set does when it has an L under each L of the ERC, and under each of its own Ws that is no W of
the ERC. The smallest is hard to find, so a beam search adds a row at a time.
"""

from functools import cache
from itertools import islice
from typing import NamedTuple

from edra_core import Erc, Matrix
from proofs.audit.conflict import find_conflict
from proofs.audit.rankings.table import Table, masks, members, negation

BEAM, CHOICES = 6, 24


class _Partial(NamedTuple):
    """`owed` are the columns that still want an L, and `settled` those that do not."""

    rows: tuple[int, ...]
    owed: int
    settled: int


def support(table: Table, erc: Erc, among: int) -> list[int] | None:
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
