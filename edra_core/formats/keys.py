"""Which columns of a free sheet hold the inputs, the candidates and the frequencies."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from edra_core.errors import InputError
from edra_core.formats.cells import (
    MINUS,
    POINTERS,
    has_pointed,
    is_count,
    is_entry,
    is_fraction,
    size,
)
from edra_core.formats.header import Keys
from edra_core.formats.headings import (
    PROBABILITY,
    Role,
    may_count,
    plain,
    resembles_constraint,
    role_of,
    says,
)
from edra_core.formats.table import Table

_OVERT = re.compile(r"(outputs?|srs?|surface|overt).*")
_ITEM = re.compile(r"\(?([a-z]|\d+)[.)]")
_UNDERLYING = re.compile(r"/.+/|\|.+\||(?i:input): .+")


def find_keys(table: Table, free: Sequence[int], *, headed: bool) -> Keys | None:
    """Choose among the `free` columns, by heading and else by place. `None` if these are no
    tableaux. `headed` says that the header is repeated, and so may name the inputs."""
    free = [k for k in free if (table.headings[k] or table.values[k])]
    free = [k for k in free if not _is_numbering(table, k, free)]
    said = {k: role_of(table.headings[k]) for k in free}
    texts = [k for k in free if table.has_words(k)]
    inputs, outputs, parses = (
        [k for k in free if said[k] == role and (k in texts or k in free[:2])]
        for role in (Role.INPUT, Role.CANDIDATE, Role.PARSE)
    )
    titled = headed or _names_an_input(table, free)
    if not (inputs and outputs) and _has_three(table, free, titled=titled):
        return Keys(*free[:3])
    outputs.sort(key=lambda k: not says(_OVERT, table.headings[k]))
    unnamed = [k for k in texts if said[k] is None and k - texts.index(k) <= texts[0] + 1]
    if len(inputs + outputs + unnamed) < 2 - titled:
        unnamed = sorted(unnamed + [k for k in texts if said[k] == Role.LABEL])
    later = [k for k in unnamed if k > inputs[0]] if inputs else unnamed[not titled :]
    varying = [k for k in later if _changes(table, k) * 5 >= (len(table.body) - 1) * 4]
    output = next(iter(outputs + varying + later[-1:]), None)
    if output is None:
        counted = Role.FREQUENCY in said.values() or any(_is_pointed(table, k) for k in free)
        lettered = any(cells and all(map(is_entry, cells)) for cells in table.values)
        if counted and (inputs or unnamed) and not lettered:
            raise _missing(table, "candidates" if inputs else "inputs")
        return None
    before = [k for k in unnamed if k < output] or [k for k in free if k < output]
    before = [k for k in before if not _is_pointed(table, k) and table.values[k]]
    source = max(inputs[:1] or before, key=lambda k: _changes(table, k), default=None)
    if source is None and not titled:
        raise _missing(table, "inputs")
    keys = Keys(source, output, None, next(iter(parses + outputs[1:]), None))
    rest = [k for k in free if k not in keys and (k not in texts or said[k] == Role.FREQUENCY)]
    keys = keys._replace(frequency=_frequencies(table, keys, rest))
    if keys.parse is None and keys.frequency == output + 2 and output + 1 in unnamed:
        return keys._replace(parse=output + 1)
    return keys


def _frequencies(table: Table, keys: Keys, free: Sequence[int]) -> int | None:
    """The column after the candidates, or one headed as frequencies, or one of hands."""
    free = [k for k in free if role_of(table.headings[k]) not in (Role.WEIGHT, Role.LABEL)]
    near = [k for k in free if k > keys.candidate][:1] or free[-1:]
    named = [k for k in free if role_of(table.headings[k]) == Role.FREQUENCY]
    # Far to the right, a probability is more often a model's than the data's.
    named = [k for k in named if not says(PROBABILITY, table.headings[k]) or k - 1 in near]
    named += [k for k in free if plain(table.headings[k]) in ("opt", "win")]
    hands = [k for k in free if _is_pointed(table, k)]
    for k in [k for k in near if may_count(table.headings[k])] + named + hands:
        return k
    if _is_pointed(table, keys.candidate):
        return None
    return next((k for k in near if _could_count(table, keys, k)), None)


def _could_count(table: Table, keys: Keys, column: int) -> bool:
    """Under an unknown heading, the cells are no marks, or give each tableau a winner."""
    name, cells = table.headings[column], table.values[column]
    if any(cell.startswith(("*", "∗", *MINUS)) for cell in cells):
        return False
    if role_of(name) == Role.SCORE and plain(name) not in ("total", "score"):
        return False
    others = [cell for values in table.values[column + 1 :] for cell in values if is_count(cell)]
    negative = sum(size(cell) < 0 for cell in others) > sum(size(cell) > 0 for cell in others)
    if cells and (negative or not all(map(is_count, cells))):
        return True
    if resembles_constraint(name):
        return False
    inputs, last = [], ""
    for row in table.body:
        inputs.append(last := (keys.input is not None and row.at(keys.input)) or last)
    runs = groupby(zip(inputs, table.column(column), strict=True), lambda pair: pair[0])
    won = [any(size(cell) for _, cell in run) for _, run in runs]
    return any(map(is_fraction, cells)) or (bool(cells) and all(won[:-1] or won))


def _has_three(table: Table, free: Sequence[int], *, titled: bool) -> bool:
    """Whether the table begins as OTSoft's do: input, candidate and frequency, then a name."""
    if len(free) < 4 or not table.headings[free[3]] or not may_count(table.headings[free[2]]):
        return False
    first, second, third = free[:3]
    if table.has_words(third) or table.has_words(free[3]) or not all(table.column(second)):
        return False
    named = may_count(table.headings[second]) or resembles_constraint(table.headings[second])
    return table.has_words(second) or not (titled or named or not table.values[first])


def _names_an_input(table: Table, free: Sequence[int]) -> bool:
    """Whether the first cell of the header may be the input of the rows below it."""
    if len(free) < 2 or not (title := table.headings[free[0]]) or role_of(title):
        return False
    alone = not table.headings[free[0] + 1] or _is_pointed(table, free[0])
    return alone or bool(_UNDERLYING.fullmatch(title))


def _is_numbering(table: Table, column: int, free: Sequence[int]) -> bool:
    """Whether the column, one of the first, counts the rows or letters the candidates."""
    cells, role = table.column(column), role_of(table.headings[column])
    if column not in free[:3] or len(cells) < 2 or role in (Role.INPUT, Role.CANDIDATE):
        return False
    counts = all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells) and column == free[0]
    forms = any(table.has_words(k) for k in free[:5] if k > column)
    return forms and (counts or all(map(_ITEM.fullmatch, cells)))


def _is_pointed(table: Table, column: int) -> bool:
    cells = table.values[column]
    return has_pointed(cells) and (cells <= set(POINTERS) or table.has_words(column))


def _changes(table: Table, column: int) -> int:
    """How often a cell that is not blank differs from the last such cell."""
    return sum(a != b for a, b in pairwise(filter(None, table.column(column))))


def _missing(table: Table, what: str) -> InputError:
    heading = "Input" if what == "inputs" else "Output"
    return InputError(
        f"row {table.header[0].number}: no column gives the {what}; add one headed {heading}"
    )
