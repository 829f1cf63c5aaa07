"""What an audit finds, with all its evidence. Rows and columns count from 0."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Literal, final

from edra_core import Rule
from edra_core.formats import Data

if TYPE_CHECKING:
    from edra_core.sampling import Sample

Order = tuple[int, ...]
"""Rows in the order in which they are fed. Each is an error when its turn comes."""

MAX_ORDER = 200_000
"""No longer order is kept."""


@final
@dataclass(frozen=True, slots=True)
class ByTheorem:
    """A theorem of the suite applies.

    `scale` is the K of `falling-sum`. The `floors` and `weights` are those of `weighted-sum`.
    """

    name: Literal[
        "weighted-sum", "falling-sum", "theorem-3", "demote-all.bound", "demote-all.factorial"
    ]
    scale: Fraction | None
    bound: Fraction
    floors: tuple[Fraction, ...] | None = None
    weights: tuple[Fraction, ...] | None = None


@final
@dataclass(frozen=True, slots=True)
class Ceiling:
    """On the `columns` that have an L, the values always lie under one of the `vectors`.

    Each update raises Σ `weights`·θ by at least 1, and that sum can rise by `bound` at most.
    """

    columns: tuple[int, ...]
    vectors: tuple[tuple[Fraction, ...], ...]
    weights: tuple[Fraction, ...]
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
class Chain:
    """The fusion of the first so many `groups` of rows has just one W, which must be above its Ls.

    The `refutation` assumes only such pairs, so no order converges.
    """

    groups: tuple[tuple[int, ...], ...]
    refutation: Refutation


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

    @property
    def fair(self) -> bool:
        return not self.withheld


@final
@dataclass(frozen=True, slots=True)
class DeadEnd:
    """After `prefix`, no order converges."""

    prefix: Order
    cases: Cases
    fair: ClassVar[bool] = True


@final
@dataclass(frozen=True, slots=True)
class Extreme:
    """What is proved of the fewest, or of the most, errors.

    `order` is the best converging order that was found. `vectors` is the size of the search that
    shows it to be the best of all, if one did. That search was `pruned` if it went level by level,
    without the vectors that the proof's weights rule out.
    """

    at_least: int
    at_most: int | None
    order: Order | None
    vectors: int | None
    pruned: bool = False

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
    counts converging orders only, and `most` is given only where every order converges. No
    order makes more errors than `bound`. Nothing else depends on what was `sampled`.
    """

    rule: Rule
    verdict: Literal["converges", "never", "depends-on-order", "undecided"]
    proof: ByTheorem | Ceiling | Exhaustion | Conflict | Cases | Chain | Lasso | DeadEnd | None
    bound: Fraction | None = None
    fewest: Extreme | None = None
    most: Extreme | None = None
    tried: tuple[str, ...] = ()
    sampled: "Sample | None" = None

    @property
    def fails(self) -> bool:
        """Whether some order is proved not to converge."""
        return self.verdict != "converges" and self.proof is not None

    @property
    def fair(self) -> Literal["converges", "diverges", "undecided"]:
        """The verdict over the orders that feed every row again and again."""
        if self.verdict == "converges":
            return "converges"
        shown = self.proof.fair if isinstance(self.proof, Lasso) else self.fails
        return "diverges" if shown else "undecided"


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
