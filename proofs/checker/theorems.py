"""Theorems and refutations: what a certificate claims, and whether it establishes that."""

from collections.abc import Callable
from importlib import import_module
from time import monotonic
from typing import Any, NamedTuple

from proofs.checker import limits
from proofs.checker.document import record, require_format
from proofs.checker.errors import Invalid
from proofs.checker.lock import statement_hash
from proofs.checker.model import Model
from proofs.checker.printer import statement_text
from proofs.checker.reader import Reader
from proofs.checker.smtlib import file_name, script
from proofs.checker.solver import require_unsat
from proofs.checker.steps import at_step, replay, unexplained
from proofs.checker.substitution import expand
from proofs.checker.terms import Term, Terms

FORMAT = "edra-certificate"

Found = dict[str, Any]
"""What has been learnt of the file in hand, as fields of `Checked`."""


class Claim(NamedTuple):
    document: dict[str, Any]
    reader: Reader
    expanded: Term
    hash: str

    @property
    def refuted(self) -> bool:
        return bool(self.document["kind"] == "refutation")

    def text(self) -> str:
        return statement_text(self.reader.terms, self.reader.statement, refuted=self.refuted)


class Theorems:
    """Those of one run, which share their terms. `export` is given each script and its name."""

    def __init__(self, export: Callable[[str, str], None] | None) -> None:
        self._terms = Terms()
        self._export = export
        self.next_certificate({})

    def next_certificate(self, found: Found) -> None:
        self._terms.next_certificate()
        self._found = found

    def read(self, document: dict[str, Any]) -> Claim:
        """A step with no proof first gets one, if the search finds it.

        The search needs no trust, since all that is printed and checked is read from its result.
        It is built on this package, and is loaded only here, and only if a proof is missing.
        """
        if document["kind"] == "theorem" and (lacking := len(unexplained(document))):
            search = import_module("proofs.explain")
            document = search.explain(document, until=monotonic() + limits.CERTIFICATE_SECONDS)
            earlier = self._found.get("proofs_found", 0)
            self._found["proofs_found"] = earlier + lacking - len(unexplained(document))
        reader = Reader(self._terms, document)
        expanded = self._terms.remember(expand, reader.statement)
        return Claim(document, reader, expanded, statement_hash(expanded))

    def establish(self, claim: Claim) -> None:
        if not claim.refuted:
            self._prove(claim)
        elif claim.document.get("steps"):
            raise Invalid("a refutation has no steps")
        elif Model(claim.reader, claim.document.get("model")).holds(claim.expanded):
            raise Invalid("the model is no counterexample: the statement is true in it")

    def embedded(self, certificate: object) -> str:
        """Check a theorem that another certificate holds, and return its statement's hash."""
        require_format(document := record(certificate, "an embedded certificate"), FORMAT)
        if document.get("kind") != "theorem":
            raise Invalid("an embedded certificate must be a theorem")
        self._prove(claim := self.read(document))
        return claim.hash

    def _prove(self, claim: Claim) -> None:
        inferences = replay(claim.reader, claim.document.get("steps"), claim.expanded)
        if not Model(claim.reader, claim.document.get("model")).holds(claim.expanded.args[0]):
            raise Invalid(
                "the model does not satisfy the hypotheses, so the theorem may be vacuous"
            )
        left: dict[int, str] = {}
        for step, (inference, proved) in inferences.items():
            if proved and not self._export:
                continue
            with at_step(step):
                text = self._terms.remember(script, *inference)
            if not proved:
                left[step] = text
                self._note("solver_steps", step, text)
            if self._export:
                self._export(file_name(text), text)
                self._note("exported", step, text)
        require_unsat(left)

    def _note(self, key: str, step: int, text: str) -> None:
        self._found[key] = (*self._found.get(key, ()), (step, file_name(text)))
