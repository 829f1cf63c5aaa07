"""Rows of cells, from text with any of the usual separators."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, filterfalse, islice, takewhile
from typing import NamedTuple, final

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.cells import is_value
from edra_core.formats.decoding import Text
from edra_core.formats.names import shown, spans

SAMPLE = 200
_SEPARATORS = "\t;,|"
_SNIFFED = 100_000  # Characters of a line.
# OT-Help and the MaxEnt Grammar Tool go on, from such a row, with other matter.
_END = re.compile(
    r"(?i:\[end of tableaux\])|\|weights\| after optimization:|all other features retained .*"
    r"|feature .* (had user-specified MU|was not found in the tableaux).*"
)
_SPECIAL = ("#", "/**", "[", "|", "feature ", "all other ")
_MARKDOWN = re.compile(r"(```\w*|\|[: ]*---[-:| ]*+)\s*")


LAYOUT = (
    "start with a row of three empty cells and the constraint names, then give input, candidate, "
    "frequency and marks, separated by tabs, commas or semicolons"
)


class NoTableError(InputError):
    """The rows hold neither tableaux nor ERCs, so another sheet may be tried."""


class Row(NamedTuple):
    """The trimmed cells of a row, and its number, from 1, in the file."""

    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


NO_ROW = Row(0, [])


@final
@dataclass(frozen=True, slots=True)
class Grid:
    """A table that can be walked many times. A spreadsheet has no `separator`."""

    records: Callable[[], Iterable[tuple[int, list[str]]]]
    height: int  # There are no more rows than this.
    separator: str = ""

    def rows(self, *, after: int = 0) -> Iterator[Row]:
        """The rows that are not empty."""
        for number, cells in self.records():
            if len(cells) > limits.MAX_COLUMNS:
                limits.check_columns(number, len(cells))
            if number > after and any(cells := list(map(str.strip, cells))):
                yield Row(number, cells)

    def sample(self) -> list[Row]:
        """The first rows of data, from which the layout is recognised."""
        rows = takewhile(lambda row: not _is_end(row), self.rows())
        return list(islice(filterfalse(is_comment, rows), SAMPLE))

    def body(self, after: int, constraints: int) -> tuple[list[Row], list[str]]:
        """The rows of data below a header, and notes on the comments and on what follows them."""
        if self.height * constraints > limits.MAX_CELLS:
            for count, _ in enumerate(self.rows(after=after), 1):
                limits.check_cells(count * constraints)
        rows, comments, notes = [], [], []
        for row in self.rows():
            special = row.cells[0].startswith(_SPECIAL)
            if special and is_comment(row):
                comments.append(row.number)
            elif special and _is_end(row):
                notes.append(f"Nothing is read from row {row.number}, {shown(row.cells[0])}, on.")
                break
            elif row.number > after:
                rows.append(row)
        return rows, [f"Rows that are comments: {spans(comments)}."] * bool(comments) + notes

    @property
    def grouping(self) -> str:
        """The signs that might set off thousands. Semicolons go with the style 1.234,5."""
        return ",." if self.separator == ";" else ","


def is_comment(row: Row) -> bool:
    """OT-Help's begin with `/**`. An input may begin with `#`, but then has marks."""
    first, rest = row.cells[0], row.cells[1:]
    if first.startswith("#"):
        prose = first[1:2] == " " and all(rest) and not any(map(is_value, rest))
        return not any(rest) if first.endswith("#") else prose or not any(rest)
    return first.startswith("/**")


def _is_end(row: Row) -> bool:
    return bool(_END.fullmatch(row.cells[0]))


def split(text: Text) -> Grid:
    """Cut the text at tabs, if most lines have some, or else at what sets most values apart."""
    lines = islice(filter(str.strip, text.lines()), SAMPLE)
    separator = _separator([line[:_SNIFFED] for line in lines])
    if separator == " ":
        return Grid(lambda: enumerate(map(_spaced, _lines(text)), 1), text.height, separator)
    if separator == "\t" and b'"' in text.raw and not _quotes_pair_up(text):
        return Grid(lambda: enumerate(map(_literal, _lines(text)), 1), text.height, separator)
    return Grid(lambda: _records(text, separator), text.height, separator)


def _separator(lines: list[str]) -> str:
    def score(separator: str) -> tuple[int, int, int]:
        rows = [
            [cell.strip().strip('"') for cell in line.split(separator, SAMPLE)]
            for line in lines
            if separator in line and not line.startswith("# ")
        ]
        values = [sum(map(is_value, row)) for row in rows]
        blanks = sum(row.count("") for row in rows)
        return sum(map(bool, values)), sum(values) + blanks, len(rows)

    tabbed = [line for line in lines if "\t" in line.rstrip()]
    if any("\t" in line.strip() for line in tabbed) and (
        2 * len(tabbed) > len(lines) or lines[0].startswith("\t")
    ):
        return "\t"
    if lines and lines[0].startswith(";") and all(";" in line for line in lines):
        return ";"  # After an empty corner. The `L` of `Align(Ft,L,Wd,L)` would speak for commas.
    best = max(_SEPARATORS, key=score)
    return " " if score(" ")[0] and not any(score(best)[:2]) else best


def _lines(text: Text) -> Iterator[str]:
    """The lines, with the `sep=;` that Excel understands, and Markdown's rules, left empty."""
    lines = text.lines()
    for line in chain([re.sub(r'^"?sep=.\W*$', "\n", next(lines, "\n"))], lines):
        if line[0] in "`|":
            line = "\n" if _MARKDOWN.fullmatch(line) else line.replace("\\*", "*")
        yield "/**\n" if line[:3] == "/**" else line  # A comment may hold any quotes.


def _records(text: Text, separator: str) -> Iterator[tuple[int, list[str]]]:
    padding = re.compile(f'" +(?=[{separator}\n])')
    lines = (padding.sub('"', line) if '" ' in line else line for line in _lines(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            continued = reader.line_num > number
            if continued and any(_swallows_a_row(cell, separator) for cell in cells):
                raise csv.Error
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"row {number} has a quotation mark out of place, or a cell of over "
            f'{csv.field_size_limit():,} characters; write a name such as "pa as """pa"'
        ) from None


def _swallows_a_row(cell: str, separator: str) -> bool:
    parts = re.split(f"[{separator}\n]", cell)
    return "\n" in cell and separator in cell and any(is_value(part.strip()) for part in parts)


def _quotes_pair_up(text: Text) -> bool:
    """Whether quotes enclose cells. In X-SAMPA they mark stress instead."""
    try:
        return not any("\t" in "".join(cells) for _, cells in _records(text, "\t"))
    except InputError:
        return False


def _spaced(line: str) -> list[str]:
    """R's `write.table` puts quotes around each name."""
    if '"' not in line:
        return line.split()
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"(?!\S)|(\S+)', line)]


def _literal(line: str) -> list[str]:
    cells = map(str.strip, line.split("\t"))
    return [c[1:-1].replace('""', '"') if c[1:] and c[0] == '"' == c[-1] else c for c in cells]
