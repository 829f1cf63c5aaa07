"""Notes on the roles that were guessed, and on constraints and candidates that may be none."""

from collections.abc import Sequence

from edra_core.formats.cells import (
    is_number,
    winner_word,
)
from edra_core.formats.contents import counts_up, is_outsize
from edra_core.formats.grid import SAMPLE, Row
from edra_core.formats.header import Header
from edra_core.formats.headings import (
    MAYBE_CONSTRAINT,
    MAYBE_SCORE,
    TOTALS,
    WEIGHTS,
    Role,
    resembles_constraint,
    says,
)
from edra_core.formats.key_columns import Keys, tableaux_in
from edra_core.formats.names import listing, shown
from edra_core.formats.roles import constraints, doubtful, has_fractions, signs
from edra_core.formats.table import Table
from edra_core.tableau import Tableau


def layout_notes(
    header: Header, table: Table, keys: Keys, roles: dict[int, Role], word: str
) -> list[str]:
    notes, places = [], constraints(roles)
    if keys.guessed:
        parts = [f"{role.value} from {table.describe(k)}" for k, role in keys.roles().items()]
        notes.append(f"The table is read with {', '.join(parts)}.")
    if keys.frequency is not None:
        words = {cell for cell in table.filled(keys.frequency) if winner_word(cell)} | {word}
        if words := words - {""}:
            marks = " or ".join(map(shown, sorted(words)))
            notes.append(f"{marks} in {table.describe(keys.frequency)} is read as a winner.")
    first = header.names[0]
    shifted = header.weights and header.weights.number < first.number
    second = [k for k in places if shifted or table.heading(k) != " ".join(first.at(k).split())]
    notes += listing("Names taken from the second header row", list(map(table.heading, second)))
    for k in (k for k, role in roles.items() if role == Role.SCORE):
        if says(MAYBE_SCORE, table.heading(k)) and not has_fractions(table.filled(k)):
            notes.append(
                f"If {table.describe(k)} is a constraint after all, give it a longer name."
            )
    scores = [k for k in doubtful(table, roles) if sum(signs(table, roles, k)) > 1]
    # A score or a rank under a heading of the user's own stands at one end.
    ends = {k for k in places[:1] + places[-1:] if not resembles_constraint(table.heading(k))}
    scores += [
        k
        for k in ends - set(scores)
        if _is_summary(table, keys, roles, k) or _describes_inputs(table, keys, places, k)
    ]
    scores += [
        k
        for k in places
        if k not in scores
        and (
            _is_astray(k, places, keys, roles)
            or counts_up(table, k)
            or is_outsize(table, k)
            or says(MAYBE_CONSTRAINT, table.heading(k))
        )
    ]
    what = "Columns read as constraints that look like scores or labels (--ignore leaves one out)"
    return notes + listing(what, list(map(table.describe, sorted(scores))))


def closing_row(row: Row, tableaux: Sequence[Tableau]) -> list[str]:
    """A note if the last candidate, which is in this row, may be totals or weights."""
    rows = [one for tableau in tableaux[-SAMPLE:] for one in tableau.candidates[-SAMPLE:]][-SAMPLE:]
    if len(rows) < 4:
        return []
    last, others = rows[-1], zip(*(one.marks for one in rows[:-1]), strict=True)
    columns = list(zip(last.marks, others, strict=True))
    outsize = 2 * sum(mark > max(1, *above) for mark, above in columns) > len(columns)
    adds_up = max(last.marks) > 1 and all(mark == sum(above) for mark, above in columns)
    if not (outsize or adds_up or says(TOTALS, last.output) or says(WEIGHTS, last.output)):
        return []
    return [
        f"Row {row.number}, {shown(last.output)}, is read as a candidate; "
        "delete it if it holds totals or weights."
    ]


def _is_summary(table: Table, keys: Keys, roles: dict[int, Role], column: int) -> bool:
    """Whether the column adds up the marks, or numbers the candidates of each tableau."""
    if len(table.body) < 4 or not all(map(is_number, table.columns[column])):
        return False
    groups = tableaux_in(table, keys, column)
    ranks = all(set(group) == {str(i + 1) for i in range(len(group))} for group in groups)
    found = signs(table, roles, column)
    return ranks or (found.decisive and found.dense)


def _describes_inputs(table: Table, keys: Keys, places: list[int], column: int) -> bool:
    """Whether each tableau has one number there: in every row, or in its first above blanks."""
    groups = tableaux_in(table, keys, column)
    if len(groups) < 2 or not all(is_number(group[0]) for group in groups):
        return False
    if all(len(set(group)) == 1 for group in groups):
        return len({group[0] for group in groups}) > 1
    has_zeros = all(all(table.columns[k]) for k in places if k != column)
    return has_zeros and not any(any(group[1:]) for group in groups)


def _is_astray(column: int, places: list[int], keys: Keys, roles: dict[int, Role]) -> bool:
    """Whether the frequencies, or a score, part the column from the main run of constraints."""
    if keys.frequency is not None and column < keys.frequency < places[-1]:
        return True
    return column > places[0] and roles.get(column - 1) == Role.SCORE
