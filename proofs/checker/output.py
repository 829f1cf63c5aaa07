"""A report as text, as JSON and as an exit code."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from edra_core.support.phrases import counted, listed
from proofs.checker.report import Checked, Report

_KEYS = (
    "id",
    "valid",
    "statement",
    "status",
    "reason",
    "kind",
    "hash",
    "locked",
    "about_data",
    "assumptions",
    "own",
    "proofs_found",
)


def exit_code(report: Report, complete: bool) -> int:
    """If `complete`, each locked claim must have a certificate."""
    if (complete and report.missing) or any(c.status == "invalid" for c in report.certificates):
        return 1
    return 0 if report.ok else 3


def fields(report: Report, complete: bool, smtlib: Path | None) -> dict[str, object]:
    def of(checked: Checked) -> dict[str, object]:
        found = {key: getattr(checked, key) for key in _KEYS}
        found |= {"file": str(checked.file), "solver_steps": len(checked.solver_steps)}
        if smtlib is not None:
            found["smtlib"] = [{"step": step, "file": file} for step, file in checked.exported]
        return found

    certificates = [of(checked) for checked in report.certificates]
    ok = exit_code(report, complete) == 0
    return {"ok": ok, "certificates": certificates, "missing": report.missing}


def lines(report: Report, with_lock: bool, smtlib: Path | None) -> list[str]:
    found = [line for checked in report.certificates for line in _certificate(checked, with_lock)]
    return [inert(line) for line in (*found, *_summary(report, smtlib))]


def inert(text: str) -> str:
    """Exactly one line: line breaks and invisible characters are spelt out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _certificate(checked: Checked, with_lock: bool) -> Iterator[str]:
    if not checked.valid:
        yield f"{checked.status.upper()}  {checked.id or '(no id)'}  ({checked.file})"
        yield f"    {checked.reason}"
    else:
        notes = [str(checked.kind)]
        if checked.own:
            notes.append("a user's own claim, not of edra's suite")
        if checked.proofs_found:
            notes.append(f"{counted(checked.proofs_found, 'missing proof')} found and checked")
        if steps := len(checked.solver_steps):
            notes.append(f"{counted(steps, 'step')} decided by Z3")
        if with_lock:
            notes.append("as locked" if checked.locked else "not looked up in the lock")
        if checked.about_data:
            notes.append("about the given data")
        yield f"valid  {checked.id}  ({'; '.join(notes)})"
        said = [*checked.assumptions, *str(checked.statement).split("\n")]
        yield from [f"    {line}" for line in said]
        if checked.hash and checked.kind not in ("theorem", "refutation"):
            yield f"    The matrix's hash: {checked.hash}"
    yield ""


def _summary(report: Report, smtlib: Path | None) -> Iterator[str]:
    if steps := sum(len(checked.solver_steps) for checked in report.certificates):
        yield f"Steps with no explicit proof, which rest on Z3: {steps:,}."
    elif report.ok:
        yield "No step needed a solver."
    counts = Counter(checked.status for checked in report.certificates)
    yield f"{counts['valid']} valid, {counts['invalid']} invalid, {counts['undecided']} undecided."
    if report.missing:
        names = listed(report.missing, most=5)
        yield f"Locked claims with no certificate here: {len(report.missing)} ({names})."
    if smtlib is not None:
        files = {file for checked in report.certificates for _, file in checked.exported}
        yield f"SMT-LIB scripts written to {smtlib}: {len(files)}."
