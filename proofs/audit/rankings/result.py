"""What the data say about rankings. Rows and columns count from 0."""

from dataclasses import dataclass
from typing import final

from edra_core import Erc
from edra_core.formats import Data
from proofs.audit.consistency import Weighting

Ranking = tuple[int, ...]
"""Every column, highest first."""


@final
@dataclass(frozen=True, slots=True)
class Grounds:
    """Some `rows` of the data, and some of the `given` rankings, by their places in that list."""

    rows: tuple[int, ...]
    given: tuple[int, ...] = ()


@final
@dataclass(frozen=True, slots=True)
class Argument:
    """The `grounds` entail the `erc`, and would not with one of them dropped."""

    erc: Erc
    grounds: Grounds


@final
@dataclass(frozen=True, slots=True)
class Required:
    """The verdict on one claim: its `grounds`, or a `counter_ranking` that fits without it.

    `opposite` are grounds for its negation, if no ranking that fits obeys it.
    """

    erc: Erc
    grounds: Grounds | None = None
    counter_ranking: Ranking | None = None
    opposite: Grounds | None = None

    @property
    def holds(self) -> bool:
        return self.grounds is not None


@final
@dataclass(frozen=True, slots=True)
class Sufficiency:
    """Whether the required rankings, with the given ones, put every winner first.

    `ranking` obeys them all, and is `None` if they contradict each other. If they fall short, it
    picks the loser of `row`, and `missing` are the ERCs of the basis that they do not entail.
    """

    ranking: Ranking | None
    row: int | None = None
    missing: tuple[Erc, ...] = ()

    @property
    def sufficient(self) -> bool:
        return self.ranking is not None and self.row is None


@dataclass(frozen=True, slots=True, repr=False)
class Findings:
    """With a `conflict`, `weighting` says whether weights would fit, and the rest is empty.

    The first `fixed` of the `given` rankings come from the data's own file. `ranking` is one that
    fits. `necessary` has each (h, k) with h above k in all that fit, and `assumed` those of them
    that the data alone do not show. `needed_suffice` says whether the constraints that are not
    `needed` can all go at once. Those `needed_by_variants` are needed for rarer forms alone.
    """

    data: Data
    given: tuple[Erc, ...]
    fixed: int
    claims: tuple[Erc, ...]
    conflict: Grounds | None
    weighting: Weighting | None = None
    ranking: Ranking = ()
    basis: tuple[Argument, ...] = ()
    necessary: tuple[tuple[int, int], ...] = ()
    assumed: tuple[tuple[int, int], ...] = ()
    needed: tuple[int, ...] = ()
    needed_suffice: bool = False
    needed_by_variants: tuple[int, ...] = ()
    required: tuple[Required, ...] = ()
    sufficiency: Sufficiency | None = None

    @property
    def consistent(self) -> bool:
        return self.conflict is None

    @property
    def ok(self) -> bool:
        """Whether some ranking fits, no loser ties with its winner, and every claim holds."""
        return self.consistent and not self.data.ties and all(one.holds for one in self.required)
