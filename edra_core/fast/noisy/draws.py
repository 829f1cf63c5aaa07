"""The random numbers of trials, drawn in bulk."""

from collections.abc import Sequence
from typing import NamedTuple, final

import numpy as np

from edra_core.fast.noisy.tables import Floats, Places

_CELLS = 2**12


class Draws(NamedTuple):
    """For each trial: the place of its form, a column of noise, and a uniform number."""

    forms: Places
    noise: Floats
    luck: Floats

    def part(self, begin: int, end: int) -> "Draws":
        return Draws(self.forms[begin:end], self.noise[:, begin:end], self.luck[begin:end])


@final
class Forms:
    """Turns uniform numbers into the places of forms with these chances."""

    def __init__(self, chances: Sequence[float]) -> None:
        self._edges = np.cumsum(chances)[:-1] * _CELLS
        ends = self._edges.searchsorted(np.arange(_CELLS + 1), side="right")
        self._guide: Places = np.where(ends[:-1] == ends[1:], ends[:-1], -1)

    def __call__(self, uniform: Floats) -> Places:
        """Most fall in a cell that belongs to one form, and need no search."""
        points = uniform * _CELLS
        forms = self._guide.take(points.astype(np.intp))
        unsure = (forms < 0).nonzero()[0]
        forms[unsure] = self._edges.searchsorted(points[unsure], side="right")
        return forms


@final
class Source:
    """Draws for `n` slots, with noise of this `deviation`."""

    def __init__(self, seed: Sequence[int], n: int, deviation: float, forms: Forms) -> None:
        self._random = np.random.Generator(np.random.SFC64(seed))
        self._n, self._deviation, self._forms = n, deviation, forms

    def draws(self, count: int) -> Draws:
        first, second = self._random.random((2, count))
        return Draws(self._forms(first), self.noise(count), second)

    def noise(self, count: int) -> Floats:
        """By the Box–Muller transform in single precision, four times as fast as NumPy's normal."""
        size = count * self._n
        if not self._deviation:
            return np.zeros((self._n, count))
        bits = self._random.bit_generator.random_raw((size + 1) // 2).view(np.uint32)
        radius, angle = both = bits.astype(np.float32).reshape(2, -1)
        radius += 0.5
        radius *= 2.0**-32
        np.log(radius, out=radius)
        radius *= -2 * self._deviation**2
        np.sqrt(radius, out=radius)
        angle *= 2 * np.pi * 2.0**-32
        cosine = np.cos(angle)
        np.sin(angle, out=angle)
        angle *= radius
        radius *= cosine
        return both.ravel()[:size].astype(np.float64).reshape(self._n, count)
