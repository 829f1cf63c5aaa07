"""Machine proofs about `edra_core`, and the commands built on them.

The names below load on first use, so that `proofs.checker` runs without the kernel.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofs.suite.catalogue import load_claims
    from proofs.suite.coverage import COVERAGE
    from proofs.suite.junit import write_junit
    from proofs.suite.runner import require, show, verify
    from proofs.suite.verification import ClaimResult, Verification
    from proofs.verdict.claim import Claim, claim

__all__ = [
    "COVERAGE",
    "Claim",
    "ClaimResult",
    "Verification",
    "claim",
    "load_claims",
    "require",
    "show",
    "verify",
    "write_junit",
]

_HOMES = (
    "verdict.claim",
    *(f"suite.{module}" for module in ("coverage", "catalogue", "verification", "runner", "junit")),
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"proofs.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'proofs' has no attribute {name!r}")
