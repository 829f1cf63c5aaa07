"""The constraints that are needed: by the winners, or by the rarer forms that are attested.

Columns can go if, without their marks, some ranking still fits and no rival comes to tie. Each
variant is a case of its own: against its rivals, and again beside the inputs that do not vary.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from edra_core import Erc
from edra_core.fast.table import Table
from edra_core.formats import Data
from edra_core.tableau import compare


class Needs(NamedTuple):
    """`suffice` says whether all the others can go at once."""

    needed: tuple[int, ...]
    suffice: bool
    by_variants: tuple[int, ...]


def find_needs(
    data: Data, given: Sequence[Erc], ranking: Sequence[int], *, variants: bool = True
) -> Needs:
    """`ranking` fits the data and the given rankings."""
    places = {erc: i for i, erc in enumerate(dict.fromkeys(data.matrix))}
    winners = (1 << len(places)) - 1

    def bits(ercs: Iterable[Erc]) -> int:
        return sum(1 << i for i in {places.setdefault(erc, len(places)) for erc in ercs})

    varying = [one for one in data.tableaux if variants and one.attested[1:]]
    alone = {
        bits(compare(form, rival) for rival in tableau.candidates)
        for tableau in varying
        for form in tableau.attested
    }
    pairs = zip(data.pairs, data.matrix, strict=True) if varying else ()
    steady = bits(erc for pair, erc in pairs if not pair.tableau.attested[1:])
    table, own = Table([*places, *given], ranking), (1 << len(places)) - 1
    known, marked = table.all ^ own, list(map(or_, table.wins, table.loses))
    cases = alone | {rows | steady for rows in alone}
    cases = {rows for rows in cases if not table.top(rows=rows | known).below}

    def can_spare(columns: Collection[int], cases: Iterable[int]) -> bool:
        touched = reduce(or_, (table.wins[k] for k in columns), 0)
        apart = reduce(or_, (marked[k] for k in range(len(ranking)) if k not in columns), 0)
        blanked = table.blanked(columns, own)
        return not any(
            rows & touched & ~apart or blanked.top(rows=rows | known).below
            for rows in cases
            if rows & touched
        )

    columns = range(len(ranking))
    idle = [k for k in columns if can_spare([k], [winners])]
    spare = [k for k in idle if can_spare([k], cases)]
    return Needs(
        tuple(k for k in columns if k not in spare),
        can_spare(set(spare), [winners, *cases]),
        tuple(k for k in idle if k not in spare),
    )
