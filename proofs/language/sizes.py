"""The sizes. A statement that mentions one is about every value of it from its least on."""

from proofs.language.expressions import Int

n = Int("n")
"""The number of constraints, or of features."""
m = Int("m")
"""The number of ERCs, or of candidates."""
T = Int("T")
"""The number of updates so far."""

SIZES = {n: 1, m: 0, T: 0}
