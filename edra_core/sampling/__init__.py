"""What usually happens: a sample of exact runs in random order, as `edra run --runs` makes it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Literal, Unpack, final

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.fast import check_limit, is_sure
from edra_core.fast.many import converging_runs
from edra_core.fast.step import stepper_of
from edra_core.formats import Data
from edra_core.learner import Order
from edra_core.rules import Learner, rule_named
from edra_core.running.problem import Problem, Setting, problem_of
from edra_core.support.phrases import counted

MAX_RUNS = 10**9
MAX_ERRORS = 100_000


@final
@dataclass(frozen=True, slots=True, repr=False)
class Sample:
    """Seeded runs. They prove nothing about other runs.

    `counts` pairs each number of errors, in rising order, with the number of runs that converged
    after just so many. The statistics are of those runs, and `None` if there is none.
    """

    runs: int
    counts: tuple[tuple[int, int], ...]
    order: str
    seed: int
    max_errors: int | None
    consistent: bool
    problem: Problem = field(compare=False)

    @property
    def converged_runs(self) -> int:
        return sum(runs for _, runs in self.counts)

    @property
    def converged(self) -> bool:
        """Whether every run did."""
        return self.converged_runs == self.runs

    @property
    def was_cut(self) -> bool:
        """Whether the limit stopped some run."""
        return not self.converged and self.problem.stratification.consistent

    @property
    def errors_min(self) -> int | None:
        return self.counts[0][0] if self.counts else None

    @property
    def errors_max(self) -> int | None:
        return self.counts[-1][0] if self.counts else None

    @property
    def errors_mean(self) -> Fraction | None:
        total = sum(errors * runs for errors, runs in self.counts)
        return Fraction(total, self.converged_runs) if self.counts else None

    @property
    def errors_median(self) -> Fraction | None:
        if not (ends := list(accumulate(runs for _, runs in self.counts))):
            return None
        middle = ((ends[-1] - 1) // 2, ends[-1] // 2)
        return Fraction(sum(self.counts[bisect_right(ends, place)][0] for place in middle), 2)

    def fields(self) -> dict[str, object]:
        """The sample's JSON keys. Exact numbers other than counts are strings."""
        return {
            "runs": self.runs,
            "converged_runs": self.converged_runs,
            "errors_min": self.errors_min,
            "errors_median": str(self.errors_median) if self.counts else None,
            "errors_mean": str(self.errors_mean) if self.counts else None,
            "errors_max": self.errors_max,
            "counts": [{"errors": errors, "runs": runs} for errors, runs in self.counts],
            "order": self.order,
            "seed": self.seed,
            "max_errors": self.max_errors,
        }

    def __repr__(self) -> str:
        runs = f"{self.converged_runs:,} of {counted(self.runs, 'run')} converged"
        if (mean := self.errors_mean) is not None:
            runs += f", after {self.errors_min:,} to {self.errors_max:,} errors"
            runs += f" (mean {float(mean):,.2f})"
        return f"<Sample, not a proof, with {self.problem.losers} losers: {runs}>"


def sample_runs(
    data: Data | Matrix,
    rule: Learner | str = "calibrated",
    *,
    runs: int = 1000,
    order: Order | Literal["frequency"] = "random",
    seed: int = 0,
    max_errors: int | None = None,
    progress: Callable[[int], object] = lambda runs: None,
    **setting: Unpack[Setting],
) -> Sample:
    """Run the learner `runs` times, each until it converges or has made `max_errors`.

    By default that limit is 100,000, and there is none where every run is proved to converge.
    Inconsistent data are not fed. `progress` is now and then told how many runs' worth is done.

    >>> from edra_core.formats import read_data
    >>> sample_runs(read_data("diagonal:4"), "demotion", runs=50).counts
    ((6, 50),)
    """
    if not (isinstance(runs, int) and 1 <= runs <= MAX_RUNS):
        raise InputError(f"the number of runs is {runs!r}; give 1 to {MAX_RUNS:,}")
    if order not in ("random", "frequency"):
        raise InputError(
            "--runs would repeat one run in this order; choose --order random or frequency"
        )
    problem, learner = problem_of(data, **setting), rule_named(rule)
    if check_limit(max_errors) is None and not is_sure(problem.matrix, learner):
        max_errors = MAX_ERRORS
    return sample_of(problem, learner, runs, max_errors, str(order), seed, progress)


def sample_of(
    problem: Problem,
    learner: Learner,
    runs: int,
    limit: int | None,
    order: str = "random",
    seed: int = 0,
    progress: Callable[[int], object] = lambda runs: None,
) -> Sample:
    problem.admit(learner)
    stepper, draws = stepper_of(problem.matrix, learner, problem.start), problem.draws(order)
    counts: Counter[int] = Counter()
    if not problem.defeats(learner):
        counts = converging_runs(stepper, draws, runs, seed, limit, progress)
    consistent = problem.alone.consistent
    return Sample(runs, tuple(sorted(counts.items())), order, seed, limit, consistent, problem)
