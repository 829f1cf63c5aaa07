"""The findings on rankings in sentences, in the user's own names."""

from collections.abc import Iterable, Iterator

from edra_core.formats import Data
from edra_core.formats.given import Given
from edra_core.formats.statements import in_words, names
from edra_core.support.phrases import abridged, listed
from proofs.audit import consistency
from proofs.audit.rankings.result import Findings, Grounds, Required, Sufficiency

MAX_MISSING, MAX_ARGUMENTS = 8, 40
OPPOSITE = "Indeed the opposite follows, from:"


def lines(found: Findings, *, verbose: bool = False) -> Iterator[str]:
    """All the findings, the answer first. The rows of a conflict and the notes come after."""
    if found.sufficiency:
        yield from _required(found, found.sufficiency)
    yield " ".join([headline(found), *assumptions(found)])
    if found.conflict:
        yield from why_none(found, found.conflict)
        return

    yield ""
    yield (
        "The ranking arguments, each with its grounds:"
        if found.basis
        else "No ranking is required."
    )
    arguments = [
        "\n      ".join([in_words(found.data, one.erc), *cited(found, one.grounds)])
        for one in found.basis
    ]
    most = len(arguments) if verbose else MAX_ARGUMENTS
    yield from (f"  {one}" for one in abridged(arguments, most, hint="--verbose has them all"))
    yield ""
    total = f"Necessary rankings of one constraint over another: {len(found.necessary):,}."
    yield total if verbose or not found.necessary else f"{total} --verbose lists them."
    for h, below in dominated(found).items() if verbose else ():
        yield f"  {names(found.data, [h])} ≫ {names(found.data, below)}"
    yield from needed(found)


def _required(found: Findings, together: Sufficiency) -> Iterator[str]:
    def indented(grounds: Grounds | None, ranking: Iterable[int] | None = None) -> list[str]:
        said = cited(found, grounds) if grounds else [order(found.data, ranking or ())]
        return [f"      {line}" for line in said]

    yield sufficiency(found, together)
    if together.missing:
        yield from indented(None, together.ranking)
        yield missing(found, together)
    yield ""
    yield f"Required rankings: {tally(found)}"
    for one in found.required:
        yield f"  {verdict(found, one)}"
        yield from indented(one.grounds, one.counter_ranking)
        if one.opposite:
            yield f"    {OPPOSITE}"
            yield from indented(one.opposite)
    yield ""


def order(data: Data, ranking: Iterable[int]) -> str:
    return names(data, ranking, " ≫ ")


def pair(data: Data, row: int) -> str:
    label = data.label(row)
    return label if label == f"row {row + 1}" else f"{label} (row {row + 1})"


def given(found: Findings, place: int) -> str:
    return f"given: {in_words(found.data, found.given[place])}"


def cited(found: Findings, grounds: Grounds) -> list[str]:
    return [pair(found.data, i) for i in grounds.rows] + [given(found, i) for i in grounds.given]


def headline(found: Findings) -> str:
    data, conflict = found.data, found.conflict
    if not (conflict and conflict.given):
        return consistency.verdict(data, found.consistent)
    rankings = listed([in_words(data, found.given[i]) for i in conflict.given], "; ")
    if not conflict.rows:
        return f"The given rankings contradict each other: {rankings}."
    subject = consistency.subject(data).capitalize()
    return f"{subject} are consistent, but not with what is given: {rankings}."


def summary(found: Findings) -> list[str]:
    """The verdicts with no evidence."""
    if not found.sufficiency:
        return [headline(found)]
    enough = "suffice" if found.sufficiency.sufficient else "do not suffice"
    return [headline(found), f"Required rankings: {tally(found)} They {enough}."]


def assumptions(found: Findings) -> list[str]:
    """What every output says beside its verdict."""
    return [*found.data.assumptions, *Given(found.given, found.fixed).notes(found.data)]


def why_none(found: Findings, grounds: Grounds) -> Iterator[str]:
    """The rows of the conflict come next."""
    if found.claims:
        yield "So no required ranking is judged."
    if found.weighting:
        yield found.weighting.sentence
    if not grounds.given:
        yield consistency.explain_conflict(found.data, grounds.rows)
    elif grounds.rows:
        yield f"No ranking obeys that and satisfies the pair{'s' * (len(grounds.rows) > 1)} below."


def dominated(found: Findings) -> dict[int, list[int]]:
    """For each constraint that must dominate some, those that it must."""
    below: dict[int, list[int]] = {}
    for h, k in found.necessary:
        below.setdefault(h, []).append(k)
    return below


def needed(found: Findings) -> Iterator[str]:
    data, kept = found.data, set(found.needed)
    spare = [k for k in range(data.matrix.n) if k not in kept]
    yield (
        f"Needed: {names(data, found.needed) or 'none'}."
        if spare
        else "Every constraint is needed."
    )
    if found.needed_by_variants:
        yield f"Only attested variants need: {names(data, found.needed_by_variants)}."
    if spare:
        together = (
            "They can all go at once."
            if found.needed_suffice
            else "Any one of them can go, but not all at once."
        )
        yield f"Not needed: {names(data, spare)}." + f" {together}" * (len(spare) > 1)


def verdict(found: Findings, one: Required) -> str:
    """The sentence ends in a colon: the grounds, or the counter-ranking, come next."""
    claim = in_words(found.data, one.erc)
    if one.grounds:
        return f"{claim} follows{', with what is given' * bool(one.grounds.given)}, from:"
    what = consistency.subject(found.data) + " and the given rankings" * bool(found.given)
    return f"{claim} does not follow. This ranking fits all {what} without it:"


def tally(found: Findings) -> str:
    failed = sum(not one.holds for one in found.required)
    total = len(found.required)
    return f"{total - failed} of {total} follow{'s' * (total - failed == 1)}."


def sufficiency(found: Findings, result: Sufficiency) -> str:
    subject = "The required rankings" + ", with the given ones," * bool(found.given)
    if result.ranking is None:
        return f"{subject} contradict each other: no ranking obeys them all."
    if result.row is not None:
        return (
            f"{subject} do not suffice. This ranking obeys them, and picks the loser in "
            f"{pair(found.data, result.row)}:"
        )
    ties = ", apart from the ties" * bool(found.data.ties)
    winner = "most frequent form" if found.data.inputs_with_variation else "winner"
    return f"{subject} suffice: each ranking that obeys them picks every {winner}{ties}."


def missing(found: Findings, result: Sufficiency) -> str:
    words = [in_words(found.data, erc) for erc in result.missing]
    return f"They do not ensure: {listed(words, '; ', most=MAX_MISSING)}."
