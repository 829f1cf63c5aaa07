"""The checker's own learner, and its searches of the vectors that the learner can reach."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from operator import mul
from typing import final

from proofs.checker.audit.fields import TooLarge, positions
from proofs.checker.audit.setting import Setting, common_denominator
from proofs.checker.ercs import Row
from proofs.checker.errors import Invalid

MAX_STORED = 12_000_000

Vector = tuple[int, ...]


@final
class Learner:
    """Values are whole multiples of 1/`unit`, shifted so that the first is 0.

    The learner only compares values, so a common shift changes nothing that it does. The data
    are consistent.
    """

    def __init__(self, setting: Setting) -> None:
        self.matrix, self.demote_all = setting.matrix, setting.demote == "all"
        self.unit = common_denominator([*setting.start, *setting.amounts.values()])
        self.amounts = {pair: int(p * self.unit) for pair, p in setting.amounts.items()}
        self.start = tuple(int((x - setting.start[0]) * self.unit) for x in setting.start)
        self.rows = [row for row in dict.fromkeys(self.matrix.rows) if row.losers]
        largest = max(self.unit, *map(abs, self.start), *self.amounts.values())
        self.width = (self.matrix.n + 16) * (1 + largest.bit_length() // 256)

    def step(self, theta: Vector, row: Row) -> Vector | None:
        after = self.update(theta, row)
        return tuple([x - after[0] for x in after]) if after and after[0] else after

    def update(self, theta: Vector, row: Row) -> Vector | None:
        """The vector after this row, not shifted; or `None` if it is no error."""
        top = max([theta[h] for h in row.winners], default=0)
        undominated = [k for k in row.losers if theta[k] >= top]
        if not undominated:
            return None
        demoted = row.losers if self.demote_all else undominated
        after = list(theta)
        for k in demoted:
            after[k] -= self.unit
        for h in row.winners:
            after[h] += self.amounts[len(demoted), len(row.winners)]
        return tuple(after)

    def successors(self, theta: Vector) -> Iterator[Vector]:
        return (after for row in self.rows if (after := self.step(theta, row)))

    def order(self, value: object, what: str) -> list[Row]:
        chosen = positions(value, len(self.matrix.rows), what)
        self.matrix.meter.pay(4 * len(chosen) * self.width, f"replaying {what}")
        return [self.matrix.rows[i] for i in chosen]

    def replay(self, theta: Vector, order: list[Row]) -> Vector:
        """The vector after an order in which every row is an error."""
        for place, row in enumerate(order, 1):
            if not (after := self.step(theta, row)):
                raise Invalid(f"item {place} of an order is no error")
            theta = after
        return theta

    def errors_of(self, value: object, what: str) -> int:
        """The length of an order of errors that ends in convergence."""
        order = self.order(value, what)
        if any(self.successors(self.replay(self.start, order))):
            raise Invalid(f"{what} does not converge")
        return len(order)

    def check_none_converges(self, vectors: int, *, before: int | None) -> None:
        """Each vector that fewer than `before` errors reach (any number, if `None`) has one."""
        self._reserve(vectors)
        seen, level, depth = {self.start}, [self.start], 0
        while level and depth != before:
            depth, following = depth + 1, []
            for theta in level:
                if not any(self.successors(theta)):
                    raise Invalid(f"some order converges after {depth - 1} errors")
                for after in self.successors(theta) if depth != before else ():
                    if after not in seen:
                        _admit(len(seen), vectors)
                        seen.add(after)
                        following.append(after)
            level = following

    def most_errors(self, vectors: int) -> int:
        """The length of the longest order of errors. There must be no loop."""
        self._reserve(vectors)
        longest, path = {self.start: 0}, [(self.start, self.successors(self.start))]
        on_path = {self.start}
        while path:
            theta, rest = path[-1]
            after = next(rest, None)
            if after is None:
                on_path.remove(path.pop()[0])
                if path:
                    longest[path[-1][0]] = max(longest[path[-1][0]], longest[theta] + 1)
            elif after in on_path:
                raise Invalid("some order of errors loops")
            elif after in longest:
                longest[theta] = max(longest[theta], longest[after] + 1)
            else:
                _admit(len(longest), vectors)
                longest[after] = 0
                on_path.add(after)
                path.append((after, self.successors(after)))
        return longest[self.start]

    def check_none_exceeds(
        self, errors: int, vectors: int, bound: Fraction | None, slope: list[Fraction]
    ) -> None:
        """Go level by level, without the vectors from which the bound allows too few errors."""
        self._reserve(vectors)
        common = common_denominator(slope)
        whole = [int(c * common) for c in slope]
        first, level, stored = sum(map(mul, whole, self.start)), {self.start}, 1
        for depth in range(1, errors + 2):
            least = ceil(first + (errors + 1 - depth - (bound or 0)) * common * self.unit)
            earlier, level = level, set()
            for after in (self.update(theta, row) for theta in earlier for row in self.rows):
                if not after or after in level:
                    continue
                if bound is None or sum(map(mul, whole, after)) >= least:
                    _admit(stored + len(level), vectors)
                    level.add(after)
            stored += len(level)
        if level:
            raise Invalid(f"some order makes more than {errors} errors")

    def _reserve(self, vectors: int) -> None:
        _admit(0, vectors)
        if vectors * self.width > MAX_STORED:
            raise TooLarge("the search would take more memory than the checker allows")
        self.matrix.meter.pay(vectors * (len(self.rows) + 4) * self.width, "the search")


def _admit(stored: int, vectors: int) -> None:
    if stored >= vectors:
        raise Invalid("the search meets more vectors than the certificate says")
