"""The error-driven ranking algorithm, in exact arithmetic."""

import random
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle, repeat
from numbers import Integral
from typing import Literal, final

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.rules import Learner, rule_named

Order = Literal["cyclic", "random"] | Sequence[int]
"""How the rows are fed: in turn, at random, or as listed (from 0) and once only."""


@final
@dataclass(frozen=True, slots=True)
class Update:
    """One error: its row and the demoted columns, from 0, and the ranking vector after it."""

    row: int
    demoted: tuple[int, ...]
    after: tuple[Fraction, ...]


@final
@dataclass(frozen=True, slots=True)
class Run:
    """A run, update by update. It converged if its last vector satisfies every ERC."""

    start: tuple[Fraction, ...]
    trace: tuple[Update, ...]
    converged: bool

    @property
    def errors(self) -> int:
        return len(self.trace)

    @property
    def final(self) -> tuple[Fraction, ...]:
        return self.trace[-1].after if self.trace else self.start


def learn(
    matrix: Matrix,
    rule: Learner | str,
    *,
    start: Sequence[Fraction | int] | None = None,
    order: Order = "cyclic",
    seed: int = 0,
    max_errors: int = 10_000,
) -> Run:
    """Update on each error until no row is one, the order ends, or `max_errors` are made.

    >>> from edra_core import pater
    >>> learn(pater(), "calibrated").errors
    9
    """
    learner = rule_named(rule)
    theta = first = starting_vector(matrix, start)
    learner.check(matrix)
    trace: list[Update] = []

    def errs(erc: Erc) -> bool:
        return bool(erc.losers) and learner.is_error(theta, erc)

    done = not any(map(errs, matrix))
    for i in feed(matrix, order, seed):
        if done or len(trace) >= max_errors:
            break
        if errs(matrix.rows[i]):
            before, theta = theta, learner.update(theta, matrix.rows[i])
            demoted = tuple(k for k in range(matrix.n) if theta[k] < before[k])
            trace.append(Update(i, demoted, theta))
            done = not any(map(errs, matrix))
    return Run(first, tuple(trace), done)


def starting_vector(matrix: Matrix, start: Sequence[Fraction | int] | None) -> tuple[Fraction, ...]:
    """The given start, checked, or all zeros."""
    if not isinstance(matrix, Matrix):
        raise InputError(
            f"a {type(matrix).__name__} is no Matrix; give data.matrix, or Matrix(rows)"
        )
    if start is None:
        return (Fraction(0),) * matrix.n
    if not isinstance(start, Sized) or isinstance(start, Mapping):
        raise InputError("this start is no list; give one value a constraint, or use run_learner")
    if len(start) != matrix.n:
        raise InputError(
            f"the start has {len(start)} values and the data have {matrix.n} constraints; "
            "give one value a constraint"
        )
    for place, value in enumerate(start, 1):
        if not isinstance(value, int | Fraction):
            raise InputError(f"value {place} of the start is not exact; give an int or a Fraction")
    return tuple(map(Fraction, start))


def feed(matrix: Matrix, order: Order, seed: int) -> Iterator[int]:
    """The rows, from 0, in the order in which the learner meets them."""
    if isinstance(order, str) and order in ("cyclic", "random"):
        if order == "cyclic":
            return cycle(range(len(matrix)))
        return map(generator(seed).randrange, repeat(len(matrix)))
    if isinstance(order, str) or not isinstance(order, Sized):
        raise InputError(f"there is no order {order!r}; choose cyclic, random or a list of rows")
    for place, i in enumerate(order, 1):
        if not isinstance(i, Integral) or not 0 <= i < len(matrix):
            row = f"row {i + 1}" if isinstance(i, Integral) else repr(i)
            raise InputError(
                f"item {place} of the order names {row}; "
                f"the rows run from 1 to {len(matrix)}, which in Python are 0 to {len(matrix) - 1}"
            )
    return iter(order)


def generator(seed: int) -> random.Random:
    if not isinstance(seed, Integral):
        raise InputError(f"the seed is {seed!r}; give a whole number")
    return random.Random(int(seed))
