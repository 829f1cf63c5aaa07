"""Gathering the evidence for a claim, and putting it before the judge."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from proofs.kernel.solver import Effort
from proofs.kernel.terms import Term
from proofs.models.search import Reach, candidates, plainest
from proofs.suite.failures import Diagnosis, FailedStep
from proofs.suite.given import given_model
from proofs.suite.seeking import seeker
from proofs.suite.witnesses import with_reach, witnesses
from proofs.tactics import Prover, StepFailed
from proofs.verdict.claim import Claim, CrossCheckFailed
from proofs.verdict.evaluate import Model, evaluate
from proofs.verdict.judge import Judgement, Seek, counterexample, judge_proof, judge_refutation


class Decision(NamedTuple):
    judgement: Judgement
    failed_step: FailedStep | None = None
    reach: str = ""
    """How far the witness reaches, if it is small."""


def decide(claim: Claim, prover: Prover) -> Judgement:
    return investigate(claim, prover).judgement


def investigate(claim: Claim, prover: Prover, *, varied: bool = False) -> Decision:
    """Try for the expected verdict, and failing that for the other.

    `varied` seeks a witness that is not degenerate.
    """
    effort = prover.effort
    refuted = (
        judge_refutation(claim, _refuting(claim, effort)) if claim.expected == "refuted" else None
    )
    if refuted and refuted.model is not None:
        return _cross_checked(claim, Decision(refuted))
    try:
        theorem = prover.prove(claim)
    except StepFailed as error:
        refuted = refuted or judge_refutation(claim, _refuting(claim, effort))
        failed = error.failure and Diagnosis(error.failure, claim, effort).failed_step(
            refuted.model
        )
        if refuted.model is None:
            reason = f"{failed.summary if failed else error}; {refuted.reason}"
            refuted = replace(refuted, reason=reason)
        return Decision(refuted, failed)
    proved = judge_proof(claim, theorem, witnesses(claim, effort, varied), effort)
    proved, reach = with_reach(claim, proved, effort)
    return _cross_checked(claim, Decision(proved, reach=reach))


def _cross_checked(claim: Claim, decision: Decision) -> Decision:
    found = decision.judgement
    if found.model is None or found.verdict != claim.expected:
        return decision
    try:
        return decision._replace(judgement=replace(found, values=claim.cross_check(found.model)))
    except CrossCheckFailed as error:
        return Decision(Judgement("undecided", claim.scope, reason=str(error)))


def _refuting(claim: Claim, effort: Effort) -> Seek:
    suggestions = _counterexamples(claim)

    def seek(formula: Term) -> Iterator[Model]:
        for model in seeker(suggestions, effort, Reach())(formula):
            if evaluate(formula, model):
                yield model if suggestions else plainest(formula, model, effort)

    return seek


def without_hypothesis(claim: Claim, name: str, prover: Prover) -> Model | None:
    """A counterexample to the claim without this hypothesis."""

    def seek(formula: Term) -> Iterator[Model]:
        # A suggestion that is meant for another hypothesis would be harder to read.
        if suggestions := _counterexamples(claim):
            yield from candidates(formula, prover.effort, Reach(most=2))
        yield from seeker(suggestions, prover.effort, Reach())(formula)

    return counterexample(claim, seek, without=name)


def _counterexamples(claim: Claim) -> list[Model]:
    return [*given_model(claim, "counterexample"), *claim.counterexamples()]
