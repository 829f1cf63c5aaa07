"""Finding a model by running the hypotheses forward on small random numbers.

A walk changes the inputs so that the conditions fail by less. It is seeded, and counts its work.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import exp, inf
from random import Random
from typing import final

from proofs.kernel.terms import BOOL, INT, Term, expand
from proofs.language.expressions import symbol_of
from proofs.language.sizes import SIZES
from proofs.models.program import Cell, Program, TooLarge
from proofs.tactics.shapes import known_sizes
from proofs.verdict.evaluate import Model

WORK = 6_000_000
"""Operations, for one search."""
_SHAPES = ((1, 1, 1), (2, 2, 1), (1, 2, 2), (2, 2, 2), (2, 2, 3), (3, 3, 3), (4, 3, 4), (2, 2, 7))
_LONG = ((2, 2, 12), (12, 2, 2), (2, 12, 2), (2, 2, 40), (40, 2, 2))
"""The n, m and T that are tried."""
_WHOLE = (0, 1, -1, 2, -2, 3, -3, 4, 5, 10)
_SIMPLE = (*_WHOLE, *(p / q for q in (2, 3, 4, 5) for p in (1, -1, 2, 3, 4) if p % q))
_STEPS = 150
"""A walk ends after this many without progress."""


def forward(formula: Term, *, least: int = 0, work: int = WORK) -> Iterator[Model]:
    """What may be models: first from simple numbers at each size, and then from any."""
    formula = expand(formula)
    short = list(_walks(formula, _SHAPES, least))
    for walks, share, simple in (
        (short, 0.2, True),
        (short, 0.7, False),
        (list(_walks(formula, _LONG, least)), 0.1, True),
    ):
        for walk in walks:
            yield from map(walk.exactly, walk.solutions(int(work * share / len(walks)), simple))


def sampled(formula: Term, each: int = 6) -> Iterator[Model]:
    """What may be models, a few of each size, as they come."""
    for walk in _walks(expand(formula), _SHAPES[:-1], 0):
        for inputs in islice(walk.solutions(WORK // 40, True), each):
            yield walk.exactly(inputs)


def simplified(formula: Term, model: Model) -> Iterator[Model]:
    """What may be simpler models of the same sizes."""
    with suppress(TooLarge, OverflowError):
        walk = _Walk(Program(expand(formula), sizes_in(model)))
        inputs = [model.get(symbol, {}).get(point, 0) for symbol, point in walk.program.inputs]
        yield walk.exactly(
            walk.rounded([-1 if x is False else float(x) for x in inputs], WORK // 2)
        )
        for found in islice(walk.solutions(WORK // 30, True), 3):
            yield walk.exactly(walk.rounded(found, 0))


def sizes_in(model: Model) -> Model:
    return {size: model[size] for size in map(symbol_of, SIZES) if size in model}


def _walks(formula: Term, shapes: Sequence[tuple[int, ...]], least: int) -> Iterator["_Walk"]:
    known = {size.payload: value for size, value in known_sizes([formula]).items()}
    chosen = (
        tuple(
            (size, known.get(size, max(value, least)))
            for size, value in zip(map(symbol_of, SIZES), shape, strict=True)
            if size in formula.symbols
        )
        for shape in shapes
    )
    for sizes in dict.fromkeys(chosen):
        with suppress(TooLarge, OverflowError):
            yield _Walk(Program(formula, {size: {(): value} for size, value in sizes}))


@final
class _Walk:
    def __init__(self, program: Program) -> None:
        self.program, self._random, self._left = program, Random(0), 0
        self._choices = list(map(self._values_for, program.inputs))
        self._smooth = [
            place
            for place, cell in enumerate(program.inputs)
            if cell.symbol.sort not in (BOOL, INT) and cell not in program.tied
        ]

    def _values_for(self, cell: Cell) -> Sequence[float]:
        if cell.symbol.sort == BOOL:
            return (-1, 1)
        if cell.symbol.sort == INT:
            return (*range(self.program.widest + 1), -1)
        return [*map(float, _SIMPLE)]

    def _fault(self, inputs: Sequence[float]) -> float:
        """0 if the formula holds."""
        self._left -= len(self.program.code) + 60
        try:
            return sum([0.01 - x for x in self.program.margins(inputs) if not x > 0])
        except OverflowError:
            return inf

    def _draw(self, place: int) -> float:
        """The simpler a value, the likelier."""
        choices = self._choices[place]
        power = 3 if len(choices) > len(_WHOLE) else 1
        return choices[int(len(choices) * self._random.random() ** power)]

    def solutions(self, work: int, simple: bool) -> Iterator[list[float]]:
        self._left = min(work, _STEPS * len(self._choices) ** 2 * (len(self.program.code) + 60) + 1)
        while self._left > 0 and (simple or self._smooth):
            start = list(map(self._draw, range(len(self._choices))))
            if (
                found := self._descend(start, [] if simple else self._smooth, _STEPS, simple)
            ) is not None:
                yield found
            if not start:
                return

    def _descend(
        self, inputs: list[float], smooth: Sequence[int], steps: int, jumps: bool
    ) -> list[float] | None:
        """It nudges the `smooth` inputs, and with `jumps` draws any input afresh."""
        random, fault, size = self._random, self._fault(inputs), 0.3
        idle = 0
        while fault and idle < steps and self._left > 0 and inputs and (smooth or jumps):
            trial = list(inputs)
            if jumps:
                place = random.randrange(len(inputs))
                trial[place] = self._draw(place)
            else:
                scale = size * 2 ** random.uniform(-2, 2)
                for place in random.choices(smooth, k=random.choice((1, 2, 2 * len(smooth)))):
                    trial[place] += random.gauss(0, scale) * (abs(trial[place]) + 0.3)
            new = self._fault(trial)
            size = min(1, max(0.003, size * (1.3 if new < fault else 0.95)))
            idle = 0 if new < 0.98 * fault and not jumps else idle + 1
            if new <= fault or (jumps and random.random() < exp((fault - new) * 20)):
                inputs, fault = trial, new
        return None if fault else inputs

    def rounded(self, inputs: list[float], work: int) -> list[float]:
        """With each input in turn made simple, while those after it may still move."""
        self._left = work
        for done, place in enumerate([*self._smooth] * 2):
            near = (Fraction(inputs[place]).limit_denominator(q) for q in (1, 2, 4, 5, 10, 30, 100))
            for x in dict.fromkeys([0.0, 1.0, *map(float, near)]):
                trial = [*inputs[:place], x, *inputs[place + 1 :]]
                if (
                    found := self._descend(trial, self._smooth[done + 1 :], _STEPS, False)
                ) is not None:
                    inputs = found
                    break
        return inputs

    def exactly(self, inputs: Sequence[float]) -> Model:
        return self.program.model([Fraction(x).limit_denominator(10**6) for x in inputs])
