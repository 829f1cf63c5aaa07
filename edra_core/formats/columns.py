"""Reading the constraints' cells, watching the other columns, and saying what was left out."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar, final

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import Memo, is_value
from edra_core.formats.grid import Row
from edra_core.formats.headings import Role
from edra_core.formats.names import MOST_NAMED, listing, shown, spans
from edra_core.formats.roles import constraints
from edra_core.formats.table import Table

_T = TypeVar("_T")
_LEFT_OUT = (Role.PARSE, Role.LABEL, Role.WEIGHT, Role.SCORE, Role.REMARK, Role.IGNORED)


def titles(rows: Sequence[Row]) -> list[str]:
    """A note on the rows that hold no data."""
    texts = [
        f"row {row.number}, {shown(' '.join(filter(None, row.cells)))}" for row in rows[:MOST_NAMED]
    ]
    if rest := [row.number for row in rows[MOST_NAMED:]]:
        texts.append(f"rows {spans(rest)}")
    return [f"Rows not read as data ({len(rows)}): {'; '.join(texts)}."] if rows else []


@final
class Columns:
    """The constraints of a table. Its remarks, and its columns with no role, must hold no data."""

    def __init__(self, table: Table, roles: Mapping[int, Role], is_data: Callable[[str], bool]):
        self.table, self._roles, self._is_data = table, dict(roles), is_data
        self.places = constraints(roles)
        self.names = tuple(map(table.heading, self.places))
        limits.check_constraints(len(self.names))
        self.start = self.places[0] if self.places else len(table.headings)
        for k in range(self.start):
            unnamed = roles.get(k) == Role.REMARK and not table.heading(k)
            if unnamed and all(map(is_data, table.filled(k))):
                raise InputError(
                    f"row {table.header[0].number}, column {k + 1}: the first constraint has no "
                    f"name; name it, or give --ignore {k + 1}"
                )
        if not self.places:
            others = "; ".join(self._left_out()) or "there is no other column"
            raise InputError(
                f"row {table.header[0].number} names no constraint ({others}); "
                "add a column for each"
            )
        self.stop = self.places[-1] + 1
        self._in_line = self.places == list(range(self.start, self.stop))
        self._watched = [k for k in range(self.stop) if roles.get(k, Role.REMARK) == Role.REMARK]
        self._prose: set[int] = set()
        self._values: dict[int, Row] = {}
        self._short: Row | None = None
        self._blanks = self._full = False

    def reorder(self, places: list[int]) -> None:
        """From here on, the constraints lie in the same columns in another order."""
        self.places, self._in_line = places, places == list(range(self.start, self.stop))

    def read(self, row: Row, parser: Memo[_T]) -> list[_T]:
        """One value a constraint. A short row ends in blanks."""
        cells = row.cells
        if self._watched or any(cells[self.stop :]):
            self._watch(row)
        if len(cells) < self.stop:
            self._short = self._short or row
        else:
            self._full = True
        cells = cells[self.start : self.stop] if self._in_line else list(map(row.at, self.places))
        self._blanks = self._blanks or "" in cells
        try:
            values = list(map(parser.__getitem__, cells))
        except InputError:
            return [self.cell(row, column, parser, ignorable=True) for column in self.places]
        missing = len(self.places) - len(values)
        return values + [parser[""]] * missing if missing else values

    def cell(self, row: Row, column: int, parser: Memo[_T], *, ignorable: bool = False) -> _T:
        try:
            return parser[row.at(column)]
        except InputError as error:
            hint = f" (if the column is no constraint, give --ignore {column + 1})"
            raise InputError(f"{self._place(row, column)}: {error}{hint * ignorable}") from None

    def has_names(self, row: Row) -> bool:
        """Whether the row has words, and no values, under most of the constraints."""
        cells = list(filter(None, map(row.at, self.places)))
        enough = len(cells) * 2 >= len(self.places) and len(set(cells)) == len(cells) > 1
        return enough and not any(map(is_value, cells))

    def ragged(self) -> str:
        """What is wrong with the first short row, unless an editor may have trimmed its blanks."""
        if not self._short or (self._blanks and self._full):
            return ""
        entries = sum(k < len(self._short.cells) for k in self.places)
        return f"row {self._short.number} has {entries} entries for {len(self.names)} constraints"

    def finish(self) -> list[str]:
        """After the last row: refuse remarks that may be constraints, and note the others."""
        for column, row in self._values.items():
            if column not in self._prose:
                raise InputError(
                    f"{self._place(row, column)}: {shown(row.at(column))} looks like data, but "
                    f"the constraints end at column {self.stop}; move this column beside them "
                    f"and name it, or give --ignore {column + 1}"
                )
        self._roles |= dict.fromkeys(self._prose, Role.REMARK)
        return listing("Columns that are no constraints", self._left_out(), most=limits.MAX_COLUMNS)

    def _left_out(self) -> list[str]:
        roles = sorted(self._roles.items())
        return [f"{self.table.describe(k)}, {role.value}" for k, role in roles if role in _LEFT_OUT]

    def _watch(self, row: Row) -> None:
        for column in (*self._watched, *range(self.stop, len(row.cells))):
            if not (cell := row.at(column)) or self._roles.get(column, Role.REMARK) != Role.REMARK:
                continue
            if not self._is_data(cell):
                self._prose.add(column)
            elif column == self.stop and not self.table.heading(column):
                raise InputError(
                    f"{self._place(row, column)}: {shown(cell)} lies beyond the {len(self.names)} "
                    f"constraints of row {self.table.header[0].number}; give each row one entry a "
                    "constraint, name each constraint, and put remarks after an empty column"
                )
            else:
                self._values.setdefault(column, row)

    def _place(self, row: Row, column: int) -> str:
        return f"row {row.number}, {self.table.describe(column)}"
