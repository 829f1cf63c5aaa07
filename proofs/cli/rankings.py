"""`edra rankings`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from proofs.cli import audit, options
from proofs.cli.output import Exit, Json, print_json, progress, say

if TYPE_CHECKING:
    from edra_core.formats import Reading
    from proofs.audit.rankings import Rankings


@options.reads_data
def command(
    source: options.Source,
    require: Annotated[
        list[str] | None,
        typer.Option(metavar="'A >> B'", help="A claim to judge. May be repeated."),
    ] = None,
    given: options.Given = None,
    no_fixed: options.NoFixed = False,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE.tex|.svg|.dot",
            help="Write the Hasse diagram; as .tex, with the tableaux. May be repeated.",
        ),
    ] = None,
    certificates: options.Certificates = None,
    force: options.Force = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Print every argument, and every necessary pair.")
    ] = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Find the ranking arguments in data, and judge your own ranking claims.

    Exits with 1 if no ranking fits, a loser ties with its winner, or a claim does not follow.
    """
    from edra_core.formats import read_data
    from edra_core.support.files import Output, check_outputs
    from proofs.audit.rankings import find_rankings, rankings_fields, write_certificates
    from proofs.audit.rankings.certificate import rankings_outputs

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
        _print(found, verbose)
        if paths and not written:
            say()
        audit.print_written(written)
        for path in paths:
            say(f"Wrote {path}" if path in drawn else f"Did not write {path}: no ranking fits.")
    raise typer.Exit(Exit.OK if found.ok else Exit.FINDING)


def _print(found: "Rankings", verbose: bool) -> None:
    from proofs.audit.rankings.words import lines

    data = found.data
    say("\n".join(lines(found, verbose=verbose)))
    if found.conflict and found.conflict.rows:
        say()
        audit.print_tableau(data, found.conflict.rows)
    say(f"\nERCs: {len(data.matrix):,}. Constraints: {data.matrix.n:,}.")
    for note in data.notes:
        say(f"Note: {note}")
