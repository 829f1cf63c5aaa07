"""Finds an explicit proof for each solver step of a certificate. Nothing here is trusted.

`docs/certificates.md` defines the proofs. Read `search` first.
"""

from proofs.checker.steps import unexplained
from proofs.explain.documents import explain, shortfall

__all__ = ["explain", "shortfall", "unexplained"]
