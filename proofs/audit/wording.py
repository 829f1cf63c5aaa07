"""An audit's findings in sentences."""

from proofs.audit.convergence.wording import explain, failure, sample

__all__ = ["explain", "failure", "sample"]
