"""A learning problem: the data, the rankings known beforehand, the start, and whose losers."""

from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypedDict, final

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.fast.draws import RowDraws, TrialDraws
from edra_core.fast.outputs import Marks, Outputs
from edra_core.formats.arguments import Start, as_data, starting_values
from edra_core.formats.data import Data
from edra_core.formats.given import Given, Sources, given_rankings
from edra_core.formats.statements import in_words
from edra_core.rcd import Stratification, stratify
from edra_core.rules import Learner

Losers = Literal["own", "any"]
MODELS = {
    "own": "the learner errs only on a loser that it can output",
    "any": "the learner may be fed any loser, as in Magri's model",
}


class Setting(TypedDict, total=False):
    """The keywords of `problem_of`, for functions that pass them on."""

    start: Start
    losers: str | None
    given: Sources
    fixed: bool


@final
@dataclass(frozen=True)
class Problem:
    """The learner's rows are those of the data, and after them one for each given ranking."""

    data: Data
    start: tuple[Fraction, ...]
    losers: Losers = "any"
    given: Given = Given()  # noqa: RUF009

    @cached_property
    def matrix(self) -> Matrix:
        rows = self.data.matrix
        return Matrix([*rows, *self.given.ercs]) if self.given.ercs else rows

    @cached_property
    def stratification(self) -> Stratification:
        return stratify(self.matrix)

    @cached_property
    def alone(self) -> Stratification:
        """Of the data without the given rankings."""
        return stratify(self.data.matrix) if self.given.ercs else self.stratification

    @cached_property
    def outputs(self) -> Outputs | None:
        """For a learner that picks its own loser. A given ranking is an input with one loser."""
        if self.losers == "any":
            return None
        known = [
            [tuple(int(cell == letter) for cell in erc.cells) for letter in "LW"]
            for erc in self.given.ercs
        ]
        return Outputs([*self.marks, *known])

    @cached_property
    def marks(self) -> list[Marks]:
        """For each input of the data that has rows: its winner's marks, and then its losers'."""
        paired = filter(None, (tableau.pairs for tableau in self.data.tableaux))
        return [[pairs[0].winner.marks, *(one.loser.marks for one in pairs)] for pairs in paired]

    def label(self, row: int) -> str:
        if (place := row - len(self.data.matrix)) < 0:
            return self.data.label(row)
        return f"given: {in_words(self.data, self.given.ercs[place])}"

    @property
    def has_labels(self) -> bool:
        return any(self.data.labels) or bool(self.given.ercs)

    @property
    def model(self) -> str:
        return f"Losers: {self.losers} ({MODELS[self.losers]})."

    @property
    def notes(self) -> tuple[str, ...]:
        data = self.data
        unused = data.stored is not None and data.stored != self.start
        stored = ["The grammar's stored values are not used; --start stored begins from them."]
        return (*data.notes, *data.learning_notes, *self.given.notes(data), *stored * unused)

    def fields(self) -> dict[str, object]:
        """The JSON keys that say what the learner is told."""
        given = [in_words(self.data, erc, ">>") for erc in self.given.ercs]
        fits = self.stratification.consistent
        return {"losers": self.losers, "given": given, "consistent_with_given": fits}

    def admit(self, learner: Learner) -> None:
        if self.losers == "own" and not _errs_as_usual(learner):
            raise InputError(
                f"the learner {learner.name} has its own test of an error, which an output cannot "
                "decide; choose --losers any"
            )

    def defeats(self, learner: Learner) -> bool:
        """Whether no ranking fits the rows, so that this learner is sure to go on erring."""
        return _errs_as_usual(learner) and not self.stratification.consistent

    def draws(self, order: str) -> RowDraws:
        """The draws of `random` or of `frequency`. A given ranking is as frequent as any input."""
        frequencies = None
        if order == "frequency":
            if not (own := self.data.frequencies):
                raise InputError(
                    "--order frequency needs the frequencies of inputs, and these data have none; "
                    "give tableaux, or choose --order random"
                )
            if (least := min(own)) <= 0:
                raise InputError(
                    f"--order frequency would never draw {self.label(own.index(least))}, whose "
                    f"input has the frequency {least}; give it one above 0, or leave it out"
                )
            frequencies = own + (max(own),) * len(self.given.ercs)
        if self.outputs:
            return TrialDraws(self.matrix, frequencies, self.outputs)
        return RowDraws(self.matrix, frequencies)


def _errs_as_usual(learner: Learner) -> bool:
    return type(learner).is_error is Learner.is_error


def problem_of(
    data: Data | Matrix,
    *,
    start: Start = None,
    losers: str | None = None,
    given: Sources = (),
    fixed: bool = True,
    **unknown: object,
) -> Problem:
    """By default a learner picks its `own` loser in tableaux, and is fed `any` among ERCs."""
    if unknown:
        known = [*Setting.__annotations__, "rule", "rules", "order", "runs", "seed", "budget"]
        name = min(unknown)
        (nearest,) = get_close_matches(name, [x for x in known if x != name], n=1, cutoff=0)
        raise InputError(f"there is no argument {name}= here; the nearest is {nearest}=")
    data = as_data(data)
    data.matrix  # noqa: B018 Data with no winner are refused here.
    model = ("own" if data.tableaux else "any") if losers is None else str(losers).casefold()
    if model not in MODELS:
        raise InputError(f"--losers: there is no model {losers!r}; choose own or any")
    if model == "own" and not data.tableaux:
        raise InputError(
            "--losers own needs the marks of tableaux, and these data are ERCs; "
            "give tableaux, or choose --losers any"
        )
    first, told = starting_values(data, start), given_rankings(data, given, fixed=fixed)
    return Problem(data, first, "own" if model == "own" else "any", told)
