"""Questions about a user's data and rules; see docs/audit.md.

`audit` and `decide_rule` return frozen values that hold all the evidence. `wording` puts them in
sentences, `audit_fields` and `decision_fields` in JSON, and `write_certificates` in certificates.
"""

from pathlib import Path

from edra_core import InputError
from proofs.audit.certificates import Written
from proofs.audit.convergence.certificate import write_audit
from proofs.audit.convergence.result import Audit, RuleAudit, audit_fields
from proofs.audit.convergence.search import audit
from proofs.audit.rule.certificate import write_decision
from proofs.audit.rule.result import RuleDecision, decision_fields
from proofs.audit.rule.search import decide_rule

__all__ = [
    "Audit",
    "RuleAudit",
    "RuleDecision",
    "Written",
    "audit",
    "audit_fields",
    "decide_rule",
    "decision_fields",
    "write_certificates",
]


def write_certificates(
    result: Audit | RuleDecision, folder: Path | str, *, force: bool = False
) -> tuple[Written, ...]:
    """Write `ID.json` for each verdict, for `edra check`. Theorems are proved as needed."""
    if isinstance(result, RuleDecision):
        return write_decision(result, Path(folder), force)
    if not isinstance(result, Audit):
        raise InputError(
            f"a {type(result).__name__} has no certificates here; give what `audit` or "
            "`decide_rule` returns, or use the `write_certificates` of its own package"
        )
    return write_audit(result, Path(folder), force)
