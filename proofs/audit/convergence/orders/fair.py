"""Fair lassos: orders that err for ever, although they keep feeding every row."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import final

from proofs.audit.budget import Search
from proofs.audit.convergence.evidence.lasso import Lasso, repeats, tightened
from proofs.audit.convergence.findings import Method
from proofs.audit.convergence.space import Row, StateSpace, Step

BURSTS = (5, 10, 20, 40, 40, 80, 160)
ROUNDS = 16
LIKELY_TRIES, MAX_TRIES = 500, 20_000
WORK_FOR_A_SHORTER = 200_000


@final
class FairOrders(Method):
    """Draws priorities for the rows. A round is a burst of errors by priority, then every row."""

    activity = "seeking a fair order that fails"
    share = 2
    tries = 0

    def wanted(self) -> bool:
        return not (self.found.always or self.found.never)

    def search(self) -> Search[None]:
        spare = min(WORK_FOR_A_SHORTER, 1000 * len(self.space.moves) ** 2)
        for work in self._try():
            yield work
            if (spare := spare - work * self.found.fair_decided) < 0:
                return

    def _try(self) -> Search[None]:
        source, rows = Random(0), self.space.moves
        while self.tries < min(MAX_TRIES, len(rows) ** 4 // 4):
            self.tries += 1
            self.share = self.share if self.tries < LIKELY_TRIES else 1
            priorities, burst = source.sample(rows, len(rows)), source.choice(BURSTS)
            patience = ROUNDS * min(8, self.tries & -self.tries)
            if lasso := (yield from _rounds(self.space, priorities, burst, patience)):
                self.found.errs_for_ever(lasso)

    def tried(self) -> Iterable[str]:
        yield f"{self.tries:,} orders that keep feeding every row were tried"


def _rounds(
    space: StateSpace, rows: Sequence[Row], burst: int, patience: int
) -> Search[Lasso | None]:
    """Go on until the run converges, or some rounds must repeat."""
    theta, ends = list(space.start), dict[int, int]()
    steps: list[Step] = []

    yield 10 + len(rows) // 2
    for _ in range(patience):
        begin = len(steps)
        for _ in range(burst):
            place, work = space.next_error(theta, rows, 0)
            if place < 0:
                return None
            steps.append(space.feed(theta, rows[place]))
            yield work + 5 * space.test
        last = -1
        while last < (error := space.next_error(theta, rows, last + 1))[0]:
            last, work = error
            steps.append(space.feed(theta, rows[last]))
            yield work + 5 * space.test
        # A round that has been seen before suggests a cycle. Only `repeats` confirms it.
        key = hash(tuple([(row.place, demoted) for row, demoted in steps[begin:]]))
        if key in ends:
            cycle = steps[ends[key] :]
            yield 5 * space.test * len(cycle)
            if repeats(space, theta, cycle):
                return (yield from tightened(space, steps, len(cycle)))
        ends[key] = len(steps)
    return None
