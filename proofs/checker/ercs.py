"""The algebra of ERCs, and its two kinds of evidence: a fusion of rows, and the top of a ranking.

A set of rows is an integer with one bit a row. Whatever satisfies some rows satisfies their fusion,
and any ERC with more Ws or fewer Ls (`fusion.sound`). A top that violates no row can be completed
by any ranking that fits them all, since each row is decided by its highest W or L.
"""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import NamedTuple, final

from proofs.checker.fields import Meter


class Row(NamedTuple):
    winners: tuple[int, ...]
    losers: tuple[int, ...]


@final
class Rows:
    def __init__(self, rows: Sequence[Row], n: int, meter: Meter) -> None:
        self.n, self.all, self._meter = n, (1 << len(rows)) - 1, meter
        self._cost = 2 + len(rows) // 600
        meter.pay(n * len(rows) // 2, "reading the rows")
        wins, loses = ([bytearray(len(rows) // 8 + 1) for _ in range(n)] for _ in "WL")
        for i, row in enumerate(rows):
            for table, columns in ((wins, row.winners), (loses, row.losers)):
                for k in columns:
                    table[k][i >> 3] |= 1 << (i & 7)
        self.wins = [int.from_bytes(column, "little") for column in wins]
        self.loses = [int.from_bytes(column, "little") for column in loses]

    def _pay(self, columns: int) -> None:
        self._meter.pay(self._cost * (columns + 1), "the ranking arguments")

    def blanked(self, columns: Iterable[int], first: int) -> "Rows":
        """The same rows, with these columns empty in the first so many."""
        rows = copy(self)
        rows.wins, rows.loses = self.wins[:], self.loses[:]
        for k in columns:
            for table in (rows.wins, rows.loses):
                table[k] = table[k] >> first << first
        return rows

    def fusion(self, chosen: int) -> Row:
        """L where some chosen row has one, and otherwise W where some has one."""
        self._pay(self.n)
        losers = [k for k in range(self.n) if chosen & self.loses[k]]
        others = set(range(self.n)).difference(losers)
        return Row(tuple(k for k in others if chosen & self.wins[k]), tuple(losers))

    def entail(self, chosen: int, erc: Row) -> bool:
        fused = self.fusion(chosen)
        return set(fused.winners) <= set(erc.winners) and set(erc.losers) <= set(fused.losers)

    def conflict(self, chosen: int) -> bool:
        fused = self.fusion(chosen)
        return bool(fused.losers) and not fused.winners

    def apply(self, top: Sequence[int], undecided: int | None = None) -> tuple[int, int]:
        """The rows that the top of a ranking violates, and those that it leaves undecided."""
        self._pay(len(top))
        violated, undecided = 0, self.all if undecided is None else undecided
        for k in top:
            violated |= undecided & self.loses[k]
            undecided ^= undecided & (self.wins[k] | self.loses[k])
        return violated, undecided

    def search(
        self, order: Sequence[int], barred: Collection[int] = (), among: int | None = None
    ) -> tuple[list[int], int]:
        """A longest top without the barred columns, and the rows that it leaves.

        It needs no trust: what it finds goes to `apply`, `entail` or `conflict`.
        """
        top, waiting = [], dict.fromkeys(k for k in order if k not in barred)
        left, before = self.all if among is None else among, -1
        while before != len(waiting):
            self._pay(before := len(waiting))
            for k in list(waiting):
                if not left & self.loses[k]:
                    top.append(k)
                    left ^= left & self.wins[k]
                    del waiting[k]
        return top, left

    def first_not_entailed(self, ercs: Sequence[Row], order: Sequence[int]) -> int | None:
        for i, erc in enumerate(ercs):
            if erc.losers and not self.entail(self.search(order, set(erc.winners))[1], erc):
                return i
        return None
