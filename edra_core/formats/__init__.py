"""Readers of tableau and ERC files."""

import os
import sys
from pathlib import Path

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.families import aggravated, diagonal, pater
from edra_core.formats.data import Data

__all__ = ["Data", "read_data"]


def read_data(
    source: str | os.PathLike[str], *, winners: str | None = None, positive: str | None = None
) -> Data:
    """Read a file, `-` for standard input, or `diagonal:N`, `pater` or `aggravated:N`."""
    name, _, size = str(source).partition(":")
    if source == "pater":
        matrix = pater()
    elif name in ("diagonal", "aggravated") and size.isdecimal():
        matrix = (diagonal if name == "diagonal" else aggravated)(int(size))
    else:
        try:
            text = sys.stdin.read() if source == "-" else Path(source).read_text("utf-8")
        except OSError as error:
            raise InputError(f"cannot read {source}: {error.strerror}; check the path") from None
        matrix = Matrix(text.split())
    return Data(matrix, tuple(f"C{k + 1}" for k in range(matrix.n)))
