"""How much the readers accept. Each limit lies far above real use."""

from edra_core.errors import InputError

MAX_BYTES = 256 * 2**20
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 1_000_000
MAX_CONSTRAINTS = 5_000
MAX_COLUMNS = 20_000  # Empty ones included: a spreadsheet may write 16,384.
MAX_CELLS = 100_000_000


def check_bytes(size: int, what: str = "the file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is above the limit of {MAX_BYTES >> 20} MiB; split the data")


def check_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise InputError(f"there are more lines than the limit of {MAX_LINES:,}; split the data")


def check_constraints(n: int) -> None:
    if n > MAX_CONSTRAINTS:
        raise InputError(f"{n:,} constraints are above the limit of {MAX_CONSTRAINTS:,}; use fewer")


def check_columns(row: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"row {row} has more columns than the limit of {MAX_COLUMNS:,}; "
            f"use at most {MAX_CONSTRAINTS:,} constraints"
        )


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"there are more cells than the limit of {MAX_CELLS:,}; split the data")
