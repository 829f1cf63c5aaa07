"""The perceptron as the bound sees it: nothing but difference vectors ΔΦ."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from edra_core.errors import InputError

_Exact = TypeVar("_Exact", int, Fraction)


def train_on_differences(
    differences: Sequence[Sequence[_Exact]], *, epochs: int = 100
) -> Iterator[tuple[int, tuple[_Exact | int, ...]]]:
    """From zero weights, meet the vectors in turn and add (2) each that is a violation (4).

    Yields the vector's place, from 0, and the weights after each update. It stops after a pass
    with no violation, or after `epochs` passes.

    >>> list(train_on_differences([(1, -1), (0, 1)]))
    [(0, (1, -1)), (1, (1, 0)), (1, (1, 1)), (0, (2, 0)), (1, (2, 1))]
    """
    weights: tuple[_Exact | int, ...] = (0,) * len(differences[0]) if differences else ()
    for number, vector in enumerate(differences, 1):
        if len(vector) != len(weights) or not all(isinstance(v, int | Fraction) for v in vector):
            raise InputError(
                f"vector {number} is {tuple(vector)}; give each {len(weights)} ints or Fractions"
            )
    for _ in range(epochs):
        clean = True
        for place, vector in enumerate(differences):
            if sum(w * v for w, v in zip(weights, vector, strict=True)) <= 0:
                weights = tuple(w + v for w, v in zip(weights, vector, strict=True))
                clean = False
                yield place, weights
        if clean:
            return
