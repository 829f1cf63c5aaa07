"""What an audit finds, with all its evidence. Rows and columns count from 0."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, final

from edra_core import Rule
from edra_core.formats import Data

Order = tuple[int, ...]
"""Rows in the order in which they are fed. Each is an error when its turn comes."""


@final
@dataclass(frozen=True, slots=True)
class ByTheorem:
    """A theorem of the suite applies. `scale` is the K of `falling-sum`."""

    name: Literal["falling-sum", "theorem-3"]
    scale: Fraction | None
    bound: Fraction


@final
@dataclass(frozen=True, slots=True)
class Exhaustion:
    """Every reachable vector was visited. There are `vectors` of them, up to a common shift."""

    vectors: int


@final
@dataclass(frozen=True, slots=True)
class Conflict:
    """No ranking satisfies these rows. Drop any one, and some ranking satisfies the rest."""

    rows: tuple[int, ...]


@final
@dataclass(frozen=True, slots=True)
class Split:
    """To satisfy the row, one of `winners` must be above all its Ls: one case for each."""

    row: int
    winners: tuple[int, ...]


@final
@dataclass(frozen=True, slots=True)
class Refutation:
    """Each (h, k, y) is an assumption θh > θk with its multiplier.

    They put Σ y·(θh − θk) higher than it is at the start, yet no update raises it.
    """

    multipliers: tuple[tuple[int, int, int], ...]


@final
@dataclass(frozen=True, slots=True)
class Cases:
    """No non-negative combination of updates satisfies the data. The tree is listed root first."""

    steps: tuple[Split | Refutation, ...]


@final
@dataclass(frozen=True, slots=True)
class Lasso:
    """After `prefix`, `cycle` can be repeated for ever, with the same updates in each round.

    The `withheld` rows are not in the cycle, and in time are errors at every point of it. If there
    are none, every row can be fed in each of those rounds, and the errors still go on.
    """

    prefix: Order
    cycle: Order
    withheld: tuple[int, ...]


@final
@dataclass(frozen=True, slots=True)
class DeadEnd:
    """After `prefix`, no order converges."""

    prefix: Order
    cases: Cases


@final
@dataclass(frozen=True, slots=True)
class Extreme:
    """What is proved of the fewest, or of the most, errors.

    `order` is the best converging order that was found. `vectors` is the size of the search that
    shows it to be the best of all, if one did.
    """

    at_least: int
    at_most: int | None
    order: Order | None
    vectors: int | None

    @property
    def exact(self) -> int | None:
        """The value, if it is known and `order` attains it."""
        attained = self.order is not None and len(self.order) == self.at_least == self.at_most
        return self.at_least if attained else None


@final
@dataclass(frozen=True, slots=True)
class RuleAudit:
    """One rule on the data.

    An `undecided` rule has no proof, unless it has one that some order errs for ever. `fewest`
    counts converging orders only, and `most` is given only where every order converges.
    """

    rule: Rule
    verdict: Literal["converges", "never", "depends-on-order", "undecided"]
    proof: ByTheorem | Exhaustion | Conflict | Cases | Lasso | DeadEnd | None
    bound: Fraction | None = None
    fewest: Extreme | None = None
    most: Extreme | None = None
    tried: tuple[str, ...] = ()

    @property
    def fails(self) -> bool:
        """Whether some order is proved not to converge."""
        return self.verdict != "converges" and self.proof is not None


@final
@dataclass(frozen=True, slots=True)
class Audit:
    """The data have either `strata` or a `conflict`.

    `timed_out` says that the clock stopped a search, so another run may find more or less.
    """

    data: Data
    start: tuple[Fraction, ...]
    strata: tuple[tuple[int, ...], ...] | None
    conflict: Conflict | None
    rules: tuple[RuleAudit, ...]
    timed_out: bool = False

    @property
    def consistent(self) -> bool:
        return self.conflict is None


@final
@dataclass(frozen=True, slots=True)
class RuleDecision:
    """One rule on all consistent data.

    With `converges` come the `bound`, a formula in n and Δ, the `theorem` that it follows from, and
    the proof as the text of a certificate. With `diverges` comes the audit of a `witness` matrix.
    """

    rule: Rule
    verdict: Literal["converges", "diverges", "undecided"]
    bound: str | None = None
    theorem: str | None = None
    condition: str | None = None
    certificate: str | None = None
    witness: Audit | None = None
    tried: tuple[str, ...] = ()
