"""`edra verify`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofs.cli.options import Certificates, ClaimsFile, Force
from proofs.cli.output import Exit, Json, print_json, print_table, progress, say

if TYPE_CHECKING:
    from proofs.suite.verification import Verification


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Claims to verify. `pater` selects `pater.*` too."),
    ] = None,
    claims: ClaimsFile = None,
    hypotheses: Annotated[
        bool, typer.Option("--hypotheses", help="Drop each hypothesis and seek a counterexample.")
    ] = False,
    certificates: Certificates = None,
    lock: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fail if a claim differs from this lock.")
    ] = None,
    update_lock: Annotated[
        bool,
        typer.Option("--update-lock", help="Accept the changes into the lock, or claims.lock."),
    ] = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the results as JUnit XML.")
    ] = None,
    coverage: Annotated[
        bool,
        typer.Option("--coverage", help="Print which claims check each item of the sources."),
    ] = False,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=2**31 - 1, help="The solver's seed.")
    ] = 0,
    limit: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=2**31 - 1,
            help="The solver's resource limit for one step, 5000000 unless given.",
        ),
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Prove or refute the claims, and compare each verdict with the expected one.

    With no ID, all of them. Exits 0 if each is as expected, 1 if not, and 3 if one is undecided.
    """
    from proofs import verify
    from proofs.suite.coverage import COVERAGE
    from proofs.suite.text import summary

    with progress() as advance:
        found = verify(
            ids or (),
            claims=claims or None,
            hypotheses=hypotheses,
            certificates=certificates,
            lock=lock,
            update_lock=update_lock,
            junit=junit,
            force=force,
            seed=seed,
            limit=limit,
            steps=False,
            progress=advance,
        )
    if as_json:
        items = [
            {"source": source, "section": section, **item._asdict()}
            for (source, section), items in COVERAGE.items()
            for item in items
        ]
        print_json(
            {
                "ok": found.ok,
                "claims": [result.as_json() for result in found.claims],
                "changes": [asdict(change) for change in found.changes],
                **({"coverage": items} if coverage else {}),
            }
        )
    else:
        (_print_coverage if coverage else _print_claims)(found)
        _print_details(found)
        say(f"\n{summary(found)}")
    raise typer.Exit(exit_code(found))


def exit_code(found: "Verification") -> Exit:
    if found.findings or any(not c.ok and c.verdict != "undecided" for c in found.claims):
        return Exit.FINDING
    return Exit.OK if found.ok else Exit.UNDECIDED


def _print_claims(found: "Verification") -> None:
    rows = [("Claim", "Source", "Verdict", "Scope", "Time", "")]
    for result in found.claims:
        remarks = [] if result.ok else [f"EXPECTED {result.expected}"]
        if result.warnings:
            remarks.append("WARNING")
        if result.repair:
            remarks.append(f"see {result.repair}")
        if searched := [h for h in result.hypotheses if h.searched]:
            remarks.append(f"{sum(bool(h.needed) for h in searched)}/{len(searched)} needed")
        verdict = result.verdict + "*" * bool(result.disputable)
        seconds = f"{result.seconds:.2f} s"
        rows.append((result.id, result.source, verdict, result.scope, seconds, "; ".join(remarks)))
    print_table(rows)


def _print_coverage(found: "Verification") -> None:
    from proofs.suite.coverage import COVERAGE

    verdicts = {c.id: c.verdict + "*" * bool(c.disputable) for c in found.claims}
    for (source, section), items in COVERAGE.items():
        rows = []
        for item in items:
            checks = [f"{id}: {verdicts.get(id, 'not run')}" for id in item.claims]
            first, *more = [f"{item.kind}: {item.code}"] * bool(item.code) + checks
            rows += [(item.label, item.about, first), *(("", "", line) for line in more)]
        say(f"{source}. {section}")
        print_table(rows, indent=2)


def _print_details(found: "Verification") -> None:
    from proofs.suite.text import change_text, claim_text

    if any(result.disputable for result in found.claims):
        say("\n* Another plausible reading of the source would change this. See `edra show ID`.")
    for result in found.claims:
        if not result.ok:
            say(f"\n{claim_text(result, brief=True)}")
        for warning in result.warnings if result.ok else ():
            say(f"{result.id}: warning: {warning}")
        for hypothesis in result.hypotheses:
            if hypothesis.searched and not hypothesis.needed:
                say(f"{result.id}: no counterexample was found without [{hypothesis.name}].")
    if found.changes:
        say("\n" + "\n".join(map(change_text, found.changes)))
        if found.accepted:
            say("The lock is updated.")
        elif any(result.verdict == "undecided" for result in found.claims):
            say("The lock is not changed, and cannot be while a claim is undecided.")
        else:
            say("To accept this, add --update-lock.")
