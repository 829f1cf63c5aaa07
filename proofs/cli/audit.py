"""`edra audit`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from edra_core import RULES
from edra_core.support.files import check_outputs
from edra_core.support.phrases import abridged, listed
from proofs.cli import options
from proofs.cli.output import Exit, Json, print_json, print_table, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Data, Reading
    from proofs.audit import Audit, Written

MAX_ROWS, MAX_STRATA = 40, 12
MAX_COLUMNS = 24


@options.reads_data
def command(
    source: options.Source,
    rule: options.RuleNames = None,
    promote: options.Promote = None,
    demote: options.Demote = None,
    start: options.Start = None,
    value: options.Values = None,
    losers: options.Losers = None,
    given: options.Given = None,
    no_fixed: options.NoFixed = False,
    budget: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="For all searches together. With 0, only theorems."),
    ] = 10,
    certificates: options.Certificates = None,
    force: options.Force = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Print the evidence too.")] = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Decide whether data are consistent, and whether each rule converges on them.

    The default rules are demotion, calibrated, borderline and gla. Exits with 1 if no ranking will
    work or some order fails to converge, and otherwise with 3 if a verdict is undecided.
    """
    from edra_core.formats import read_data
    from proofs.audit import audit, audit_fields, write_certificates
    from proofs.audit.convergence.certificate import audit_outputs

    rules = options.chosen_rules(rule or (), promote, demote) or list(RULES.values())
    inputs = source, reading.get("winners"), *(given or ())
    check_outputs(audit_outputs(certificates, rules), inputs=inputs, force=force)
    data = read_data(source, **reading)
    setting = options.chosen_setting(data, start, value, losers, given, no_fixed)
    with progress() as show:
        result = audit(data, rules=rules, budget=budget, progress=show, **setting)
        if certificates:
            show("writing certificates", 0, 1)
        written = write_certificates(result, certificates, force=force) if certificates else ()
    if json:
        print_json(audit_fields(result) | written_fields(written))
    else:
        _print(result, verbose)
        print_written(written)
    raise typer.Exit(exit_code(result))


def exit_code(result: "Audit") -> Exit:
    if (
        not result.consistent_with_given
        or result.data.ties
        or any(one.fails for one in result.rules)
    ):
        return Exit.FINDING
    return Exit.UNDECIDED if any(one.verdict == "undecided" for one in result.rules) else Exit.OK


def written_fields(written: "Sequence[Written]") -> dict[str, object]:
    return {
        "certificates": [
            {"id": one.id, "path": one.path and str(one.path), "not_covered": one.not_covered}
            for one in written
        ]
    }


def print_written(written: "Sequence[Written]") -> None:
    if written:
        say()
    for one in written:
        gaps = "; ".join(one.not_covered)
        if one.path is None:
            say(f"No certificate for {one.id}: {gaps}.")
        else:
            say(f"Wrote {one.path}" + (f". It does not cover: {gaps}." if gaps else ""))


def _print(result: "Audit", verbose: bool) -> None:
    from proofs.audit.convergence import words

    data = result.data
    say(words.consistency(result))
    if result.conflict:
        say(f"{words.conflict(result)}\n")
        if rows := words.data_rows(result):
            print_tableau(data, rows)
            say()
        if result.weighting:
            say(f"{result.weighting.sentence}\n")
        print_table([("rule", "verdict"), *((one.rule.name, one.verdict) for one in result.rules)])
    else:
        _print_rules(result)
        given = " with the given rankings" * bool(result.problem.given.ercs)
        say(f"\nThe strata{given}, highest first:")
        parts = result.strata_with_given or ()
        strata = [listed([data.constraints[k] for k in part]) for part in parts]
        rows_shown = MAX_ROWS if verbose else MAX_STRATA
        _print_some([(str(place), names) for place, names in enumerate(strata, 1)], most=rows_shown)
    for one in result.rules if verbose and result.consistent_with_given else ():
        say(f"\n{one.rule.name}: {one.verdict}")
        for line in filter(None, (*words.explain(data, one), words.sample(one))):
            say(f"  {line}")
    say(f"\nERCs: {len(data.matrix):,}. Constraints: {data.matrix.n:,}. {result.problem.model}")
    for note in result.problem.notes:
        say(f"Note: {note}")
    if result.timed_out:
        say(words.TIMED_OUT)
    if result.consistent_with_given and not verbose:
        say("--verbose has the evidence.")


def _print_rules(result: "Audit") -> None:
    from proofs.audit.convergence import words

    head = ("rule", "verdict", "fewest errors", "most errors", "random runs (a sample)")
    summary = [
        (x.rule.name, x.verdict, str(x.fewest or "-"), str(x.most or "-"), words.usually(x))
        for x in result.rules
    ]
    say()
    print_table([head, *summary])
    said = [words.failure(one) or words.undecided(one) for one in result.rules]
    if lines := list(filter(None, [*said, words.waiting(result)])):
        say("\n" + "\n".join(lines))


def print_tableau(data: "Data", rows: Sequence[int]) -> None:
    """A comparative tableau without its empty columns; or, if that is too wide, a list."""
    ercs, names = [data.matrix.rows[i] for i in rows], data.constraints
    columns = sorted({k for erc in ercs for k in erc.winners + erc.losers})
    if len(columns) <= MAX_COLUMNS:
        head = [names[k] for k in columns]
        cells = [[erc.cells[k].replace("e", "") for k in columns] for erc in ercs]
    else:
        head = ["W", "L"]
        cells = [[listed([names[k] for k in ks]) for ks in (e.winners, e.losers)] for e in ercs]
    labels = [f"{i + 1}  {data.label(i)}" if any(data.labels) else data.label(i) for i in rows]
    _print_some([(label, *row) for label, row in zip(labels, cells, strict=True)], head=("", *head))


def _print_some(
    rows: Sequence[Sequence[str]], *, head: Sequence[str] = (), most: int = MAX_ROWS
) -> None:
    print_table([head, *rows[:most]] if head else rows[:most], indent=2)
    for rest in abridged([row[0] for row in rows], most, hint="--json has them all")[most:]:
        say(f"  {rest}")
