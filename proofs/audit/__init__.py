"""Questions about a user's data and rules; see docs/audit.md.

`audit` and `decide_rule` return frozen values that hold all the evidence. `wording` puts them in
sentences, `audit_fields` and `decision_fields` in JSON, and `write_certificates` in certificates.
"""

from proofs.audit.auditor import audit
from proofs.audit.certificates import Written, write_certificates
from proofs.audit.decision import decide_rule
from proofs.audit.fields import audit_fields, decision_fields
from proofs.audit.results import Audit, RuleAudit, RuleDecision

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
