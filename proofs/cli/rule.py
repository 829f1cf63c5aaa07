"""`edra rule`."""

from typing import TYPE_CHECKING, Annotated

import typer

from edra_core import RULES, InputError, Rule
from edra_core.support.files import check_outputs
from proofs.cli import options
from proofs.cli.audit import print_written, written_fields
from proofs.cli.output import Exit, Json, print_json, progress, say

if TYPE_CHECKING:
    from proofs.audit import RuleDecision

MAX_COLUMNS = 100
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

    chosen = options.chosen_rule(rule, promote, demote) or RULES["calibrated"]
    if not isinstance(chosen, Rule):
        raise InputError(
            "--rule edcd has no promotion to decide: it always converges, as "
            "`edra show edcd.bound` says; choose another rule"
        )
    check_outputs(certificate_outputs(certificates, ["rule"]), force=force)
    with progress() as show:
        decision = decide_rule(chosen, budget=budget, progress=show)
    written = write_certificates(decision, certificates, force=force) if certificates else ()
    if json:
        print_json(decision_fields(decision) | written_fields(written))
    else:
        _print(decision)
        print_written(written)
    raise typer.Exit(_EXITS[decision.verdict])


def _print(decision: "RuleDecision") -> None:
    say(f"{decision.rule.name}: {decision.verdict}")
    if decision.verdict == "converges":
        say("  On all consistent data, from any start and in every order, it makes at most")
        say(f"    {decision.bound}")
        say("  errors, for n constraints and a start whose values lie Δ, in all, above the least.")
        say(f"  This follows from {decision.theorem}, since {decision.condition}.")
    elif decision.excess and decision.verdict == "diverges":
        (l, w), threshold = decision.excess, "1/w" if decision.rule.demote == "all" else "l/w"
        say(f"  At l = {l}, w = {w} the promotion is above {threshold}.")
        _print_matrix(decision)
    else:
        say(f"  What was tried: {'; '.join(decision.tried)}.")


def _print_matrix(decision: "RuleDecision") -> None:
    from proofs.audit.convergence.words import explain

    finding = "no order converges" if decision.never else "some order errs for ever"
    kind, ladder, witness = "matrix", decision.ladder, decision.witness
    if ladder:
        kind = f"ladder, of {ladder.columns:,} columns with weights up to M = {ladder.height:,}"
    say(f"  From equal values, {finding} on this consistent {kind}:")
    if witness is None:
        say("    It is too large to write out. --certificates gives the sizes that define it.")
    elif max((matrix := witness.data.matrix).n, len(matrix)) > MAX_COLUMNS:
        say(f"    --json has its {len(matrix):,} rows of {matrix.n:,} entries.")
    else:
        say("\n".join(f"    {row}" for row in matrix))
    if ladder and ladder.flat:
        say(f"  Its columns form blocks of {ladder.l:,}. Feed a row whose Ls are all undominated,")
        say("  and whose Ws are each the lowest of their block: there always is one.")
    elif witness:
        for line in explain(witness.data, witness.rules[0]):
            say(f"  {line}")
    if not decision.never:
        say("  This does not show that every order fails on it.")
