"""The verdict on one claim. This is the only place that says "proved"."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, final

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.terms import Refused, expand
from proofs.language import And, Not
from proofs.models.evaluate import Model
from proofs.models.search import LARGEST, find_model
from proofs.suite.claim import Claim, CrossCheckFailed, Scope, Verdict
from proofs.suite.reach import limits_a_size, witness_cases
from proofs.tactics import Prover, StepFailed

NON_TRIVIAL = 2
"""A witness has at least this many constraints, rows and errors."""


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


def judge(claim: Claim, prover: Prover) -> Judgement:
    """Try for the expected verdict, and failing that for the other."""
    proving_first = claim.expected == "proved"
    reasons = []
    for attempt in (_prove, _refute) if proving_first else (_refute, _prove):
        found = attempt(claim, prover)
        if found.model is not None:
            try:
                checked = claim.cross_check(found.model) if found.verdict == claim.expected else {}
            except CrossCheckFailed as error:
                return Judgement("undecided", claim.scope, reason=str(error))
            return replace(found, values=checked)
        reasons.append(found.reason)
    return Judgement("undecided", claim.scope, reason="; ".join(reasons))


def counterexample(claim: Claim, prover: Prover, *, without: str | None = None) -> Model | None:
    """Values that meet the hypotheses, or all but one of them, and not the conclusion."""
    kept = [formula for name, formula in claim.given.items() if name != without]
    formula = And(*claim.domain, *kept, Not(claim.then))
    suggestions = claim.counterexamples()
    if without and suggestions and (tiny := find_model(formula.term, prover.effort, most=2)):
        return tiny  # A suggestion that is meant for another hypothesis would be harder to read.
    return find_model(formula.term, prover.effort, suggestions=suggestions)


def _refute(claim: Claim, prover: Prover) -> Judgement:
    if (model := counterexample(claim, prover)) is None:
        return Judgement("undecided", claim.scope, reason="no small counterexample was found")
    return Judgement("refuted", "instance", model=model)


def _prove(claim: Claim, prover: Prover) -> Judgement:
    try:
        theorem = prover.prove(claim)
    except (StepFailed, Refused) as error:
        return Judgement("undecided", claim.scope, reason=str(error))
    if rules.formula_of(theorem) is not expand(claim.formula.term):
        return Judgement("undecided", claim.scope, reason="the theorem is another statement")
    cases = witness_cases(claim)
    examples = claim.examples()
    models = [find_model(c, prover.effort, least=NON_TRIVIAL, suggestions=examples) for c in cases]
    if None in models:
        reason = f"it may be vacuous: no witness was found at sizes {NON_TRIVIAL} to {LARGEST}"
        return Judgement("undecided", claim.scope, reason=reason)
    everywhere = claim.scope == "all" and not any(
        limits_a_size(c, claim.formula.term, prover.effort) for c in cases
    )
    return Judgement("proved", "all" if everywhere else "instance", theorem, models[0])
