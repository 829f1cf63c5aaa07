"""`edra rule`."""

from typing import Annotated

import typer

from edra_core.support.files import check_outputs
from proofs.cli import options
from proofs.cli.audit import print_written, written_fields
from proofs.cli.output import Exit, Json, print_json, progress, say

_EXITS = {"converges": Exit.OK, "diverges": Exit.FINDING, "undecided": Exit.UNDECIDED}


def command(
    rule: options.RuleName = None,
    promote: options.Promote = None,
    demote: options.Demote = None,
    budget: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="For the search for a small matrix. With 0, none."),
    ] = 10,
    certificates: options.Certificates = None,
    force: options.Force = False,
    json: Json = False,
) -> None:
    """Decide whether a rule converges on all consistent data. The default rule is calibrated.

    Exits with 1 if it diverges, and with 3 if it is undecided.
    """
    from proofs.audit import decide_rule, decision_fields, write_certificates
    from proofs.audit.certificates import certificate_outputs
    from proofs.audit.rule.words import sentences

    chosen = options.chosen_rule(rule, promote, demote) or "calibrated"
    check_outputs(certificate_outputs(certificates, ["rule"]), force=force)
    with progress() as show:
        decision = decide_rule(chosen, budget=budget, progress=show)
    written = write_certificates(decision, certificates, force=force) if certificates else ()
    if json:
        print_json(decision_fields(decision) | written_fields(written))
    else:
        say(f"{decision.rule.name}: {decision.verdict}")
        for line in sentences(decision):
            say(f"  {line}")
        print_written(written)
    raise typer.Exit(_EXITS[decision.verdict])
