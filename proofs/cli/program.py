"""The list of commands, and running one."""

import io
import os
import re
import sys
from importlib import import_module
from typing import Annotated

import typer

from edra_core import InputError
from edra_core.support.failing import PIPE_CLOSED, emit

COMMANDS = (
    "verify",
    "show",
    "check",
    "lean",
    "run",
    "simulate",
    "audit",
    "rankings",
    "typology",
    "rule",
    "perceptron",
    "report",
)
"""Each is a module of this package."""


def _program(words: list[str]) -> typer.Typer:
    """With only the command that is named, so that it does not pay for loading the others."""
    app = typer.Typer(
        help="Machine proofs and exact audits for error-driven learning.",
        epilog="Exit codes: 0 nothing wrong, 1 a finding, 2 bad input, 3 undecided, 70 a crash.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"proofs.cli.{name}").command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        emit(f"edra {version('edra')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """The options that come before a command."""


def _repeatable(app: typer.Typer) -> set[str]:
    """The options that take a list."""
    commands = typer.main.get_group(app).commands.values()
    return {name for one in commands for item in one.params if item.multiple for name in item.opts}


def _refuse_repeats(app: typer.Typer, words: list[str]) -> None:
    """The parser would keep the last value, and pass over the others without a word."""
    names = [word.partition("=")[0] for word in words if re.match("--[a-z]", word)]
    for name in names:
        if names.count(name) > 1 and name not in _repeatable(app):
            raise InputError(f"{name} is given twice; give it once, and run again for another")


def run_program() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # OpenBLAS, which numpy loads, reserves memory for each core, and exits with 1 if it gets none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    app = _program(sys.argv[1:])
    _refuse_repeats(app, sys.argv[1:])
    try:
        app(prog_name="edra")
    except SystemExit as stop:
        cause = stop.__context__
        if isinstance(cause, typer.Exit) or not (stop.code == 1 or isinstance(stop.code, str)):
            raise
        # No command has said so. Typer itself exits with 1 on a broken pipe or the end of a file.
        if isinstance(cause, BrokenPipeError) and "--help" in sys.argv:
            sys.exit(PIPE_CLOSED)
        raise (cause and (cause.__cause__ or cause)) or RuntimeError(repr(stop)) from None
