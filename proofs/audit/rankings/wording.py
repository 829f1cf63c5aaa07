"""The findings on rankings in sentences, in the user's own names."""

from collections.abc import Iterable

from edra_core.formats import Data
from edra_core.formats.given import Given
from edra_core.formats.statements import in_words as in_words
from edra_core.formats.statements import names as names
from proofs.audit.convergence.results import Conflict
from proofs.audit.convergence.wording import explain_conflict
from proofs.audit.rankings.results import Grounds, Rankings, Required, Sufficiency

MAX_MISSING = 8
OPPOSITE = "Indeed the opposite follows, from:"


def order(data: Data, ranking: Iterable[int]) -> str:
    return names(data, ranking, " ≫ ")


def pair(data: Data, row: int) -> str:
    label = data.label(row)
    return label if label == f"row {row + 1}" else f"{label} (row {row + 1})"


def given(found: Rankings, place: int) -> str:
    return f"given: {in_words(found.data, found.given[place])}"


def cited(found: Rankings, grounds: Grounds) -> list[str]:
    return [pair(found.data, i) for i in grounds.rows] + [given(found, i) for i in grounds.given]


def assumptions(found: Rankings) -> list[str]:
    return Given(found.given, found.fixed).notes(found.data)


def conflict(found: Rankings, grounds: Grounds) -> str:
    if not grounds.given:
        return f"The data are inconsistent. {explain_conflict(found.data, Conflict(grounds.rows))}"
    rankings = "; ".join(in_words(found.data, found.given[i]) for i in grounds.given)
    if not grounds.rows:
        return f"The given rankings contradict each other: {rankings}."
    return (
        f"The data are consistent, but not with what is given: {rankings}. No ranking obeys that "
        f"and satisfies the pair{'s' * (len(grounds.rows) > 1)} below."
    )


def dominated(found: Rankings) -> dict[int, list[int]]:
    """For each constraint that must dominate some, those that it must."""
    below: dict[int, list[int]] = {}
    for h, k in found.necessary:
        below.setdefault(h, []).append(k)
    return below


def needed(found: Rankings) -> list[str]:
    data, kept = found.data, set(found.needed)
    spare = [k for k in range(data.matrix.n) if k not in kept]
    if not spare:
        return ["Every constraint is needed."]
    together = (
        "They can all go at once."
        if found.needed_suffice
        else "Any one of them can go, but not all at once."
    )
    return [
        f"Needed: {names(data, found.needed) or 'none'}.",
        f"Not needed: {names(data, spare)}." + f" {together}" * (len(spare) > 1),
    ]


def verdict(found: Rankings, one: Required) -> str:
    """The sentence ends in a colon: the grounds, or the counter-ranking, come next."""
    claim = in_words(found.data, one.erc)
    if one.grounds:
        return f"{claim} follows{', with what is given' * bool(one.grounds.given)}, from:"
    what = "the data and the given rankings" if found.given else "the data"
    return f"{claim} does not follow. This ranking fits all {what} without it:"


def tally(found: Rankings) -> str:
    failed = sum(not one.holds for one in found.required)
    total = len(found.required)
    return f"{total - failed} of {total} follow{'s' * (total - failed == 1)}."


def sufficiency(found: Rankings, result: Sufficiency) -> str:
    subject = "The required rankings" + ", with the given ones," * bool(found.given)
    if result.ranking is None:
        return f"{subject} contradict each other: no ranking obeys them all."
    if result.row is not None:
        return (
            f"{subject} do not suffice. This ranking obeys them, and picks the loser in "
            f"{pair(found.data, result.row)}:"
        )
    ties = ", apart from the ties" * bool(found.data.ties)
    return f"{subject} suffice: each ranking that obeys them picks every winner{ties}."


def missing(found: Rankings, result: Sufficiency) -> str:
    words = [in_words(found.data, erc) for erc in result.missing]
    rest = f"; and {len(words) - MAX_MISSING:,} more" if len(words) > MAX_MISSING else ""
    return f"They do not ensure: {'; '.join(words[:MAX_MISSING])}{rest}."
