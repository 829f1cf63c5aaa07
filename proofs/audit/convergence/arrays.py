"""The rows and the promotions of a `StateSpace` as NumPy arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from edra_core.fast.arrays import Array
from proofs.audit.convergence.space import Columns, StateSpace


def padded(parts: Sequence[Columns], filler: int) -> Array:
    """One line for each part, filled up to the longest."""
    width = max(map(len, parts))
    return np.array([part + (filler,) * (width - len(part)) for part in parts], np.intp)


def promotions(space: StateSpace, dtype: Any) -> Array:
    """The promotion at [l, w], or 0 where no row allows those. Only floats are not scaled."""
    table = np.zeros([1 + max(counts) for counts in zip(*space.amounts, strict=True)], dtype)
    for counts, amount in space.amounts.items():
        table[counts] = amount / space.unit if dtype is float else amount
    return table


def fits_floats(space: StateSpace) -> bool:
    """Whether floats can hold the values and their squares, to guide a search."""
    return space.largest // space.unit < 10**100
