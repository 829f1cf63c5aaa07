"""Recognising a file's format by its content."""

import os
from collections.abc import Sequence

from edra_core.errors import InputError
from edra_core.formats.apriori import is_apriori, ranked_pairs
from edra_core.formats.data import Data
from edra_core.formats.decoding import decode, load
from edra_core.formats.erc_lines import holds_erc_lines, read_erc_lines
from edra_core.formats.erc_table import read_erc_table
from edra_core.formats.grid import Grid, NoTableError, split
from edra_core.formats.names import listing, shown
from edra_core.formats.options import annotated, noted, refuse, unsigned
from edra_core.formats.otsoft import read_otsoft
from edra_core.formats.praat import read_praat
from edra_core.formats.praat_text import is_praat
from edra_core.formats.tableau_layout import find_layout
from edra_core.formats.xlsx import Workbook, is_workbook

_EMPTY = "it is empty; give at least one ERC, such as WLe, or a tableau"


def read_file(
    source: str | os.PathLike[str],
    *,
    winners: str | None,
    positive: str | None,
    sheet: str | None,
    grammar: str | None,
    ignore: list[str],
) -> Data:
    if is_workbook(raw := load(source)):
        refuse(winners=winners, grammar=grammar)
        return annotated(_workbook(Workbook(raw), sheet, positive, ignore))
    if not raw:
        raise InputError(_EMPTY)
    if is_praat(text := decode(raw)):
        refuse(sheet=sheet, ignore=ignore or None)
        data = unsigned(read_praat(text, winners, grammar), positive)
    else:
        refuse(winners=winners, grammar=grammar, sheet=sheet)
        data = _table(split(text), positive, ignore)
    return annotated(noted(data, *text.notes))


def read_ranked_pairs(source: str | os.PathLike[str], data: Data) -> tuple[tuple[int, int], ...]:
    if not is_workbook(raw := load(source)):
        return ranked_pairs(split(decode(raw)), data)
    book = Workbook(raw)
    for grid in map(book.grid, book.names):
        if is_apriori(grid.sample()):
            return ranked_pairs(grid, data)
    raise InputError("no sheet has the constraints along both edges; add such a table")


def _workbook(book: Workbook, sheet: str | None, positive: str | None, ignore: list[str]) -> Data:
    """A sheet with no table is passed over. One with a faulty table is refused."""
    used = list(filter(book.is_used, book.names))
    known = ", ".join(map(shown, used[:20]))
    names = [name for name in used if name not in book.hidden]
    if sheet is not None:
        names = [name for name in book.names if name.casefold() == sheet.casefold()]
        if not names:
            raise InputError(f"--sheet: there is no sheet {shown(sheet)}; choose from {known}")
    hint = f" (--sheet chooses among {known})" if set(used) - set(names[:1]) else ""
    refusals = []
    for name in names:
        try:
            data = _table(grid := book.grid(name), positive, ignore)
        except NoTableError as error:
            refusals.append((grid.height, f"sheet {shown(name)}{hint}: {error}"))
            continue
        except InputError as error:
            raise InputError(f"sheet {shown(name)}{hint}: {error}") from None
        others = [one + " (hidden)" * (one in book.hidden) for one in used if one != name]
        notes = listing(f"Only the sheet {shown(name)} is read, not the others", others)
        return noted(data, *notes, *book.hidden_parts(name))
    empty = 0, f"no visible sheet holds anything{hint}; put the table on one"
    raise InputError(max(refusals, default=empty)[1])  # That of the longest sheet.


def _table(grid: Grid, positive: str | None, ignore: Sequence[str]) -> Data:
    sample = grid.sample()
    if not sample:
        raise NoTableError(_EMPTY)
    if is_apriori(sample):
        raise NoTableError(
            "these are OTSoft's a priori rankings, with the constraints along both edges; give "
            "the tableaux as the data, and this file to `edra rankings --given`"
        )
    if layout := find_layout(sample, ignore, signed=bool(positive)):
        return read_otsoft(grid, layout, positive)
    if holds_erc_lines(sample):
        refuse(ignore=ignore or None)
        return unsigned(read_erc_lines(grid), positive)
    return read_erc_table(grid, sample, positive, ignore)
