"""The rows below the header of tableaux: candidates, titles, and further headers."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, final

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import Memo, frequency, is_count, is_pointed, marks
from edra_core.formats.columns import Columns
from edra_core.formats.grid import NO_ROW, Grid, Row
from edra_core.formats.header import aligned, is_aside, is_end
from edra_core.formats.headings import Role, role_of
from edra_core.formats.joining import is_won
from edra_core.formats.layout_notes import closing_row
from edra_core.formats.names import shown, spelling
from edra_core.formats.tableau_layout import Layout
from edra_core.tableau import Candidate, Tableau

_SUMMARIES = {"Total", "Totals", "TOTAL", "Sum", "SUM", "Weights", "weights", "Weight"}
_SUMMARIES |= {"Grand total", "Grand Total", "Ranking value", "Ranking values", "ranking value"}
_RUN_TOGETHER = re.compile(r"[\s,;][\d*]{1,9}([\s,;]{1,99}[\d*]|[,;\t]{2})|[\t,;]{2}[\d*]|  [\d*]")


class _Open(NamedTuple):
    input: str
    candidates: list[Candidate]
    weight: Fraction | None = None


@final
class Body:
    """After `read`, `skipped` has the rows that hold no data."""

    def __init__(self, grid: Grid, layout: Layout) -> None:
        self._grid, self._header, self._keys = grid, layout.header, layout.keys
        self.columns = Columns(layout.table, layout.roles, is_count)
        self.skipped, self.notes = list(self._header.skipped), list[str]()
        self._places = self.columns.places
        self._names = [tuple(map(row.at, self._places)) for row in self._header.names]
        self.abbreviations = self._names[1] if self._names[1:] else ()
        self._counts = Memo(lambda cell: marks(cell, grid.grouping))
        self._frequencies = Memo(lambda cell: frequency(cell, grid.grouping))
        if layout.word:
            self._frequencies[layout.word] = Fraction(1)
        self._weights = [k for k, role in layout.roles.items() if role == Role.WEIGHT]
        self._labels = [k for k, role in layout.roles.items() if role == Role.LABEL]
        self._tableaux: list[_Open] = []
        self._first = self._last = NO_ROW  # Of the candidates of the last tableau.
        self._reached = self._header.end  # The last row with a header or a candidate.
        self._outputs: set[str] = set()
        self._interrupting: dict[int, Row] = {}  # Inputs alone in a row, unlike the one before.
        self._repeats = True  # Whether each row of that tableau has its input.
        self._distinct = False  # Whether its labels part it from the one before.

    def check_size(self) -> None:
        """Count before reading, since a short row takes far more room in memory than in a file."""
        rows, losers, last, source = 0, 0, "", self._keys.input
        for row in self._rows([]):
            if row.at(self._keys.candidate):
                name = "" if source is None else row.at(source)
                rows, losers, last = rows + 1, losers + (name in ("", last)), name or last
                limits.check_cells(max(losers, rows // 2) * len(self._places))

    def read(self) -> list[Tableau]:
        source, candidate, _, parse, _ = self._keys
        names = {name for known in self._names for name in known if name and not is_count(name)}
        probe = self._places[0] - (self._header.gap is not None)
        title = self._title(self._header.names[0])  # An input that waits for its candidates.
        lone = NO_ROW  # A row with one cell: a title, or the input of the rows below it.
        for row in self._rows(self.notes):
            if row.at(probe) in names:
                title = self._title(self._follow(aligned(row, self._header.gap))) or title
                continue
            name, output = "" if source is None else row.at(source), row.at(candidate)
            if parse is not None and self._tableaux and row.at(parse) and not name and not output:
                self._add_parse(row, parse)
                continue
            plain = output and output not in _SUMMARIES and row.at(self._places[0])
            if not plain and self._is_idle(row, name, output):
                self.skipped.append(row)
                continue
            if lone is not NO_ROW and (name or source is None):
                self.skipped.append(lone)
            elif lone is not NO_ROW and source is not None:
                title = lone.at(source)
                if self._first.at(source):
                    self._interrupting[len(self._tableaux)] = lone
            lone = NO_ROW if output else row
            if output:
                self._add(row, name and spelling(name), spelling(output), title)
                title = ""
        self.skipped += [lone] * (lone is not NO_ROW)
        tableaux = [Tableau(name, tuple(rows), weight) for name, rows, weight in self._tableaux]
        self._check_interruptions(tableaux)
        self.notes += closing_row(self._last, tableaux)
        return tableaux

    def _check_interruptions(self, tableaux: list[Tableau]) -> None:
        """A comment that is taken for an input would cut losers off from their winner."""
        for place, row in self._interrupting.items():
            if not all(map(is_won, tableaux[place - 1 : place + 1])):
                raise InputError(
                    f"row {row.number}, {shown(next(filter(None, row.cells)))}, parts candidates "
                    "from a winner; if it is a comment, delete it or begin it with '# ', and if "
                    "it is an input, put it beside its first candidate"
                )

    def _rows(self, notes: list[str]) -> Iterator[Row]:
        for row in self._grid.rows(after=self._header.end):
            if is_end(row):
                text = shown(next(filter(None, row.cells)))
                notes.append(f"Nothing is read from row {row.number}, {text}, on.")
                return
            yield row

    def _title(self, header: Row) -> str:
        """The input that a header names, if any."""
        cells = [cell for cell in header.cells[: self._keys.candidate + 1] if not role_of(cell)]
        name = next(filter(None, cells), "").removeprefix("Input: ")
        return name or (f"tableau of row {header.number}" if self._keys.input is None else "")

    def _follow(self, header: Row) -> Row:
        """Take the order of the constraints from a further header."""
        self._reached = header.number
        cells = tuple(map(header.at, self._places))
        if header.at(self.columns.stop) and not self.columns.table.heading(self.columns.stop):
            raise _other_table(header)
        if cells in self._names:
            self.columns.reorder(self._places)
            return header
        for known in self._names:
            if sorted(known) == sorted(cells) and len(set(cells)) == len(cells):
                place = dict(zip(cells, self._places, strict=True))
                self.columns.reorder([place[name] for name in known])
                return header
        raise _other_table(header)

    def _is_idle(self, row: Row, name: str, output: str) -> bool:
        """Whether the row holds neither an input nor a candidate. Refuses one that is in doubt."""
        _, candidate, count, _, _ = self._keys
        has_data = (count is not None and row.at(count)) or any(map(row.at, self._places))
        if has_data and output:
            return not name and output in _SUMMARIES
        if is_aside(row) or (self._header.weights and row.cells == self._header.weights.cells):
            return True
        if has_data and self.columns.has_names(row):
            raise _other_table(row)
        if has_data:
            raise InputError(
                f"row {row.number}, column {candidate + 1}: the row has no candidate; "
                "name it (∅ for a null output), or delete the row"
            )
        if _RUN_TOGETHER.search(name) or _RUN_TOGETHER.search(output):
            raise InputError(
                f"row {row.number} seems to hold its marks in the same cell as a name; "
                "separate its cells as in the other rows, or write 0 for its frequency"
            )
        apart = row.number > self._reached + 1  # Among headed tableaux, a title and no candidate.
        return not (name or output) or (self._keys.input is None and apart)

    def _add(self, row: Row, name: str, output: str, title: str) -> None:
        tableaux = self._tableaux
        if name and tableaux and len(row.cells) < self.columns.stop:
            _check_shift(row, output, tableaux[-1])
        same = bool(name and tableaux) and name == tableaux[-1].input and not title
        distinct = same and output in self._outputs and self._is_relabelled(row)
        if same and self._repeats and not distinct:
            if self._last is self._first and not self._distinct:
                self._mend_a_blank()
        elif name or title:
            weights = [
                self.columns.cell(row, k, self._frequencies) for k in self._weights if row.at(k)
            ]
            tableaux.append(_Open(name or spelling(title), [], *weights[:1]))
            self._first, self._repeats, self._distinct = row, True, distinct
            self._outputs = set()
        elif tableaux:
            self._repeats = False
        else:
            raise InputError(
                f"row {row.number}, column {(self._keys.input or 0) + 1}: the candidate "
                f"{shown(output)} has no input; put one beside the first candidate of each tableau"
            )
        count = self._keys.frequency
        weight = Fraction(0) if count is None else self._read(row, count)
        if (count is None or not row.at(count)) and is_pointed(output):
            weight = Fraction(1)
        tableaux[-1].candidates.append(Candidate(output, weight, self._marks(row)))
        self._last, self._reached = row, row.number
        if self._labels:
            self._outputs.add(output)

    def _mend_a_blank(self) -> None:
        """The last tableau repeats its input, so a blank in an equal one before it was a slip."""
        if len(self._tableaux) > 1 and self._tableaux[-2].input == self._tableaux[-1].input:
            rest = self._tableaux.pop().candidates
            self._tableaux[-1].candidates.extend(rest)

    def _is_relabelled(self, row: Row) -> bool:
        """Whether a label that held through the last tableau, such as its lexeme, changes here."""
        return any(row.at(k) != self._first.at(k) == self._last.at(k) for k in self._labels)

    def _add_parse(self, row: Row, parse: int) -> None:
        """A further parse of the last candidate, or the first if its own row has none."""
        candidates = self._tableaux[-1].candidates
        bare = not self._last.at(parse) and not any(map(self._last.at, self._places))
        overt = candidates.pop() if bare else candidates[-1]
        candidates.append(overt._replace(marks=self._marks(row)))
        self._last = row

    def _read(self, row: Row, count: int) -> Fraction:
        try:
            return self.columns.cell(row, count, self._frequencies)
        except InputError as error:
            raise (_other_table(row) if self.columns.has_names(row) else error) from None

    def _marks(self, row: Row) -> tuple[int, ...]:
        try:
            return tuple(self.columns.read(row, self._counts))
        except InputError as error:
            raise (_other_table(row) if self.columns.has_names(row) else error) from None


def _other_table(header: Row) -> InputError:
    return InputError(
        f"row {header.number} is a header with other constraints, so the file holds several "
        "tables; give every tableau the same constraints, or save each table as a file of its own"
    )


def _check_shift(row: Row, output: str, previous: _Open) -> None:
    if is_count(output) and not is_count(previous.candidates[0].output):
        raise InputError(
            f"row {row.number} is short and has {shown(output)} for a candidate; if it continues "
            "a tableau, begin it with an empty cell, or else fill it up with zeros"
        )
