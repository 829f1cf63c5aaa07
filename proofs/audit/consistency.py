"""The verdict on whether a ranking fits, in the words that every command and output uses."""

from collections.abc import Sequence
from typing import NamedTuple

from edra_core import Erc
from edra_core.formats import Data
from edra_core.formats.statements import names
from edra_core.support.phrases import counted, listed
from proofs.audit.harmonic import Weights, fit_weights

MOST_TIES = 5


class Weighting(NamedTuple):
    """Whether positive weights fit, or `None` if that is undecided."""

    fits: bool | None
    weights: Weights | None
    sentence: str

    def as_json(self) -> dict[str, object]:
        return {"fits": self.fits, "weights": self.weights and list(map(str, self.weights))}


def subject(data: Data) -> str:
    """What a verdict is about."""
    return "the most frequent forms" if data.inputs_with_variation else "the data"


def verdict(data: Data, consistent: bool) -> str:
    """Whether some ranking satisfies the ERCs. `data.assumptions` go with it.

    A tie is a finding too: OTSoft says of one that the grammar will not work.
    """
    are = f"{subject(data)} are {'consistent' if consistent else 'inconsistent'}"
    if not (consistent and data.ties):
        return f"{are.capitalize()}."
    pairs = listed([data.label(i) for i in data.ties], "; ", most=MOST_TIES)
    return (
        f"No ranking will work: in {counted(len(data.ties), 'pair')} an unattested loser ties with "
        f"the winner, whose marks it has, so no ranking makes it lose ({pairs}). Add a constraint "
        f"that tells them apart. Otherwise {are}."
    )


def explain_conflict(data: Data, rows: Sequence[int]) -> str:
    if len(rows) == 1:
        return (
            f"No constraint prefers the winner in {data.label(rows[0])}, and some prefer the "
            "loser: the winner is harmonically bounded."
        )
    return (
        f"No ranking satisfies these {len(rows):,} rows: each W among them faces an L in its "
        "column. Drop any one, and some ranking satisfies the others."
    )


def weighting(data: Data, given: Sequence[Erc] = ()) -> Weighting | None:
    """For data that no ranking fits: whether weights would.

    `None` for a file of ERCs, which has no marks, and with a given "or", which is no inequality.
    """
    if not data.pairs or any(len(erc.winners) > 1 for erc in given):
        return None
    found, what = fit_weights(data, given), subject(data)
    what += " and the order that is given" * bool(given)
    if found == "none":
        return Weighting(False, None, f"No weights of Harmonic Grammar fit {what} either.")
    if found == "undecided":
        return Weighting(None, None, f"Whether weights would fit {what} is undecided.")
    each = listed([f"{names(data, [k])} {weight}" for k, weight in enumerate(found)], most=20)
    what += ", apart from the ties" * bool(data.ties)
    return Weighting(True, found, f"Weights, as in Harmonic Grammar, would fit {what}: {each}.")
