"""All the steps of a proof, with none of them proved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Unpack, final

from proofs.kernel import rules
from proofs.kernel.solver import Effort
from proofs.kernel.terms import make
from proofs.language import And, Expr, Implies, Value
from proofs.tactics.facts import Fact, Hints, Index
from proofs.tactics.failure import Assertion
from proofs.tactics.places import defined_at
from proofs.tactics.probe import Probe
from proofs.tactics.proof import CONCLUSION, Proof, Prover, index_of
from proofs.verdict.lemmas import Lemma


def outline(lemma: Lemma) -> list[Assertion]:
    """Those up to the first slip in its Python, and then the conclusion."""
    proof = _Outline(Prover(), lemma, [], Probe(), lemma.hypotheses)
    with suppress(Exception):
        lemma.proof(proof)
    return [*proof.found, Assertion(CONCLUSION, lemma.then, defined_at(lemma.proof), (), ())]


@final
@dataclass(frozen=True, slots=True, eq=False)
class _Outline(Proof):
    found: list[Assertion] = field(default_factory=list)

    def cite(self, *_: Any, **named: Any) -> Fact:
        return _nothing(())

    def have(self, name: str, formula: Expr, **hints: Unpack[Hints]) -> Fact:
        self.found.append(self._assertion(name, formula))
        return _nothing(self._indices)

    def induct(
        self, name: str, formula: Expr, *, on: Expr, upto: Value, **hints: Unpack[Hints]
    ) -> Fact:
        self.found.append(self._assertion(name, formula, index_of(on, upto, inclusive=True)))
        return _nothing(self.found[-1].indices)

    def algebra(self, formula: Expr, *, given: Sequence[Expr] = ()) -> Fact:
        whole = Implies(And(*given), formula) if given else formula
        self.found.append(self._assertion("algebra", whole, by_algebra=True))
        return _nothing(self._indices)

    def _joined(self, whole: Expr, links: list[Fact]) -> Fact:
        return _nothing(self._indices)


def _nothing(indices: tuple[Index, ...]) -> Fact:
    return Fact(rules.conclude(make("and"), (), Effort()), indices)
