"""Which columns of a table are constraints, and what is said of the others."""

import re
from collections.abc import Callable, Mapping, Sequence

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.grid import Row
from edra_core.formats.headings import Role, names_constraint, role_of
from edra_core.formats.names import listing, shown, spans
from edra_core.formats.options import Options
from edra_core.formats.table import Table
from edra_core.support.phrases import listed

Judge = Callable[[int, Mapping[int, Role]], Role | None]
"""A role for a column that is no text, given the roles so far, or `None` for the usual one."""

_WORD = re.compile(r"[^\W\d_].*[^\W\d_]|[^\W\d_].*\d|\(?[a-z][.)]|\W.*[^\W\d_].*")
_FAULT = re.compile(
    r"[=#].*|x+|yes|no|true|false|n/?a|nan|inf|null|none|[*!\d ]*[WL][*!\d ]*", re.I
)
_TEXT = (Role.REMARK, Role.LABEL, Role.PARSE)


def chosen(table: Table, options: Options) -> dict[int, Role]:
    """The roles that the user gives."""
    ignored, kept = table.find("--ignore", options.ignore), table.find("--keep", options.keep)
    for k in kept:
        if k in ignored or not table.headings[k]:
            cause = "is ignored too; give one option" if k in ignored else "has no name; name it"
            raise InputError(f"--keep: {table.describe(k)} {cause}")
    return dict.fromkeys(ignored, Role.IGNORED) | dict.fromkeys(kept, Role.CONSTRAINT)


def all_roles(
    table: Table, taken: Mapping[int, Role], is_data: Callable[[str], bool], judge: Judge | None
) -> dict[int, Role]:
    """Each other column with a name is a constraint, up to an empty column, unless it is text.

    With no `judge`, text must be headed as such, or lie apart.
    """
    roles, begun, ended = dict(taken), False, False
    for k, (name, cells) in enumerate(zip(table.headings, table.values, strict=True)):
        begun = begun or roles.get(k - 1) == Role.CONSTRAINT
        if k in roles:
            continue
        if not name and not cells:
            ended = begun
            continue
        words, said = [cell for cell in cells if not is_data(cell)], role_of(name)
        if words and begun and said == Role.INPUT:
            raise InputError(
                f"there are several tables side by side, the second from {table.describe(k)}; "
                "save each as a file of its own"
            )
        if words and said in _TEXT and 2 * len(words) >= len(cells):
            roles[k] = said or Role.REMARK
        elif len(words) == len(cells) and (not name or (judge and _is_prose(name, words))):
            roles[k] = Role.REMARK if begun else Role.LABEL
        elif judge and (role := judge(k, roles)):
            roles[k] = role
        elif name and not ended:
            roles[k] = Role.CONSTRAINT
        elif ended and (words or not cells):
            roles[k] = Role.REMARK
        else:
            raise _astray(table, k, roles, is_data)
    return roles


def constraints(table: Table, roles: Mapping[int, Role]) -> list[int]:
    places = sorted(k for k, role in roles.items() if role == Role.CONSTRAINT)
    limits.check_constraints(len(places))
    if not places:
        others = listed([f"{table.describe(k)}, {roles[k].value}" for k in sorted(roles)], "; ")
        raise InputError(
            f"row {table.header[0].number} names no constraint ({others}); add a column for each"
        )
    return places


def left_out(
    table: Table, roles: Mapping[int, Role], rows: Sequence[Row], is_data: Callable[[str], bool]
) -> tuple[list[str], list[str]]:
    """Notes on these columns and rows, and in short the assumption that they are no data."""
    columns = sorted(k for k, role in roles.items() if role != Role.CONSTRAINT)
    rows = sorted(rows)
    texts = [f"row {row.number}, {shown(' '.join(filter(None, row.cells)))}" for row in rows]
    parts = [f"{table.describe(k)}, {roles[k].value}" for k in columns]
    notes = listing("Rows not read as data", texts)
    notes += listing("Columns that are no constraints", parts, most=limits.MAX_COLUMNS)
    names = [table.headings[k] or f"column {k + 1}" for k in columns]
    numbers = [row.number for row in rows if any(map(is_data, row.cells))]
    assumed = [f"Columns left out: {listed(names, most=8)}."] * bool(names)
    return notes, assumed + [f"Rows left out: {spans(numbers)}."] * bool(numbers)


def _is_prose(name: str, words: Sequence[str]) -> bool:
    """An `x` or a `#REF!` is a fault in a constraint's column, and is refused when it is read."""
    return (
        any(map(_WORD.fullmatch, words))
        and not all(map(_FAULT.fullmatch, words))
        and not names_constraint(name)
    )


def _astray(
    table: Table, k: int, roles: Mapping[int, Role], is_data: Callable[[str], bool]
) -> InputError:
    places = [j for j, role in roles.items() if role == Role.CONSTRAINT and j < k]
    where, ignore = table.place(k, is_data), f"--ignore {k + 1}"
    if not places:
        return InputError(
            f"row {table.header[0].number}, column {k + 1}: the first constraint has no name; "
            f"name it, or give {ignore}"
        )
    if table.headings[k]:
        return InputError(
            f"{where} looks like data, but the constraints end at column {max(places) + 1}; "
            f"give --keep {k + 1} if this is one too, or else {ignore}"
        )
    return InputError(
        f"{where} lies beyond the {len(places)} constraints of row {table.header[0].number}; "
        f"give each row one entry a constraint and name each constraint, or give {ignore}"
    )
