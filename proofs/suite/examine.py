"""All the work on one claim. What it finds does not depend on what was examined before."""

import time
from typing import Any, NamedTuple

from proofs.suite.catalogue import is_ours
from proofs.suite.cautions import cautions
from proofs.suite.certificate import certificate
from proofs.suite.decide import investigate, without_hypothesis
from proofs.suite.describe import describe
from proofs.suite.verification import ClaimResult
from proofs.tactics import Prover
from proofs.verdict.claim import Claim


class Wanted(NamedTuple):
    """What is wanted beside the verdict."""

    hypotheses: bool = False
    steps: bool = True
    certificate: bool = False


class Outcome(NamedTuple):
    result: ClaimResult
    certificate: dict[str, Any] | None


def examine(claim: Claim, prover: Prover, wanted: Wanted) -> Outcome:
    start = time.perf_counter()
    decision = investigate(claim, prover, varied=wanted.hypotheses)
    judgement, document = decision.judgement, None
    names = claim.given if wanted.hypotheses and judgement.verdict == "proved" else ()
    dropped = {name: without_hypothesis(claim, name, prover) for name in names}
    warnings = [*filter(None, [decision.reach]), *cautions(claim, judgement, prover)]
    if wanted.certificate and judgement.verdict != "undecided":
        from proofs.explain import explain, shortfall

        mark = {} if is_ours(claim) else {"own": True}
        warnings += shortfall(document := explain(certificate(claim, judgement) | mark))
    seconds = time.perf_counter() - start
    result = describe(
        claim,
        decision,
        prover,
        dropped=dropped,
        warnings=warnings,
        steps=wanted.steps,
        seconds=seconds,
    )
    return Outcome(result, document)
