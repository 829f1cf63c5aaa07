"""Verifying claims: the functions behind `edra verify` and `edra show`."""

import sys
from collections.abc import Callable, Container, Iterable
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain
from pathlib import Path

from edra_core.support.files import Output, check_outputs, is_ours, remove
from edra_core.support.outputs import CERTIFICATE, JUNIT, LOCK
from proofs.kernel.solver import Effort
from proofs.suite import lock as locks
from proofs.suite.catalogue import (
    OURS,
    Claims,
    Given,
    a_claim,
    gather,
    key_of,
    name_of,
    select,
    suite,
    unknown,
)
from proofs.suite.certificate import place_for, write_certificate
from proofs.suite.examine import Outcome, Wanted, examine
from proofs.suite.junit import write_junit
from proofs.suite.verification import ClaimResult, Verification
from proofs.suite.workers import Workers
from proofs.tactics import Prover
from proofs.verdict.claim import Claim


def verify(
    ids: Iterable[str] = (),
    *,
    claims: Claims = None,
    hypotheses: bool = False,
    certificates: Path | str | None = None,
    lock: Path | str | None = None,
    update_lock: bool = False,
    junit: Path | str | None = None,
    force: bool = False,
    seed: int = 0,
    limit: int | None = None,
    steps: bool = True,
    progress: Callable[[str, int, int], None] = lambda what, done, total: None,
) -> Verification:
    """Give each claim its verdict. The options are those of `edra verify`.

    With no `ids`, that is all of `claims` if given, or else the whole suite; and whatever the
    lock names too, so that nothing in it goes unchecked. `steps=False` saves printing the proofs.
    """
    ids = [ids] if isinstance(ids, str) else list(ids)
    path, effort = Path(lock or "claims.lock"), Effort(seed, limit or Effort().limit)
    prover, wanted = Prover(effort), Wanted(hypotheses, steps, bool(certificates))
    found: dict[str, ClaimResult] = {}

    def here(claim: Claim) -> Outcome:
        progress(claim.id, len(found), len(chosen))
        return _examine(known[key_of(claim)], prover, wanted)

    with Workers() as workers:
        if claims is None:  # They load the suite while this process does.
            workers.hire(len(ids) or sys.maxsize)
        given = gather(claims)
        known = _with_the_suite(given)
        own = {key: x.claim for key, x in given.items() if not key.startswith(OURS)}
        locked = (
            locks.read_lock(path, own) if (is_ours(path, LOCK) if update_lock else lock) else {}
        )
        keys = known | locked
        names = {key: name_of(key, keys) for key in keys}
        asked = select(ids, names) if ids else [*((given or known) | locked)]
        chosen = [key for key in known if key in asked]
        stems = sorted({known[key].claim.id for key in chosen})
        stems += [f"edra_{id}" for id in stems if id in own and OURS + id in known]
        files = [Path(certificates, f"{stem}.json") for stem in stems] if certificates else []
        outputs = [
            Output("--update-lock", path if update_lock else None, LOCK),
            Output("--junit", junit, JUNIT),
            *(Output("--certificates", file, CERTIFICATE) for file in files),
        ]
        sources = {file for x in given.values() if x.script for file in x.script.files}
        check_outputs(outputs, inputs=[*sources, None if update_lock else lock], force=force)
        ours = [known[key].claim for key in chosen if key not in own]
        theirs = (here(own[key]) for key in chosen if key in own)
        for result, document in chain(theirs, workers.examine(ours, (effort, wanted), here)):
            found[result.id if result.own else OURS + result.id] = _named(result, keys)
            if certificates:
                file = place_for(result, Path(certificates))
                if document:
                    write_certificate(document, file, force)
                else:
                    remove(file, CERTIFICATE)

    results = {key: found[key] for key in chosen}
    missing = [key for key in asked if key not in known]
    changes = tuple(locks.changes(locked, results, missing)) if lock or update_lock else ()
    accepted = update_lock and all(result.verdict != "undecided" for result in found.values())
    if accepted:
        locks.update_lock(path, results, missing, own, force)
    verification = Verification(tuple(results.values()), changes, accepted)
    if junit:
        write_junit(verification, junit, force=force)
    return verification


def show(id: str, *, claims: Claims = None) -> ClaimResult:
    """One claim in full, with a search for the counterexample that each hypothesis rules out."""
    known = _with_the_suite(gather(claims))
    if (given := known.get(id) or known.get(OURS + id)) is None:
        raise unknown(id, [name_of(key, known) for key in known])
    return _named(_examine(given, Prover(), Wanted(hypotheses=True)).result, known)


def require(claim: Claim) -> ClaimResult:
    """For a test: raise `AssertionError`, with the evidence, unless the verdict is as expected."""
    from proofs.suite.text import claim_text

    result = examine(a_claim(claim), Prover(), Wanted()).result
    result = _named(result, [claim.id] if result.own else [])
    if not result.ok:
        raise AssertionError(claim_text(result))
    return result


def _with_the_suite(given: dict[str, Given]) -> dict[str, Given]:
    return {OURS + id: Given(claim) for id, claim in suite().items()} | given


def _examine(given: Given, prover: Prover, wanted: Wanted) -> Outcome:
    with given.script.running() if given.script else nullcontext():
        return examine(given.claim, prover, wanted)


def _named(result: ClaimResult, keys: Container[str]) -> ClaimResult:
    """With names in place of keys."""
    return replace(
        result,
        id=result.id if result.own else name_of(OURS + result.id, keys),
        depends_on=tuple(sorted(name_of(key, keys) for key in result.depends_on)),
    )
