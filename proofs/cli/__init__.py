"""The `edra` command. Each module here parses one command's options and prints its result.

The modules import what is heavy inside their commands, so that no command pays for another.
"""

import io
import sys

import typer

from edra_core import EdraError
from proofs.cli import audit, check, perceptron, report, rule, run, show, verify
from proofs.cli.interrupts import stopping_on_interrupt
from proofs.cli.output import Exit, printable

app = typer.Typer(
    help="Machine proofs and exact audits for error-driven learning.",
    epilog="Exit codes: 0 nothing wrong, 1 a finding, 2 bad input, 3 undecided.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _module in (verify, show, check, run, audit, rule, perceptron, report):
    app.command(_module.__name__.rpartition(".")[2])(_module.command)


def main() -> None:
    """Run the command line. Bad input gets one message and exit code 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with stopping_on_interrupt():
            app(prog_name="edra")
    except EdraError as error:
        print(f"edra: {printable(str(error))}", file=sys.stderr)
        sys.exit(Exit.BAD_INPUT)
