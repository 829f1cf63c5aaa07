"""The rows below the header of tableaux: which are candidates, and of which input."""

import re
from collections.abc import Sequence
from typing import NamedTuple, final

from edra_core.errors import InputError
from edra_core.formats.cells import is_count, is_fraction, size
from edra_core.formats.grid import NO_ROW, Row
from edra_core.formats.header import Header, Keys, aligned, words
from edra_core.formats.headings import TOTALS, WEIGHTS, role_of, says
from edra_core.formats.names import shown, spelling
from edra_core.formats.options import Options

_RUN_TOGETHER = re.compile(r"[\s,;][\d*]{1,9}([\s,;]{1,99}[\d*]|[,;\t]{2})|[\t,;]{2}[\d*]|  [\d*]")
_SUMMARY = re.compile("total|sum|weight|wt|value", re.I)  # A quick first test.


class Group(NamedTuple):
    """The rows of one tableau."""

    input: str
    rows: list[Row]
    interruption: Row | None = None  # Its input, alone in a row, unlike the one before.


def further_headers(rows: list[Row], header: Header, start: int) -> dict[int, Row]:
    """The rows that repeat the names, from column `start` on, by number.

    Where they have another order, the cells below them are put in the order of the first.
    """
    known = [[cell for cell in row.cells[start:] if cell] for row in header.names]
    names = set(words([name for row in known for name in row]))
    places = [k for k, cell in enumerate(header.names[0].cells) if cell and k >= start]
    found, order = {}, None
    for i, row in enumerate(rows):
        cells = row.cells[start - (header.gap is not None) :]
        if names.isdisjoint(cells) or any(map(is_count, cells)):
            if order:
                moved = dict(zip(places, order, strict=True))
                width = max(len(row.cells), places[-1] + 1)
                rows[i] = Row(row.number, [row.at(moved.get(k, k)) for k in range(width)])
            continue
        found[row.number] = row = aligned(row, header.gap)
        place = {cell: k for k, cell in enumerate(row.cells) if cell and k >= start}
        if [cell for cell in row.cells[start:] if cell] in known:
            order = None
        elif same := [one for one in known if sorted(one) == sorted(place)]:
            order = [place[name] for name in same[0]]
        else:
            raise other_table(row)
    return found


def other_table(header: Row) -> InputError:
    return InputError(
        f"row {header.number} is a header with other constraints, so the file holds several "
        "tables; give every tableau the same constraints, or save each table as a file of its own"
    )


@final
class Body:
    """`groups` are the tableaux. `asides` are the rows with no candidate."""

    def __init__(
        self, rows: list[Row], keys: Keys, top: Row, headers: dict[int, Row], labels: Sequence[int]
    ) -> None:
        """A change in one of the `labels`, such as a lexeme, parts two tableaux of one input."""
        self.groups: list[Group] = []
        self.asides: list[Row] = []
        self.repeats = keys.input is not None  # Whether no input is left blank.
        self._keys, self._labels = keys, labels
        source, candidate = keys.input, keys.candidate
        title, lone, blanks, last = self._title(top), NO_ROW, False, ""
        for row, above, below in zip(rows, [top, *rows], [*rows[1:], NO_ROW], strict=False):
            if row.number in headers:
                title = self._title(headers[row.number]) or title
                continue
            name, output = "" if source is None else row.at(source), row.at(candidate)
            if output and name and name == last and not (blanks or labels or title):
                self.groups[-1].rows.append(row)  # The usual row of a data frame, at once.
                continue
            last = name if output else ""
            if not output and not name and self.groups and self._add_parse(row):
                continue
            if not output or (source is None and _is_caption(row, above)):
                self._set_aside(row)
                lone = row if name and sum(map(bool, row.cells)) == 1 else lone
                continue
            if source is not None and name:
                name = spelling(name)
                same = self.groups and name == self.groups[-1].input and not (title or lone.cells)
                goes_on = not blanks or spelling(below.at(source)) == name
                if not (same and goes_on) or (labels and self._is_relabelled(row)):
                    self._check_shift(row)
                    self.groups.append(Group(name, []))
                    blanks = False
            elif source is not None and lone is not NO_ROW:
                self.asides.remove(lone)
                unlike = self.groups and self.groups[-1].rows[0].at(source)
                self.groups.append(Group(spelling(lone.at(source)), [], lone if unlike else None))
            elif title:
                self.groups.append(Group(spelling(title), []))
            elif not self.groups:
                raise InputError(
                    f"row {row.number}, column {(source or 0) + 1}: the candidate {shown(output)} "
                    "has no input; put one beside the first candidate of each tableau"
                )
            if not name:
                blanks, self.repeats = True, False
            self.groups[-1].rows.append(row)
            title, lone = "", NO_ROW

    @property
    def rows(self) -> list[Row]:
        return [row for group in self.groups for row in group.rows]

    def drop_summaries(self, options: Options) -> Options:
        """In a free sheet, take out a last "candidate" that holds totals or weights.

        Returns the options that remain for the columns.
        """
        met = set()
        for group in self.groups:
            row = group.rows[-1]
            name = row.at(self._keys.candidate)
            if not _SUMMARY.search(name) or not (says(TOTALS, name) or says(WEIGHTS, name)):
                continue
            met.add(name)
            fractions = says(WEIGHTS, name) and any(map(is_fraction, row.cells))
            if name in options.keep:
                continue
            if not (name in options.ignore or fractions or self._adds_up(row)):
                raise InputError(
                    f"row {row.number}, {shown(name)}, may be a candidate, or hold totals or "
                    f"weights; give --keep {shown(name)} if it is one, or else --ignore "
                    f"{shown(name)}"
                )
            self.asides.append(group.rows.pop())
        self.groups = [group for group in self.groups if group.rows]
        ignore, keep = (tuple(n for n in ns if n not in met) for ns in options[-2:])
        return options._replace(ignore=ignore, keep=keep)

    def check_asides(self, columns: Sequence[int]) -> None:
        """Numbers in these columns, in a row with no candidate, must be totals or weights."""
        last = self.groups[-1].rows[-1].number if self.groups else 0
        for row in self.asides:
            cells = [cell for cell in map(row.at, columns) if is_count(cell)]
            label = next(filter(None, row.cells))
            if not cells or row.at(self._keys.candidate) or _is_summary(label):
                continue
            fractions = row.number > last and any(map(is_fraction, cells))
            if not (fractions or (is_count(label) and self._adds_up(row))):
                raise InputError(
                    f"row {row.number}, column {self._keys.candidate + 1}: the row has no "
                    "candidate; name it, or begin the row with Total or Weights if it holds those"
                )

    def weights(self) -> Row:
        named = (row for row in self.asides if says(WEIGHTS, next(filter(None, row.cells))))
        return next((row for row in named if any(map(is_count, row.cells))), NO_ROW)

    def _adds_up(self, row: Row) -> bool:
        """Whether its whole numbers are the sums of all the rows above, or of the last tableau."""
        above = [[r for r in group.rows if r.number < row.number] for group in self.groups]
        above = list(filter(None, above))
        start = self._keys.candidate + 1
        sums = {k: size(c) for k, c in enumerate(row.cells) if k >= start and c.isdecimal()}
        return bool(sums and above) and any(
            len(rows) > 1 and all(sum(size(r.at(k)) for r in rows) == n for k, n in sums.items())
            for rows in (above[-1], [r for group in above for r in group])
        )

    def _title(self, header: Row) -> str:
        """The input that a header names, if any."""
        cells = header.cells[: self._keys.candidate + 1]
        name = next((c for c in cells if c.startswith("Input: ") or (c and not role_of(c))), "")
        unnamed = f"tableau of row {header.number}" if self._keys.input is None else ""
        return name.removeprefix("Input: ") or unnamed

    def _set_aside(self, row: Row) -> None:
        if not any(row.cells[1:]) and _RUN_TOGETHER.search(row.cells[0]):
            raise InputError(
                f"row {row.number} seems to hold its marks in one cell; "
                "separate its cells as in the other rows"
            )
        self.asides.append(row)

    def _add_parse(self, row: Row) -> bool:
        """A further parse of the last candidate, or the first if its own row has none."""
        if (parse := self._keys.parse) is None or not row.at(parse):
            return False
        rows = self.groups[-1].rows
        overt = rows[-1] if any(rows[-1].cells[parse:]) else rows.pop()
        keys = self._keys[:3]
        rows.append(
            Row(row.number, [overt.at(k) if k in keys else c for k, c in enumerate(row.cells)])
        )
        return True

    def _is_relabelled(self, row: Row) -> bool:
        rows, candidate = self.groups[-1].rows, self._keys.candidate
        changed = any(row.at(k) != rows[0].at(k) == rows[-1].at(k) for k in self._labels)
        return changed and any(row.at(candidate) == other.at(candidate) for other in rows)

    def _check_shift(self, row: Row) -> None:
        """A row that has lost its first, empty cell would start a tableau of its own."""
        candidate = self._keys.candidate
        if not self.groups or not is_count(output := row.at(candidate)):
            return
        above = self.groups[-1].rows
        short = all(len(row.cells) < len(one.cells) for one in above)
        if short and any(row.cells[candidate + 1 :]) and not is_count(above[0].at(candidate)):
            raise InputError(
                f"row {row.number} is short and has {shown(output)} for a candidate; if it "
                "continues a tableau, begin it with an empty cell, or else fill it up with zeros"
            )


def _is_caption(row: Row, above: Row) -> bool:
    """Whether a text with nothing beside it is set apart from the candidates above it."""
    return sum(map(bool, row.cells)) == 1 and row.number > above.number + 1


def _is_summary(label: str) -> bool:
    return says(TOTALS, label) or says(WEIGHTS, label) or role_of(label) is not None
