"""Ranking arguments, and verdicts on a user's own ranking claims; see docs/rankings.md."""

from edra_core.formats.statements import in_words
from proofs.audit.rankings.certificate import write_certificates
from proofs.audit.rankings.fields import rankings_fields
from proofs.audit.rankings.notebook import Rankings
from proofs.audit.rankings.result import Argument, Grounds, Required, Sufficiency
from proofs.audit.rankings.search import find_rankings

__all__ = [
    "Argument",
    "Grounds",
    "Rankings",
    "Required",
    "Sufficiency",
    "find_rankings",
    "in_words",
    "rankings_fields",
    "write_certificates",
]
