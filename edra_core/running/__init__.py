"""Running the learner on a user's data: what `edra run` does."""

import os
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Literal, Unpack, final

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.fast import MAX_ERRORS, learn_fast
from edra_core.fast.draws import RowDraws
from edra_core.formats import Data
from edra_core.learner import Order
from edra_core.rules import Learner, rule_named
from edra_core.running.problem import Problem, Setting, problem_of
from edra_core.running.trace import trace_file
from edra_core.support.phrases import counted, listed, with_decimal

Ending = Literal["converged", "limit", "order-ended", "inconsistent"]
_ENDINGS = {
    "converged": "Converged after {}.",
    "limit": "Not converged: stopped at the limit of {}.",
    "order-ended": "Not converged: the order ended after {}.",
    "inconsistent": "The learner was not run.",
}


@final
@dataclass(frozen=True, slots=True, repr=False)
class Outcome:
    """Why the run stopped, its errors, its last vector, and whether any ranking fits the data."""

    stopped: Ending
    errors: int
    final: tuple[Fraction, ...]
    consistent: bool
    problem: Problem = field(compare=False)

    @property
    def converged(self) -> bool:
        return self.stopped == "converged"

    @property
    def was_cut(self) -> bool:
        return self.stopped == "limit"

    @property
    def values(self) -> dict[str, Fraction]:
        """The last values by name, highest first."""
        pairs = zip(self.problem.data.constraints, self.final, strict=True)
        return dict(sorted(pairs, key=lambda pair: -pair[1]))

    @property
    def ending(self) -> str:
        return _ENDINGS[self.stopped].format(counted(self.errors, "error"))

    def fields(self) -> dict[str, object]:
        """The run's JSON keys. Exact numbers other than counts are strings."""
        return {
            "converged": self.converged,
            "errors": self.errors,
            "final": list(map(str, self.final)),
            "stopped": self.stopped,
        }

    def __repr__(self) -> str:
        values = listed([f"{name} = {with_decimal(x)}" for name, x in self.values.items()])
        return f"<Outcome, with {self.problem.losers} losers. {self.ending} {values}>"


def run_learner(
    data: Data | Matrix,
    rule: Learner | str = "calibrated",
    *,
    order: Order | Literal["frequency"] = "cyclic",
    seed: int = 0,
    max_errors: int | None = None,
    trace: Path | str | None = None,
    force: bool = False,
    progress: Callable[[int], object] = lambda errors: None,
    **setting: Unpack[Setting],
) -> Outcome:
    """Run the fast learner, and write the file `trace` if one is named.

    Inconsistent data are not fed in an endless order, as no run on them converges. A list of rows,
    from 0, is fed as given, unless `losers` is `own`. `progress` is now and then told the number
    of errors so far.

    >>> from edra_core.formats import read_data
    >>> run_learner(read_data("pater"), "gla", max_errors=50).stopped
    'limit'
    """
    if isinstance(order, Iterable) and not isinstance(order, str):
        order = list(order)
    if not isinstance(trace, str | os.PathLike | None):
        raise InputError(f"the trace is {trace!r}; give the path of a file")
    endless = order in ("cyclic", "random", "frequency")
    if not endless and setting.get("losers") is None:
        setting["losers"] = "any"
    problem, learner = problem_of(data, **setting), rule_named(rule)
    problem.admit(learner)
    rows: Order | RowDraws
    if order == "frequency" or (order == "random" and problem.outputs):
        rows = problem.draws(str(order))
    else:
        rows = order
    hopeless = endless and problem.defeats(learner)
    with nullcontext() if trace is None else trace_file(Path(trace), problem, force) as record:
        run = learn_fast(
            problem.matrix,
            learner,
            start=problem.start,
            order=() if hopeless else rows,
            seed=seed,
            max_errors=max_errors,
            outputs=None if isinstance(rows, RowDraws) else problem.outputs,
            on_update=record,
            progress=progress,
        )
    limit = MAX_ERRORS if max_errors is None else max_errors
    stopped: Ending = "limit" if run.errors == limit else "order-ended"
    if run.converged or hopeless:
        stopped = "converged" if run.converged else "inconsistent"
    return Outcome(stopped, run.errors, run.final, problem.alone.consistent, problem)
