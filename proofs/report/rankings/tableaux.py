"""An argument as a tableau: its winners and losers, with their marks, and W and L."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from string import ascii_lowercase
from typing import NamedTuple

from edra_core import Erc
from edra_core.fast.table import Table
from edra_core.formats import Pair
from edra_core.fusion import negation
from edra_core.tableau import Mark
from proofs.audit.rankings import Grounds, Rankings, in_words

MOST_STARS, MOST_COLUMNS = 6, 80


class Cell(NamedTuple):
    """`prefers` is W, L or nothing. A `shaded` cell comes after the choice is made."""

    marks: str = ""
    prefers: str = ""
    shaded: bool = False


class Line(NamedTuple):
    """`input` is `None` where the line continues the one above."""

    input: str | None
    label: str
    cells: Sequence[Cell]
    wins: bool = False
    letter: str = ""


class Tableau(NamedTuple):
    """`solid[i]` says that each constraint before column i must dominate each from there on."""

    constraints: Sequence[str]
    solid: Sequence[bool]
    lines: Sequence[Line]

    @property
    def has_inputs(self) -> bool:
        return any(line.input for line in self.lines)


class Tableaux:
    """Tableaux under the constraints that tell their candidates apart, in an order that fits."""

    def __init__(self, found: Rankings, most_cells: int = 2400) -> None:
        self._found, self._necessary, self._most_cells = found, set(found.necessary), most_cells
        self._basis = Table([one.erc for one in found.basis], found.ranking)

    def of(self, grounds: Grounds, shows: Erc | None = None) -> Tableau | None:
        """`None` if it is too large. The Ws of what it `shows` precede the Ls, where that fits."""
        found, data = self._found, self._found.data
        given = [found.given[i] for i in grounds.given]
        ercs = [data.matrix.rows[i] for i in grounds.rows] + given
        used = {k for erc in ercs for k in erc.winners + erc.losers}
        if len(used) > MOST_COLUMNS or len(used) * len(ercs) > self._most_cells:
            return None
        ranking = found.ranking
        if shows and len(shows.winners) > 1:
            ranking = self._basis.against(negation(shows))
        columns = [k for k in ranking or sorted(used) if k in used]
        labels = [*map(data.label, grounds.rows), *(f"given: {in_words(data, e)}" for e in given)]
        lines = [Line("", one, _letters(e, columns)) for one, e in zip(labels, ercs, strict=True)]
        if data.pairs:
            lines[: len(grounds.rows)] = self._marked(grounds.rows, columns)
        solid = [
            self._necessary.issuperset(product(columns[:i], columns[i:]))
            for i in range(len(columns))
        ]
        return Tableau([data.constraints[k] for k in columns], solid, lines)

    def _marked(self, rows: Sequence[int], columns: Sequence[int]) -> Iterator[Line]:
        pairs = (self._found.data.pairs[i] for i in rows)
        for _, group in groupby(pairs, key=lambda pair: id(pair.tableau)):
            (tableau, winner, _), *_ = rivals = list(group)
            losers = [list(_loser(one, columns, ranked=self._found.consistent)) for one in rivals]
            cells = [
                Cell(_marks(winner.marks[k]), shaded=all(loser[i].shaded for loser in losers))
                for i, k in enumerate(columns)
            ]
            yield Line(tableau.input, winner.output, cells, wins=True, letter=_letter(0))
            for place, (pair, cells) in enumerate(zip(rivals, losers, strict=True), 1):
                yield Line(None, pair.loser.output, cells, letter=_letter(place))


def _letter(place: int) -> str:
    """a. to z., and then aa., bb. and so on."""
    return ascii_lowercase[place % 26] * (place // 26 + 1) + "."


def _letters(erc: Erc, columns: Sequence[int]) -> list[Cell]:
    return [Cell(prefers=erc.cells[k].replace("e", "")) for k in columns]


def _loser(pair: Pair, columns: Sequence[int], *, ranked: bool) -> Iterator[Cell]:
    """Where no ranking fits, the order of the columns means nothing, and no mark is fatal."""
    decided = False
    for k in columns:
        own, best = pair.loser.marks[k], pair.winner.marks[k]
        fatal = best + 1 if ranked and not decided and own > best else None
        yield Cell(_marks(own, fatal), "W" if own > best else "L" if own < best else "", decided)
        decided |= fatal is not None


def _marks(count: Mark, fatal: Mark | None = None) -> str:
    """Stars, with `!` after the fatal one. A count that stars cannot show is a number."""
    whole = isinstance(count, int) and isinstance(fatal, int | None)
    if not whole or not 0 <= count <= MOST_STARS or (fatal is not None and fatal < 1):
        return str(count).replace("-", "−") + "!" * (fatal is not None)
    stars = "*" * int(count)
    return stars if fatal is None else f"{stars[: int(fatal)]}!{stars[int(fatal) :]}"
