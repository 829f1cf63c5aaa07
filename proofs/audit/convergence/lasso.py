"""Recognising a cycle of errors that must repeat for ever, although the values may drift apart."""

from collections.abc import Sequence

from proofs.audit.budget import Search
from proofs.audit.convergence.results import Lasso, Order
from proofs.audit.convergence.space import Space, Step


def order_of(steps: Sequence[Step]) -> Order:
    return tuple(row.place for row, _ in steps)


def find_lasso(space: Space, steps: list[Step], theta: list[int]) -> Search[Lasso | None]:
    """If the run ends in a repeated pattern that must go on, that pattern from its first round."""
    length = period(steps[len(steps) // 2 :])
    yield len(steps)
    if 4 * length > len(steps) or not repeats(space, theta, steps[-length:]):
        return None
    return (yield from tightened(space, steps, length))


def tightened(space: Space, steps: list[Step], length: int) -> Search[Lasso]:
    """The last `length` steps repeat for ever. Begin the cycle as early as it does so."""
    if length % (least := period(steps[-length:])) == 0:
        length = least
    theta, cycle = list(space.start), steps[-length:]
    for begin, step in enumerate(steps):
        if (len(steps) - begin) % length == 0 and repeats(space, theta, cycle):
            steps = steps[:begin]
            break
        space.update(theta, *step)
        yield 5 + space.n // 4
    return (yield from lasso_of(space, order_of(steps), order_of(cycle)))


def lasso_of(space: Space, prefix: Order, cycle: Order) -> Search[Lasso]:
    """The lasso with the rows that it withholds. In late rounds drift decides, and then value."""
    row_at, theta = {row.place: row for row in space.rows}, list(space.start)
    steps = []
    for place in prefix + cycle:
        steps.append((row_at[place], space.demoted(theta, row_at[place])))
        space.update(theta, *steps[-1])
    yield 3 * space.test * len(steps) + len(row_at)
    drift, steps = _drift(space, steps[len(prefix) :]), steps[len(prefix) :]
    withheld = [row_at[place] for place in sorted(row_at.keys() - set(cycle))]
    for step in steps:
        late = list(zip(drift, space.update(theta, *step), strict=True))
        yield 2 + 2 * space.test * len(withheld) + space.n // 10
        withheld = [
            row
            for row in withheld
            if max(late[k] for k in row.losers) >= max(late[h] for h in row.winners)
        ]
    return Lasso(prefix, cycle, tuple(row.place for row in withheld))


def _drift(space: Space, cycle: Sequence[Step]) -> list[int]:
    drift = [0] * space.n
    for step in cycle:
        space.update(drift, *step)
    return drift


def period(steps: Sequence[object]) -> int:
    """The least period, by the failure function of Knuth, Morris and Pratt."""
    border = [0]
    for step in steps[1:]:
        length = border[-1]
        while length and steps[length] != step:
            length = border[length - 1]
        border.append(length + (steps[length] == step))
    return len(steps) - border[-1]


def repeats(space: Space, start: list[int], cycle: Sequence[Step]) -> bool:
    """Whether these updates happen from `start`, and the drift of a round can never undo that."""
    theta, drift = list(start), _drift(space, cycle)
    for row, demoted in cycle:
        top, fastest = (max([values[h] for h in row.winners]) for values in (theta, drift))
        stay = tuple(k for k in row.losers if theta[k] >= top and drift[k] >= fastest)
        if space.demote_all:
            if not stay:
                return False
        elif stay != demoted or not all(
            k in stay or any(theta[h] > theta[k] and drift[h] >= drift[k] for h in row.winners)
            for k in row.losers
        ):
            return False
        space.update(theta, row, demoted)
    return True
