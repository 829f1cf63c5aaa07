"""Auditing rules on a user's data."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache

from edra_core import RULES, Matrix, Rule, is_error, stratify
from edra_core.formats import Data
from edra_core.formats.data import unnamed
from edra_core.learner import starting_vector
from proofs.audit.budget import Budget, Progress
from proofs.audit.conflict import find_conflict
from proofs.audit.convergence.findings import Findings
from proofs.audit.convergence.inquiry import Inquiry
from proofs.audit.convergence.results import (
    Audit,
    ByTheorem,
    Conflict,
    Exhaustion,
    Extreme,
    RuleAudit,
)
from proofs.audit.convergence.sample import with_sample
from proofs.audit.convergence.space import MAX_BITS, rows_of, space_of
from proofs.audit.convergence.theorems import Amounts, best_theorem, extreme_amounts, highest_floors

MEMORY = 320_000_000
SHARE_FOR_VERDICTS = 0.6


def audit(
    data: Data | Matrix,
    *,
    rules: Iterable[Rule] | None = None,
    start: Sequence[Fraction | int] | None = None,
    budget: float = 10,
    progress: Progress | None = None,
    sample: bool = True,
) -> Audit:
    """Decide whether the data are consistent, and whether each rule converges on them.

    The rules default to the four named ones, and the start to zeros. All searches together take at
    most `budget` seconds; with 0, only theorems give verdicts. With `sample`, each rule also gets
    seeded runs in random order.

    >>> from edra_core import pater
    >>> [(one.rule.name, one.verdict) for one in audit(pater()).rules][2:]
    [('borderline', 'converges'), ('gla', 'never')]
    """
    data = data if isinstance(data, Data) else unnamed(data)
    matrix, allowance = data.matrix, Budget(budget, progress)
    rules = tuple(RULES.values() if rules is None else rules)
    theta = starting_vector(matrix, start)
    checked = [(rule, extreme_amounts(matrix, rule)) for rule in rules]

    ranking = stratify(matrix)
    conflict = None if ranking.consistent else Conflict(find_conflict(matrix, ranking.residue))
    if conflict:
        results = tuple(RuleAudit(rule, "never", conflict) for rule in rules)
    else:
        results = _audit_consistent(matrix, ranking.strata, checked, theta, allowance)
    if sample:
        both = zip(results, checked, strict=True)
        results = tuple(
            with_sample(one, data, amounts, theta, brief=not budget) for one, (_, amounts) in both
        )
    strata = None if conflict else ranking.strata
    return Audit(data, theta, strata, conflict, results, allowance.timed_out)


def _audit_consistent(
    matrix: Matrix,
    strata: Sequence[Sequence[int]],
    rules: Sequence[tuple[Rule, Amounts]],
    start: Sequence[Fraction],
    budget: Budget,
) -> tuple[RuleAudit, ...]:
    if not any(is_error(start, erc) for erc in matrix):
        none = Extreme(0, 0, (), 1)
        proof = Exhaustion(1)
        return tuple(RuleAudit(x, "converges", proof, Fraction(0), none, none) for x, _ in rules)
    rows = rows_of(matrix)
    floors = cache(lambda: highest_floors(rows, strata, start))

    def begin(rule: Rule, amounts: Amounts) -> Inquiry | RuleAudit:
        scaled = cache(lambda: space_of(rows, rule, start))
        theorem = best_theorem(rows, rule, amounts, start, floors, scaled)
        if not budget.ticks:
            return _without_search(rule, theorem, "a budget of 0 allows no search")
        if (space := scaled()) is None:
            return _without_search(
                rule, theorem, f"a search would need over {MAX_BITS} bits a value"
            )
        return Inquiry(Findings(rule, space, theorem), MEMORY // len(rules))

    begun = [begin(*one) for one in rules]
    inquiries = [one for one in begun if isinstance(one, Inquiry)]
    budget.run(
        lambda: [job for one in inquiries if not one.decided for job in one.wanted()],
        until=SHARE_FOR_VERDICTS,
    )
    budget.run(lambda: [job for one in inquiries for job in one.wanted()])
    return tuple(one.result() if isinstance(one, Inquiry) else one for one in begun)


def _without_search(rule: Rule, theorem: ByTheorem | None, reason: str) -> RuleAudit:
    if theorem is None:
        return RuleAudit(rule, "undecided", None, tried=("no theorem applies", reason))
    unknown = Extreme(1, int(theorem.bound), None, None)
    bound = Fraction(int(theorem.bound))
    return RuleAudit(rule, "converges", theorem, bound, Extreme(1, None, None, None), unknown)
