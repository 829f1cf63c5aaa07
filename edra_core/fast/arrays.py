"""Judging, drawing and updating for many runs at once, on NumPy's integers. A column is a run."""

from collections.abc import Sequence
from itertools import count, zip_longest
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from edra_core.erc import Erc
from edra_core.fast.draws import DRAW_BITS
from edra_core.fast.step import Scaled

Array = NDArray[Any]

_TYPES = ((2**7, np.int8), (2**15, np.int16), (2**31, np.int32), (2**63, np.int64))
_SORTING = 1000  # What it costs to sort a value, in bytes read in judging.


def integers(reach: int) -> Any:
    """The narrowest type for numbers of magnitude up to `reach`."""
    return next((kind for beyond, kind in _TYPES if reach < beyond), object)


def signs(ercs: Sequence[Erc]) -> Array:
    """One row an ERC: 1 for W, −1 for L and 0 for e."""
    cells = (
        "".join(erc.cells for erc in ercs).encode().translate(bytes.maketrans(b"WLe", b"\1\xff\0"))
    )
    return np.frombuffer(cells, np.int8).reshape(len(ercs), -1)


@final
class _Highest:
    """For each of many sets of constraints, none empty, the highest value in each run."""

    def __init__(self, sets: Sequence[tuple[int, ...]]) -> None:
        distinct = sorted(set(sets), key=len, reverse=True)
        place = dict(zip(distinct, count()))
        self.places = np.array([place[members] for members in sets])
        # The first member of each set, then the second of each that has one, and so on.
        self.layers = [np.array([k for k in ks if k is not None]) for ks in zip_longest(*distinct)]

    def __call__(self, values: Array) -> Array:
        highest = values.take(self.layers[0], axis=0)
        for layer in self.layers[1:]:
            longer = highest[: len(layer)]
            np.maximum(longer, values.take(layer, axis=0), out=longer)
        return highest.take(self.places, axis=0)


@final
class Errors:
    """Which ERCs, each with a W and an L, are errors in each run."""

    def __init__(self, ercs: Sequence[Erc]) -> None:
        self.winner = _Highest([erc.winners for erc in ercs])
        self.loser = _Highest([erc.losers for erc in ercs])
        self.reads = 2 * len(ercs) + sum(map(len, self.winner.layers + self.loser.layers))

    def __call__(self, values: Array) -> Array:
        if self.reads * (values.itemsize - 1) > _SORTING * len(values):
            values = _heights(values)
        return self.loser(values) >= self.winner(values)


def _heights(values: Array) -> Array:
    """Small numbers that compare as the values of each run do."""
    order = values.argsort(axis=0)
    rising = np.take_along_axis(values, order, axis=0)
    heights = np.zeros(values.shape, integers(len(values)))
    np.put_along_axis(heights, order[1:], (rising[1:] != rising[:-1]).cumsum(axis=0), axis=0)
    return heights


@final
class Updates:
    """`Scaled.apply` in each run, on an ERC that is an error there. Each ERC has a W."""

    def __init__(self, stepper: Scaled, ercs: Sequence[Erc]) -> None:
        self.stepper, self.cells = stepper, np.ascontiguousarray(signs(ercs).T)
        # The promotion for l demoted on an ERC is at l plus that ERC's offset.
        most = {len(x.winners): len(x.losers) for x in sorted(ercs, key=lambda x: len(x.losers))}
        amounts, offsets = list[int](), {}
        for w, ls in most.items():
            offsets[w] = len(amounts)
            amounts += [stepper.amounts.get((l, w), 0) for l in range(ls + 1)]
        self.offsets = np.array([offsets[len(erc.winners)] for erc in ercs])
        self.amounts = np.array(amounts, integers(stepper.stride))

    def __call__(self, values: Array, ercs: Array) -> Array:
        """The values' type must hold the stride, and the result."""
        stepper, cells = self.stepper, self.cells.take(ercs, axis=1)
        promoted, demoted = cells > 0, cells < 0
        if not stepper.demotes_all:
            best = np.where(promoted, values, values.min()).max(axis=0)
            demoted &= values >= best
        rise = self.amounts.take(self.offsets.take(ercs) + demoted.sum(axis=0, dtype=np.int32))
        values = np.where(demoted, (best if stepper.jumps else values) - stepper.scale, values)
        values += promoted * rise
        return values


def pick(wrong: Array, tickets: Array, draws: Array) -> tuple[Array, Array]:
    """The error that each run draws, as `RowDraws` defines it, and the runs that have one."""
    sums = [wrong * tickets]  # Of single ERCs, then of pairs, of fours, and so on.
    most = int(tickets.max())
    while len(level := sums[-1]) > 1:
        sums.append(level[::2].astype(integers(most << len(sums))))
        sums[-1][: len(level) // 2] += level[1::2]
    total = sums.pop()[0]
    wide = integers(int(total.max()) + 1 << DRAW_BITS)
    ticket = draws.astype(wide) * total.astype(wide) >> DRAW_BITS
    ticket = np.where(total, ticket, -1).astype(total.dtype)  # With no error, keep to the left.
    ercs, runs = np.zeros(len(total), np.intp), np.arange(len(total))
    for level in reversed(sums):
        ercs += ercs
        left = level.take(ercs * len(total) + runs)
        beyond = ticket >= left
        ticket -= left * beyond
        ercs += beyond
    return ercs, total.nonzero()[0]
