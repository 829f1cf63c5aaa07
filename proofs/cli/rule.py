"""`edra rule`."""

from typing import TYPE_CHECKING, Annotated

import typer

from edra_core import RULES
from proofs.cli import options
from proofs.cli.audit import print_written, written_fields
from proofs.cli.output import Exit, Json, print_json, progress, say

if TYPE_CHECKING:
    from proofs.audit import RuleDecision

_EXITS = {"converges": Exit.OK, "diverges": Exit.FINDING, "undecided": Exit.UNDECIDED}


def command(
    rule: options.RuleName = None,
    promote: options.Promote = None,
    demote: options.Demote = None,
    budget: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="For the search for a matrix. With 0, only theorems."),
    ] = 10,
    certificates: options.Certificates = None,
    json: Json = False,
) -> None:
    """Decide whether a rule converges on all consistent data. The default rule is calibrated.

    Exits with 1 if it diverges, and with 3 if it is undecided.
    """
    from proofs.audit import decide_rule, decision_fields, write_certificates

    chosen = options.chosen_rule(rule, promote, demote) or RULES["calibrated"]
    with progress() as show:
        decision = decide_rule(chosen, budget=budget, progress=show)
    written = write_certificates(decision, certificates) if certificates else ()
    if json:
        print_json(decision_fields(decision) | written_fields(written))
    else:
        _print(decision)
        print_written(written)
    raise typer.Exit(_EXITS[decision.verdict])


def _print(decision: "RuleDecision") -> None:
    from proofs.audit.wording import explain

    say(f"{decision.rule.name}: {decision.verdict}")
    if decision.verdict == "converges":
        say("  On all consistent data, from any start and in every order, it makes at most")
        say(f"    {decision.bound}")
        say("  errors, for n constraints and a start whose values lie Δ, in all, above the least.")
        say(f"  This follows from {decision.theorem}, since {decision.condition}.")
    elif witness := decision.witness:
        say("  From equal values, no order converges on this consistent matrix:")
        for row in witness.data.matrix:
            say(f"    {row}")
        for line in explain(witness.data, witness.rules[0]):
            say(f"  {line}")
    else:
        say(f"  What was tried: {'; '.join(decision.tried)}.")
