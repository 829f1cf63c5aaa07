"""What usually happens: runs in random order, as many as a fixed amount of work allows."""

from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING

from edra_core import InputError
from edra_core.formats import Data
from proofs.audit.convergence.results import RuleAudit
from proofs.audit.convergence.theorems import Amounts

if TYPE_CHECKING:
    from edra_core.sampling import Sample

RUNS = (1000, 500, 200, 100, 50)
FIRST_RUNS = 20
MAX_ERRORS, FEW_ERRORS = 3000, 200
MAX_CELLS = 1_000_000
WORK = 400_000_000
"""In looks at a W or an L, of about a nanosecond each."""


def with_sample(
    result: RuleAudit, data: Data, amounts: Amounts, start: tuple[Fraction, ...], *, brief: bool
) -> RuleAudit:
    """Nothing else in the result changes. Very large data get no sample."""
    matrix = data.matrix
    if len(matrix) * (matrix.n + 16) > MAX_CELLS:
        return result
    step = 100 + 3 * matrix.n + sum(len(x.winners) + len(x.losers) for x in set(matrix))
    numbers = (*start, *amounts.values())
    if lcm(*(x.denominator for x in numbers)) * (1 + max(abs(x) for x in numbers)) > 2**48:
        step *= 30  # Python's integers take over from NumPy's.
    work = WORK // 10 if brief else WORK
    limit = FEW_ERRORS if brief or result.verdict == "never" else MAX_ERRORS
    limit = min(limit, 2 * work // (FIRST_RUNS * step))
    if limit < FEW_ERRORS:
        return result

    def sample(runs: int) -> "Sample":
        from edra_core.sampling import sample_runs

        return sample_runs(
            data, result.rule, runs=runs, start=start, max_errors=limit, losers="any", fixed=False
        )

    try:
        first = sample(FIRST_RUNS)
    except InputError:  # The numbers are too long.
        return result
    errors = sum(x * runs for x, runs in first.counts) + limit * (first.runs - first.converged_runs)
    runs = next((x for x in RUNS if x * errors * step <= work * first.runs), None)
    return replace(result, sampled=sample(runs) if runs and first.counts else first)
