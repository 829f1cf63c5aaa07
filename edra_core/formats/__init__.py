"""Readers of OTSoft, OT-Help, Praat and ERC files. `docs/formats.md` describes the files."""

from edra_core.formats.data import Data
from edra_core.formats.reader import Reading, read_apriori, read_data
from edra_core.tableau import Candidate, Pair, Tableau

__all__ = ["Candidate", "Data", "Pair", "Reading", "Tableau", "read_apriori", "read_data"]
