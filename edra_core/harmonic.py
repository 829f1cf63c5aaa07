"""Harmonic Grammar's learner (after Boersma and Pater 2016, and Magri 2015).

A datum is a row of differences: the loser's violations less the winner's, so positive at a W.
Weights prefer the winner when their product with the row is positive.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.rcd import stratify

Exact = Fraction | int


def product(weights: Sequence[Exact], row: Sequence[Exact]) -> Exact:
    """By how much the winner is more harmonic than the loser."""
    return sum(v * x for v, x in zip(weights, row, strict=True))


def difference(winner: Sequence[Exact], loser: Sequence[Exact]) -> tuple[Exact, ...]:
    """The row of two candidates' violations."""
    return tuple(l - w for w, l in zip(winner, loser, strict=True))


def update(
    weights: Sequence[Exact], row: Sequence[Exact], *, rate: Exact = 1, truncate: bool = False
) -> tuple[Exact, ...]:
    """Add `rate` times the row. Truncation then raises each negative weight to 0."""
    moved = (v + rate * x for v, x in zip(weights, row, strict=True))
    return tuple(max(v, 0) if truncate else v for v in moved)


def learn_weights(
    rows: Iterable[Sequence[Exact]],
    start: Sequence[Exact],
    *,
    rate: Exact = 1,
    truncate: bool = False,
    noise: Exact = 0,
) -> Iterator[tuple[int, tuple[Exact, ...]]]:
    """Meet each row once, and update wherever the product is at most `noise`.

    Yields the row's place, from 0, and the weights after each update.

    >>> list(learn_weights([(1, -1), (0, 1)] * 2, (0, 0), truncate=True))
    [(0, (1, 0)), (1, (1, 1)), (2, (2, 0)), (3, (2, 1))]
    """
    if not all(isinstance(number, Exact) for number in (rate, noise, *start)) or rate <= 0:
        raise InputError("give the start, the noise and a rate above 0 as ints or Fractions")
    weights = tuple(start)
    for place, row in enumerate(rows):
        if len(row) != len(weights) or not all(isinstance(x, Exact) for x in row):
            raise InputError(f"row {place + 1} is {tuple(row)}; give one int or Fraction a weight")
        if product(weights, row) <= noise:
            weights = update(weights, row, rate=rate, truncate=truncate)
            yield place, weights


def exponential_weights(rows: Sequence[Sequence[int]]) -> tuple[int, ...] | None:
    """Weights whose product with each row that has an L is at least 1, if some ranking fits.

    Each stratum weighs B + 1 times the next, where B is the most that a row's Ls add up to.

    >>> exponential_weights([(1, -2, 0), (0, 1, -1)])
    (9, 3, 1)
    """
    signs = Matrix("".join("W" if x > 0 else "L" if x < 0 else "e" for x in row) for row in rows)
    if not (found := stratify(signs)).consistent:
        return None
    base = 1 + max(sum(-x for x in row if x < 0) for row in rows)
    height = {k: below for below, stratum in enumerate(reversed(found.strata)) for k in stratum}
    return tuple(base ** height[k] for k in range(signs.n))
