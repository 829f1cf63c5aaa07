"""Comparative tableaux: W, L and e, or signed differences, in a table with optional labels."""

from collections.abc import Callable, Mapping, Sequence

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import Memo, difference, is_entry, is_letter, is_number, letter
from edra_core.formats.columns import Columns, titles
from edra_core.formats.data import Data
from edra_core.formats.erc_layout import LABEL, Layout, find_layout
from edra_core.formats.grid import Grid, NoTableError, Row
from edra_core.formats.headings import Role
from edra_core.formats.names import listing, shown, spelling
from edra_core.formats.roles import other_roles
from edra_core.formats.table import Table
from edra_core.formats.tableau_layout import LAYOUT


def read_erc_table(
    grid: Grid, sample: Sequence[Row], positive: str | None, ignore: Sequence[str]
) -> Data:
    """The ERCs. `positive` is what a positive difference stands for."""
    layout = find_layout([row for row in sample if not _is_comment(row)])
    table = Table(layout.header or [_numbered(layout)], layout.body)
    is_data: Callable[[str], bool] = is_number if layout.signed else is_entry
    if not layout.signed:
        entries = Memo(letter)
    elif positive:
        entries = Memo(lambda cell: difference(cell, positive))
    else:
        raise _unexplained_numbers(layout, table)
    labelled = [
        k
        for k, name in enumerate(table.headings)
        if k < layout.labels or (LABEL.fullmatch(name) and not _has_entries(table, k, is_data))
    ]
    taken = dict.fromkeys(labelled, Role.INPUT) | dict.fromkeys(table.find(ignore), Role.IGNORED)
    columns = Columns(table, other_roles(table, taken, is_data), is_data)
    headings = {k: table.heading(k) for k in labelled if taken[k] == Role.INPUT}
    parts = {k: name.lower().removesuffix("s") for k, name in headings.items()}

    ercs: list[str] = []  # As text, which is small, until all are counted.
    labels, skipped = [], [*layout.titles, *layout.header[1:]]
    for row in grid.rows(after=layout.body[0].number - 1):
        if _is_comment(row) or _is_title(row, layout.labels):
            skipped.append(row)
            continue
        limits.check_cells((len(ercs) + 1) * len(columns.names))
        try:
            ercs.append("".join(columns.read(row, entries)))
        except InputError as error:
            raise _several_tables(grid, layout, columns) or error from None
        labels.append(_label(parts, row) if parts else "")
    if ragged := columns.ragged():
        raise InputError(f"{ragged}; give each row one entry a constraint")
    guessed = [
        shown(name) if name else f"column {k + 1}"
        for k, name in headings.items()
        if not layout.header or (name and not LABEL.fullmatch(name))
    ]
    notes = [*titles(skipped), *listing("Columns read as labels", guessed), *columns.finish()]
    if positive and not layout.signed:
        notes.append("--positive is not used: the table has letters.")
    return Data(Matrix(ercs), columns.names, reading_notes=tuple(notes), erc_labels=tuple(labels))


def _has_entries(table: Table, column: int, is_data: Callable[[str], bool]) -> bool:
    """Whether a column is a constraint, though it has a heading such as `Index` or `Label`."""
    plain = table.heading(column).lower() in ("erc#", "input", "winner", "loser")
    return not plain and all(map(is_data, table.filled(column)))


def _several_tables(grid: Grid, layout: Layout, columns: Columns) -> InputError | None:
    """A refusal, if further rows of names have entries below them."""
    starts, names = [], None
    for row in grid.rows(after=layout.body[0].number):
        if columns.has_names(row):
            names = row
        elif names and any(
            map(is_number if layout.signed else is_letter, row.cells[columns.start :])
        ):
            starts.append(names.number)
            names = None
    if not starts:
        return None
    return InputError(
        f"the file holds {len(starts) + 1} ERC tables, the second from row {starts[0]}; save each "
        "as a file of its own, or put all the rows under one header"
    )


def _is_comment(row: Row) -> bool:
    first = row.cells[0]
    if not first.startswith("#"):
        return False
    rest = list(filter(None, row.cells[1:]))
    return not rest or (first[1:2] == " " and not any(is_letter(c) or is_number(c) for c in rest))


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


def _unexplained_numbers(layout: Layout, table: Table) -> InputError:
    numbers = f"the numbers from row {layout.body[0].number} on"
    signs = (
        "give --positive W if a positive number prefers the winner, "
        "or --positive L if it prefers the loser"
    )
    headings = [name.lower() for name in table.headings[: layout.labels]]
    negative = any(cell.startswith(("-", "−")) for row in layout.body for cell in row.cells)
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
