"""The fast step: judging rows and updating a list of values in place."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import lcm
from typing import Any, final

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.rules import Edcd, Learner, Rule

MAX_SCALE_BITS = 10_000
_FLAGS = bytes.maketrans(b"01", b"\0\1")

Values = list[Any]
"""A ranking vector times a stepper's `scale`: whole numbers, or else fractions."""


def stepper_of(matrix: Matrix, learner: Learner, start: Sequence[Fraction]) -> "Stepper":
    kind = Scaled if isinstance(learner, Rule | Edcd) else Stepper
    return kind(matrix, learner, start)


class Stepper:
    """Any learner on a matrix, by the learner's own methods."""

    scale = 1

    def __init__(self, matrix: Matrix, learner: Learner, start: Sequence[Fraction]) -> None:
        learner.check(matrix)
        self.matrix, self.learner = matrix, learner
        self.start: Values = list(start)

    def blamed(self, values: Values, erc: Erc) -> Sequence[int]:
        """The Ls that an update may lower: none unless the ERC is an error."""
        return erc.losers if erc.losers and self.learner.is_error(tuple(values), erc) else ()

    def apply(self, values: Values, erc: Erc, blamed: Sequence[int]) -> None:
        after = self.learner.update(tuple(values), erc)
        if len(after) != len(values) or not all(isinstance(x, int | Fraction) for x in after):
            raise InputError(
                f"the learner {self.learner.name} gave {after!r}; "
                "let `update` return one int or Fraction a constraint"
            )
        values[:] = map(Fraction, after)

    def errors(self, values: Values) -> bytes:
        """1 for each row that is an error, and 0 for the others."""
        return bytes(bool(self.blamed(values, erc)) for erc in self.matrix)

    def exact(self, values: Values) -> tuple[Fraction, ...]:
        return tuple(Fraction(value, self.scale) for value in values)

    def updates(
        self, values: Values, order: Iterator[int], counts: Callable[[int], bool] | None = None
    ) -> Iterator[int]:
        """Make each update in turn, and yield its row. An error that `counts` denies is skipped.

        Rows are tried one by one while errors are frequent. After a lull all rows are judged at
        once, which either shows convergence or lets the order be skipped up to its next error.
        """
        rows = self.matrix.rows
        lull = 8 + 2 * self.matrix.n + len(rows) // 256  # About as costly as judging all rows.
        while True:
            for i in islice(order, lull):
                if (blamed := self.blamed(values, rows[i])) and (counts is None or counts(i)):
                    break
            else:
                if 1 not in (flags := self.errors(values)):
                    return
                wrong = filter(flags.__getitem__, order)
                if (i := next(filter(counts, wrong) if counts else wrong, -1)) < 0:
                    return
                blamed = self.blamed(values, rows[i])
            self.apply(values, rows[i], blamed)
            yield i

    def ending(
        self, values: Values, order: Iterator[int], errors: int, limit: int | None
    ) -> list[int]:
        """Go on from so many errors. Their total if the run converges within `limit`, else none."""
        for _ in self.updates(values, order):
            if errors == limit:
                return []
            errors += 1
        return [errors]


@final
class Scaled(Stepper):
    """A `Rule` or EDCD in whole numbers: every value times one common denominator.

    A demoted value falls by 1, from where it was or, if `jumps`, from the best W's.
    """

    def __init__(self, matrix: Matrix, learner: Learner, start: Sequence[Fraction]) -> None:
        self.matrix, self.learner = matrix, learner
        rule = learner if isinstance(learner, Rule) else None
        amounts = rule.amounts(matrix) if rule else {}
        self.jumps, self.demotes_all = not rule, bool(rule and rule.demote == "all")
        for denominator in {number.denominator for number in (*start, *amounts.values())}:
            self.scale = lcm(self.scale, denominator)
            if self.scale.bit_length() > MAX_SCALE_BITS:
                raise InputError(
                    "the common denominator of the start and the promotions has over "
                    f"{MAX_SCALE_BITS:,} bits; use simpler fractions"
                )
        self.start = list(map(self._whole, start))
        self.amounts = {counts: self._whole(amount) for counts, amount in amounts.items()}
        self.stride = max([self.scale, *self.amounts.values()])
        """No error takes the largest magnitude further."""
        self.largest = max(self.stride, *map(abs, self.start))

    def _whole(self, number: Fraction) -> int:
        return number.numerator * (self.scale // number.denominator)

    def blamed(self, values: Values, erc: Erc) -> Sequence[int]:
        if not erc.winners:
            return erc.losers
        top = max(map(values.__getitem__, erc.winners))
        undominated = [k for k in erc.losers if values[k] >= top]
        return erc.losers if self.demotes_all and undominated else undominated

    def apply(self, values: Values, erc: Erc, blamed: Sequence[int]) -> None:
        one = self.scale
        if self.jumps and erc.winners:
            best = max(map(values.__getitem__, erc.winners))
            for k in blamed:
                values[k] = best
        for k in blamed:
            values[k] -= one
        if amount := self.amounts.get((len(blamed), len(erc.winners))):
            for k in erc.winners:
                values[k] += amount

    def errors(self, values: Values) -> bytes:
        (no_win, loses), m = self._columns, len(self.matrix.rows)
        # From the top down, a W covers its row, but only for the Ls of a lower value.
        uncovered, wrong, level = (1 << m) - 1, 0, None
        for k in sorted(range(len(values)), key=values.__getitem__, reverse=True):
            if values[k] != level:
                level, exposed = values[k], uncovered
                if not exposed:
                    break
            wrong |= loses[k] & exposed
            uncovered &= no_win[k]
        return f"{wrong:0{m}b}".encode().translate(_FLAGS)

    @cached_property
    def _columns(self) -> list[list[int]]:
        """For "not W" and then for L, each column as one bit a row, the first row highest."""
        n, cells = self.matrix.n, "".join(row.cells for row in self.matrix)
        tables = (str.maketrans("WLe", "011"), str.maketrans("WLe", "010"))
        return [[int(cells[k::n].translate(table), 2) for k in range(n)] for table in tables]
