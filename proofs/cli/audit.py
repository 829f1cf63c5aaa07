"""`edra audit`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from edra_core import Rule
from edra_core.support.files import check_outputs
from proofs.cli import options
from proofs.cli.output import Exit, Json, print_json, print_table, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Data, Reading
    from proofs.audit import Audit, Written

MAX_ROWS = 40
MAX_COLUMNS = 24


@options.reads_data
def command(
    source: options.Source,
    rule: options.RuleName = None,
    promote: options.Promote = None,
    demote: options.Demote = None,
    start: options.Start = None,
    budget: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="For all searches together. With 0, only theorems."),
    ] = 10,
    certificates: options.Certificates = None,
    force: options.Force = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Decide whether data are consistent, and whether each rule converges on them.

    With no rule, all four named rules are audited. Exits with 1 if the data are inconsistent or
    some order fails to converge, and otherwise with 3 if a verdict is undecided.
    """
    from edra_core.formats import read_data
    from proofs.audit import audit, audit_fields, write_certificates
    from proofs.audit.convergence.certificate import audit_outputs

    chosen, first = options.chosen_rule(rule, promote, demote), options.chosen_start(start)
    assert chosen is None or isinstance(chosen, Rule)
    rules = None if chosen is None else [chosen]
    inputs = source, reading.get("winners")
    check_outputs(audit_outputs(certificates, rules), inputs=inputs, force=force)
    data = read_data(source, **reading)
    with progress() as show:
        result = audit(data, rules=rules, start=first, budget=budget, progress=show)
        if certificates:
            show("writing certificates", 0, 1)
        written = write_certificates(result, certificates, force=force) if certificates else ()
    if json:
        print_json(audit_fields(result) | written_fields(written))
    else:
        _print(result)
        print_written(written)
    raise typer.Exit(exit_code(result))


def exit_code(result: "Audit") -> Exit:
    if not result.consistent or any(one.fails for one in result.rules):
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


def _print(result: "Audit") -> None:
    from proofs.audit.convergence import wording

    data = result.data
    say(f"ERCs: {len(data.matrix):,}. Constraints: {data.matrix.n:,}.")
    for note in data.notes:
        say(f"Note: {note}")
    if result.conflict:
        say(f"\nThe data are inconsistent. {wording.explain_conflict(data, result.conflict)}\n")
        print_tableau(data, result.conflict.rows)
        say()
        print_table([("rule", "verdict"), *((one.rule.name, one.verdict) for one in result.rules)])
        return

    say(f"\n{wording.consistency(data)} The strata, highest first:")
    strata = [wording.listed([data.constraints[k] for k in part]) for part in result.strata or ()]
    _print_some([(str(place), names) for place, names in enumerate(strata, 1)])
    say()
    head = ("rule", "verdict", "fewest errors", "most errors", "random runs (a sample)")
    summary = [
        (x.rule.name, x.verdict, *map(wording.extent, (x.fewest, x.most)), wording.usually(x))
        for x in result.rules
    ]
    print_table([head, *summary])
    if failures := list(filter(None, map(wording.failure, result.rules))):
        say("\n" + "\n".join(failures))
    for one in result.rules:
        say(f"\n{one.rule.name}: {one.verdict}")
        for line in filter(None, (*wording.explain(data, one), wording.sample(one))):
            say(f"  {line}")
    if result.timed_out:
        say(f"\n{wording.TIMED_OUT}")


def print_tableau(data: "Data", rows: Sequence[int]) -> None:
    """A comparative tableau without its empty columns; or, if that is too wide, a list."""
    from edra_core.support.phrases import listed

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


def _print_some(rows: Sequence[Sequence[str]], *, head: Sequence[str] = ()) -> None:
    print_table([head, *rows[:MAX_ROWS]] if head else rows[:MAX_ROWS], indent=2)
    if len(rows) > MAX_ROWS:
        say(f"  … and {len(rows) - MAX_ROWS:,} more; --json has them all")
