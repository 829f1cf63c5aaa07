"""Recognising a file's format by its content."""

from collections.abc import Sequence
from dataclasses import replace

from edra_core.errors import InputError
from edra_core.formats.apriori import is_apriori, ranked_pairs
from edra_core.formats.cells import is_number, size
from edra_core.formats.data import Data
from edra_core.formats.decoding import decode
from edra_core.formats.erc_layout import find_layout
from edra_core.formats.erc_lines import holds_erc_lines, read_erc_lines
from edra_core.formats.erc_table import read_erc_table, refuse_hybrid
from edra_core.formats.grid import Grid, NoTableError, Row, split
from edra_core.formats.headings import plain
from edra_core.formats.names import listing, shown
from edra_core.formats.options import Options
from edra_core.formats.otworkplace import wl_pairs
from edra_core.formats.praat import read_praat
from edra_core.formats.praat_text import is_praat
from edra_core.formats.tableaux import read_tableaux
from edra_core.formats.xlsx import Workbook, is_workbook
from edra_core.support.phrases import listed

_EMPTY = "it is empty; give at least one ERC, such as WLe, or a tableau"


def read_content(content: bytes | Grid, options: Options) -> Data:
    """The data in the bytes of a file, or in rows."""
    if isinstance(content, Grid):
        options.allow("positive", "ignore", "keep")
        data = _table(content, options)
    elif is_workbook(content):
        options.allow("sheet", "positive", "ignore", "keep")
        data = _workbook(Workbook(content), options)
    elif not content:
        raise InputError(_EMPTY)
    elif is_praat(text := decode(content)):
        options.allow("winners", "grammar")
        data = _noted(read_praat(text, options.winners, options.grammar), *text.notes)
    else:
        return _noted(read_content(split(text), options), *text.notes)
    return _distinct(data)


def read_ranked_pairs(raw: bytes, data: Data) -> tuple[tuple[int, int], ...]:
    if not is_workbook(raw):
        return ranked_pairs(split(decode(raw)), data)
    book = Workbook(raw)
    for name in book.names:
        if is_apriori((grid := book.sheet(name)[0]).sample()):
            return ranked_pairs(grid, data)
    raise InputError("no sheet has the constraints along both edges; add such a table")


def _workbook(book: Workbook, options: Options) -> Data:
    """A sheet with no table is passed over. One with a faulty table is refused."""
    used = list(filter(book.is_used, book.names))
    known = listed(list(map(shown, used)), most=20)
    names = [name for name in used if name not in book.hidden]
    if (sheet := options.sheet) is not None:
        names = [name for name in book.names if name.casefold() == sheet.casefold()]
        if not names:
            raise InputError(f"--sheet: there is no sheet {shown(sheet)}; choose from {known}")
    hint = f" (--sheet chooses among {known})" if set(used) - set(names[:1]) else ""
    refusals = []
    for name in names:
        try:
            grid, hidden = book.sheet(name)
            data = _table(grid, options._replace(sheet=None))
        except NoTableError as error:
            refusals.append((grid.height, f"sheet {shown(name)}{hint}: {error}"))
            continue
        except InputError as error:
            raise InputError(f"sheet {shown(name)}{hint}: {error}") from None
        others = [one + " (hidden)" * (one in book.hidden) for one in used if one != name]
        notes = listing(f"Only the sheet {shown(name)} is read, not the others", others)
        return _noted(data, *notes, *hidden)
    empty = 0, f"no visible sheet holds anything{hint}; put the table on one"
    raise InputError(max(refusals, default=empty)[1])  # That of the longest sheet.


def _table(grid: Grid, options: Options) -> Data:
    if not (sample := grid.sample()):
        raise NoTableError(_EMPTY)
    if block := wl_pairs(grid, sample):
        data = read_erc_table(*block, options)
        return _noted(data, "Of this OTWorkplace sheet, only the block 'WL Pairs' is read.")
    if is_apriori(sample):
        raise NoTableError(
            "these are OTSoft's a priori rankings, with the constraints along both edges; give "
            "the tableaux as the data, and this file with --given"
        )
    if _holds_priors(sample) and not options.positive:
        raise NoTableError(
            "these look like MaxEnt priors, with a mean and a variance for each constraint; "
            "give the tableaux as the data"
        )
    try:
        if tableaux := read_tableaux(grid, sample, options):
            return tableaux
    except InputError:
        refuse_hybrid(sample)
        raise
    refuse_hybrid(sample)
    if holds_erc_lines(sample):
        options.allow()
        return read_erc_lines(grid)
    return read_erc_table(grid, find_layout(sample), options)


def _holds_priors(sample: Sequence[Row]) -> bool:
    rows = [list(filter(None, row.cells)) for row in sample]
    rows = [row for row in rows if row[1:]]
    if rows and plain(rows[0][-1]).startswith(("sigma", "σ", "variance")) and rows[0][2:]:
        del rows[0]
    return bool(rows) and all(
        len(row) == 3 and list(map(is_number, row)) == [False, True, True] and size(row[2]) > 0
        for row in rows
    )


def _noted(data: Data, *notes: str) -> Data:
    return replace(data, reading_notes=(*notes, *data.reading_notes))


def _distinct(data: Data) -> Data:
    """Tell equal constraint names apart."""
    names: dict[str, None] = {}
    for place, name in enumerate(data.constraints, 1):
        while name in names:
            name += f" (C{place})"
        names[name] = None
    renamed = [new for old, new in zip(data.constraints, names, strict=True) if old != new]
    notes = listing("Constraints that repeat an earlier name, renamed", renamed)
    return replace(_noted(data, *notes), constraints=tuple(names))
