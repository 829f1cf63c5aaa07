"""A lasso: a cycle of errors that must repeat for ever, although the values may drift apart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import final

from edra_core.running.problem import Problem
from edra_core.support.phrases import MAX_ITEMS, listed
from proofs.audit.budget import Search
from proofs.audit.certificates import Draft, Fields, from_one
from proofs.audit.convergence.result import (
    Evidence,
    Order,
    key,
    numbered,
)
from proofs.audit.convergence.space import StateSpace, Step


@final
@dataclass(frozen=True, slots=True)
class Lasso(Evidence):
    """After `prefix`, `cycle` can be repeated for ever, with the same updates in each round.

    In time, the `withheld` rows cannot be fed anywhere in it without one more error. If there are
    none, all the data can be fed in each of those rounds, and the errors still go on.
    """

    prefix: Order
    cycle: Order
    withheld: tuple[int, ...]

    @property
    def fair(self) -> bool:
        return not self.withheld

    @property
    def orders(self) -> Mapping[str, Order]:
        return {"prefix": self.prefix, "cycle": self.cycle, "withheld": self.withheld}

    def fields(self) -> Fields:
        orders = {name: from_one(order) for name, order in self.orders.items()}
        return {"by": "lasso", "fair": self.fair, **orders}

    def certified(self) -> Draft:
        fields = {name: value for name, value in self.fields().items() if name != "withheld"}
        return fields, () if self.fair else ("which rows the cycle withholds",)

    def words(self, problem: Problem) -> Iterator[str]:
        first = f"{numbered(self.prefix)}, then " if self.prefix else ""
        yield f"This order errs for ever: {first}{numbered(self.cycle)} again and again."
        yield from key(problem, self.prefix[:MAX_ITEMS] + self.cycle)
        if self.withheld:
            names = listed([problem.label(i) for i in self.withheld], "; ")
            yield f"Its cycle withholds data that stay errors: {names}."
            yield "So it does not show that an order which keeps feeding every row can fail."
        else:
            yield "In time every other row can be fed in each round, where it is no error."


def order_of(steps: Sequence[Step]) -> Order:
    return tuple(row.place for row, _ in steps)


def find_lasso(space: StateSpace, steps: list[Step], theta: list[int]) -> Search[Lasso | None]:
    """If the run ends in a repeated pattern that must go on, that pattern from its first round."""
    length = period(steps[len(steps) // 2 :])
    yield len(steps)
    if 4 * length > len(steps) or not repeats(space, theta, steps[-length:]):
        return None
    return (yield from tightened(space, steps, length))


def tightened(space: StateSpace, steps: list[Step], length: int) -> Search[Lasso]:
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


def lasso_of(space: StateSpace, prefix: Order, cycle: Order) -> Search[Lasso]:
    """The lasso with the rows that it withholds. In late rounds drift decides, and then value.

    A row is withheld if it is an error at every point of the cycle. So are the errors of an input
    that is not in the cycle, and whose winner can be output at no point of it.
    """
    row_at, theta = {row.place: row for row in space.moves}, list(space.start)
    for place in prefix:
        space.feed(theta, row_at[place])
    first = list(theta)
    steps = [space.feed(theta, row_at[place]) for place in cycle]
    yield 3 * space.test * (len(prefix) + len(cycle)) + len(row_at)

    drift = [after - before for after, before in zip(theta, first, strict=True)]
    rounds = 1 + max(first) - min(first) + 2 * len(cycle) * space.largest
    late = [x + rounds * d for x, d in zip(first, drift, strict=True)] if space.additive else first
    withheld, outputs = [row_at[i] for i in sorted(row_at.keys() - set(cycle))], space.outputs
    unheard = set(space.inputs) - {outputs.places[i][0] for i in cycle} if outputs else set()
    for step in steps:
        space.update(late, *step)
        withheld = [row for row in withheld if space.errs(late, row)]
        unheard = {j for j in unheard if outputs and not outputs.can_win(late, j, 0)}
        yield 2 + 2 * space.test * len(withheld) + 4 * len(unheard) + space.work_on_outputs()
    if outputs:
        silent = [row for row in space.moves if outputs.places[row.place][0] in unheard]
        withheld += [row for row in silent if space.errs(late, row)]
    return Lasso(prefix, cycle, tuple(sorted({row.place for row in withheld})))


def _drift(space: StateSpace, cycle: Sequence[Step]) -> list[int]:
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


def repeats(space: StateSpace, start: list[int], cycle: Sequence[Step]) -> bool:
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
        if not space.can_output(theta, row, drift):
            return False
        space.update(theta, row, demoted)
    return True
