"""The languages that some constraints generate, and what follows; see docs/typology.md."""

from proofs.audit.typology.certificate import write_certificates
from proofs.audit.typology.fields import typology_fields
from proofs.audit.typology.notebook import Typology
from proofs.audit.typology.result import Language
from proofs.audit.typology.search import find_typology
from proofs.audit.typology.tree import TooMany

__all__ = [
    "Language",
    "TooMany",
    "Typology",
    "find_typology",
    "typology_fields",
    "write_certificates",
]
