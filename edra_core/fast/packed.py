"""Cyclic runs on a small matrix, with the whole state packed into one integer.

Each L of each row has a group of bit fields, one for each W of that row. A field holds
θ(L) − θ(W) + `half`, so its top bit is set just when that W fails to dominate the L:

    [θ(n−1)] … [θ(0)] [flag | field | field] [flag | field] … [flag | field | field | field]
                       └ the first row's Ls ┘                  └ the last row's Ls ┘

Set all bits of a group but those top bits, and add 1: the carry reaches the flag just when the L
is undominated. So three operations judge every row. The fields are linear in θ, so one addition
makes an update.
"""

from collections.abc import Sequence
from typing import final

from edra_core.erc import Erc, Matrix
from edra_core.fast.step import Scaled

MAX_FIELDS = 512


def suits(stepper: Scaled) -> bool:
    """Whether to pack. A `Rule`'s update depends on nothing but which Ls are undominated."""
    return not stepper.jumps and is_small(stepper.matrix)


def is_small(matrix: Matrix) -> bool:
    """Whether the packed state is short enough to be quicker than a list of values."""
    return matrix.n + sum(len(r.losers) * (len(r.winners) or 1) for r in matrix) <= MAX_FIELDS


@final
class _Layout:
    """Where the fields lie, each with room for any number of magnitude up to `reach`."""

    def __init__(self, matrix: Matrix, reach: int) -> None:
        self.half, width = 1 << reach.bit_length(), reach.bit_length() + 1
        self.units = [0] * matrix.n  # What adding 1 to each value adds to the state.
        self.zero = self.fill = self.ones = 0
        self.flags: list[dict[int, int]] = [{} for _ in matrix]  # By row, then by L's column.
        bit = 1
        for erc, flags in zip(reversed(matrix.rows), reversed(self.flags), strict=True):
            for k in erc.losers:
                self.ones += bit
                for h in erc.winners:
                    self.units[k] += bit
                    self.units[h] -= bit
                    self.zero += self.half * bit
                    self.fill += (self.half - 1) * bit
                    bit <<= width
                flags[k] = bit
                bit <<= 1
        self.places = [bit << k * width for k in range(matrix.n)]
        self.units = [unit + place for unit, place in zip(self.units, self.places, strict=True)]
        self.zero += self.half * sum(self.places)

    def pack(self, values: Sequence[int]) -> int:
        return sum(value * unit for value, unit in zip(values, self.units, strict=True))

    def unpack(self, state: int) -> list[int]:
        return [state // place % (2 * self.half) - self.half for place in self.places]


@final
class _Steps(dict[int, int]):
    """What an error on one row adds to the state, by the flags that are set. Filled on demand."""

    def __init__(self, stepper: Scaled, layout: _Layout, erc: Erc, flags: dict[int, int]) -> None:
        self.stepper, self.layout, self.erc, self.flags = stepper, layout, erc, flags

    def __missing__(self, raised: int) -> int:
        change = [0] * len(self.erc)
        blamed = [k for k, flag in self.flags.items() if flag & raised or self.stepper.demotes_all]
        self.stepper.apply(change, self.erc, blamed)
        self[raised] = self.layout.pack(change)
        return self[raised]


def advance(stepper: Scaled, values: list[int], last: int, limit: int) -> tuple[int, int]:
    """Feed the rows in turn, from the one after `last`, until convergence or `limit` errors.

    Returns the row of the last error, and the number of errors.
    """
    layout = _Layout(stepper.matrix, 2 * (max(map(abs, values)) + limit * stepper.stride))
    masks = [sum(flags.values()) for flags in layout.flags]
    rows = {}
    for i, (erc, flags) in enumerate(zip(stepper.matrix, layout.flags, strict=True)):
        steps = _Steps(stepper, layout, erc, flags)
        sole = steps[masks[i]] if len(flags) == 1 else 0  # With one L, there is only one update.
        entry = (i, masks[i], sum(masks[i + 1 :]), sole, steps)
        rows.update({flag.bit_length(): entry for flag in flags.values()})

    state, fill, ones = layout.zero + layout.pack(values), layout.fill, layout.ones
    everywhere, later = sum(masks), sum(masks[last + 1 :])
    for errors in range(limit):  # noqa: B007
        judged = (state | fill) + ones
        if not (raised := judged & later or judged & everywhere):
            break
        last, own, later, sole, steps = rows[raised.bit_length()]
        state += sole or steps[raised & own]
    else:
        errors = limit
    values[:] = layout.unpack(state)
    return last, errors
