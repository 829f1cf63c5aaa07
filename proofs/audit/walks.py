"""Single runs. They prove nothing about other orders, but each is a witness of its own outcome."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from proofs.audit.budget import Search
from proofs.audit.lasso import Step, find_lasso, order_of
from proofs.audit.results import Lasso, Order
from proofs.audit.space import Row, Space


class Policy(NamedTuple):
    """The rows are fed in turn. After an error at one place, `resume` gives the next place."""

    rows: Sequence[Row]
    resume: Callable[[int], int]


class Unfinished(NamedTuple):
    order: Order
    theta: list[int]


def policies(rows: Sequence[Row]) -> Iterator[Policy]:
    """Cyclic, the first error each time, and at random; as listed, reversed, then shuffled."""
    source = Random(0)
    for turn in count():
        listed = rows if turn == 0 else rows[::-1] if turn == 1 else source.sample(rows, len(rows))
        yield Policy(listed, lambda place: place + 1)
        yield Policy(listed, lambda place: 0)
        yield Policy(listed, lambda place: source.randrange(len(rows)))


def walk(space: Space, policy: Policy, limit: int) -> Search[Order | Lasso | Unfinished]:
    """Run until convergence, a lasso, or `limit` errors."""
    rows, theta = policy.rows, list(space.start)
    steps: list[Step] = []
    place, quiet, review = 0, 0, 32
    yield 10 + len(rows)
    while quiet < len(rows):
        row = rows[place % len(rows)]
        if not (demoted := space.demoted(theta, row)):
            place, quiet = place + 1, quiet + 1
            continue
        if len(steps) == limit:
            return Unfinished(order_of(steps), theta)
        space.update(theta, row, demoted)
        steps.append((row, demoted))
        yield 2 + (quiet + 3) * space.scan // len(rows)
        place, quiet = policy.resume(place), 0
        if len(steps) == review:
            review *= 2
            if lasso := (yield from find_lasso(space, steps, theta)):
                return lasso
    yield space.scan
    return order_of(steps)
