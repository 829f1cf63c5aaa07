"""`edra check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from edra_core import InputError
from edra_core.support.files import check_outputs
from proofs.cli import options
from proofs.cli.output import Json, print_json, say

if TYPE_CHECKING:
    from edra_core.formats import Reading
    from proofs.checker import Names


@options.reads_data
def command(
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="A certificate, or a folder of them.")
    ],
    lock: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Require each statement and verdict to be as locked."),
    ] = None,
    complete: Annotated[
        bool, typer.Option("--complete", help="Require a certificate for each locked claim.")
    ] = False,
    smtlib: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the solver steps there, as SMT-LIB 2."),
    ] = None,
    data: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Require certificates to be about these data."),
    ] = None,
    force: options.Force = False,
    json: Json = False,
    **reading: "Unpack[Reading]",
) -> None:
    """Check certificates again, in code that shares nothing with the prover."""
    from proofs.checker import check, output, script_outputs

    if complete and lock is None:
        raise InputError("--complete goes with --lock; add that, or leave --complete out")
    if data is None and reading:
        raise InputError(f"--{min(reading)} goes with --data; add that, or leave it out")
    check_outputs(script_outputs(smtlib), inputs=[data, reading.get("winners")], force=force)
    names = None if data is None else names_of(data, reading)
    report = check(path, lock=lock, smtlib=smtlib, data=names, force=force)
    if json:
        print_json(output.fields(report, complete, smtlib))
    else:
        say("\n".join(output.lines(report, lock is not None, smtlib)))
    raise typer.Exit(output.exit_code(report, complete))


def names_of(source: str, reading: "Reading") -> "Names":
    from edra_core.formats import read_data
    from proofs.checker import Names

    return Names.of(read_data(source, **reading))
