"""Auditing learners on a user's data."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Unpack, final

from edra_core import RULES, InputError, Learner, Matrix
from edra_core.formats import Data
from edra_core.rules import rule_named
from edra_core.running.problem import Problem, Setting, problem_of
from proofs.audit.budget import Budget, Job, Progress
from proofs.audit.conflict import find_conflict
from proofs.audit.consistency import weighting
from proofs.audit.convergence.evidence.cases import Multipliers
from proofs.audit.convergence.evidence.ceilings import Ceilings
from proofs.audit.convergence.evidence.exhaustion import Exhaustion, Graph
from proofs.audit.convergence.evidence.theorem import (
    Amounts,
    ByTheorem,
    best_theorem,
    extreme_amounts,
    floors_of,
)
from proofs.audit.convergence.findings import Findings
from proofs.audit.convergence.orders.beam import Beam
from proofs.audit.convergence.orders.fair import FairOrders
from proofs.audit.convergence.orders.walks import Walks
from proofs.audit.convergence.result import Audit, Conflict, Extreme, RuleAudit
from proofs.audit.convergence.sample import mean_trials, sample_of_runs
from proofs.audit.convergence.space import MAX_BITS, rows_of, space_of

METHODS = (Graph, Walks, Multipliers, FairOrders, Ceilings, Beam)
MEMORY = 320_000_000
SHARE_FOR_VERDICTS = 0.6

Rules = Learner | str | Iterable[Learner | str] | None


def audit(
    data: Data | Matrix,
    *,
    rules: Rules = None,
    budget: float = 10,
    progress: Progress | None = None,
    sample: bool = True,
    **setting: Unpack[Setting],
) -> Audit:
    """Decide whether the data are consistent, and whether each learner converges on them.

    The rules default to the four of `RULES`, and the setting is that of `run_learner`. All searches
    together take at most `budget` seconds; with 0, only theorems give verdicts. With `sample`, each
    rule also gets seeded runs in random order.

    >>> from edra_core import pater
    >>> audit(pater(), rules=["borderline", "gla"])
    <Audit of 4 ERCs, with any losers: consistent
      borderline: converges; fewest errors 20; most errors 28
      gla: never>
    """
    problem, allowance = problem_of(data, **setting), Budget(budget, progress)
    learners = learners_of(rules)
    for learner in learners:
        problem.admit(learner)
    amounts = [extreme_amounts(problem.matrix, learner) for learner in learners]

    conflict = _conflict(problem)
    hopeful = [x for x in zip(learners, amounts, strict=True) if not problem.defeats(x[0])]
    found = iter(_search(problem, hopeful, allowance))
    results = []
    for learner, promotions in zip(learners, amounts, strict=True):
        one = RuleAudit(learner, "never", conflict) if problem.defeats(learner) else next(found)
        drawn = sample_of_runs(problem, one, promotions, brief=not budget) if sample else None
        trials = mean_trials(problem, one)
        results.append(replace(one, sampled=drawn, mean_trials=trials, given=problem.given))
    weights = weighting(problem.data, problem.given.ercs) if conflict else None
    return Audit(problem, conflict, tuple(results), allowance.timed_out, weights)


def learners_of(rules: Rules) -> tuple[Learner, ...]:
    if rules is None:
        return tuple(RULES.values())
    if isinstance(rules, Learner | str):
        return (rule_named(rules),)
    if not isinstance(rules, Iterable):
        raise InputError(f"the rules are {rules!r}; give a name, a Rule, or a list of them")
    return tuple(map(rule_named, rules))


def _conflict(problem: Problem) -> Conflict | None:
    """A conflict within the data is not to be blamed on a given ranking."""
    if problem.stratification.consistent:
        return None
    rows = problem.stratification if problem.alone.consistent else problem.alone
    return Conflict(find_conflict(problem.matrix, rows.residue))


@final
class _Searches:
    """All the methods that suit one learner, at work on it."""

    def __init__(self, found: Findings, memory: int) -> None:
        self.found = found
        suited = [method for method in METHODS if found.space.additive or not method.needs_rule]
        self._methods = [method(found, memory) for method in suited]
        self._jobs = [
            Job(f"{found.rule.name}: {method.activity}", method.search())
            for method in self._methods
        ]

    def wanted(self) -> list[Job]:
        wanted = []
        for method, job in zip(self._methods, self._jobs, strict=True):
            if not job.finished and method.wanted():
                job.share = method.share
                wanted.append(job)
        return wanted

    def result(self) -> RuleAudit:
        tried = (line for method in self._methods for line in method.tried())
        return self.found.result(("no theorem applies", *tried))


def _search(
    problem: Problem, learners: Sequence[tuple[Learner, Amounts]], budget: Budget
) -> list[RuleAudit]:
    rows, start = rows_of(problem.matrix) if learners else [], problem.start
    floors = cache(lambda: floors_of(problem))

    def begin(learner: Learner, amounts: Amounts) -> _Searches | RuleAudit:
        if not any(learner.is_error(start, row.erc) for row in rows):
            none = Extreme(0, 0, (), 1)
            return RuleAudit(learner, "converges", Exhaustion(1, True), Fraction(0), none, none)
        scaled = cache(lambda: space_of(rows, learner, start, problem))
        theorem = best_theorem(rows, learner, amounts, start, floors, scaled)
        if not budget.ticks:
            return _without_search(learner, theorem, "a budget of 0 allows no search")
        if (space := scaled()) is None:
            reason = f"a search would need over {MAX_BITS} bits a value"
            return _without_search(learner, theorem, reason)
        return _Searches(Findings(learner, space, theorem), MEMORY // len(learners))

    begun = [begin(*one) for one in learners]
    searches = [one for one in begun if isinstance(one, _Searches)]
    budget.run(
        lambda: [
            job
            for one in searches
            if not (one.found.decided and one.found.fair_decided)
            for job in one.wanted()
        ],
        until=SHARE_FOR_VERDICTS,
    )
    budget.run(lambda: [job for one in searches for job in one.wanted()])
    return [one.result() if isinstance(one, _Searches) else one for one in begun]


def _without_search(learner: Learner, theorem: ByTheorem | None, reason: str) -> RuleAudit:
    if theorem is None:
        return RuleAudit(learner, "undecided", None, tried=("no theorem applies", reason))
    fewest, most = Extreme(1, None, None, None), Extreme(1, int(theorem.bound), None, None)
    return RuleAudit(learner, "converges", theorem, Fraction(int(theorem.bound)), fewest, most)
