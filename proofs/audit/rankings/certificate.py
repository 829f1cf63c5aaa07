"""Certificates for the findings on rankings. The checker sees each before it is written."""

from pathlib import Path

from edra_core.fast.table import Table
from edra_core.support.files import Name, Output, check_outputs
from proofs.audit.certificates import (
    Fields,
    Written,
    certificate_outputs,
    from_one,
    remove_stale,
    write_first,
)
from proofs.audit.rankings.needs import find_needs
from proofs.audit.rankings.notebook import Rankings
from proofs.audit.rankings.result import Grounds, Required, Sufficiency
from proofs.checker import rankings as checker


def rankings_outputs(folder: Name | None, required: bool) -> list[Output]:
    """The files that the certificates may be."""
    kinds = ["conflict", "basis", *["required"] * required]
    return certificate_outputs(folder, [f"rankings.{kind}" for kind in kinds])


def write_certificates(
    found: Rankings, folder: Name, *, force: bool = False
) -> tuple[Written, ...]:
    """Write `rankings.KIND.json`, for `edra check`, and remove those of an earlier run."""
    drafts: dict[str, Fields] = {}
    if found.conflict:
        drafts["conflict"] = {"conflict": _numbers(found, found.conflict)}
    else:
        drafts["basis"] = _basis(found)
    if found.sufficiency:
        drafts["required"] = {
            "ranking": from_one(found.ranking),
            "required": [_required(found, one) for one in found.required],
            "together": _together(found.sufficiency),
        }
    about: Fields = {
        "matrix": [row.cells for row in found.data.matrix],
        "given": [erc.cells for erc in found.given],
    }
    check_outputs(certificate_outputs(folder, [f"rankings.{kind}" for kind in drafts]), force=force)
    written = []
    for kind, fields in drafts.items():
        draft = {"kind": f"rankings-{kind}", **about, **fields}
        written.append(
            write_first(Path(folder), f"rankings.{kind}", [(draft, ())], checker.check, force=force)
        )
    remove_stale(folder, "rankings", written)
    return tuple(written)


def _numbers(found: Rankings, grounds: Grounds) -> list[int]:
    return from_one([*grounds.rows, *(len(found.data.matrix) + i for i in grounds.given)])


def _basis(found: Rankings) -> Fields:
    table = Table([one.erc for one in found.basis], found.ranking)
    needs = find_needs(found.data, found.given, found.ranking, variants=False)
    return {
        "ranking": from_one(found.ranking),
        "basis": [
            {
                "erc": one.erc.cells,
                "rows": _numbers(found, one.grounds),
                "top": from_one(table.top(one.erc.winners).ranked),
            }
            for one in found.basis
        ],
        "above": [from_one(table.top([k]).ranked) for k in range(found.data.matrix.n)],
        "needed": from_one(needs.needed),
        "needed_suffice": needs.suffice,
    }


def _required(found: Rankings, one: Required) -> Fields:
    fields: Fields = {"erc": one.erc.cells, "holds": one.holds}
    if one.grounds:
        return fields | {"rows": _numbers(found, one.grounds)}
    return fields | {
        "counter_ranking": from_one(one.counter_ranking or ()),
        "opposite": one.opposite and _numbers(found, one.opposite),
    }


def _together(result: Sufficiency) -> Fields:
    if result.ranking is None:
        return {"verdict": "contradictory"}
    if result.row is None:
        return {"verdict": "sufficient", "ranking": from_one(result.ranking)}
    return {"verdict": "insufficient", "ranking": from_one(result.ranking), "row": result.row + 1}
