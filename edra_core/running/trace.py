"""A run as a CSV file: the start, then one line an error."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from edra_core.learner import Update
from edra_core.running.problem import Problem
from edra_core.support.files import Output, check_outputs, whole_file
from edra_core.support.outputs import TRACE


@contextmanager
def trace_file(path: Path, problem: Problem, force: bool) -> Iterator[Callable[[Update], object]]:
    """A function that writes an update. The file appears only if the block ends normally."""
    names, numbers = problem.data.constraints, count(1)
    check_outputs([Output("--trace", path, TRACE)], inputs=[problem.data.origin], force=force)
    with whole_file(path, TRACE, force=force) as stream:
        if not all(
            text.isascii() for text in (*names, *map(problem.label, range(len(problem.matrix))))
        ):
            stream.write("\ufeff")  # Without this mark Excel garbles IPA.
        write = csv.writer(stream).writerow
        write(("error", "row", "label", "demoted", *map(as_text, names)))
        write((0, "", "start", "", *problem.start))

        def record(update: Update) -> None:
            demoted = "; ".join([names[k] for k in update.demoted])
            words = as_text(problem.label(update.row)), as_text(demoted)
            write((next(numbers), update.row + 1, *words, *update.after))

        yield record


def as_text(name: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
