"""The constraint columns of a table, and the remarks that may follow them."""

from collections.abc import Callable, Sequence
from itertools import count, takewhile
from typing import TypeVar, final

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import Memo
from edra_core.formats.data import listing, shown
from edra_core.formats.grid import Row

_T = TypeVar("_T")
_REMARKS = {"comment", "comments", "note", "notes", "remark", "remarks"}


def heading(header: Sequence[Row], column: int) -> str:
    """The name above a column. An abbreviation stands in for a blank one."""
    return next((" ".join(row.at(column).split()) for row in header if row.at(column)), "")


def titles(rows: Sequence[Row]) -> list[str]:
    """A note on the rows that hold no data."""
    texts = [f"row {row.number}, {shown(' '.join(filter(None, row.cells)))}" for row in rows]
    return listing("Rows not read as data", texts)


@final
class Columns:
    """The named columns from `start` on. What lies to their right must not look like data."""

    def __init__(self, header: Sequence[Row], start: int, is_value: Callable[[str], bool]) -> None:
        headings = (heading(header, column) for column in count(start))
        self.names = tuple(takewhile(lambda name: name and name.lower() not in _REMARKS, headings))
        self.start, self.stop = start, start + len(self.names)
        if not self.names:
            raise InputError(
                f"row {header[0].number}, column {start + 1}: the first constraint has no name; "
                "name it, or delete the column"
            )
        limits.check_constraints(len(self.names))
        self._header, self._is_value = header, is_value
        self._gap = not heading(header, self.stop)
        self._prose: set[int] = set()
        self._values: dict[int, Row] = {}
        self._short: Row | None = None
        self._blanks = self._full = False

    def read(self, row: Row, parser: Memo[_T]) -> list[_T]:
        """One value a constraint. A short row ends in blanks."""
        if any(row.cells[self.stop :]):
            self._watch_remarks(row)
        cells = row.cells[self.start : self.stop]
        self._blanks = self._blanks or "" in cells
        if len(cells) < len(self.names):
            self._short = self._short or row
            cells += [""] * (len(self.names) - len(cells))
        else:
            self._full = True
        try:
            return list(map(parser.__getitem__, cells))
        except InputError:
            return [self.cell(row, column, parser) for column in range(self.start, self.stop)]

    def cell(self, row: Row, column: int, parser: Memo[_T]) -> _T:
        try:
            return parser[row.at(column)]
        except InputError as error:
            raise InputError(f"{self._place(row, column)}: {error}") from None

    def ragged(self) -> str:
        """What is wrong with the first short row, unless an editor may have trimmed its blanks."""
        if not self._short or (self._blanks and self._full):
            return ""
        entries = max(len(self._short.cells) - self.start, 0)
        return f"row {self._short.number} has {entries} entries for {len(self.names)} constraints"

    def finish(self) -> list[str]:
        """After the last row: refuse remarks that may be constraints, and note the others."""
        for column, row in self._values.items():
            if column not in self._prose:
                raise InputError(
                    f"{self._place(row, column)}: {shown(row.at(column))} looks like data, but "
                    f"the constraints end at column {self.stop}; delete this column, or move it "
                    "beside them and name it"
                )
        width = max(len(row.cells) for row in self._header)
        named = {column for column in range(self.stop, width) if heading(self._header, column)}
        columns = [self._column(column) for column in sorted(named | self._prose)]
        return listing("Columns skipped as remarks", columns)

    def _watch_remarks(self, row: Row) -> None:
        if self._gap and row.at(self.stop):
            raise InputError(
                f"{self._place(row, self.stop)}: {shown(row.at(self.stop))} lies beyond the "
                f"{len(self.names)} constraints of row {self._header[0].number}; give each row one "
                "entry a constraint, name each constraint, and put remarks after an empty column"
            )
        for column, cell in enumerate(row.cells[self.stop :], self.stop):
            if self._is_value(cell):
                self._values.setdefault(column, row)
            elif cell:
                self._prose.add(column)

    def _place(self, row: Row, column: int) -> str:
        return f"row {row.number}, {self._column(column)}"

    def _column(self, column: int) -> str:
        name = heading(self._header, column)
        return f"column {column + 1}" + (f" ({shown(name)})" if name else "")
