"""Comparative tableaux: W, L and e, or signed differences, in a table with optional labels."""

import re
from collections.abc import Callable, Mapping, Sequence

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.formats.cells import (
    MINUS,
    difference,
    is_count,
    is_entry,
    is_letter,
    is_number,
    is_stars,
    is_value,
    letter,
)
from edra_core.formats.columns import all_roles, chosen, constraints, left_out
from edra_core.formats.data import Data
from edra_core.formats.erc_layout import LABEL, Layout
from edra_core.formats.grid import LAYOUT, Grid, NoTableError, Row
from edra_core.formats.headings import Role
from edra_core.formats.names import listing, shown, spelling
from edra_core.formats.options import Options
from edra_core.formats.table import Table

_LETTERED = re.compile(r"[*∗!\d ]*[WL][*∗!\d ]*")


def read_erc_table(grid: Grid, layout: Layout, options: Options) -> Data:
    positive = options.positive
    header = layout.header or [_numbered(layout)]
    if not layout.signed:
        options.allow("ignore", "keep")
    elif not positive:
        raise _unexplained_numbers(layout, header[0])
    elif layout.labels > 1 and not layout.header and "~" not in "".join(layout.body[0].cells):
        raise InputError(
            f"the rows from row {layout.body[0].number} on have no header, and may be candidates "
            "or comparisons; head their columns Input, Output and Frequency, or Winner and Loser"
        )
    rows, notes = grid.body(layout.body[0].number - 1, len(header[0].cells[layout.labels :]))
    titles = [row for row in rows if _is_title(row, layout.labels)]
    table = Table(header, [r for r in rows if not _is_title(r, layout.labels)] if titles else rows)

    is_data: Callable[[str], bool] = is_number if layout.signed else is_entry
    if not all(is_data(cell) for cells in table.values[layout.labels :] for cell in cells):
        _refuse_several_tables(rows, layout, header[0])
    taken = chosen(table, options)
    headings = {
        k: name
        for k, name in enumerate(table.headings)
        if k not in taken
        and (k < layout.labels or (LABEL.fullmatch(name) and not _has_entries(table, k, is_data)))
    }
    roles = all_roles(table, dict.fromkeys(headings, Role.INPUT) | taken, is_data, lambda *_: None)
    places = constraints(table, roles)
    ercs = table.read(places, (lambda cell: difference(cell, positive)) if positive else letter)
    if ragged := table.ragged(places):
        raise InputError(f"{ragged}; give each row one entry a constraint")

    others = {k: role for k, role in roles.items() if k not in headings}
    skipped, assumed = left_out(table, others, [*layout.titles, *header[1:], *titles], is_data)
    guessed = [
        shown(name) if name else f"column {k + 1}"
        for k, name in headings.items()
        if not layout.header or (name and not LABEL.fullmatch(name))
    ]
    parts = {k: name.lower().removesuffix("s") for k, name in headings.items()}
    return Data(
        Matrix(map("".join, ercs)),
        tuple(table.headings[k] for k in places),
        erc_labels=tuple(_label(parts, row) if parts else "" for row in table.body),
        reading_notes=(*skipped, *notes, *listing("Columns read as labels", guessed)),
        reading_assumptions=tuple(assumed),
    )


def refuse_hybrid(sample: Sequence[Row]) -> None:
    """A hybrid tableau has marks for the winner, where the losers have W or L beside theirs."""
    rows = [row.cells[1:] for row in sample[1:] if any(row.cells[:2])]
    losers = [{k: c for k, c in enumerate(row) if _LETTERED.fullmatch(c)} for row in rows]
    counted = any(cell[1:] for row in losers for cell in row.values())
    columns = {k for row in losers for k in row}
    for row, letters in zip(rows, losers, strict=True):
        cells = (cell for k, cell in enumerate(row) if k in columns)
        if not letters and any(map(is_count if counted else is_stars, cells)):
            raise InputError(
                "this is a hybrid tableau, with marks for a winner and W or L for its losers; "
                "delete the letters and put ☞ before each winner, or else delete the winners' "
                "rows and the marks"
            )


def _has_entries(table: Table, column: int, is_data: Callable[[str], bool]) -> bool:
    """Whether a column is a constraint, though it has a heading such as `Index` or `Label`."""
    name = table.headings[column].lower()
    plain = name in ("erc#", "input", "winner", "loser")
    return (not plain or name in map(str.lower, table.headings[:column])) and all(
        map(is_data, table.values[column])
    )


def _refuse_several_tables(rows: Sequence[Row], layout: Layout, top: Row) -> None:
    """Refuse further rows of names that have entries below them."""
    starts, names, start = [], None, layout.labels
    width = sum(map(bool, top.cells[start:]))
    for row in rows[1:]:
        cells = row.cells[start : start + width]
        if any(map(is_value, cells)):
            if names and any(map(is_number if layout.signed else is_letter, cells)):
                starts.append(names.number)
                names = None
        elif len(set(cells) - {""}) >= max(2, width / 2) and not any(map(is_entry, cells)):
            names = row
    if starts:
        raise InputError(
            f"the file holds {len(starts) + 1} ERC tables, the second from row {starts[0]}; save "
            "each as a file of its own, or put all the rows under one header"
        )


def _is_title(row: Row, labels: int) -> bool:
    """Whether the row is one text where the others have several labels, or go on to entries."""
    return labels > 0 and not any(row.cells[1:]) and (labels > 1 or len(row.cells) == 1)


def _numbered(layout: Layout) -> Row:
    """The names C1, C2, … for a table that has none. Its first row sets the width."""
    first = layout.body[0]
    cells = first.cells[layout.labels :]
    filled = sum(map(bool, cells))
    surplus = all(all(row.cells[layout.labels :][:filled]) for row in layout.body) and not any(
        any(row.cells[layout.labels + filled :]) for row in layout.body
    )
    names = [f"C{k + 1}" for k in range(filled if surplus else len(cells))]
    return Row(first.number, [""] * layout.labels + names)


def _label(parts: Mapping[int, str], row: Row) -> str:
    cells = [spelling(row.at(column)) for column in parts]
    named = dict(zip(parts.values(), cells, strict=True))
    if named.get("winner") and named.get("loser"):
        cells = [named.get("input", ""), f"{named['winner']} ~ {named['loser']}"]
    label = ": ".join(filter(None, cells))
    return f"ERC {label}" if label.isdecimal() else label


def _unexplained_numbers(layout: Layout, top: Row) -> InputError:
    numbers = f"the numbers from row {layout.body[0].number} on"
    signs = (
        "give --positive W if a positive number prefers the winner, "
        "or --positive L if it prefers the loser"
    )
    headings = [name.lower() for name in top.cells[: layout.labels]]
    negative = any(cell.startswith(MINUS) for row in layout.body for cell in row.cells)
    if "loser" in headings or (negative and len(headings) < 2):
        return InputError(
            f"{numbers} look like signed differences, and nothing says which sign is W; {signs}"
        )
    if any(cell and not is_number(cell) for row in layout.body for cell in row.cells):
        return NoTableError(
            f"{numbers} lack a header, or an input and a candidate to their left; {LAYOUT}"
        )
    return NoTableError(
        f"{numbers} have no inputs and candidates beside them; for tableaux, {LAYOUT}; "
        f"for signed differences, {signs}"
    )
