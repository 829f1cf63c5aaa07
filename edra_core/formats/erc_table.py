"""Comparative tableaux: W, L and e, or signed differences, in a table with optional labels."""

from collections.abc import Sequence

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import Memo, difference, is_letter, is_number, letter
from edra_core.formats.columns import Columns, heading, titles
from edra_core.formats.data import Data, listing, shown
from edra_core.formats.erc_layout import LABEL, Layout, find_layout
from edra_core.formats.grid import Grid, Row
from edra_core.formats.otsoft import LAYOUT
from edra_core.formats.tableaux import spelling


def read_erc_table(grid: Grid, sample: Sequence[Row], positive: str | None) -> Data:
    """The ERCs. `positive` is what a positive difference stands for."""
    layout = find_layout([row for row in sample if not _is_comment(row)])
    _check_headings(layout)
    if not layout.signed:
        entries, is_entry = Memo(letter), is_letter
    elif positive:
        entries, is_entry = Memo(lambda cell: difference(cell, positive)), is_number
    else:
        raise _unexplained_numbers(layout)
    columns = Columns(layout.header or [_numbered(layout)], layout.labels, is_entry)
    headings = [heading(layout.header, column) for column in range(layout.labels)]
    roles = [name.lower().removesuffix("s") for name in headings]

    ercs: list[Erc] = []
    labels, skipped = [], [*layout.titles, *layout.header[1:]]
    for row in grid.rows(after=layout.body[0].number - 1):
        if _is_comment(row) or _is_title(row, layout.labels):
            skipped.append(row)
            continue
        limits.check_cells((len(ercs) + 1) * len(columns.names))
        ercs.append(Erc("".join(columns.read(row, entries))))
        labels.append(_label(roles, row))
    if ragged := columns.ragged():
        raise InputError(f"{ragged}; give each row one entry a constraint")
    guessed = [
        shown(name) if name else f"column {k}"
        for k, name in enumerate(headings, 1)
        if not layout.header or (name and not LABEL.fullmatch(name))
    ]
    notes = [*titles(skipped), *listing("Columns read as labels", guessed), *columns.finish()]
    if positive and not layout.signed:
        notes.append("--positive is not used: the table has letters.")
    return Data(Matrix(ercs), columns.names, tuple(notes), labels=tuple(labels))


def _is_comment(row: Row) -> bool:
    first = row.cells[0]
    if not first.startswith("#"):
        return False
    rest = list(filter(None, row.cells[1:]))
    return not rest or (first[1:2] == " " and not any(is_letter(c) or is_number(c) for c in rest))


def _is_title(row: Row, labels: int) -> bool:
    """Whether the row is one text where the others have several labels, or go on to entries."""
    return labels > 0 and not any(row.cells[1:]) and (labels > 1 or len(row.cells) == 1)


def _check_headings(layout: Layout) -> None:
    for row in layout.header:
        for column, name in enumerate(row.cells[layout.labels :], layout.labels + 1):
            if name.lower() in ("erc#", "input", "output", "candidate", "winner", "loser"):
                raise InputError(
                    f"row {row.number}, column {column}: {shown(name)} stands among the "
                    "constraints; move the labels to the left of them (in tableaux: input, "
                    "candidate, frequency)"
                )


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


def _label(roles: Sequence[str], row: Row) -> str:
    cells = [spelling(row.at(column)) for column in range(len(roles))]
    named = dict(zip(roles, cells, strict=True))
    if named.get("winner") and named.get("loser"):
        cells = [named.get("input", ""), f"{named['winner']} ~ {named['loser']}"]
    label = ": ".join(filter(None, cells))
    return f"ERC {label}" if label.isdecimal() else label


def _unexplained_numbers(layout: Layout) -> InputError:
    numbers = f"the numbers from row {layout.body[0].number} on"
    signs = (
        "give --positive W if a positive number prefers the winner, "
        "or --positive L if it prefers the loser"
    )
    headings = [heading(layout.header, column).lower() for column in range(layout.labels)]
    negative = any(cell.startswith(("-", "−")) for row in layout.body for cell in row.cells)
    if "loser" in headings or (negative and len(headings) < 2):
        return InputError(
            f"{numbers} look like signed differences, and nothing says which sign is W; {signs}"
        )
    return InputError(
        f"{numbers} do not lie under a header that leaves column 3 to the frequencies; "
        f"for tableaux, {LAYOUT}; for signed differences, {signs}"
    )
