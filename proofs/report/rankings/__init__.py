"""Ranking arguments for print: the Hasse diagram and the tableaux; see docs/rankings.md."""

import os
from collections.abc import Callable
from pathlib import Path

from edra_core import InputError
from edra_core.support.files import Kind, Output, check_outputs, remove, write
from edra_core.support.outputs import DOT, LATEX, SVG
from proofs.audit.rankings import Rankings
from proofs.audit.rankings.hasse import hasse
from proofs.diagrams.drawing import dot, svg
from proofs.report.rankings.latex import latex

__all__ = ["write_rankings"]

_KINDS = {".tex": LATEX, ".svg": SVG, ".dot": DOT}
_WRITERS: dict[Kind, Callable[[Rankings], str]] = {
    LATEX: latex,
    SVG: lambda found: svg(hasse(found)),
    DOT: lambda found: dot(hasse(found, grouped=False)),
}


def write_rankings(found: Rankings, out: str | os.PathLike[str], *, force: bool = False) -> bool:
    """Write a `.svg`, `.dot` or `.tex` file. Return false if there is none to write.

    A conflict has a tableau, which `.tex` shows, but no diagram: an earlier one is removed.
    """
    kind = kind_of(path := Path(out))
    check_outputs([Output("--out", path, kind)], inputs=[found.data.origin], force=force)
    if not found.consistent and kind is not LATEX:
        remove(path, kind)
        return False
    write(path, kind, _WRITERS[kind](found), force=force)
    return True


def kind_of(path: Path) -> Kind:
    if path.suffix.lower() not in _KINDS:
        raise InputError(f"--out {path}: the name must end in .tex, .svg or .dot; choose one")
    return _KINDS[path.suffix.lower()]
