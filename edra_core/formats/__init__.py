"""Readers of OTSoft, OT-Help, Praat and ERC files. `docs/formats.md` describes the files."""

from edra_core.formats.data import Data
from edra_core.formats.reader import read_data

__all__ = ["Data", "read_data"]
