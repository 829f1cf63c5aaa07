"""Certificates that the list of languages is sound and complete, and of the distance."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from edra_core.support.files import Name, Output, check_outputs
from edra_core.support.phrases import exact
from proofs.audit.budget import Progress
from proofs.audit.certificates import (
    Fields,
    Written,
    certificate_outputs,
    from_one,
    remove_stale,
    write_first,
    write_none,
)
from proofs.audit.typology.notebook import Typology
from proofs.audit.typology.ranked import Ranked
from proofs.audit.typology.result import Language
from proofs.audit.typology.tree import (
    Conflict,
    Excluded,
    input_order,
    leaves,
    twin_conflicts,
    twins_of,
)
from proofs.audit.typology.variation import Distance
from proofs.checker import typology as checker
from proofs.checker.limits import BYTES

_IDS = ("typology.languages", "typology.distance")


def typology_outputs(folder: Name | None) -> list[Output]:
    return certificate_outputs(folder, _IDS)


def write_certificates(
    found: Typology,
    folder: Name,
    *,
    force: bool = False,
    progress: Progress = lambda what, done, total: None,
) -> tuple[Written, ...]:
    """Write `typology.languages.json`, and with frequencies `typology.distance.json`."""
    ids = _IDS[: 1 + bool(found.distance)]
    check_outputs(certificate_outputs(folder, ids), force=force)
    if 2 * len(found.languages) * (len(found.contests) + len(found.data.constraints)) > BYTES:
        reason = f"the file would be larger than {BYTES >> 20} MiB"
        written = [write_none(Path(folder), id, reason) for id in ids]
    else:
        listing = _listing(found, progress)
        parts = [{}, *([_distance(found, found.distance)] if found.distance else [])]
        written = []
        for id, part in zip(ids, parts, strict=True):
            progress("checking the certificates", len(written), len(ids))
            draft = {"kind": id.replace(".", "-"), **listing, **part}
            written.append(write_first(Path(folder), id, [(draft, ())], checker.check, force=force))
    remove_stale(folder, "typology", written)
    return tuple(written)


def _listing(found: Typology, progress: Progress) -> Fields:
    return {
        "model": found.model,
        "marks": [
            [[int(x) if x.denominator == 1 else exact(x) for x in c.marks] for c in one.candidates]
            for one in found.data.tableaux
        ],
        "given": [erc.cells for erc in found.given.ercs],
        "allowed": [from_one(one.allowed) for one in found.contests] if found.fit else None,
        "languages": list(map(_language, found.languages)),
        "order": from_one(input_order(twins_of(found.contests))),
        "excluded": [_conflict(found, one) for one in _excluded(found, progress)],
    }


def _language(one: Language) -> Fields:
    fields = {"ranking": one.ranking and from_one(one.ranking), "weights": one.weights}
    return {"winners": from_one(one.winners)} | {key: x for key, x in fields.items() if x}


def _excluded(found: Typology, progress: Progress) -> Iterator[Conflict]:
    for j, one in enumerate(found.contests):
        for c, rivals in one.bounds.items():
            yield Conflict([(j, c, r) for r in rivals], (), list(rivals.values()))
    yield from twin_conflicts(twins_of(found.contests))
    if found.excluded is None:
        model = Ranked(found.contests, found.given.ercs, len(found.data.constraints))
        deque(leaves(model, found.contests, progress, excluded := Excluded()), 0)
    yield from excluded.conflicts if found.excluded is None else found.excluded


def _conflict(found: Typology, one: Conflict) -> Fields:
    fields: Fields = {"pairs": list(map(from_one, one.pairs)), "given": from_one(one.given)}
    return fields | ({"multipliers": one.multipliers} if found.model == "hg" else {})


def _distance(found: Typology, distance: Distance) -> Fields:
    observed, prices = [], []
    for j, tableau in enumerate(found.data.tableaux):
        total = sum(form.frequency for form in tableau.candidates) or 1
        observed.append([exact(form.frequency / total) for form in tableau.candidates])
        prices.append([exact(distance.prices.get((j, c), 0)) for c in range(len(observed[-1]))])
    drift = found.drift
    return {
        "shares": list(map(exact, found.shares)),
        "observed": observed,
        "distance": exact(distance.value),
        "prices": prices,
        "mixture": [[i + 1, exact(chance)] for i, chance in distance.mixture.items()],
        "drift": drift
        and {"direction": list(map(exact, drift.direction)), "rate": exact(drift.rate)},
    }
