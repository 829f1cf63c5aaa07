"""The findings on rankings as JSON values. Rows count from 1."""

from collections.abc import Iterable

from edra_core import Erc
from edra_core.formats.statements import in_words
from proofs.audit.certificates import Fields, from_one
from proofs.audit.rankings import words
from proofs.audit.rankings.notebook import Rankings
from proofs.audit.rankings.result import Grounds


def rankings_fields(found: Rankings) -> Fields:
    """What `edra rankings --json` writes. With a conflict, what is not concluded is `None`."""
    data, conflict, together = found.data, found.conflict, found.sufficiency

    def names(columns: Iterable[int] | None) -> list[str] | None:
        return None if columns is None else [data.constraints[k] for k in columns]

    def typed(erc: Erc) -> str:
        return in_words(data, erc, ">>")

    def said(erc: Erc) -> Fields:
        sides = {"above": names(erc.winners), "below": names(erc.losers)}
        return {"erc": erc.cells, "ranking": typed(erc), **sides}

    def cited(grounds: Grounds | None) -> Fields:
        return {
            "rows": grounds and from_one(grounds.rows),
            "labels": grounds and [data.label(i) for i in grounds.rows],
            "given": grounds and [typed(found.given[i]) for i in grounds.given],
        }

    findings: Fields = {
        "basis": [said(one.erc) | cited(one.grounds) for one in found.basis],
        "necessary": [names(pair) for pair in found.necessary],
        "needed": names(found.needed),
        "needed_suffice": found.needed_suffice,
        "needed_by_variants": names(found.needed_by_variants),
    }
    required = [
        said(one.erc)
        | {"holds": one.holds, **cited(one.grounds)}
        | {"counter_ranking": names(one.counter_ranking), "opposite": one.opposite is not None}
        for one in found.required
    ]
    unjudged = dict.fromkeys(("holds", *cited(None), "counter_ranking", "opposite"))
    shortfall = None
    if together and together.row is not None:
        shortfall = {
            "counter_ranking": names(together.ranking),
            "row": together.row + 1,
            "label": data.label(together.row),
            "missing": [typed(erc) for erc in together.missing],
        }
    return {
        "constraints": data.constraints,
        "ercs": len(data.matrix),
        "notes": data.notes,
        "ties": from_one(data.ties),
        "given": [typed(erc) for erc in found.given],
        "fixed": [typed(erc) for erc in found.given[: found.fixed]],
        "verdict": words.headline(found),
        "assumptions": words.assumptions(found),
        "ok": found.ok,
        "consistent": found.consistent,
        "weighting": found.weighting and found.weighting.as_json(),
        "conflict": cited(conflict)["rows"],
        "conflict_labels": cited(conflict)["labels"],
        "conflict_given": cited(conflict)["given"],
        **(dict.fromkeys(findings) if conflict else findings),
        "required": [said(erc) | unjudged for erc in found.claims] if conflict else required,
        "sufficient": together and together.sufficient,
        "shortfall": shortfall,
    }
