"""Auditing rules on a user's data."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache

from edra_core import RULES, Matrix, Rule, stratify
from edra_core.formats import Data
from edra_core.formats.data import unnamed
from edra_core.learner import satisfies_all, starting_vector
from proofs.audit.budget import Budget, Progress
from proofs.audit.conflict import find_conflict
from proofs.audit.inquiry import Inquiry
from proofs.audit.results import Audit, ByTheorem, Exhaustion, Extreme, RuleAudit
from proofs.audit.space import MAX_BITS, Space, common_unit, rows_of
from proofs.audit.theorems import best_theorem

MEMORY = 320_000_000
SHARE_FOR_VERDICTS = 0.75


def audit(
    data: Data | Matrix,
    *,
    rules: Iterable[Rule] | None = None,
    start: Sequence[Fraction | int] | None = None,
    budget: float = 10,
    progress: Progress | None = None,
) -> Audit:
    """Decide whether the data are consistent, and whether each rule converges on them.

    The rules default to the four named ones, and the start to zeros. All searches together take at
    most `budget` seconds; with 0, only theorems give verdicts.

    >>> from edra_core import pater
    >>> [(one.rule.name, one.verdict) for one in audit(pater()).rules][2:]
    [('borderline', 'converges'), ('gla', 'never')]
    """
    data = data if isinstance(data, Data) else unnamed(data)
    matrix, allowance = data.matrix, Budget(budget, progress)
    rules = tuple(RULES.values() if rules is None else rules)
    theta = starting_vector(matrix, start)
    for rule in rules:
        rule.check(matrix)

    ranking = stratify(matrix)
    if not ranking.consistent:
        conflict = find_conflict(matrix, ranking.residue)
        hopeless = tuple(RuleAudit(rule, "never", conflict) for rule in rules)
        return Audit(data, theta, None, conflict, hopeless)
    results = _audit_consistent(matrix, rules, theta, allowance)
    return Audit(data, theta, ranking.strata, None, results, allowance.timed_out)


def _audit_consistent(
    matrix: Matrix, rules: Sequence[Rule], start: Sequence[Fraction], budget: Budget
) -> tuple[RuleAudit, ...]:
    satisfied, rows = satisfies_all(start, matrix), cache(lambda: rows_of(matrix))

    def begin(rule: Rule) -> Inquiry | RuleAudit:
        amounts = rule.amounts(matrix)
        theorem = best_theorem(matrix, rule, amounts, start)
        if satisfied:
            none = Extreme(0, 0, (), 1)
            return RuleAudit(rule, "converges", Exhaustion(1), Fraction(0), none, none)
        if not budget.ticks:
            return _without_search(rule, theorem, "a budget of 0 allows no search")
        if (unit := common_unit(amounts, start)) is None:
            return _without_search(
                rule, theorem, f"a search would need over {MAX_BITS} bits a value"
            )
        space = Space(rows(), rule, amounts, start, unit)
        return Inquiry(rule, theorem, space, MEMORY // len(rules))

    begun = [begin(rule) for rule in rules]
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
    return RuleAudit(
        rule, "converges", theorem, theorem.bound, Extreme(1, None, None, None), unknown
    )
