"""The checker's own learner."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, final

from proofs.checker.audit.setting import Setting, common_denominator
from proofs.checker.audit.tableaux import Candidate
from proofs.checker.ercs import Row
from proofs.checker.errors import Invalid
from proofs.checker.fields import positions

Vector = tuple[int, ...]


class Move(NamedTuple):
    """A row; and its loser, if the learner must be able to output that."""

    row: Row
    loser: Candidate | None


@final
class Learner:
    """Values are whole multiples of 1/`unit`, shifted so that the first is 0.

    The learner only compares values, so a common shift changes nothing that it does. The data
    are consistent. `rows` are the distinct ones with an L, and `moves` the ways to feed them.
    """

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.matrix, self.demote_all = setting.matrix, setting.demote == "all"
        self.unit = common_denominator([*setting.start, *setting.amounts.values()])
        self.amounts = {pair: int(p * self.unit) for pair, p in setting.amounts.items()}
        self.start = tuple(int((x - setting.start[0]) * self.unit) for x in setting.start)
        self.rows = [row for row in dict.fromkeys(self.matrix.rows) if row.losers]
        losers = setting.tableaux.losers if setting.tableaux else [None] * len(self.matrix.rows)
        self._fed = list(map(Move, self.matrix.rows, losers))
        self.moves = [move for move in dict.fromkeys(self._fed) if move.row.losers]
        largest = max(self.unit, *map(abs, self.start), *self.amounts.values())
        self.width = (self.matrix.n + 16) * (1 + largest.bit_length() // 256)

    def require_promotion(self, what: str) -> None:
        if self.setting.edcd:
            raise Invalid(f"{what} needs a rule whose demotions are by 1")

    def can_output(self, one: Candidate | None, theta: Vector, drift: Sequence[int] = ()) -> bool:
        tableaux = self.setting.tableaux
        return not (one and tableaux) or tableaux.can_win(one, theta, drift)

    def step(self, theta: Vector, move: Move) -> Vector | None:
        after = self.update(theta, move)
        return tuple([x - after[0] for x in after]) if after and after[0] else after

    def update(self, theta: Vector, move: Move) -> Vector | None:
        """The vector after this row, not shifted; or `None` if it is no error."""
        row, loser = move
        top = max([theta[h] for h in row.winners], default=0)
        undominated = [k for k in row.losers if theta[k] >= top]
        if not undominated or (loser and not self.can_output(loser, theta)):
            return None
        demoted = row.losers if self.demote_all else undominated
        after = list(theta)
        for k in demoted:
            after[k] = (top if self.setting.edcd else theta[k]) - self.unit
        for h in row.winners:
            after[h] += self.amounts[len(demoted), len(row.winners)]
        return tuple(after)

    def successors(self, theta: Vector) -> Iterator[Vector]:
        return (after for move in self.moves if (after := self.step(theta, move)))

    def order(self, value: object, what: str) -> list[Move]:
        chosen = positions(value, len(self.matrix.rows), what)
        self.matrix.meter.pay(4 * len(chosen) * self.width, f"replaying {what}")
        return [self._fed[i] for i in chosen]

    def replay(self, theta: Vector, order: list[Move]) -> Vector:
        """The vector after an order in which every row is an error."""
        for place, move in enumerate(order, 1):
            if not (after := self.step(theta, move)):
                raise Invalid(f"item {place} of an order is no error")
            theta = after
        return theta

    def errors_of(self, value: object, what: str) -> int:
        """The length of an order of errors that ends in convergence."""
        order = self.order(value, what)
        if any(self.successors(self.replay(self.start, order))):
            raise Invalid(f"{what} does not converge")
        return len(order)
