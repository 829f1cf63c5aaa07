"""The random order on a large matrix, with the rows that are no error sifted out by NumPy.

The rows drawn are those of `learner.feed`, so a seed gives the same run. The longer the wait for an
error, the more rows are judged at a time: one, then a block of the next draws, then all there are.
"""

from collections.abc import Iterator
from typing import final

import numpy as np

from edra_core.fast.arrays import Array, integers, signs
from edra_core.fast.step import Scaled
from edra_core.learner import generator

_WORDS = 2**16  # Taken from the generator at a time.
_FIRST_BLOCK = 128


@final
class _Draws:
    """What `Random(seed).randrange(rows)` gives: the top bits of each word, unless too large."""

    def __init__(self, rows: int, seed: int) -> None:
        self.rows, self.source, self.waiting = rows, generator(seed), np.empty(0, np.intp)

    def peek(self, most: int) -> Array:
        while not len(self.waiting):
            words = np.frombuffer(self.source.randbytes(4 * _WORDS), "<u4")
            drawn = words >> 32 - self.rows.bit_length()
            self.waiting = drawn.compress(drawn < self.rows).astype(np.intp)
        return self.waiting[:most]

    def drop(self, number: int) -> None:
        self.waiting = self.waiting[number:]

    def drop_to_error(self, wrong: Array) -> bool:
        """Given which of the next draws are errors, drop those before the first. Is there one?"""
        found = bool(wrong[first := int(wrong.argmax())])
        self.drop(first if found else len(wrong))
        return found


def random_errors(stepper: Scaled, values: list[int], seed: int) -> Iterator[int]:
    """Each next error of values that are updated in the meantime."""
    rows, n = stepper.matrix.rows, stepper.matrix.n
    draws, cells = _Draws(len(rows), seed), signs(rows)
    marks = int(np.count_nonzero(cells)) // len(rows)
    tries = (400 + 3 * n) // (12 + marks)  # About as costly as setting up a block.
    while True:
        for tried, i in enumerate(draws.peek(tries).tolist(), 1):  # noqa: B007
            if found := stepper.blamed(values, rows[i]):
                break
        draws.drop(tried)
        if found:
            yield i
        elif not _sift_blocks(values, draws, cells):
            if 1 not in (flags := stepper.errors(values)):
                return
            while not draws.drop_to_error(np.frombuffer(flags, bool).take(draws.peek(len(rows)))):
                pass


def _sift_blocks(values: list[int], draws: _Draws, cells: Array) -> bool:
    """Look for the next error until that has cost about as much as judging all rows."""
    height = {value: place for place, value in enumerate(sorted(set(values)), 1)}
    heights = np.array([height[value] for value in values], integers(len(height)))
    size = _FIRST_BLOCK
    while size * 16 <= len(cells):
        signed = cells.take(draws.peek(size), axis=0) * heights
        if draws.drop_to_error(-signed.min(axis=1) >= signed.max(axis=1, initial=1)):
            return True
        size *= 2
    return False
