"""Conveniences that call the kernel. They are not trusted: a fault here can only fail a proof."""

from proofs.tactics.facts import Fact
from proofs.tactics.failure import StepFailed
from proofs.tactics.proof import Proof, Prover
from proofs.verdict.lemmas import Lemma, lemma

__all__ = ["Fact", "Lemma", "Proof", "Prover", "StepFailed", "lemma"]
