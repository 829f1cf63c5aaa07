"""Checks certificates again, from `docs/certificates.md` alone: nothing here comes from the kernel.

Read it in this order: `terms`, `substitution`, `reader`, `steps`, `clauses`, `polynomials`, `sums`,
`model`, `theorems`, `judge`. Only a step that has no proof needs `smtlib` and `solver`.
"""

import os
import sys
from functools import cache
from pathlib import Path

from edra_core.errors import InputError
from edra_core.support.files import Output, check_outputs, write
from edra_core.support.outputs import SMTLIB
from proofs.checker import limits
from proofs.checker.data import Names
from proofs.checker.judge import Judge
from proofs.checker.lock import Lock
from proofs.checker.report import Checked, Report
from proofs.checker.theorems import Theorems

__all__ = ["Checked", "Names", "Report", "check"]

_Path = str | os.PathLike[str]


def check(
    path: _Path,
    *,
    lock: _Path | None = None,
    smtlib: _Path | None = None,
    data: object = None,
    force: bool = False,
) -> Report:
    """Check a certificate, or each `.json` file in a folder.

    With `lock`, each claim must be the locked one. With `smtlib`, the solver steps are written to
    that folder. With `data`, which are `Names` or come from `read_data`, each certificate about a
    matrix must be about theirs, and is stated in their names. A bad certificate is a result; a
    missing path, an empty folder or a bad lock raises `InputError`.
    """
    files = certificate_files(Path(path))
    check_outputs(script_outputs(smtlib), inputs=[*files, lock], force=force)
    claims = None if lock is None else Lock(Path(lock))
    # The walks over terms recurse, a few frames a level, and one walk may start inside another.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 20 * limits.DEPTH))

    @cache
    def export(name: str, script: str) -> None:
        write(Path(smtlib or "", name), SMTLIB, script, force=force)

    names = None if data is None else Names.of(data).on_one_line()
    judge = Judge(Theorems(None if smtlib is None else export), claims, names)
    results = tuple([judge.judge(file) for file in files])
    if names and all(one.valid and not one.about_data for one in results):
        raise InputError(
            f"no certificate in {path} is about data; give those that a command wrote "
            "for them, or leave the data out"
        )
    return Report(results, claims.missing() if claims else ())


def script_outputs(folder: _Path | None) -> list[Output]:
    """The files there whose names a script could have."""
    found = [] if folder is None else sorted(Path(folder).glob("[0-9a-f]" * 24 + ".smt2"))
    return [Output("--smtlib", file, SMTLIB) for file in found]


def certificate_files(path: Path) -> list[Path]:
    remedy = "give a certificate, or the folder that `edra verify --certificates` wrote"
    try:
        path.stat()
        if not path.is_dir():
            return [path]
        files = sorted(file for file in path.iterdir() if file.suffix.lower() == ".json")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; {remedy}") from None
    if not files:
        raise InputError(f"{path} holds no certificate (no .json file); {remedy}")
    return files
