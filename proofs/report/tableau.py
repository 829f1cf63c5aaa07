"""Which rows and columns of a comparative tableau are drawn, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

from edra_core.formats import Data

MAX_ROWS = 200
MAX_COLUMNS = 40


class Column(NamedTuple):
    """`opens` is true of the first column of a stratum."""

    name: str
    opens: bool


class Row(NamedTuple):
    """`number` counts from 1. `hidden` counts the Ws and Ls in the columns that are left out."""

    number: int
    labels: Sequence[str]
    cells: Sequence[str]
    hidden: str


class Tableau(NamedTuple):
    headings: Sequence[str]
    columns: Sequence[Column]
    rows: Sequence[Row]
    rows_left_out: int
    columns_left_out: int


def tableau(data: Data, rows: Sequence[int], strata: Sequence[Sequence[int]]) -> Tableau:
    """The first of these rows, under the columns in `strata`. Empty columns are left out first."""
    shown = rows[:MAX_ROWS]
    ercs = [data.matrix.rows[i] for i in shown]
    marked = {k for erc in ercs for k in erc.winners + erc.losers}
    order = [k for stratum in strata for k in stratum]
    kept = set(sorted(order, key=lambda k: k not in marked)[:MAX_COLUMNS])
    parts = [[k for k in stratum if k in kept] for stratum in strata]
    headings, labels = _labels(data, shown)

    def hidden(winners: Sequence[int], losers: Sequence[int]) -> str:
        counts = {"W": len(set(winners) - kept), "L": len(set(losers) - kept)}
        return ", ".join(f"{count} {letter}" for letter, count in counts.items() if count)

    return Tableau(
        headings,
        [Column(data.constraints[k], k == part[0]) for part in parts for k in part],
        [
            Row(
                i + 1,
                label,
                [erc.cells[k] for part in parts for k in part],
                hidden(erc.winners, erc.losers),
            )
            for i, label, erc in zip(shown, labels, ercs, strict=True)
        ],
        len(rows) - len(shown),
        len(order) - len(kept),
    )


def _labels(data: Data, rows: Sequence[int]) -> tuple[list[str], list[list[str]]]:
    """The input gets a column of its own, if each label shows plainly where it ends."""
    if not data.labels:
        return [], [[] for _ in rows]
    parts = [data.label(i).split(": ") for i in rows]
    if data.inputs is not None and all(len(part) == 2 for part in parts):
        return ["input", "winner ~ loser"], parts
    return ["comparison"], [[data.label(i)] for i in rows]
