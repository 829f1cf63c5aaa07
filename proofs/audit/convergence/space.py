"""One learner on one problem, for the searches: the core's fast step, and what each use costs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, compress
from typing import NamedTuple, final

from edra_core import Erc, InputError, Learner, Matrix, Rule
from edra_core.fast.outputs import Outputs
from edra_core.fast.step import Scaled, Stepper, Values, stepper_of
from edra_core.running.problem import Problem

MAX_BITS = 4096
_FRACTIONS = 15  # How many times as much a step costs in them.

Columns = tuple[int, ...]


class Row(NamedTuple):
    """A row that has an L: the `number` of its ERC among such, and its `place` in the matrix."""

    number: int
    place: int
    winners: Columns
    losers: Columns
    erc: Erc


Step = tuple[Row, Columns]
"""An error: its row, and the columns demoted."""


def rows_of(matrix: Matrix) -> list[Row]:
    """The first copy of each row that has an L."""
    first: dict[str, Row] = {}
    for i, erc in enumerate(matrix):
        if erc.losers and erc.cells not in first:
            first[erc.cells] = Row(len(first), i, erc.winners, erc.losers, erc)
    return list(first.values())


def space_of(
    rows: list[Row], learner: Learner, start: Sequence[Fraction], problem: Problem | None = None
) -> "StateSpace | None":
    """`None` if the numbers are too long to search with. The learner is defined on these rows.

    Any loser may be fed, unless the `problem` says otherwise.
    """
    try:
        space = StateSpace(
            rows, stepper_of(Matrix(row.erc for row in rows), learner, start), problem
        )
    except InputError:
        return None
    largest = max(map(abs, space.start)), max(space.amounts.values(), default=0)
    longest = max(space.unit, *(Fraction(x, space.unit).numerator for x in largest))
    return space if longest.bit_length() <= MAX_BITS else None


@final
class StateSpace:
    """Every value is multiplied by `unit`.

    `rows` are the distinct ERCs, and `moves` the rows that a run can be fed. The learner is
    `additive` if an update depends only on its step. `marks` counts the Ws and Ls. `test` is the
    work of judging one row, and `scan` that of judging all at once. `live` columns have an L.
    """

    def __init__(self, rows: list[Row], stepper: Stepper, problem: Problem | None) -> None:
        self.rows, self.stepper, self._problem = rows, stepper, problem
        self.start, self.unit, self.n = stepper.start, stepper.scale, len(stepper.start)
        self.additive = isinstance(stepper.learner, Rule)
        self.live = sorted({k for row in rows for k in row.losers})
        self.marks = sum(len(row.winners) + len(row.losers) for row in rows)
        self.test = 1 + self.marks // len(rows) // 25
        self.scan = 2 + self.n * (1500 + len(rows)) // 12_000 + len(rows) // 80
        if isinstance(stepper, Scaled):
            self.amounts, self.largest = stepper.amounts, stepper.largest
            one_l = self.additive and all(len(row.losers) == 1 for row in rows)
            self.demote_all = stepper.demotes_all or one_l
        else:
            self.amounts, self.largest, self.demote_all = {}, 1, False
            self.test = _FRACTIONS * self.test + self.n
            self.scan = self.test * len(rows) // 2
        self._outputs_tested = 0

    @cached_property
    def outputs(self) -> Outputs | None:
        """`None` if every error's loser can be output, as where no input has two losers."""
        outputs = self._problem and self._problem.outputs
        return outputs if outputs and max(map(len, outputs.rows)) > 1 else None

    @cached_property
    def moves(self) -> list[Row]:
        """Equal losers of equal tableaux count once, and harmonically bounded ones not at all."""
        if not (self._problem and (outputs := self.outputs)):
            return self.rows
        moves, ercs, tied = [], {row.erc: row for row in self.rows}, [0] * self.n
        for j in self.inputs:
            losers = zip(outputs.tableaux[j][1:], outputs.rows[j], strict=True)
            for i in sorted(dict(reversed(list(losers))).values()):
                row = ercs.get(self._problem.matrix.rows[i])
                if row and outputs.can_win(tied, *outputs.places[i]):
                    moves.append(row._replace(place=i))
        return moves

    @cached_property
    def inputs(self) -> list[int]:
        """The first copy of each tableau."""
        first: dict[object, int] = {}
        for j, marks in enumerate(self.outputs.tableaux if self.outputs else ()):
            first.setdefault(tuple(marks), j)
        return list(first.values())

    def can_output(self, theta: Values, row: Row, drift: Values | None = None) -> bool:
        """Whether the row's loser may be fed; with `drift`, in every round from here on."""
        if not (outputs := self.outputs):
            return True
        self._outputs_tested += 1
        return outputs.can_win(theta, *outputs.places[row.place], drift)

    def work_on_outputs(self) -> int:
        """Since this was last asked."""
        tested, self._outputs_tested = self._outputs_tested, 0
        return tested * (2 + self.n // 8)

    def errors(self, theta: Values) -> Iterator[Step]:
        """One for each distinct ERC."""
        for row in compress(self.rows, self.stepper.errors(theta)):
            if self.outputs:
                alike = self._alike[row.number]
                if not (move := next((x for x in alike if self.can_output(theta, x)), None)):
                    continue
                row = move
            yield row, row.losers if self.demote_all else self.blamed(theta, row)

    @cached_property
    def _alike(self) -> list[list[Row]]:
        alike: list[list[Row]] = [[] for _ in self.rows]
        for move in self.moves:
            alike[move.number].append(move)
        return alike

    def blamed(self, theta: Values, row: Row) -> Columns:
        """The columns that this row demotes if it is fed: none unless its ERC is an error."""
        return tuple(self.stepper.blamed(theta, row.erc))

    def errs(self, theta: Values, row: Row) -> bool:
        return bool(self.stepper.blamed(theta, row.erc)) and self.can_output(theta, row)

    def next_error(self, theta: Values, rows: Sequence[Row], place: int) -> tuple[int, int]:
        """The first place from this one on, going round, that is an error, or −1; and the work."""
        tries = min(len(rows), 1 + self.scan // self.test // 2)
        for i in range(tries):
            if self.errs(theta, rows[(place + i) % len(rows)]):
                return (place + i) % len(rows), (i + 1) * self.test + self.work_on_outputs()
        flags, place = self.stepper.errors(theta), place % len(rows)
        places = chain(range(place, len(rows)), range(place)) if 1 in flags else ()
        found = next(
            (i for i in places if flags[rows[i].number] and self.can_output(theta, rows[i])), -1
        )
        skipped = (found - place) % len(rows) // 25
        return found, tries * self.test + self.scan + skipped + self.work_on_outputs()

    def update(self, theta: Values, row: Row, demoted: Columns) -> Values:
        """Change `theta` in place, and return it."""
        self.stepper.apply(theta, row.erc, demoted)
        return theta

    def feed(self, theta: Values, row: Row) -> Step:
        """Update on a row that is an error."""
        self.update(theta, row, demoted := self.blamed(theta, row))
        return row, demoted
