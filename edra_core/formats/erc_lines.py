"""The simplest file: one ERC a line, such as `WLWee`."""

from collections.abc import Sequence

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.data import Data, unnamed
from edra_core.formats.grid import Grid, Row

_CASE = str.maketrans("wlE", "WLe")


def read_erc_lines(grid: Grid, sample: Sequence[Row]) -> Data | None:
    """The ERCs, or `None` unless at least half the lines hold a single word."""
    lines = [(row, words) for row in sample if (words := _words(row))]
    single = sum(len(words) == 1 and _fills_line(row, words[0]) for row, words in lines)
    if not single or single * 2 < len(lines):
        return None
    ercs: list[Erc] = []
    for row in grid.rows():
        if not (words := _words(row)):
            continue
        ercs.append(_erc(row.number, words))
        if len(ercs[-1]) != len(ercs[0]):
            raise InputError(
                f"row {row.number} has {len(ercs[-1])} entries and row {lines[0][0].number} has "
                f"{len(ercs[0])}; give each row one entry a constraint"
            )
        limits.check_cells(len(ercs) * len(ercs[0]))
    return unnamed(Matrix(ercs))


def _words(row: Row) -> list[str]:
    return " ".join(row.cells).partition("#")[0].split()


def _fills_line(row: Row, word: str) -> bool:
    """False for rows of a table, such as `W,,` and `ERC#,Input`."""
    if any(row.cells[1:]) and word.strip("WLewlE"):
        return False
    return len(row.cells[0]) > 1 or len(row.cells) == 1


def _erc(number: int, words: list[str]) -> Erc:
    cells = "".join(words).translate(_CASE)
    try:
        limits.check_constraints(len(cells))
        erc = Erc(cells)
    except InputError as error:
        raise InputError(f"row {number}, {error} (a comment starts with #)") from None
    if len(words) not in (1, len(cells)):
        raise InputError(f"row {number} holds {len(words)} words; put one ERC on each line")
    return erc
