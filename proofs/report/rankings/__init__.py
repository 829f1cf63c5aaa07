"""Ranking arguments for print: the Hasse diagram and the tableaux; see docs/rankings.md."""

import os
from collections.abc import Callable
from pathlib import Path

from edra_core import InputError
from edra_core.support.files import whole_file
from proofs.audit.rankings import Rankings
from proofs.report.rankings.drawing import dot, svg
from proofs.report.rankings.hasse import hasse
from proofs.report.rankings.latex import latex

__all__ = ["write_rankings"]

_FORMATS: dict[str, Callable[[Rankings], str]] = {
    ".tex": latex,
    ".svg": lambda found: svg(hasse(found)),
    ".dot": lambda found: dot(hasse(found, grouped=False)),
}


def write_rankings(found: Rankings, out: str | os.PathLike[str]) -> bool:
    """Write a `.svg`, `.dot` or `.tex` file. Return false, and write nothing, if there is none.

    A conflict has a tableau, which `.tex` shows, but no diagram.
    """
    write = format_of(Path(out))
    if not found.consistent and write is not latex:
        return False
    with whole_file(Path(out)) as stream:
        stream.write(write(found))
    return True


def format_of(path: Path) -> Callable[[Rankings], str]:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"--out {path}: the name must end in .tex, .svg or .dot; choose one")
    return _FORMATS[path.suffix.lower()]
