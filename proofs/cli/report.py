"""`edra report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from edra_core import InputError
from proofs.cli import audit, options, typology, verify
from proofs.cli.output import Json, print_json, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Reading
    from proofs.audit import Audit


@options.reads_data
def command(
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="Write the report there.")],
    source: Annotated[str | None, typer.Argument(metavar="[DATA]", help=options.DATA_HELP)] = None,
    claims: options.ClaimsFile = None,
    rule: options.RuleNames = None,
    promote: options.Promote = None,
    demote: options.Demote = None,
    start: options.Start = None,
    value: options.Values = None,
    losers: options.Losers = None,
    given: options.Given = None,
    no_fixed: options.NoFixed = False,
    budget: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="For all searches in DATA together.  [default: 10]"),
    ] = None,
    force: options.Force = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Write one HTML file that needs no network: on the suite, on your claims or on your DATA.

    Exits as `edra verify` does, or with DATA as `edra audit` does. A finding is reported too.
    """
    for_data = {
        "rule": rule,
        "promote": promote,
        "demote": demote,
        "start": start,
        "value": value,
        "losers": losers,
        "given": given,
        "no-fixed": no_fixed or None,
        **reading,
        "budget": budget,
    }
    for name, used in for_data.items():
        if source is None and used not in (None, []):
            raise InputError(f"--{name} is for a report on data; name the DATA, or leave it out")
    if source is not None and claims is not None:
        raise InputError("a report is on DATA or on --claims; leave one out")
    rules = options.chosen_rules(rule or (), promote, demote)

    from proofs.audit import audit_fields
    from proofs.audit.typology import Typology, words
    from proofs.report import report_data, report_suite
    from proofs.suite.text import summary

    fields: dict[str, object]
    with progress() as show:
        if source is None:
            found = report_suite(out, claims=claims, force=force, progress=show)
            fields = {"ok": found.ok, "claims": [claim.as_json() for claim in found.claims]}
            outcome, code = summary(found), verify.exit_code(found)
        else:
            result = report_data(
                source,
                out,
                rules=rules or None,
                start=start,
                values=options.named_values(value),
                losers=losers,
                given=given or (),
                fixed=not no_fixed,
                budget=10 if budget is None else budget,
                force=force,
                progress=show,
                **reading,
            )
            if isinstance(result, Typology):
                outcome = " ".join([words.headline(result), *words.assumptions(result)])
                fields, code = {"languages": len(result.languages)}, typology.exit_code(result)
            else:
                fields, outcome = audit_fields(result), _outcome(result)
                code = audit.exit_code(result)
    if json:
        print_json({"out": str(out), **fields})
    else:
        say(f"{outcome}\nWrote {out}")
    raise typer.Exit(code)


def _outcome(result: "Audit") -> str:
    from proofs.audit.convergence.words import consistency, failure

    verdicts = "; ".join(f"{one.rule.name}: {one.verdict}" for one in result.rules)
    failures = filter(None, map(failure, result.rules if result.consistent_with_given else ()))
    return " ".join([consistency(result), f"{verdicts}.", *failures, result.problem.model])
