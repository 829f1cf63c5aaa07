"""Rows under their headings: what each column holds, and the reading of its cells."""

import difflib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product, zip_longest
from typing import TypeVar, final

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import is_count, is_frequency
from edra_core.formats.grid import NO_ROW, Row
from edra_core.formats.names import shown, spelling

_T = TypeVar("_T")


@final
class Table:
    """For each column, `headings` has its name, and `values` its distinct cells but the blank."""

    def __init__(self, header: Sequence[Row], body: Sequence[Row], weights: Row = NO_ROW) -> None:
        self.header, self.body, self.weights = header, body, weights
        width = max(len(row.cells) for row in (*header, *body))
        limits.check_cells(len(body) * min(width, limits.MAX_CONSTRAINTS))
        columns = zip_longest([""] * width, *(row.cells for row in body), fillvalue="")
        self.values = [set(cells) - {""} for cells in columns]
        self.headings = [self._heading(column) for column in range(width)]

    def column(self, column: int) -> list[str]:
        return [cells[column] if column < len(cells) else "" for _, cells in self.body]

    def has_words(self, column: int) -> bool:
        """Whether the column holds mostly text, and more than a word that marks the winners."""
        cells = list(filter(None, self.column(column)))
        words = [cell for cell in cells if not is_count(cell) and not is_frequency(cell)]
        return len(words) * 2 > len(cells) and (
            len(set(words)) > 1 or len(words) == len(self.body) or column == 0
        )

    def describe(self, column: int) -> str:
        name = self.headings[column]
        return f"column {column + 1}" + (f" ({shown(name)})" if name else "")

    def place(self, column: int, test: Callable[[str], object] = bool) -> str:
        """The first cell of the column that passes the test, for a message."""
        row = next(row for row in self.body if test(row.at(column)))
        return f"row {row.number}, {self.describe(column)}: {shown(row.at(column))}"

    def find(self, option: str, wanted: Iterable[str]) -> list[int]:
        """The columns that an option names: by heading, by abbreviation, or else by number."""
        found = []
        for name in map(spelling, wanted):
            places = [k for k, other in enumerate(self.headings) if spelling(other) == name] or [
                k
                for row in self.header
                for k, other in enumerate(row.cells)
                if spelling(other).lower() == name.lower()
            ]
            numbered = [k for k in range(len(self.headings)) if name == str(k + 1)]
            if not name or not (places or numbered):
                near = difflib.get_close_matches(name, list(filter(None, self.headings)), 3, 0)
                raise InputError(
                    f"{option}: no column is headed {shown(name)}; give its number, from 1, or a "
                    f"heading such as {', '.join(map(shown, near))}"
                )
            found += places or numbered
        return found

    def parser(self, columns: Sequence[int], parse: Callable[[str], _T]) -> dict[str, _T]:
        """The meaning of each cell in these columns. A refusal names the place."""
        known = {"": parse("")}
        for k in columns:
            for cell in self.values[k] - known.keys():
                with suppress(InputError):
                    known[cell] = parse(cell)
        faulty = [k for k in columns if self.values[k] - known.keys()]
        for row, k in product(self.body, faulty):
            try:
                parse(row.at(k))
            except InputError as error:
                raise InputError(f"row {row.number}, {self.describe(k)}: {error}") from None
        return known

    def read(self, places: Sequence[int], parse: Callable[[str], _T]) -> list[tuple[_T, ...]]:
        """For each row, its values in these columns. A short row ends in blanks."""
        start, stop, n = places[0], places[-1] + 1, len(places)
        meaning = self.parser(places, parse).__getitem__
        if stop - start > n:
            return [tuple(map(meaning, map(row.at, places))) for row in self.body]
        # A short row takes far more room once it is filled, so equal ones share a tuple.
        filled = lru_cache(10_000)(lambda r: r + (meaning(""),) * (n - len(r)))
        rows = (tuple(map(meaning, cells[start:stop])) for _, cells in self.body)
        return [row if len(row) == n else filled(row) for row in rows]

    def ragged(self, places: Sequence[int]) -> str:
        """What is wrong with the first short row, unless an editor may have trimmed its blanks."""
        start, stop = places[0], places[-1] + 1
        short = [row for row in self.body if len(row.cells) < stop]
        if not short or (
            len(short) < len(self.body) and any("" in row.cells[start:stop] for row in self.body)
        ):
            return ""
        entries = sum(k < len(short[0].cells) for k in places)
        return f"row {short[0].number} has {entries} entries for {len(places)} constraints"

    def _heading(self, column: int) -> str:
        """The second row stands in where the first has a blank or a number."""
        cells = [row.at(column) for row in self.header]
        words = [cell for cell in cells if cell and not is_count(cell)]
        if not is_count(beside := self.weights.at(column)) and column > 2:
            words.append(beside)
        return " ".join(next(filter(None, (*words, *cells[:1])), "").split())
