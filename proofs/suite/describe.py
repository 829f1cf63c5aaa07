"""From a judgement to a result that can be read: formulas, examples, steps and dependencies."""

from collections.abc import Iterable, Mapping

from proofs.kernel.rules import Theorem
from proofs.language.definitions import definitions_in
from proofs.language.printing import printed
from proofs.suite.catalogue import is_ours, key_of
from proofs.suite.decide import Decision
from proofs.suite.examples import example
from proofs.suite.verification import ClaimResult, Hypothesis, Step
from proofs.tactics import Lemma, Prover
from proofs.theory.readings import OF_DEFINITIONS
from proofs.verdict.claim import Claim
from proofs.verdict.evaluate import Model
from proofs.verdict.statement import statement_of


def describe(
    claim: Claim,
    decision: Decision,
    prover: Prover,
    *,
    dropped: Mapping[str, Model | None],
    warnings: Iterable[str],
    steps: bool,
    seconds: float,
) -> ClaimResult:
    """`dropped` has what was found without each hypothesis that was tried."""
    judgement, term, statement = decision.judgement, claim.formula.term, statement_of(claim)
    shown = None if judgement.model is None else example(term, judgement.model)
    used = _lemmas_used(judgement.theorem, prover) if judgement.theorem else []
    own = [claim, *(x for x in used if not isinstance(x, Claim))] if judgement.theorem else []
    return ClaimResult(
        id=claim.id,
        own=not is_ours(claim),
        source=claim.source,
        statement=claim.statement,
        verdict=judgement.verdict,
        expected=claim.expected,
        scope=judgement.scope,
        reason=judgement.reason,
        symbols=statement.symbols,
        domain=statement.domain,
        hypotheses=tuple(
            Hypothesis(
                name,
                formula,
                name in dropped,
                None if (model := dropped.get(name)) is None else example(term, model),
            )
            for name, formula in zip(claim.given, statement.hypotheses, strict=True)
        ),
        conclusion=statement.conclusion,
        definitions=statement.definitions,
        formal=list(statement.lines),
        hash=statement.hash,
        depends_on=tuple(key_of(lemma) for lemma in used if isinstance(lemma, Claim)),
        steps=tuple(
            Step(step.name, printed(step.formula.term), step.method, _title(lemma, claim))
            for lemma in (own if steps else ())
            for step in prover.steps[lemma]
        ),
        witness=shown if judgement.verdict == "proved" and claim.given else None,
        counterexample=shown if judgement.verdict == "refuted" else None,
        values=judgement.values,
        readings=(
            *claim.readings,
            *(OF_DEFINITIONS[x] for x in definitions_in(term) if x in OF_DEFINITIONS),
        ),
        note=claim.note,
        repair=claim.repair,
        failed_step=decision.failed_step,
        warnings=tuple(warnings),
        seconds=seconds,
    )


def _title(lemma: Lemma, claim: Claim) -> str:
    return "" if lemma is claim else lemma.id.replace("_", " ").strip()


def _lemmas_used(theorem: Theorem, prover: Prover) -> list[Lemma]:
    """The lemmas and claims in the derivation, short of those that only another claim uses."""
    names = {proved: lemma for lemma, proved in prover.theorems.items()}
    found: list[Lemma] = []
    seen, pending = set(), list(theorem.premises[::-1])
    while pending:
        if (premise := pending.pop()) not in seen:
            seen.add(premise)
            if premise in names:
                found.append(names[premise])
            if not isinstance(names.get(premise), Claim):
                pending += premise.premises[::-1]
    return found
