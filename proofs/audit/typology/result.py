"""A typology. Inputs, candidates, columns and languages count from 0."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from edra_core import InputError
from edra_core.formats import Data
from edra_core.formats.given import Given
from proofs.audit.rankings import Rankings
from proofs.audit.rankings.search import rankings_under
from proofs.audit.typology.contest import Contest, Pick
from proofs.audit.typology.tree import Conflict
from proofs.audit.typology.universals import Universals
from proofs.audit.typology.variation import Distance, Drift


class Language(NamedTuple):
    """`winners` has, for each input, the first of its optimal candidates.

    The `ranking` yields it, highest first, and so do the `weights`. In OT there are no weights,
    and in HG there is a ranking only if one yields the language.
    """

    winners: tuple[int, ...]
    ranking: tuple[int, ...] | None
    weights: tuple[int, ...] | None = None


class Bounded(NamedTuple):
    """A candidate that wins in no language. It cannot beat all its `rivals` at once.

    With no rivals, it is the given rankings, or the data to be fitted, that rule it out.
    """

    input: int
    candidate: int
    rivals: tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Findings:
    """Every language, in the order of the file's candidates.

    `attested` are those with the file's winners, or `None` if it has none. `shares` are each
    input's part of the frequencies, or empty. `distance` is `None` without them, or if it is
    `undecided`. `excluded` are the conflicts that closed the dead branches, if they were kept.
    """

    data: Data
    model: Literal["ot", "hg"]
    given: Given
    fit: bool
    contests: Sequence[Contest]
    languages: Sequence[Language]
    bounded: Sequence[Bounded]
    universals: Universals
    attested: Sequence[int] | None
    shares: Sequence[Fraction]
    distance: Distance | None
    drift: Drift | None
    excluded: Sequence[Conflict] | None

    @property
    def undecided(self) -> bool:
        return bool(self.shares and self.languages) and self.distance is None

    @property
    def ok(self) -> bool:
        """Whether there is a language, and one has the winners, or a mixture their variation."""
        varied = self.data.inputs_with_variation and not self.data.ties
        matched = bool(varied and self.distance and not self.distance.value)
        return bool(self.languages) and (self.attested is None or bool(self.attested) or matched)

    def outputs(self, j: int, c: int) -> list[str]:
        """A winner of input j, and those that win with it."""
        forms = self.data.tableaux[j].candidates
        return [forms[one].output for one in self.contests[j].equals[c]]

    def implications(self) -> Iterator[tuple[Pick, Pick]]:
        """Each pair of candidates, of two inputs, where each language with one has the other."""
        for (i, a), (j, b) in self.universals.pairs():
            for first in self.contests[i].equals[a]:
                yield from (((i, first), (j, second)) for second in self.contests[j].equals[b])

    def observed(self, pick: Pick) -> Fraction | None:
        """A winner's share of its input's frequency, if the input has any."""
        shares = self.contests[pick[0]].observed
        return shares.get(pick[1], Fraction(0)) if shares else None

    def broken(self) -> Iterator[tuple[Pick, Pick]]:
        """The implications whose first mapping is more frequent than their second."""
        shares = {p: self.observed(p) for group in self.universals.groups for p in group}
        place = {f: i for i, f in enumerate(sorted({f for f in shares.values() if f is not None}))}
        level = {pick: place[f] for pick, f in shares.items() if f is not None}
        pairs = self.universals.pairs() if level else ()
        return ((a, b) for a, b in pairs if level.get(a, -1) > level.get(b, len(place)))

    def open(self) -> dict[int, list[int]]:
        """For each input with no attested form, its winners in one language or another."""
        options = {j: list[int]() for j, one in enumerate(self.contests) if not one.observed}
        for j, c in sorted(pick for group in self.universals.groups for pick in group):
            options.get(j, []).append(c)
        return options

    def arguments(self, language: int) -> Rankings:
        """What `find_rankings` says of the data if their winners are this language's."""
        if not (isinstance(language, int) and 0 <= language < len(self.languages)):
            raise InputError(f"there are {len(self.languages):,} languages, counted from 0 here")
        tableaux = tuple(
            tableau._replace(
                candidates=tuple(
                    form._replace(frequency=Fraction(c == winner))
                    for c, form in enumerate(tableau.candidates)
                    if c == winner or form.marks != tableau.candidates[winner].marks
                )
            )
            for tableau, winner in zip(
                self.data.tableaux, self.languages[language].winners, strict=True
            )
        )
        if not any(tableau.candidates[1:] for tableau in tableaux):
            raise InputError("no input has rivals with different marks, so there is no argument")
        return rankings_under(replace(self.data, content=tableaux), self.given)
