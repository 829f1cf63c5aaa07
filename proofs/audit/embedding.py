"""Theorems of the suite, proved to be embedded in a certificate about a user's data."""

from functools import cache
from typing import Any

from edra_core import EdraError
from proofs.claims import CLAIMS
from proofs.explain import explain
from proofs.suite.certificate import certificate
from proofs.suite.decide import decide
from proofs.tactics import Prover

prover = cache(Prover)
"""One for the process, so that each lemma is proved once."""


@cache
def theorem_certificate(name: str) -> dict[str, Any]:
    """The certificate of a theorem of the suite, to embed in that of an audit."""
    judgement = decide(CLAIMS[name], prover())
    if (judgement.verdict, judgement.scope) != ("proved", "all"):
        raise EdraError(f"{name} was not proved here: {judgement.reason}; run `edra verify`")
    return explain(certificate(CLAIMS[name], judgement))
