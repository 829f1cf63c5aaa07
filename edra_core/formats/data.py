"""What a reader returns: tableaux or ERCs, with the user's own names."""

import gc
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import final

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.formats.names import listing, shown, spelling
from edra_core.support.phrases import counted, listed
from edra_core.tableau import Pair, Tableau, compare


@final
@dataclass(frozen=True, repr=False)
class Data:
    """Tableaux, or else bare ERCs. The ERCs of tableaux are a view: one a loser, in file order.

    Rows and columns count from 0.
    """

    content: tuple[Tableau, ...] | Matrix
    constraints: tuple[str, ...]
    _: KW_ONLY
    abbreviations: tuple[str, ...] = field(default=(), compare=False)
    erc_labels: tuple[str, ...] = ()
    """What a table of ERCs calls its rows."""
    fixed: tuple[tuple[int, int], ...] = ()
    """A Praat grammar's fixed rankings: the columns of the higher and the lower constraint."""
    stored: tuple[Fraction, ...] | None = None
    """A Praat grammar's own ranking values."""
    as_typed: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Each name that a Praat file writes with escapes, and how it writes it."""
    reading_notes: tuple[str, ...] = ()
    """How the file was read. These hold for every use of the data."""
    reading_assumptions: tuple[str, ...] = ()
    """In short, what the reader left out of the tables."""
    learning_notes: tuple[str, ...] = ()
    """What only a command that learns should say."""
    origin: str = field(default="", compare=False)
    """The name of the file, for messages."""
    remedy: str = field(default="give each winner a frequency above 0", compare=False)
    """How this kind of file marks a winner."""

    @property
    def tableaux(self) -> tuple[Tableau, ...]:
        """All the inputs, those with no winner included. Empty for a file of ERCs."""
        return () if isinstance(self.content, Matrix) else self.content

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """The comparison behind each row. Empty for a file of ERCs."""
        return tuple(pair for tableau in self.tableaux for pair in tableau.pairs)

    @property
    def has_ercs(self) -> bool:
        return isinstance(self.content, Matrix) or bool(self.pairs)

    @cached_property
    def matrix(self) -> Matrix:
        """The ERCs. An `InputError`, if no input has both a winner and a loser."""
        if isinstance(self.content, Matrix):
            return self.content
        with uncollected():
            if self.pairs:
                return Matrix([compare(winner, loser) for _, winner, loser in self.pairs])
        if any(tableau.winner for tableau in self.tableaux):
            cause = "no winner has a loser to compare with; give an input two candidates"
        elif self._undecided:
            cause = (
                "no input has a winner, since its most frequent forms are equally frequent; make "
                "one more frequent, or study the variation with `edra simulate` or `edra typology`"
            )
        else:
            cause = f"no candidate is marked as a winner; {self.remedy}"
        raise InputError(f"{self.origin}: {cause}" if self.origin else cause)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """For each row, its input and `winner ~ loser`. Empty if the rows have no names."""
        return self.erc_labels or tuple(map(_label, self.pairs))

    def label(self, row: int) -> str:
        """The label of a row, or else its number from 1."""
        return (self.labels[row] if self.labels else "") or f"row {row + 1}"

    @cached_property
    def frequencies(self) -> tuple[Fraction, ...]:
        """For each row, how often its input occurs. Empty for a file of ERCs."""
        return tuple(f for one in self.tableaux for f in [one.frequency] * len(one.pairs))

    @cached_property
    def ties(self) -> tuple[int, ...]:
        """The rows in which a form that is not attested has the marks of its winner."""
        return tuple(
            row
            for row, (tableau, winner, loser) in enumerate(self.pairs)
            if loser.marks == winner.marks
            and all(loser.output != form.output for form in tableau.attested)
        )

    @property
    def inputs(self) -> int | None:
        """This count and the next two are `None` for a file of ERCs."""
        return len(self.tableaux) or None

    @property
    def inputs_without_winner(self) -> int | None:
        return self.inputs and len(self._unattested) + len(self._undecided)

    @property
    def inputs_with_variation(self) -> int | None:
        return self.inputs and len(self._varied) + len(self._undecided)

    def column(self, name: str) -> int:
        """The column of a name or an abbreviation, in another letter case too if that is unique."""
        wanted = spelling(name)
        for fold in (str, str.casefold):
            for names in (self.constraints, self.abbreviations):
                found = [k for k, one in enumerate(names) if fold(spelling(one)) == fold(wanted)]
                if wanted and len(found) == 1:
                    return found[0]
                if wanted and found:
                    choices = listed([shown(self.constraints[k]) for k in found], " or ", most=5)
                    raise InputError(f"{shown(name)} fits several constraints; write {choices}")
        known = {one.casefold(): one for one in (*self.abbreviations, *self.constraints) if one}
        near = [shown(known[one]) for one in get_close_matches(wanted.casefold(), known, cutoff=0)]
        raise InputError(f"there is no constraint {shown(name)}; the nearest are {', '.join(near)}")

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out, assumed or found odd, in the file and on the way to its ERCs."""
        return self.reading_notes + self._erc_notes

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What a verdict on the ERCs must say, wherever it is shown."""
        said = []
        if self._varied:
            inputs = counted(len(self._varied), "input")
            said.append(f"With variation in {inputs}, only the most frequent forms count.")
        if skipped := self.inputs_without_winner:
            verb = "is" if skipped == 1 else "are"
            said.append(f"{counted(skipped, 'input')} with no winner {verb} skipped.")
        return (*said, *self.reading_assumptions)

    def __repr__(self) -> str:
        parts = [counted(len(self.tableaux), "input")] if self.tableaux else []
        ercs = self.content if isinstance(self.content, Matrix) else self.pairs
        parts += [counted(len(ercs), "ERC"), counted(len(self.constraints), "constraint")]
        origin = f" from {self.origin}" if self.origin else ""
        notes = "".join(f"\n  {note}" for note in self.notes)
        return f"<Data{origin}: {', '.join(parts)} ({listed(self.constraints, most=8)}){notes}>"

    @cached_property
    def _unattested(self) -> list[str]:
        return [one.input for one in self.tableaux if not one.attested]

    @cached_property
    def _undecided(self) -> list[str]:
        return [one.input for one in self.tableaux if one.attested[1:] and not one.winner]

    @cached_property
    def _varied(self) -> list[str]:
        return [one.input for one in self.tableaux if one.attested[1:] and one.winner]

    @cached_property
    def _erc_notes(self) -> tuple[str, ...]:
        return tuple(note for what, items in self._oddities() for note in listing(what, items))

    def _oddities(self) -> Iterator[tuple[str, list[str]]]:
        yield "Inputs with no winner, skipped", self._unattested
        yield "Inputs whose most frequent forms are equally frequent, skipped", self._undecided
        alone = [one.input for one in self.tableaux if len(one.candidates) == 1 and one.winner]
        yield "Inputs with one candidate, which give no ERC", alone
        yield "Inputs with variation, where only the most frequent form wins", self._varied
        twice = Counter(f"{t.input}: {w.output}" for t, w, l in self.pairs if w.output == l.output)
        yield "Winners that are also listed as their own losers", list(twice)
        ercs, ties = self.matrix.rows if self.has_ercs else (), set(self.ties)
        hopeless = [row for row, erc in enumerate(ercs) if not erc.winners]
        yield (
            "Pairs in which the loser ties with the winner, so no ranking tells them apart",
            list(map(self.label, self.ties)),
        )
        yield (
            "Pairs with no W and no L, which every ranking satisfies",
            [self.label(row) for row in hopeless if not ercs[row].losers and row not in ties],
        )
        yield (
            "Pairs in which the winner is harmonically bounded, so the data are inconsistent",
            [self.label(row) for row in hopeless if ercs[row].losers],
        )


def unnamed(matrix: Matrix) -> Data:
    """A bare matrix, with constraints called C1, C2, …"""
    return Data(matrix, tuple(f"C{k + 1}" for k in range(matrix.n)))


@contextmanager
def uncollected() -> Iterator[None]:
    """Rows hold no cycles, and a search for some would take a quarter of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _label(pair: Pair) -> str:
    return f"{pair.tableau.input}: {pair.winner.output} ~ {pair.loser.output}"
