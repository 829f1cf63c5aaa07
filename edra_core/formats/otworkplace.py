"""OTWorkplace's ranking sheet. Its block `WL Pairs` is the data, and the others are derived."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from edra_core.errors import InputError
from edra_core.formats.erc_layout import Layout
from edra_core.formats.grid import NO_ROW, Grid, Row

_TITLE = "WL Pairs"


def wl_pairs(grid: Grid, sample: Sequence[Row]) -> tuple[Grid, Layout] | None:
    """That block alone, in its place, or `None` if this is no such sheet."""
    if not any(_TITLE in row.cells or "RnkRpt" in row.cells for row in sample):
        return None
    rows = dropwhile(lambda row: _TITLE not in row.cells, grid.rows())
    title, header = next(rows, NO_ROW), next(rows, NO_ROW)
    left = title.cells.index(_TITLE) if title.cells else 0
    if "Winner" not in header.cells[left:]:
        return None
    winner = header.cells.index("Winner", left)
    start = winner - len(list(takewhile(bool, reversed(header.cells[:winner]))))
    stop = winner + len(list(takewhile(bool, header.cells[winner:])))
    cut = (Row(row.number, [""] * start + row.cells[start:stop]) for row in (header, *rows))
    top, *below = (row for row in cut if any(row.cells))
    block = [top, *takewhile(lambda row: row.at(winner) and row.cells != top.cells, below)]
    if any(_TITLE in row.cells for row in grid.rows(after=title.number)):
        raise InputError(f"the sheet has several blocks '{_TITLE}'; save each on one of its own")
    if not block[1:]:
        raise InputError(f"the block '{_TITLE}' is empty; give it a winner and a loser")
    return Grid(lambda: block, len(block)), Layout(False, [], [top], winner + 2, block[1:])
