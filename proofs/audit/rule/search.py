"""Deciding a rule for all consistent data at once."""

from collections.abc import Callable
from dataclasses import replace

from edra_core import InputError, Learner, Rule
from edra_core.rules import rule_named
from proofs.audit.budget import Budget, Job, Progress, Search
from proofs.audit.convergence.result import Audit
from proofs.audit.rule import ladders, pumping, pumps
from proofs.audit.rule.result import Ladder, RuleDecision
from proofs.audit.rule.staircases import MAX_COLUMNS, small_staircase

PUMPS = 32


def decide_rule(
    rule: Learner | str, *, budget: float = 10, progress: Progress | None = None
) -> RuleDecision:
    """Prove a bound through the kernel, or give a matrix on which the rule errs for ever.

    The rule may be given by its name. The search for a small matrix takes at most `budget` seconds.
    A promotion that is found to be negative or undefined for some l, w ≥ 1 raises `InputError`.

    >>> decide_rule(Rule("l/(2*w)")).bound
    'n*(n - 1) + 2*Δ'
    """
    from proofs.audit.rule import excess
    from proofs.audit.rule.conditions import LIMITS, check_domain, conditions, is_simple

    if not isinstance(rule := rule_named(rule), Rule):
        known = ": it always converges, as `edra show edcd.bound` says" * (rule.name == "edcd")
        raise InputError(f"{rule.name} has no promotion to decide{known}; choose another rule")
    allowance, defined = Budget(budget, progress), check_domain(rule.promote)
    points = excess.on_a_grid(rule)
    for condition in conditions(rule) if defined and not points else ():
        from proofs.audit.rule.proving import prove_rule

        if progress:
            progress("proving the bound", 0, 1)
        if decision := prove_rule(rule, condition):
            return decision
    if not any(ladders.ladder_at(rule, *point) for point in points):
        points += excess.by_a_solver(rule, one_l=True)
    if points := points or excess.by_a_solver(rule, one_l=False):
        return _refute(rule, points, allowance)

    threshold = "1/w" if rule.demote == "all" else "l/w"
    unproved = f"at most {threshold}" if defined else "defined and non-negative"
    why = "" if is_simple(rule.promote) else f", as it has more than {LIMITS}"
    tried = (
        f"the promotion was not proved to be {unproved} for all l, w ≥ 1{why}",
        f"no l and w were found at which it is above {threshold}",
    )
    return RuleDecision(rule, "undecided", tried=tried)


def _refute(rule: Rule, points: list[tuple[int, int]], budget: Budget) -> RuleDecision:
    """The smaller of a ladder and a staircase; or else an endless order, if possible a lasso."""
    from proofs.audit.rule.excess import in_rows, smallest

    def on_a_matrix(witness: Audit) -> RuleDecision:
        excess = in_rows(rule, witness.data.matrix)
        return RuleDecision(rule, "diverges", witness=witness, excess=excess)

    def cost(l: int, w: int) -> int | None:
        pump = pumps.one_stage(rule, l, w)
        return pump and pump.cost

    on_a_ladder = _smallest(rule, points, ladders.ladder_at)
    widest = on_a_ladder[1].columns if on_a_ladder else MAX_COLUMNS
    if small := _within(budget, "searching for a matrix", small_staircase(rule, widest), 0.3):
        return on_a_matrix(small)
    if not on_a_ladder:
        designs = [pumps.one_stage(rule, *point) for point in smallest(points, cost)[:PUMPS]]
        chosen = sorted([*filter(None, designs), *pumps.several_stages(rule, points)])[:PUMPS]
        if endless := _within(budget, "seeking a lasso", pumping.endless_order(rule, chosen), 1):
            return on_a_matrix(endless)
    if found := on_a_ladder or _smallest(rule, points, ladders.blocks_at):
        excess, ladder = found
        diverges = RuleDecision(rule, "diverges", excess=excess, ladder=ladder)
        return replace(diverges, theorem=ladder.theorem, witness=ladders.witness(rule, ladder))
    tried = f"the promotion is too high at w = 1, but 0 for each w up to {ladders.PARTNERS[-1]}"
    return RuleDecision(rule, "undecided", tried=(tried,), excess=min(points, key=sum))


def _smallest(
    rule: Rule, points: list[tuple[int, int]], build: Callable[[Rule, int, int], Ladder | None]
) -> tuple[tuple[int, int], Ladder] | None:
    from proofs.audit.rule.excess import smallest

    def columns(l: int, w: int) -> int | None:
        ladder = build(rule, l, w)
        return ladder and ladder.columns

    best = smallest(points, columns)
    return (best[0], ladder) if best and (ladder := build(rule, *best[0])) else None


def _within(budget: Budget, name: str, search: Search[Audit | None], part: float) -> Audit | None:
    found = []

    def keep() -> Search[None]:
        found.append((yield from search))

    job = Job(name, keep())
    budget.run(lambda: [job], until=part)
    return found[0] if found else None
