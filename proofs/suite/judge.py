"""The verdict on one claim. This is the only place that says "proved"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, final

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import NotShown, OutOfResources
from proofs.kernel.terms import Refused, Term, expand, make
from proofs.language import And, Expr, Implies, Not
from proofs.language.sizes import SIZES
from proofs.models.evaluate import Model
from proofs.models.search import find_model
from proofs.suite.claim import Claim, CrossCheckFailed, Scope, Verdict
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
    return find_model(formula.term, prover.effort, suggestions=claim.counterexamples())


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
    cases = list(dict.fromkeys(_cases(And(*claim.hypotheses).term, expand(claim.then.term))))
    examples = claim.examples()
    models = [find_model(c, prover.effort, least=NON_TRIVIAL, suggestions=examples) for c in cases]
    if None in models:
        reason = "the proof holds, but no non-trivial witness shows that the hypotheses can"
        return Judgement("undecided", claim.scope, reason=reason)
    everywhere = claim.scope == "all" and not any(_limits_a_size(c, prover) for c in cases)
    return Judgement("proved", "all" if everywhere else "instance", theorem, models[0])


def _cases(given: Term, conclusion: Term) -> Iterator[Term]:
    """The hypotheses, with the condition of each "if … then" in the conclusion in turn."""
    if conclusion.op == "implies":
        yield from _cases(make("and", given, conclusion.args[0]), conclusion.args[1])
    elif conclusion.op == "and" and conclusion.args:
        for part in conclusion.args:
            yield from _cases(given, part)
    else:
        yield given


def _limits_a_size(given: Term, prover: Prover) -> bool:
    """Whether the hypotheses plainly bound n, m or T, whatever scope the claim declares."""
    for size in SIZES:
        if size.term.payload in given.symbols:
            try:
                rules.conclude(Implies(Expr(given), size < 10**18).term, (), prover.effort)
            except NotShown:
                continue
            except OutOfResources:
                pass
            return True
    return False
