"""Long orders, by a beam over the vectors that each number of errors reaches.

The proof of convergence says how many errors a vector can still make. That guides the beam, and
prunes what cannot beat the longest order so far. A beam that had to drop nothing else is exact.
"""

from itertools import count
from typing import final

from proofs.audit.budget import Search
from proofs.audit.convergence.findings import Method
from proofs.audit.convergence.orders.walks import finish
from proofs.audit.convergence.result import MAX_ORDER, Extreme

SPREADS = (0.5, 0.0, 3.0, 0.1)
"""How much a beam dislikes values that lie far apart."""
FIRST_WIDTH, GROWTH = 1, 4
WIDE = 1024
MAX_CELLS = 4_000_000
"""In one level: its vectors times the rows and columns."""


@final
class Beam(Method):
    """Each later width drops the worst spread. Beyond `WIDE` it may gain exactness."""

    activity = "seeking a long order"
    share = 6

    def wanted(self) -> bool:
        return self.found.most_is_open

    def search(self) -> Search[None]:
        from proofs.audit.convergence.arrays import fits_floats

        space, spreads, width = self.space, list(SPREADS), FIRST_WIDTH
        cells = 4 * space.n + len(space.moves) * (1 + space.n // 4 * bool(space.outputs))
        while fits_floats(space) and width * cells <= MAX_CELLS:
            lengths = {}
            for spread in spreads:
                lengths[spread] = yield from self._sweep(width, spread)
                if not lengths[spread]:
                    return
            kept = max(2, len(spreads) - (width > FIRST_WIDTH)) if width < WIDE else 1
            spreads = sorted(spreads, key=lambda x: -lengths[x])[:kept]
            self.share = self.share if width < WIDE else 1
            width *= GROWTH

    def _sweep(self, width: int, spread: float) -> Search[int]:
        """Return the errors that the beam reaches, or 0 if it passes a limit."""
        from proofs.audit.convergence.orders.levels import Levels

        found, proof = self.found, self.found.always
        levels = Levels(self.space, proof.potential if proof else None, spread)
        yield levels.setup
        for depth in count():
            found.seen = max(found.seen, depth)
            if depth > MAX_ORDER or levels.stored > self.memory:
                return 0
            longest = len(found.longest or ())
            going = yield from levels.advance(width, longest - depth)
            # The budget may end first, so a run that is well ahead is completed at once.
            if depth >= longest and (not going or depth > longest + 50 + longest // 10):
                if (rest := (yield from finish(self.space, levels.vector()))) is None:
                    return 0
                found.converged(levels.order() + rest)
            if not going:
                break
        if levels.exact and found.longest is not None and found.always is proof:
            most = len(found.longest)
            found.most = found.most or Extreme(most, most, found.longest, levels.vectors, True)
        return max(1, depth)
