"""The second stage of reading tableaux: from the roles of rows and columns to ERCs."""

from collections.abc import Sequence
from dataclasses import replace

from edra_core.errors import InputError
from edra_core.formats import limits
from edra_core.formats.body import Body
from edra_core.formats.columns import titles
from edra_core.formats.data import Data
from edra_core.formats.grid import Grid
from edra_core.formats.headings import Role, role_of
from edra_core.formats.names import listing, shown
from edra_core.formats.tableau_layout import Layout
from edra_core.formats.tableaux import gathered
from edra_core.tableau import Tableau


def read_otsoft(grid: Grid, layout: Layout, positive: str | None) -> Data:
    """`positive` says which way the marks point, where some are below 0 and none is above."""
    body, keys = Body(grid, layout), layout.keys
    names = body.columns.names
    if grid.height * len(names) > limits.MAX_CELLS:
        body.check_size()
    tableaux = body.read()
    notes = [*titles(body.skipped), *body.notes, *body.columns.finish(), *layout.notes]
    notes += _settle_signs(names, tableaux, positive)
    if ragged := body.columns.ragged():
        if grid.separator == " ":
            raise InputError(f"{ragged}; write each 0, or separate the cells with tabs or commas")
        notes.append(f"Missing marks are read as 0, so check that the columns line up: {ragged}.")
    column = 1 + (keys.candidate + 1 if keys.frequency is None else keys.frequency)
    remedy = f"put 1, or a frequency, in column {column} of each winner's row"
    data = gathered(names, tableaux, remedy)
    if (parse := _parses(layout)) is not None:
        _refuse_hidden_structure(tableaux, layout.table.describe(parse))
    return replace(
        data, reading_notes=(*notes, *data.reading_notes), abbreviations=body.abbreviations
    )


def _settle_signs(names: Sequence[str], tableaux: list[Tableau], positive: str | None) -> list[str]:
    """OTSoft takes a negative mark for a reward. Harmonic Grammar often writes violations so."""
    rows = [candidate.marks for tableau in tableaux for candidate in tableau.candidates]
    signed = [marks for marks in rows if min(marks) < 0]
    if not signed or any(max(marks) > 0 for marks in rows):
        rewarded = sorted({k for marks in signed for k, mark in enumerate(marks) if mark < 0})
        what = "Constraints with negative marks, which count as fewer than none"
        unused = ["--positive is not used: these are no differences."] if positive else []
        return unused + listing(what, [names[k] for k in rewarded])
    if not positive:
        raise InputError(
            "all the marks are negative, and they may be violations or rewards; give --positive W "
            "if -1 is a violation, as in Harmonic Grammar, or --positive L if it is a reward"
        )
    if positive == "W":
        for i, tableau in enumerate(tableaux):
            flipped = (c._replace(marks=tuple(-m for m in c.marks)) for c in tableau.candidates)
            tableaux[i] = tableau._replace(candidates=tuple(flipped))
    return [f"A mark of -1 is read as a {'violation' if positive == 'W' else 'reward'}."]


def _parses(layout: Layout) -> int | None:
    """The column of hidden structure, or one of unknown words where that would stand."""
    table, keys = layout.table, layout.keys
    after = keys.candidate + 1
    unknown = keys.frequency == after + 1 and not role_of(table.heading(after))
    left_out = layout.roles.get(after) in (Role.LABEL, Role.REMARK)
    return after if keys.parse is None and unknown and left_out else keys.parse


def _refuse_hidden_structure(tableaux: list[Tableau], where: str) -> None:
    for name, candidates, _ in tableaux:
        winner = max(candidates, key=lambda candidate: candidate.frequency)
        parses = sum(candidate.output == winner.output for candidate in candidates)
        if winner.frequency and parses > 1:
            raise InputError(
                f"the winner {shown(winner.output)} of {shown(name)} has {parses} parses in "
                f"{where}, and such hidden structure gives no one set of ERCs; choose the parse "
                "that wins, and make each parse a candidate with a name of its own"
            )
