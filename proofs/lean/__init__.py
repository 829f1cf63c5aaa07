"""Certificates to a Lean project, and Lean's word on it. See `docs/lean.md`.

`claims` reads the certificates. `statements` and `printing` write what people read. `derivation`,
`explicit` and `conclusions` write the proofs, which need no trust. `judge` says what is accepted.
"""

import os
import sys
from pathlib import Path

from edra_core.errors import InputError
from proofs.checker import Names, certificate_files, limits
from proofs.lean.claims import Claim, Claims
from proofs.lean.data import Verdicts
from proofs.lean.folder import Folder, path_of
from proofs.lean.judge import Progress, judge
from proofs.lean.project import project
from proofs.lean.results import Report, Verdict
from proofs.lean.toolchain import Toolchain

__all__ = ["Report", "Verdict", "check"]

_Path = str | os.PathLike[str]


def check(
    certificates: _Path,
    out: _Path,
    *,
    write_only: bool = False,
    data: object = None,
    force: bool = False,
    progress: Progress = lambda what, done, total: None,
) -> Report:
    """Write a certificate, or a folder of them, as a Lake project in `out`, and have Lean check it.

    With `data`, from `read_data`, each certificate about data must be about those, and is stated in
    their names. A bad certificate is a result. A missing path, a missing Lean, or without `force`
    a file of the user's in the way, raises `InputError`.
    """
    files, folder = certificate_files(Path(certificates)), Folder(Path(out), force=force)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 20 * limits.DEPTH))
    with Toolchain(folder.path) as toolchain:
        if not write_only:
            toolchain.require()
        verdicts = Verdicts(None if data is None else Names.of(data))
        read = Claims(verdicts.read)
        for done, file in enumerate(files):
            progress(f"Translating {file.name}", done, len(files))
            read.read(file)
        if (
            data is not None
            and not read.of_data
            and not any(claim.failure for claim in read.claims)
        ):
            raise InputError(
                f"no certificate in {certificates} is about data; give those that a command wrote "
                "for them, or leave the data out"
            )
        if write_only:
            folder.write(project(read.claims, verdicts.sheets).sources)
        axioms = (
            {} if write_only else judge(read.claims, verdicts.sheets, folder, toolchain, progress)
        )

    def verdict(claim: Claim) -> Verdict:
        status, reason = claim.failure or ("accepted" if claim in axioms else "written", None)
        stated = claim.statement or claim.proof
        file = folder.path / path_of(f"Statements.{claim.module}") if stated else None
        theorem = None if claim.failure else f"Theorem.{claim.name}"
        return Verdict(
            claim.certificate,
            claim.id,
            claim.kind,
            status,
            reason,
            file,
            theorem,
            axioms.get(claim, ()),
            claim.own,
        )

    return Report(tuple(map(verdict, read.claims)), tuple(read.skipped), verdicts.assumptions())
