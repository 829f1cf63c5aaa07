"""What every command prints with: JSON, tables, progress and exit codes."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from fractions import Fraction
from typing import Annotated

import typer

from edra_core.support.failing import emit, printable

Json = Annotated[bool, typer.Option("--json", help="Write one JSON object to standard output.")]


class Exit(IntEnum):
    """The codes of a command that came to its end. `support.failing` has the others."""

    OK = 0
    FINDING = 1
    UNDECIDED = 3


def print_json(fields: Mapping[str, object]) -> None:
    """Write one object. Exact numbers other than counts become strings such as "-7/6"."""

    def exact(value: object) -> str:
        if isinstance(value, Fraction):
            return str(value)
        raise TypeError(f"{type(value).__name__} has no JSON form")

    emit(json.dumps({"schema": 1, **fields}, indent=1, default=exact))


def say(text: str = "") -> None:
    emit(printable(text))


def print_table(rows: Iterable[Sequence[str]], *, indent: int = 0) -> None:
    """Align the cells in columns. Nothing is cut or wrapped, so the output can be searched."""
    from rich.cells import cell_len, set_cell_size

    cells = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        emit((" " * indent + "  ".join(map(set_cell_size, row, widths))).rstrip())


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A function of (what, done, total) that draws a bar on standard error, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda what, done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = (BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False))
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        yield lambda what, done, total: bar.update(
            task, description=printable(what), completed=done, total=total
        )
