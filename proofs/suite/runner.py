"""Verifying claims: the functions behind `edra verify` and `edra show`."""

import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path

from edra_core import InputError
from edra_core.support.files import Output, check_outputs, is_ours, remove
from edra_core.support.outputs import CERTIFICATE, JUNIT, LOCK
from proofs.kernel.solver import Effort
from proofs.suite import lock as locks
from proofs.suite.catalogue import load_claims, select, suite, unknown, users_code
from proofs.suite.certificate import write_certificate
from proofs.suite.examine import Outcome, Wanted, examine
from proofs.suite.junit import write_junit
from proofs.suite.results import ClaimResult, Verification
from proofs.suite.workers import Workers
from proofs.tactics import Prover
from proofs.verdict.claim import Claim, Unapplied

Claims = Path | str | Iterable[Claim] | None
"""Claims of one's own, or the Python file that has them."""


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
        with guard():
            return examine(claim, prover, wanted)

    with Workers() as workers:
        if claims is None:  # They load the suite while this process does.
            workers.hire(len(ids) or sys.maxsize)
        known, own, guard = _gather(claims)
        locked = locks.read_lock(path) if (is_ours(path, LOCK) if update_lock else lock) else {}
        names = select(ids, [*(known | locked)]) if ids else [*((own or known) | locked)]
        chosen = [claim for id, claim in known.items() if id in names]
        folder = certificates and Path(certificates)
        outputs = [
            Output("--update-lock", path if update_lock else None, LOCK),
            Output("--junit", junit, JUNIT),
            *(
                Output("--certificates", folder / f"{c.id}.json", CERTIFICATE)
                for c in chosen
                if folder
            ),
        ]
        source = claims if isinstance(claims, Path | str) else None
        check_outputs(outputs, inputs=[source, None if update_lock else lock], force=force)
        ours = [claim for claim in chosen if claim.id not in own]
        theirs = (here(claim) for claim in chosen if claim.id in own)
        for result, document in chain(theirs, workers.examine(ours, (effort, wanted), here)):
            found[result.id] = result
            if certificates and document:
                write_certificate(document, Path(certificates), force)
            elif certificates:
                remove(Path(certificates, f"{result.id}.json"), CERTIFICATE)

    results = [found[claim.id] for claim in chosen]
    missing = [id for id in names if id not in known]
    changes = tuple(locks.changes(locked, results, missing)) if lock or update_lock else ()
    accepted = update_lock and all(result.verdict != "undecided" for result in results)
    if accepted:
        locks.update_lock(path, results, missing, force)
    verification = Verification(tuple(results), changes, accepted)
    if junit:
        write_junit(verification, junit, force=force)
    return verification


def show(id: str, *, claims: Claims = None) -> ClaimResult:
    """One claim in full, with a search for the counterexample that each hypothesis rules out."""
    known, _, guard = _gather(claims)
    if id not in known:
        raise unknown(id, list(known))
    with guard():
        return examine(known[id], Prover(), Wanted(hypotheses=True)).result


def require(claim: Claim) -> ClaimResult:
    """For a test: raise `AssertionError`, with the evidence, unless the verdict is as expected."""
    from proofs.suite.text import claim_text

    result = examine(_a_claim(claim), Prover(), Wanted()).result
    if not result.ok:
        raise AssertionError(claim_text(result))
    return result


def _gather(
    claims: Claims,
) -> tuple[dict[str, Claim], dict[str, Claim], Callable[[], AbstractContextManager[None]]]:
    """All the claims, the user's own, and what to run those in."""
    known, own = suite(), {}
    for claim in map(
        _a_claim, load_claims(claims) if isinstance(claims, Path | str) else claims or ()
    ):
        if known.setdefault(claim.id, claim) is not claim:
            raise InputError(f"the id {claim.id} is taken; give your claim another")
        own[claim.id] = claim
    if claims is not None and not own:
        raise InputError("no claim was given")
    if isinstance(claims, Path | str):
        return known, own, lambda: users_code(Path(claims))
    return known, own, nullcontext


def _a_claim(claim: object) -> Claim:
    if isinstance(claim, Claim):
        return claim
    raise claim.refusal() if isinstance(claim, Unapplied) else InputError("that is not a `Claim`")
