"""The headings and the first rows of a table, from which its columns get their roles."""

import difflib
from collections.abc import Sequence
from itertools import zip_longest
from typing import final

from edra_core.errors import InputError
from edra_core.formats.cells import is_count
from edra_core.formats.grid import Row
from edra_core.formats.names import shown, spelling


@final
class Table:
    """`columns` has one cell a row of the `body`, and `headings` one name a column."""

    def __init__(self, header: Sequence[Row], body: Sequence[Row], weights: Row | None = None):
        self.header, self.body, self.weights = header, body, weights
        width = max(len(row.cells) for row in (*header, *body))
        rows = [[""] * width, *(row.cells for row in body)]
        self.columns = [cells[1:] for cells in zip_longest(*rows, fillvalue="")]
        self.headings = [self._heading(column) for column in range(width)]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def filled(self, column: int) -> list[str]:
        return list(filter(None, self.columns[column])) if column < len(self.columns) else []

    def describe(self, column: int) -> str:
        name = self.heading(column)
        return f"column {column + 1}" + (f" ({shown(name)})" if name else "")

    def find(self, wanted: Sequence[str]) -> list[int]:
        """The columns that `--ignore` names: by heading, by abbreviation, or else by number."""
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
                    f"--ignore: no column is headed {shown(name)}; give its number, from 1, or a "
                    f"heading such as {', '.join(map(shown, near))}"
                )
            found += places or numbered
        return found

    def _heading(self, column: int) -> str:
        """The second row stands in where the first has a blank or a number."""
        cells = [row.at(column) for row in self.header]
        words = [cell for cell in cells if cell and not is_count(cell)]
        if self.weights and not is_count(beside := self.weights.at(column)) and column > 2:
            words.append(beside)
        return " ".join(next(filter(None, (*words, *cells[:1])), "").split())
