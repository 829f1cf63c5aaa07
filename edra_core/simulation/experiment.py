"""What is to be simulated, checked at the door: the data, the learner, its noise and schedule."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from typing import Literal, NamedTuple, TypedDict, final

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.formats.arguments import Start, as_data, starting_values
from edra_core.formats.data import Data
from edra_core.formats.given import Given, Sources, given_rankings
from edra_core.formats.names import listing, shown
from edra_core.formats.statements import in_words
from edra_core.rcd import stratify
from edra_core.rules import Learner, rule_named
from edra_core.support.phrases import counted, listed

Model = Literal["ot", "hg", "maxent"]
MODELS: dict[Model, str] = {
    "ot": "Stochastic OT",
    "hg": "Noisy Harmonic Grammar",
    "maxent": "MaxEnt",
}
Number = Fraction | int | float | str

LARGEST = 10**6
"""For a mark, a starting value, the noise and a plasticity. Floats then keep each step."""
MAX_TRIALS = 10**12

_NUMBER = re.compile(r"[-+]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?)", re.ASCII | re.I)


class Options(TypedDict, total=False):
    """The keywords of `experiment_of`, for functions that pass them on."""

    model: str
    rule: Learner | str | None
    negative: bool
    noise: Number | None
    trials: int
    plasticity: Number | Iterable[Number]
    start: Start
    given: Sources
    fixed: bool


class Form(NamedTuple):
    """What a trial can hear: the places of an input and of its candidate, and their chance."""

    input: int
    candidate: int
    chance: Fraction


@final
@dataclass(frozen=True)
class Experiment:
    """Only Stochastic OT has a `rule`. With `truncate`, no weight falls below 0."""

    data: Data
    model: Model
    rule: Learner | None
    truncate: bool
    noise: Fraction
    trials: int
    plasticity: tuple[Fraction, ...]
    start: tuple[Fraction, ...]
    given: Given

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        found = []
        for i, tableau in enumerate(self.data.tableaux):
            if (total := sum(one.frequency for one in tableau.attested)) and tableau.frequency:
                share, candidates = tableau.frequency / total, enumerate(tableau.candidates)
                found += [(i, c, share * one.frequency) for c, one in candidates if one.frequency]
        whole = sum(weight for _, _, weight in found)
        return tuple(Form(i, c, weight / whole) for i, c, weight in found)

    def stages(self) -> Iterator[tuple[Fraction, int]]:
        """Each plasticity and its number of trials. The first few share what is left over."""
        each, left = divmod(self.trials, len(self.plasticity))
        return ((step, each + (i < left)) for i, step in enumerate(self.plasticity))

    @property
    def description(self) -> str:
        learner = f"rule {self.rule.name}" if self.rule else "weights of either sign"
        learner = "no weight below 0" if self.truncate else learner
        noise = "" if self.model == "maxent" else f", noise {float(self.noise):g}"
        steps = listed([f"{float(step):g}" for step in self.plasticity], most=10)
        schedule = f" at plasticity {steps}" if self.trials else ", so the start is only evaluated"
        return f"{MODELS[self.model]}, {learner}{noise}. {counted(self.trials, 'trial')}{schedule}."

    @property
    def notes(self) -> tuple[str, ...]:
        data = self.data
        unused = data.stored is not None and data.stored != self.start
        stored = ["The grammar's stored values are not used; --start stored begins from them."]
        return (
            *data.reading_notes,
            *data.learning_notes,
            *self.given.notes(data),
            *stored * unused,
            *listing(
                "Attested forms that share their chance with another of equal marks", _twins(data)
            ),
        )

    def fields(self) -> dict[str, object]:
        """The JSON keys that say what was run."""
        return {
            "model": self.model,
            "rule": self.rule and self.rule.name,
            "negative": None if self.rule else not self.truncate,
            "noise": str(self.noise),
            "trials": self.trials,
            "plasticity": list(map(str, self.plasticity)),
            "start": list(map(str, self.start)),
            "given": [in_words(self.data, erc, ">>") for erc in self.given.ercs],
        }


def _twins(data: Data) -> list[str]:
    return [
        f"{tableau.input}: {form.output}"
        for tableau in data.tableaux
        for form in tableau.attested
        if sum(one.marks == form.marks for one in tableau.candidates) > 1
    ]


def experiment_of(
    data: Data,
    *,
    model: str = "ot",
    rule: Learner | str | None = None,
    negative: bool = False,
    noise: Number | None = None,
    trials: int = 100_000,
    plasticity: Number | Iterable[Number] = "1,0.1,0.01,0.001",
    start: Start = None,
    given: Sources | Given = (),
    fixed: bool = True,
) -> Experiment:
    data = _with_marks(as_data(data))
    if (name := next((one for one in MODELS if one == str(model).casefold()), None)) is None:
        raise InputError(f"--model: there is no model {shown(str(model))}; choose ot, hg or maxent")
    if name == "ot" and negative:
        raise InputError("--negative is for weights; add --model hg or maxent, or leave it out")
    experiment = Experiment(
        data,
        name,
        _rule(name, rule),
        name != "ot" and not negative,
        _noise(name, noise),
        whole("--trials", trials, 0, MAX_TRIALS),
        _schedule(plasticity),
        starting_values(data, start),
        given if isinstance(given, Given) else given_rankings(data, given, fixed=fixed),
    )
    for constraint, value in zip(data.constraints, experiment.start, strict=True):
        place = f"the starting value of {shown(constraint)}"
        if abs(value) > LARGEST:
            raise InputError(f"{place} is beyond ±{LARGEST:,}; choose a smaller one")
        if value < 0 and experiment.truncate:
            raise InputError(f"{place} is below 0, where weights stop; raise it, or add --negative")
    if experiment.trials and not experiment.forms:
        raise InputError(
            f"{data.origin or 'the data'}: no form has a frequency, so there is nothing to hear; "
            f"{data.remedy}. With --trials 0 the start is only evaluated"
        )
    _require_consistent(data, experiment.given)
    return experiment


def whole(option: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{option} is {value!r}; give a whole number from {least} to {most:,}")
    return int(value)


def _with_marks(data: Data) -> Data:
    if not data.tableaux:
        raise InputError(
            f"{data.origin or 'the data'}: these are ERCs, with no candidates and no frequencies; "
            "give tableaux, or run the learner on the ERCs with `edra run`"
        )
    for tableau in data.tableaux:
        if not tableau.candidates:
            raise InputError(f"the input {shown(tableau.input)} has no candidate; give it one")
        for one in tableau.candidates:
            if max(one.marks) > LARGEST or min(one.marks) < -LARGEST:
                place = f"{shown(tableau.input)}: {shown(one.output)}"
                raise InputError(f"{place} has marks beyond ±{LARGEST:,}; scale them down")
    return data


def _require_consistent(data: Data, given: Given) -> None:
    if given.ercs and not (found := stratify(Matrix(given.ercs))).consistent:
        placed = {k for stratum in found.strata for k in stratum}
        circle = [in_words(data, erc) for erc in given.ercs if placed.isdisjoint(erc.winners)]
        raise InputError(
            "the given and fixed rankings contradict each other; leave out one of "
            + listed(circle, "; ", most=10)
        )


def _rule(model: Model, rule: Learner | str | None) -> Learner | None:
    if model != "ot":
        if rule is not None:
            raise InputError(
                f"--rule and --promote are for --model ot, and {model} has its own update; "
                "leave them out"
            )
        return None
    learner = rule_named("gla" if rule is None else rule)
    if type(learner).is_error is not Learner.is_error:
        raise InputError(
            f"the learner {learner.name} has its own test of an error, and here the output "
            "decides that; run it with `run_learner`"
        )
    return learner


def _noise(model: Model, noise: Number | None) -> Fraction:
    if noise is None:
        return Fraction(0 if model == "maxent" else 2)
    deviation = _number("--noise", noise, zero=True)
    if deviation and model == "maxent":
        raise InputError("MaxEnt draws its output and has no noise; leave --noise out")
    return deviation


def _schedule(plasticity: Number | Iterable[Number]) -> tuple[Fraction, ...]:
    if isinstance(plasticity, str):
        plasticity = plasticity.split(",")
    steps = list(plasticity) if isinstance(plasticity, Iterable) else [plasticity]
    if not steps:
        raise InputError("--plasticity is empty; write it as in 1,0.1,0.01")
    return tuple(_number(f"--plasticity, item {i}", x) for i, x in enumerate(steps, 1))


def _number(place: str, value: object, *, zero: bool = False) -> Fraction:
    """A float stands for the decimal that it prints as."""
    text = str(value).strip().replace("−", "-")
    if len(text) > 200 or not _NUMBER.fullmatch(text):
        raise InputError(f"{place}: {shown(text)} is no number; write it as in 2, 0.5 or 1/3")
    number = Fraction(text)
    if not (Fraction(1, LARGEST) <= number <= LARGEST or (zero and number == 0)):
        cause = "negative" if number < 0 else "out of range"
        raise InputError(
            f"{place}: {text} is {cause}; "
            f"give {'0, or ' * zero}a number from 0.000001 to {LARGEST:,}"
        )
    return number
