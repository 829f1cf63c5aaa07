"""`edra lean`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from edra_core import InputError
from proofs.cli.check import names_of
from proofs.cli.options import Force, reads_data
from proofs.cli.output import Exit, Json, print_json, print_table, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Reading
    from proofs.lean import Report, Verdict


@reads_data
def command(
    certificates: Annotated[
        Path, typer.Argument(metavar="CERTIFICATES", help="A certificate, or a folder of them.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the Lake project.")],
    write_only: Annotated[
        bool, typer.Option("--write-only", help="Write the project, and do not run Lean.")
    ] = False,
    data: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="State the verdicts on these data, in their names."),
    ] = None,
    force: Force = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Write certificates as a Lean project, and have Lean's kernel check it."""
    from proofs.lean import check

    if data is None and reading:
        raise InputError(f"--{min(reading)} goes with --data; add that, or leave it out")
    names = None if data is None else names_of(data, reading)
    with progress() as advance:
        report = check(
            certificates, out, write_only=write_only, data=names, force=force, progress=advance
        )
    if json:
        claims = [_fields(claim) for claim in report.claims]
        about = {"skipped": list(map(str, report.skipped)), "assumptions": report.assumptions}
        print_json({"ok": report.ok, "claims": claims, **about})
    else:
        _print(report, out, write_only)
    if any(claim.status == "rejected" for claim in report.claims):
        raise typer.Exit(Exit.FINDING)
    raise typer.Exit(Exit.OK if report.ok else Exit.UNDECIDED)


def _fields(claim: "Verdict") -> dict[str, object]:
    keys = "id", "accepted", "axioms", "status", "reason", "kind", "theorem", "own"
    paths = {"file": claim.file and str(claim.file), "certificate": str(claim.certificate)}
    return {key: getattr(claim, key) for key in keys} | paths


def _print(report: "Report", out: Path, write_only: bool) -> None:
    rows = [("Claim", "Kind", "Lean", "Statement", "" if write_only else "Axioms")]
    for claim in report.claims:
        status = claim.status.upper() if claim.reason else claim.status
        file = str(claim.file.relative_to(out)) if claim.file else ""
        axioms = ", ".join(claim.axioms) or ("none" if claim.accepted else "")
        kind = (claim.kind or "") + " (your own)" * claim.own
        rows.append((claim.id or "(no id)", kind, status, file, axioms))
    print_table(rows)
    say()
    for claim in report.claims:
        if claim.reason:
            say(f"{claim.id or '(no id)'} ({claim.certificate}): {claim.reason}")
    for assumption in report.assumptions:
        say(assumption)
    if report.skipped:
        names = ", ".join(file.name for file in report.skipped)
        say(f"Lean was not given all of these; `edra check` confirms the rest: {names}.")
    counts = Counter[str](claim.status for claim in report.claims)
    good = "written" if write_only else "accepted"
    say(f"{counts[good]} {good}, {counts['rejected']} rejected, {counts['undecided']} undecided.")
    if write_only:
        say(f"Lean has checked nothing yet. To have it do so, run `lake test` in {out}.")
