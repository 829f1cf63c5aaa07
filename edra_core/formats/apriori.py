"""OTSoft's a priori rankings: a square table with the constraints along both edges."""

from collections.abc import Sequence

from edra_core.errors import InputError
from edra_core.formats.cells import is_letter
from edra_core.formats.data import Data
from edra_core.formats.grid import Grid, Row
from edra_core.formats.names import shown, spelling

_LAYOUT = (
    "a priori rankings need an empty cell and the constraints' names in the first row, "
    "and the same names down the first column"
)


def is_apriori(sample: Sequence[Row]) -> bool:
    if len(sample) < 3 or sample[0].at(0):
        return False
    edge = [row.at(0) for row in sample[1:]]
    square = all(edge) and edge == sample[0].cells[1 : len(edge) + 1]
    return square and not any(is_letter(cell) for row in sample[1:] for cell in row.cells[1:])


def ranked_pairs(grid: Grid, data: Data) -> tuple[tuple[int, int], ...]:
    """A cell that is not blank ranks its row above its column. As in OTSoft, a heading is an
    abbreviation, and only otherwise a name."""
    known = {
        spelling(name): k
        for names in (data.constraints, data.abbreviations)
        for k, name in enumerate(names)
        if name and names.count(name) == 1
    }

    def column(row: Row, place: int, met: dict[int, str]) -> int:
        if (name := spelling(row.at(place))) not in known:
            raise InputError(
                f"row {row.number}, column {place + 1}: {shown(name)} is no constraint of the "
                f"data; {_LAYOUT}"
            )
        if (k := known[name]) in met:
            raise InputError(
                f"row {row.number}, column {place + 1}: {shown(met[k])} and {shown(name)} both "
                f"stand for {shown(data.constraints[k])}; give each constraint once, by its "
                "abbreviation"
            )
        met[k] = name
        return k

    rows = grid.rows()
    top = next(rows, Row(1, []))
    across: dict[int, str] = {}
    down: dict[int, str] = {}
    below = {k: column(top, k, across) for k, name in enumerate(top.cells) if k and name}
    if not below:
        raise InputError(f"row {top.number} names no constraints; {_LAYOUT}")
    pairs = []
    for row in rows:
        above = column(row, 0, down)
        for place, cell in enumerate(row.cells[1:], 1):
            where = f"row {row.number}, column {place + 1}"
            if cell and place not in below:
                raise InputError(f"{where}: {shown(cell)} has no name above it; {_LAYOUT}")
            if cell == "0":
                raise InputError(
                    f"{where}: any entry ranks its row above its column, even 0; "
                    "leave the cell blank, or write 1"
                )
            if cell:
                pairs.append((above, below[place]))
    return tuple(pairs)
