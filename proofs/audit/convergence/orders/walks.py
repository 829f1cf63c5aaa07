"""Single runs. They prove nothing about other orders, but each is a witness of its own outcome."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import NamedTuple, final

from proofs.audit.budget import Search
from proofs.audit.convergence.evidence.cases import DeadEnd, refute
from proofs.audit.convergence.evidence.lasso import Lasso, find_lasso, order_of
from proofs.audit.convergence.findings import Method
from proofs.audit.convergence.result import MAX_ORDER, Order
from proofs.audit.convergence.space import Row, StateSpace, Step

WALKS_FOR_EXTREMES = 300
WALKS_FOR_VERDICT = 3000


@final
class Walks(Method):
    """A run that neither converges nor repeats may have come to a dead end."""

    activity = "trying orders"
    needs_rule = False
    walks = 0

    def wanted(self) -> bool:
        self.share = 1 if self.found.decided else 5
        return self.found.is_open or not self.found.fair_decided

    def search(self) -> Search[None]:
        found, space = self.found, self.space
        for turn, policy in enumerate(islice(_policies(space.moves), WALKS_FOR_VERDICT), 1):
            if found.decided and turn > WALKS_FOR_EXTREMES:
                return
            # Most runs are kept short, and ever fewer are allowed ever more errors.
            patience = max(512, 4 * space.n**2) * (turn & -turn)
            limit = MAX_ORDER if found.always else min(MAX_ORDER, patience)
            outcome = yield from _walk(space, space.start, policy, limit, 32 * space.additive)
            self.walks = turn
            if isinstance(outcome, Lasso):
                found.errs_for_ever(outcome)
            elif not isinstance(outcome, _Unfinished):
                found.converged(outcome)
            elif found.always:
                found.seen = max(found.seen, len(outcome.order))
            elif space.additive and found.shortest is not None and not found.fair_decided:
                cases = yield from refute(space, outcome.theta)
                if cases:
                    found.errs_for_ever(DeadEnd(outcome.order, cases))

    def tried(self) -> Iterable[str]:
        yield f"{self.walks:,} other orders were tried"


class _Policy(NamedTuple):
    """The rows are fed in turn. After an error at one place, `resume` gives the next place."""

    rows: Sequence[Row]
    resume: Callable[[int], int]


class _Unfinished(NamedTuple):
    order: Order
    theta: list[int]


def _policies(rows: Sequence[Row]) -> Iterator[_Policy]:
    """Cyclic, the first error each time, and at random; as listed, reversed, then shuffled."""
    source = Random(0)
    for turn in count():
        listed = rows if turn == 0 else rows[::-1] if turn == 1 else source.sample(rows, len(rows))
        yield _Policy(listed, lambda place: place + 1)
        yield _Policy(listed, lambda place: 0)
        yield _Policy(listed, lambda place: source.randrange(len(rows)))


def finish(space: StateSpace, theta: list[int]) -> Search[Order | None]:
    """The rest of a converging order from `theta`, with the rows in turn."""
    outcome = yield from _walk(space, theta, next(_policies(space.moves)), MAX_ORDER, 0)
    return None if isinstance(outcome, Lasso | _Unfinished) else outcome


def _walk(
    space: StateSpace, start: list[int], policy: _Policy, limit: int, review: int
) -> Search[Order | Lasso | _Unfinished]:
    """Run until convergence, `limit` errors, or a lasso, first sought after `review`, if any."""
    rows, theta = policy.rows, list(start)
    steps: list[Step] = []
    place = 0
    yield 10 + len(rows) // 4
    while True:
        place, work = space.next_error(theta, rows, place)
        yield work + 5 * space.test
        if place < 0:
            return order_of(steps)
        if len(steps) == limit:
            return _Unfinished(order_of(steps), theta)
        steps.append(space.feed(theta, rows[place]))
        place = policy.resume(place)
        if len(steps) == review:
            review *= 2
            if lasso := (yield from find_lasso(space, steps, theta)):
                return lasso
