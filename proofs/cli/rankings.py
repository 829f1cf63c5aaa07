"""`edra rankings`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from proofs.cli import audit, options
from proofs.cli.output import Exit, Json, print_json, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Reading
    from proofs.audit.rankings import Grounds, Rankings

MAX_ARGUMENTS = 200


@options.reads_data
def command(
    source: options.Source,
    require: Annotated[
        list[str] | None,
        typer.Option(metavar="'A >> B'", help="A claim to judge. May be repeated."),
    ] = None,
    given: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'A >> B'|FILE",
            help="A ranking known beforehand, or OTSoft's a priori file. May be repeated.",
        ),
    ] = None,
    no_fixed: Annotated[
        bool, typer.Option("--no-fixed", help="Leave a Praat grammar's fixed rankings aside.")
    ] = False,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE.tex|.svg|.dot",
            help="Write the Hasse diagram; as .tex, with the tableaux. May be repeated.",
        ),
    ] = None,
    certificates: options.Certificates = None,
    force: options.Force = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Find the ranking arguments in data, and judge your own ranking claims.

    Exits with 1 if no ranking fits, or if a required ranking does not follow.
    """
    from edra_core.formats import read_data
    from edra_core.support.files import Output, check_outputs
    from proofs.audit.rankings import find_rankings, rankings_fields, write_certificates
    from proofs.audit.rankings.certificates import rankings_outputs

    paths = list(dict.fromkeys(out or ()))
    outputs = rankings_outputs(certificates, bool(require))
    if paths:
        from proofs.report.rankings import kind_of, write_rankings

        outputs += [Output("--out", path, kind_of(path)) for path in paths]
    check_outputs(outputs, inputs=[source, reading.get("winners"), *(given or ())], force=force)
    data = read_data(source, **reading)
    with progress() as show:
        show("finding the arguments", 0, 1)
        found = find_rankings(data, require=require or (), given=given or (), fixed=not no_fixed)
        drawn = [path for path in paths if write_rankings(found, path, force=force)]
        written = write_certificates(found, certificates, force=force) if certificates else ()
    if json:
        files = {"out": list(map(str, drawn))} | audit.written_fields(written)
        print_json(rankings_fields(found) | files)
    else:
        _print(found)
        if paths and not written:
            say()
        audit.print_written(written)
        for path in paths:
            say(f"Wrote {path}" if path in drawn else f"Did not write {path}: no ranking fits.")
    raise typer.Exit(Exit.OK if found.ok else Exit.FINDING)


def _print(found: "Rankings") -> None:
    from proofs.audit.convergence.wording import consistency
    from proofs.audit.rankings import wording

    data = found.data
    say(f"ERCs: {len(data.matrix):,}. Constraints: {data.matrix.n:,}.")
    for note in (*data.notes, *wording.assumptions(found)):
        say(f"Note: {note}")
    if found.conflict:
        say(f"\n{wording.conflict(found, found.conflict)}")
        if found.conflict.rows:
            say()
            audit.print_tableau(data, found.conflict.rows)
        if found.claims:
            say("\nSo no required ranking is judged.")
        return

    arguments = "The ranking arguments, each with its grounds:"
    say(f"\n{consistency(data)} {arguments if found.basis else 'Every ranking fits them.'}")
    for one in found.basis[:MAX_ARGUMENTS]:
        say(f"  {wording.in_words(data, one.erc)}")
        _print_grounds(found, one.grounds)
    if len(found.basis) > MAX_ARGUMENTS:
        say(f"  … and {len(found.basis) - MAX_ARGUMENTS:,} more; --json has them all")
    say(f"\nNecessary rankings of one constraint over another: {len(found.necessary):,}.")
    for h, below in wording.dominated(found).items():
        say(f"  {wording.names(data, [h])} ≫ {wording.names(data, below)}")
    say("\n" + "\n".join(wording.needed(found)))
    _print_required(found)


def _print_required(found: "Rankings") -> None:
    from proofs.audit.rankings import wording

    def print_ranking(ranking: Sequence[int] | None) -> None:
        if ranking:
            say(f"      {wording.order(found.data, ranking)}")

    if (together := found.sufficiency) is None:
        return
    say(f"\nRequired rankings: {wording.tally(found)}")
    for one in found.required:
        say(f"  {wording.verdict(found, one)}")
        _print_grounds(found, one.grounds)
        print_ranking(one.counter_ranking)
        if one.opposite:
            say(f"    {wording.OPPOSITE}")
            _print_grounds(found, one.opposite)
    say(f"\n{wording.sufficiency(found, together)}")
    if together.missing:
        print_ranking(together.ranking)
        say(wording.missing(found, together))


def _print_grounds(found: "Rankings", grounds: "Grounds | None") -> None:
    from proofs.audit.rankings.wording import cited

    for line in cited(found, grounds) if grounds else ():
        say(f"      {line}")
