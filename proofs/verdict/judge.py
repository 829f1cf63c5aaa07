"""The only place that says "proved" or "refuted". It checks all the evidence that it is given."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, final

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import Effort
from proofs.kernel.terms import Term, expand
from proofs.language import And, Not
from proofs.verdict.claim import Claim, Scope, Verdict
from proofs.verdict.evaluate import Model, first_model
from proofs.verdict.reach import limits_a_size, witness_cases

Seek = Callable[[Term], Iterable[Model]]
"""Offers values that may make a formula true. It is not trusted."""


@final
@dataclass(frozen=True, slots=True)
class Judgement:
    """`model` is the witness of a proved claim, or the counterexample to a refuted one."""

    verdict: Verdict
    scope: Scope
    theorem: Theorem | None = None
    model: Model | None = None
    reason: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    witnesses: tuple[Model, ...] = ()
    """One for each of the `witness_cases`."""


def counterexample(claim: Claim, seek: Seek, *, without: str | None = None) -> Model | None:
    """Values that meet the hypotheses, or all but one of them, and not the conclusion."""
    kept = [formula for name, formula in claim.given.items() if name != without]
    formula = And(*claim.domain, *kept, Not(claim.then)).term
    return first_model(formula, seek(formula))


def judge_refutation(claim: Claim, seek: Seek) -> Judgement:
    if (model := counterexample(claim, seek)) is None:
        return Judgement("undecided", claim.scope, reason="no small counterexample was found")
    return Judgement("refuted", "instance", model=model)


def judge_proof(claim: Claim, theorem: Theorem, seek: Seek, effort: Effort) -> Judgement:
    statement = claim.formula.term
    if rules.formula_of(theorem) is not expand(statement):
        return Judgement("undecided", claim.scope, reason="the theorem is another statement")
    cases, witnesses = witness_cases(claim), []
    for case in cases:
        if (witness := first_model(case, seek(case), whole=statement)) is None:
            reason = "it may be vacuous: no witness was found"
            return Judgement("undecided", claim.scope, reason=reason)
        witnesses.append(witness)
    everywhere = claim.scope == "all" and not any(
        limits_a_size(case, statement, effort) for case in cases
    )
    scope: Scope = "all" if everywhere else "instance"
    return Judgement("proved", scope, theorem, witnesses[0], witnesses=tuple(witnesses))
