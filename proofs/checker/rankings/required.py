"""The verdicts on a user's ranking claims, one by one and together."""

from collections.abc import Iterator, Mapping, Sequence

from proofs.checker.ercs import Row
from proofs.checker.errors import Invalid
from proofs.checker.fields import field, positions, typed
from proofs.checker.rankings.premises import Premises

_Document = Mapping[str, object]


def check_required(premises: Premises, document: _Document) -> Iterator[str]:
    claims = []
    for value in field(document, "required", list):
        entry = typed(value, dict, "an item of `required`")
        claims.append(erc := premises.erc(entry.get("erc"), "`erc`"))
        words = premises.words(erc)
        if field(entry, "holds", bool):
            yield f"{words} follows, from {premises.grounds(entry.get('rows'), erc)}"
            continue
        ranking = premises.fitting(entry.get("counter_ranking"), "`counter_ranking`")
        if not premises.table([erc]).apply(ranking)[0]:
            raise Invalid(f"`counter_ranking` obeys {words}")
        yield f"{words} does not follow: this fits without it: {premises.names(ranking, ' ≫ ')}"
        if entry.get("opposite") is not None:
            grounds = premises.grounds(entry["opposite"], Row(erc.losers, erc.winners))
            yield f"  The opposite follows, from {grounds}"
    yield _together(premises, claims, field(document, "together", dict))


def _together(premises: Premises, claims: Sequence[Row], entry: _Document) -> str:
    claimed = premises.table([*claims, *premises.given])
    subject = "These rankings" + ", with the given ones," * bool(premises.given)
    verdict = field(entry, "verdict", str)
    if verdict == "contradictory":
        if not claimed.conflict(claimed.search(range(premises.n))[1]):
            raise Invalid("some ranking obeys all the required and given rankings")
        return f"{subject} contradict each other."
    ranking = premises.ranking(entry.get("ranking"), "the `ranking` of `together`")
    if claimed.apply(ranking)[0]:
        raise Invalid("the `ranking` of `together` violates a required or given ranking")
    if verdict == "sufficient":
        rows = list(dict.fromkeys(premises.data))
        if (lost := claimed.first_not_entailed(rows, ranking)) is not None:
            raise Invalid(f"the required rankings do not entail {premises.words(rows[lost])}")
        return f"{subject} suffice: each ranking that obeys them satisfies every row."
    if verdict != "insufficient":
        raise Invalid("`verdict` must be sufficient, insufficient or contradictory")
    (row,) = positions([entry.get("row")], len(premises.data), "`row`")
    if not premises.rows.apply(ranking, 1 << row)[0]:
        raise Invalid(f"the `ranking` of `together` satisfies row {row + 1}")
    return (
        f"{subject} do not suffice: this obeys them, and violates {premises.cited([row])}: "
        f"{premises.names(ranking, ' ≫ ')}"
    )
