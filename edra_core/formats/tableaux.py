"""From a grid to tableaux: by a tool's own rules, or else as a free sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from edra_core.errors import InputError
from edra_core.formats.body import Body, Group, further_headers, other_table
from edra_core.formats.cells import (
    frequency,
    has_pointed,
    is_count,
    is_entry,
    is_letter,
    is_stars,
    marks,
    only_points,
    size,
    unpointed,
)
from edra_core.formats.columns import all_roles, chosen, constraints, left_out
from edra_core.formats.data import Data
from edra_core.formats.grid import Grid, Row
from edra_core.formats.header import Header, Keys, bare_weights, find_header, margin_of, words
from edra_core.formats.headings import Role, may_count, plain, role_of
from edra_core.formats.joining import join
from edra_core.formats.keys import find_keys
from edra_core.formats.names import listing, shown, spelling
from edra_core.formats.options import Options
from edra_core.formats.otsoft import maxent_tool_header, otsoft_header
from edra_core.formats.scores import Sheet
from edra_core.formats.table import Table
from edra_core.formats.winners import read_frequencies
from edra_core.tableau import Candidate, Mark, Tableau

_DITTO = ("NA", "〃", '"', "''", "”")  # R writes a blank as NA.


def read_tableaux(grid: Grid, sample: Sequence[Row], options: Options) -> Data | None:
    """`None` if the rows are no tableaux."""
    sample = list(map(bare_weights, sample))
    header = maxent_tool_header(sample) or otsoft_header(sample) or find_header(sample)
    if not header or _holds_ercs(header, sample):
        return None
    if not (keys := header.keys or _free_keys(header, sample, options)):
        return None
    top = header.names[0]
    start = max(keys.candidate, keys.input or 0) + 1 if any(top.cells[keys.candidate + 1 :]) else 0
    start = (keys.frequency or 0) + 1 if header.keys else start
    rows, notes = grid.body(header.end, sum(map(bool, top.cells[start:])))
    if header.weights.cells:  # A textbook repeats them with each header.
        rows = [row for row in rows if row.cells != header.weights.cells]
    headers = further_headers(rows, header, start)
    labels = [k for k, name in enumerate(top.cells) if role_of(name) == Role.LABEL]
    body = Body(rows, keys, top, headers, () if header.keys else labels)
    if not header.keys:
        options = body.drop_summaries(options)
    if not body.groups:
        body.check_asides(range(start, len(top.cells)))
        raise InputError("there are constraints but no tableaux; add an input and its candidates")
    weights = header.weights if header.weights.cells else body.weights()
    table = Table(header.names, body.rows, weights)

    taken = chosen(table, options)
    for k in taken.keys() & keys.roles().keys():
        raise InputError(
            f"{table.describe(k)} holds the {keys.roles()[k].value}, as in OTSoft; "
            "choose a later column for --ignore or --keep"
        )
    hands = [k for k, cells in enumerate(table.values) if only_points(cells)]
    taken = dict.fromkeys(hands, Role.FREQUENCY) | taken | keys.roles()
    free = not header.keys or weights.cells
    roles = all_roles(
        table, taken, is_count, Sheet(table, keys, body.groups).role if free else None
    )
    places = constraints(table, roles)
    body.check_asides([k for k in (keys.frequency, *places) if k is not None])

    names = tuple(table.headings[k] for k in places)
    sign, signs = _sign(table, places, options.positive)
    try:
        tableaux = _tableaux(table, keys, body.groups, roles, grid.grouping, sign)
    except InputError as error:
        raise _further_table(table, places) or error from None
    _check_groups(table, keys, body.groups, tableaux)
    joined = join(tableaux, repeats=body.repeats)

    others = {k: role for k, role in roles.items() if k not in keys[:3]}
    skipped, assumed = left_out(table, others, header.skipped + body.asides, is_count)
    notes = [*skipped, *notes, *signs, *_places(table, keys, header)]
    if keys.frequency is not None and not may_count(heading := table.headings[keys.frequency]):
        assumed.append(f"The column {shown(heading)} is taken for the frequencies.")
    if ragged := table.ragged(places):
        if grid.separator == " ":
            raise InputError(f"{ragged}; write each 0, or separate the cells with tabs or commas")
        notes.append(f"Missing marks are read as 0, so check that the columns line up: {ragged}.")
    notes += listing("Inputs whose scattered candidates are joined in one tableau", joined)
    repeated = [name for name, times in Counter(t.input for t in tableaux).items() if times > 1]
    notes += listing("Inputs with more than one tableau, each read separately", repeated)
    return Data(
        tuple(tableaux),
        names,
        abbreviations=tuple(header.names[1].at(k) for k in places) if header.names[1:] else (),
        reading_notes=tuple(notes),
        reading_assumptions=tuple(assumed),
        remedy=_remedy(table, keys, places),
    )


def _holds_ercs(header: Header, sample: Sequence[Row]) -> bool:
    """W and L may also mark winners and losers, and `e` may be a candidate."""
    names, margin = header.names[0], margin_of(sample)
    rows = [
        row.cells
        for row in sample
        if row.number > header.end
        and any(row.cells[: margin + 3])
        and row.cells[margin + 1 :] != names.cells[margin + 1 :]
    ]
    compares = any(plain(name) in ("loser", "losers") for name in names.cells)
    if compares and not header.keys and Role.CANDIDATE not in map(role_of, names.cells):
        return True
    for start in (margin + 3, margin + 2, margin):
        cells = [cell for row in rows for cell in row[start:] if cell]
        entries, counts = sum(map(is_entry, cells)), sum(map(is_count, cells))
        if counts or entries or header.keys:
            return entries > counts
    return any(map(is_letter, names.cells))


def _free_keys(header: Header, sample: Sequence[Row], options: Options) -> Keys | None:
    """From the first rows, without titles, totals and further headers."""
    names = set(words(header.names[0].cells[2:]))
    below = [row for row in sample if row.number > header.end]
    again = [r for r in below if names & set(r.cells[1:]) and not any(map(is_count, r.cells[1:]))]
    margin = margin_of(sample)
    rows = [row for row in below if row not in again and any(row.cells[margin + 1 :])]
    table = Table(header.names, rows, header.weights)
    known = {spelling(cell).lower() for row in header.names for cell in row.cells}
    known |= {str(k + 1) for k in range(len(table.headings))}
    given = table.find("", (n for n in options.ignore + options.keep if n.lower() in known - {""}))
    free = [k for k in range(len(table.headings)) if k not in given]
    keys = find_keys(table, free, headed=bool(again))
    return None if keys and rows and _has_pairs(table, keys) else keys


def _has_pairs(table: Table, keys: Keys) -> bool:
    """Whether the "candidates" compare two forms. One form has `~` too, if it is reduplicated."""
    heading = table.headings[keys.candidate]
    counted = keys.frequency is not None and may_count(table.headings[keys.frequency])
    cells = table.values[keys.candidate]
    if counted or has_pointed(cells) or role_of(heading) == Role.CANDIDATE:
        return False
    return plain(heading) in ("pair", "comparison") or all("~" in c or "≻" in c for c in cells)


def _sign(table: Table, places: Sequence[int], positive: str | None) -> tuple[int, list[str]]:
    """OTSoft takes a negative mark for a reward. Harmonic Grammar often writes violations so."""
    used = [k for k in places if any(map(size, table.values[k]))]
    negative = [table.headings[k] for k in used if min(map(size, table.values[k])) < 0]
    if positive == "W" and not negative:
        raise InputError(
            "--positive W would make each mark a reward, since none is negative; leave it out"
        )
    if not positive and 2 * len(negative) > len(used):
        raise InputError(
            "most constraints have negative marks, which may be violations or rewards; give "
            "--positive W if -1 is a violation, as in Harmonic Grammar, or --positive L if it is a "
            "reward"
        )
    if positive == "W":
        return -1, ["A mark of -1 is read as a violation."]
    return 1, listing("Constraints with negative marks, which count as rewards", negative)


def _tableaux(
    table: Table,
    keys: Keys,
    groups: Sequence[Group],
    roles: Mapping[int, Role],
    grouping: str,
    sign: int,
) -> list[Tableau]:
    def mark(cell: str) -> Mark:
        return marks(cell, grouping) * (1 if is_stars(cell) else sign)

    def having(role: Role) -> list[int]:
        return sorted(k for k in roles if roles[k] == role and k != keys.frequency)

    cells = table.column(keys.candidate)
    outputs = map(spelling, map(unpointed, cells) if has_pointed(cells) else cells)
    counts = read_frequencies(table, keys, groups, having(Role.FREQUENCY), grouping)
    candidates = map(Candidate, outputs, counts, table.read(having(Role.CONSTRAINT), mark))
    weighing = having(Role.WEIGHT)[:1]
    weight = table.parser(weighing, lambda cell: frequency(cell, grouping))
    return [
        Tableau(
            name, tuple(islice(candidates, len(rows))), *(weight[rows[0].at(k)] for k in weighing)
        )
        for name, rows, _ in groups
    ]


def _further_table(table: Table, places: Sequence[int]) -> InputError | None:
    for row in table.body:
        cells = list(filter(None, map(row.at, places)))
        if len(set(words(cells))) == len(cells) >= max(2, len(places) / 2):
            return None if any(map(is_entry, cells)) else other_table(row)
    return None


def _check_groups(
    table: Table, keys: Keys, groups: Sequence[Group], tableaux: Sequence[Tableau]
) -> None:
    for i, (name, rows, row) in enumerate(groups):
        if name in _DITTO and i and not groups[i - 1].rows[1:]:
            raise InputError(
                f"row {rows[0].number}: {shown(name)} seems to stand for the input above; "
                "leave the cell blank, or repeat the input"
            )
        if row and not (tableaux[i - 1].attested and tableaux[i].attested):
            raise InputError(
                f"row {row.number}, {shown(name)}, parts candidates from a winner; if it is a "
                "comment, delete it or begin it with '# ', and if it is an input, put it beside "
                "its first candidate"
            )
    for tableau in tableaux if keys.parse is not None else ():
        parses = Counter(candidate.output for candidate in tableau.candidates)
        for output in (one.output for one in tableau.attested if parses[one.output] > 1):
            raise InputError(
                f"the winner {shown(output)} of {shown(tableau.input)} has {parses[output]} parses "
                f"in {table.describe(keys.parse or 0)}, and such hidden structure gives no one set "
                "of ERCs; choose the parse that wins, and make each parse a candidate with a name "
                "of its own"
            )


def _places(table: Table, keys: Keys, header: Header) -> list[str]:
    """A note on a free sheet whose headings do not say which column is which."""
    roles = keys._replace(parse=None).roles()
    known = all(role_of(table.headings[k]) == r or not table.headings[k] for k, r in roles.items())
    if header.keys or known:
        return []
    parts = [f"{role.value} from {table.describe(k)}" for k, role in roles.items()]
    return [f"The table is read with {', '.join(parts)}."]


def _remedy(table: Table, keys: Keys, places: Sequence[int]) -> str:
    if keys.frequency is not None:
        return f"put 1, or a frequency, in column {keys.frequency + 1} of each winner's row"
    where = table.describe(next((k for k in places if k > keys.candidate), places[-1]))
    return (
        f"no column gives the winners or their frequencies, and {where} seems not to, so head it "
        "Frequency if it does, or else add such a column"
    )
