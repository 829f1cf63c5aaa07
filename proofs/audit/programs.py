"""Linear programs in floats, by HiGHS. An answer is only a suggestion: confirm it exactly."""

from collections.abc import Sequence
from math import inf
from typing import final

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


class Unsolved(Exception):
    """HiGHS refused a number, such as one of 10^15 or more, or gave up. Nothing follows."""


@final
class Program:
    """Minimise Σ `costs`·x within the bounds. Rows may be added between solutions.

    >>> program = Program([1, 3])
    >>> program.add_row([0, 1], [1, 2], at_least=4)
    >>> program.solve().tolist()
    [4.0, 0.0]
    """

    def __init__(self, costs: ArrayLike, *, lower: ArrayLike = 0, upper: ArrayLike = inf) -> None:
        self._solver = highspy.Highs()  # type: ignore[no-untyped-call]
        _require(self._solver.setOptionValue("output_flag", False))
        _require(self._solver.setOptionValue("solver", "simplex"))
        n = len(prices := np.asarray(costs, float))
        _require(self._solver.addVars(n, np.full(n, lower, float), np.full(n, upper, float)))
        _require(self._solver.changeColsCost(n, np.arange(n, dtype=np.int32), prices))
        self.work = 0
        """The pivots so far, each times the entries of the program."""

    def add_row(
        self,
        columns: Sequence[int],
        entries: ArrayLike,
        *,
        at_least: float = -inf,
        at_most: float = inf,
    ) -> None:
        places, numbers = np.asarray(columns, np.int32), np.asarray(entries, float)
        _require(self._solver.addRow(at_least, at_most, len(places), places, numbers))

    def solve(self, *, max_work: int | None = None) -> Floats | None:
        """An optimum, or `None` if the rows seem to allow no point."""
        solver, entries = self._solver, max(1, self._solver.getNumNz())
        if max_work is not None:
            pivots = max(1, (max_work - self.work) // entries)
            _require(solver.setOptionValue("simplex_iteration_limit", pivots))
        _require(solver.run())
        self.work += solver.getInfo().simplex_iteration_count * entries
        if (status := solver.getModelStatus()) == highspy.HighsModelStatus.kInfeasible:
            return None
        if status != highspy.HighsModelStatus.kOptimal:
            raise Unsolved(solver.modelStatusToString(status))
        return np.array(solver.getSolution().col_value)

    def duals(self) -> Floats:
        """The multiplier of each row, at the last optimum."""
        return np.array(self._solver.getSolution().row_dual)


def _require(status: highspy.HighsStatus) -> None:
    """A warning means that a tiny entry was dropped, or a limit reached, which `solve` sees."""
    if status == highspy.HighsStatus.kError:
        raise Unsolved("HiGHS refused the program")
