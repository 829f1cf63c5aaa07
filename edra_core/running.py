"""Running the learner on a user's data: what `edra run` does."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal, final

from edra_core.errors import InputError
from edra_core.fast import MAX_ERRORS, learn_fast
from edra_core.formats import Data
from edra_core.learner import Order, starting_vector
from edra_core.lottery import Lottery
from edra_core.rcd import stratify
from edra_core.rules import RULES, Reranking
from edra_core.trace import trace_file

Ending = Literal["converged", "limit", "order-ended", "inconsistent"]


@final
@dataclass(frozen=True, slots=True)
class Outcome:
    """Why the run stopped, its errors, its last vector, and whether any ranking fits the data."""

    stopped: Ending
    errors: int
    final: tuple[Fraction, ...]
    consistent: bool

    @property
    def converged(self) -> bool:
        return self.stopped == "converged"

    def fields(self) -> dict[str, object]:
        """The run's JSON keys. Exact numbers other than counts are strings."""
        return {
            "converged": self.converged,
            "errors": self.errors,
            "final": list(map(str, self.final)),
            "stopped": self.stopped,
        }


def run_learner(
    data: Data,
    rule: Reranking = RULES["calibrated"],
    *,
    start: Sequence[Fraction | int] | None = None,
    order: Order | Literal["frequency"] = "cyclic",
    seed: int = 0,
    max_errors: int = MAX_ERRORS,
    trace: Path | str | None = None,
    force: bool = False,
    progress: Callable[[int], object] = lambda errors: None,
) -> Outcome:
    """Run the fast learner, and write the file `trace` if one is named.

    Inconsistent data are not fed in an endless order, as no run on them converges. A list of rows,
    from 0, is fed all the same. `progress` is now and then told the number of errors so far.

    >>> from edra_core.formats import read_data
    >>> run_learner(read_data("pater"), RULES["gla"], max_errors=50).stopped
    'limit'
    """
    first = starting_vector(data.matrix, start)
    consistent = stratify(data.matrix).consistent
    hopeless = not consistent and order in ("cyclic", "random", "frequency")
    rows = by_frequency(data) if order == "frequency" else order
    with nullcontext() if trace is None else trace_file(Path(trace), data, first, force) as record:
        run = learn_fast(
            data.matrix,
            rule,
            start=first,
            order=() if hopeless else rows,
            seed=seed,
            max_errors=max_errors,
            on_update=record,
            progress=progress,
        )
    stopped: Ending = "limit" if run.errors == max_errors else "order-ended"
    if run.converged or hopeless:
        stopped = "converged" if run.converged else "inconsistent"
    return Outcome(stopped, run.errors, run.final, consistent)


def by_frequency(data: Data) -> Lottery:
    """Each row with a chance in proportion to the frequency of its input."""
    if not (frequencies := data.frequencies):
        raise InputError(
            "--order frequency needs the frequencies of inputs, and these data have none; "
            "give tableaux, or choose --order random"
        )
    for i, frequency in enumerate(frequencies):
        if frequency <= 0:
            raise InputError(
                f"--order frequency would never draw {data.label(i)}, whose input has the "
                f"frequency {frequency}; give it one above 0, or leave it out"
            )
    return Lottery(data.matrix, frequencies)
