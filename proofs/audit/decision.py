"""Deciding a rule for all consistent data at once."""

from edra_core import Rule
from proofs.audit.budget import Budget, Job, Progress
from proofs.audit.results import RuleDecision
from proofs.audit.witness import WitnessSearch


def decide_rule(
    rule: Rule, *, budget: float = 10, progress: Progress | None = None
) -> RuleDecision:
    """Prove a bound through the kernel, or find a matrix on which the rule never converges.

    The search for a matrix takes at most `budget` seconds. A promotion that is found to be negative
    or undefined for some l, w ≥ 1 raises `InputError`.

    >>> decide_rule(Rule("l/(2*w)")).bound
    'n*(n - 1) + 2*Δ'
    """
    from proofs.audit.conditions import check_domain, conditions

    allowance = Budget(budget, progress)
    if not check_domain(rule.promote):
        reason = "the promotion was not shown to be defined and non-negative for all l, w ≥ 1"
    elif rule.demote == "all":
        reason = "no theorem covers demoting all Ls"
    else:
        reason = "no theorem's side condition was proved for all l, w ≥ 1"
        for condition in conditions(rule.promote):
            from proofs.audit.proving import prove_rule

            if progress:
                progress("proving the bound", 0, 1)
            if decision := prove_rule(rule, condition):
                return decision

    search = WitnessSearch(rule)
    job = Job("searching for a matrix", search.run())
    allowance.run(lambda: [job])
    if search.found:
        return RuleDecision(rule, "diverges", witness=search.found)
    searched = f"{search.tried:,} matrices gave no proof of divergence"
    ending = "" if job.finished else " before the budget ended"
    return RuleDecision(rule, "undecided", tried=(reason, searched + ending))
