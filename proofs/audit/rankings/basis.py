"""The skeletal basis, from one run of Recursive Constraint Demotion a row.

Rank all that can stand above the Ws of a row. The Ws that could come next are those that the row
cannot spare. An L of the row belongs to the basis if any one of them, ranked next, would free it.
If one would not, another row holds that L down for longer, and says more.
"""

from collections.abc import Sequence

from edra_core import Erc
from edra_core.fast.table import Table

FIRST_BATCH = 128


def skeletal_basis(rows: Sequence[Erc], order: Sequence[int]) -> list[Erc]:
    """An equivalent set of ERCs from which no W, L or row can be dropped. `order` fits `rows`."""
    table = Table(_informative(rows, order), order)
    found: dict[tuple[int, ...], set[int]] = {}
    for row in table.rows:
        held = table.top(row.winners).open
        winners = tuple(k for k in row.winners if not held & table.loses[k])
        freed = held
        for k in winners:
            freed &= table.wins[k]
        held ^= freed
        if losers := [k for k in row.losers if not held & table.loses[k]]:
            found.setdefault(winners, set()).update(losers)

    place = {k: i for i, k in enumerate(order)}
    simplest = sorted(found, key=lambda ks: (len(ks), sorted(place[k] for k in ks)))
    return [Erc.of(len(order), winners, found[winners]) for winners in simplest]


def _informative(rows: Sequence[Erc], order: Sequence[int]) -> list[Erc]:
    """Leave out rows that earlier ones entail, so that the cost of a run follows the basis."""
    kept: list[Erc] = []
    start = 0
    while start < len(rows):
        known, end = Table(kept[:], order), start + max(FIRST_BATCH, len(kept) // 2)
        kept += [row for row in rows[start:end] if not known.entails(row)]
        start = end
    return kept
