"""An audit's findings in sentences."""

from proofs.audit.convergence.words import explain, failure, sample

__all__ = ["explain", "failure", "sample"]
