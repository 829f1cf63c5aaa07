"""Random order: a bound on the mean number of trials, and a sample of what usually happens."""

from math import lcm

from edra_core import InputError, Rule
from edra_core.rules import EDCD
from edra_core.running.problem import Problem
from edra_core.sampling import Sample, sample_of
from proofs.audit.convergence.evidence.theorem import Amounts
from proofs.audit.convergence.result import RuleAudit

RUNS = (1000, 500, 200, 100, 50)
FIRST_RUNS = 20
MAX_ERRORS, FEW_ERRORS = 3000, 200
MAX_CELLS = 1_000_000
WORK = 400_000_000
"""In looks at a W or an L, of about a nanosecond each."""


def mean_trials(problem: Problem, result: RuleAudit) -> int | None:
    """By `sampling.trials`: the most errors, over the least chance that a trial is one.

    Until convergence some row has an L at or above its w Ws. A learner that draws a refinement
    errs on that row's input at least if the L comes first of them, as it does once in w + 1.
    """
    if result.bound is None or not (isinstance(result.rule, Rule) or result.rule is EDCD):
        return None
    if problem.losers == "any":
        return int(result.bound) * len(problem.matrix)
    widest = max((len(erc.winners) for erc in problem.matrix if erc.losers), default=0)
    return int(result.bound) * (len(problem.marks) + len(problem.given.ercs)) * (widest + 1)


def sample_of_runs(
    problem: Problem, result: RuleAudit, amounts: Amounts, *, brief: bool
) -> Sample | None:
    """As many runs as a fixed amount of work allows.

    There are none for very large data, or where that would cut short a run that must converge.
    """
    matrix, learner = problem.matrix, result.rule
    if len(matrix) * (matrix.n + 16) > MAX_CELLS:
        return None
    step = 100 + 3 * matrix.n + sum(len(x.winners) + len(x.losers) for x in set(matrix))
    numbers = (*problem.start, *amounts.values())
    if not (isinstance(learner, Rule) or learner is EDCD):
        step *= 300  # It runs in fractions.
    elif lcm(*(x.denominator for x in numbers)) * (1 + max(abs(x) for x in numbers)) > 2**48:
        step *= 30  # Python's integers take over from NumPy's.
    elif problem.losers == "own":
        step += 60 * matrix.n + 4 * len(matrix)
    work = WORK // 10 if brief else WORK
    limit = FEW_ERRORS if brief or result.verdict == "never" else MAX_ERRORS
    limit = min(limit, 2 * work // (FIRST_RUNS * step))
    if limit < FEW_ERRORS:
        return None
    try:
        drawn = sample_of(problem, learner, FIRST_RUNS, limit)
    except InputError:  # The numbers are too long.
        return None
    errors = sum(x * runs for x, runs in drawn.counts) + limit * (drawn.runs - drawn.converged_runs)
    runs = next((x for x in RUNS if x * errors * step <= work * drawn.runs), None)
    if runs and drawn.counts:
        drawn = sample_of(problem, learner, runs, limit)
    return drawn if drawn.converged or result.verdict != "converges" else None
