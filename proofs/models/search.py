"""Finding a model of a formula by writing it out at small sizes.

The search is not trusted, and not complete: a model counts only once `first_model` confirms it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf
from typing import NamedTuple

import z3

from proofs.kernel.solver import Effort
from proofs.kernel.terms import INT, Symbol, Term, expand, make
from proofs.language.expressions import symbol_of
from proofs.language.sizes import SIZES
from proofs.models.forward import simplified, sizes_in
from proofs.models.grounding import Grounding
from proofs.tactics.shapes import closed_parts, known_sizes
from proofs.verdict.evaluate import Model, evaluate

LIMIT = 1_000_000
"""The solver's resource limit for each question."""
MOST_PARTS, HARD_AS_PARTS = 200_000, 40_000
"""How much is written out for the runs, and for larger sizes. Too hard a question counts too."""
READABLE = 3
"""Sizes up to this are tried before any larger run."""
LARGEST_PLAIN = 20
LARGEST_NAMED = 40
"""A number in the formula is tried as a size, up to this."""


class Reach(NamedTuple):
    """The sizes that are tried, and the most questions that are put to the solver."""

    least: int = 0
    most: int = 7
    attempts: int = 120
    sparse: bool = False


QUICK = Reach(attempts=10, sparse=True)
_SPARSE = ((1, 0, 0), (1, 1, 1), (2, 1, 0), (2, 1, 1), (2, 2, 2), (3, 2, 1), (3, 2, 3), (4, 3, 2))
"""The n, m and T of a sparse search."""


def candidates(
    formula: Term,
    effort: Effort,
    reach: Reach = Reach(),  # noqa: B008
    *,
    suggestions: Sequence[Model] = (),
    runs: Iterable[Model] = (),
    others: bool = True,
) -> Iterator[Model]:
    """What may be models: the suggestions, the smallest sizes, the runs, and then larger sizes.

    A suggestion or a run may give all the values, or only some.
    """
    formula = expand(formula)
    sizes = [symbol for symbol in map(symbol_of, SIZES) if symbol in formula.symbols]
    limit = Effort(effort.seed, min(effort.limit, LIMIT // (5 if reach.sparse else 1)))
    # A context of its own keeps the model the same, whatever was asked before.
    context = cache(z3.Context)
    too_hard: list[Model] = []  # Sizes above two of these are left to the runs.

    work = 0

    def completed(partials: Iterable[Model], most: float = inf) -> Iterator[Model]:
        nonlocal work
        attempts = 0
        for fixed in partials:
            if work >= most:
                return
            if sum(_is_larger(fixed, x) for x in too_hard) >= 2:
                continue
            if (ground := Grounding(formula, fixed)).formula is True:
                yield fixed
            elif ground.formula is not False:
                if (model := ground.solve(limit, context())) is not None:
                    yield model
                elif ground.too_hard and fixed.keys() <= set(sizes):
                    too_hard.append(fixed)
                attempts += 1
            work += ground.parts + HARD_AS_PARTS * ground.too_hard
            if attempts >= reach.attempts:
                return

    def following(given: Iterable[Model], most: float = inf) -> Iterator[Model]:
        for fixed in given:
            if all(fixed[size][()] >= reach.least for size in sizes if size in fixed):
                if not (rest := [size for size in sizes if size not in fixed]):
                    yield fixed
                yield from completed(({**fixed, **x} for x in _grid(rest, formula, reach)), most)

    yield from following(suggestions)
    if not others:
        return
    small = reach if reach.sparse else reach._replace(most=min(reach.most, READABLE))
    yield from completed(tried := _grid(sizes, formula, small))
    yield from following(runs, work + MOST_PARTS)
    yield from completed(_named(sizes, formula, reach))
    yield from completed(
        (x for x in _grid(sizes, formula, reach) if x not in tried), work + MOST_PARTS
    )


def has_no_real_model(formula: Term, sizes: Mapping[Symbol, int], effort: Effort) -> bool:
    """Whether the solver shows that, at these sizes and with each up to one more."""
    limit = Effort(effort.seed, min(effort.limit, LIMIT // 5))
    choices = product(*([(size, x), (size, x + 1)] for size, x in sizes.items()))
    grounds = (Grounding(expand(formula), _model(dict(x)), confined=False) for x in choices)
    return all(ground.is_impossible(limit) for ground in grounds)


def with_wishes(
    formula: Term, wishes: Sequence[Term], sizes: Model, effort: Effort
) -> tuple[Model | None, list[Term]]:
    """A candidate of just these sizes that grants what wishes it can, and those it does not."""
    limit, context = Effort(effort.seed, min(effort.limit, LIMIT // 5)), z3.Context()

    def granting(*some: Term) -> Model | None:
        return Grounding(expand(make("and", formula, *some)), sizes).solve(limit, context)

    if (model := granting(*wishes)) is not None:
        return model, []
    if (model := granting()) is None:
        return None, list(wishes)
    granted: list[Term] = []
    for wish in wishes:
        if (better := granting(*granted, wish)) is not None:
            model, granted = better, [*granted, wish]
    return model, [wish for wish in wishes if wish not in granted]


def plainest(formula: Term, model: Model, effort: Effort) -> Model:
    """The model, or one of the same sizes whose numbers are easier to read."""
    if is_plain(model):
        return model
    limit = Effort(effort.seed, min(effort.limit, LIMIT // 5))
    ground = Grounding(expand(formula), sizes_in(model))
    others = [ground.solve(limit, z3.Context(), whole=True), *simplified(formula, model)]
    return min([model, *(x for x in others if x and evaluate(formula, x))], key=_intricacy)


def is_plain(model: Model) -> bool:
    return _intricacy(model) <= (0, LARGEST_PLAIN)


def _intricacy(model: Model) -> tuple[int, int]:
    numbers = [Fraction(x) for points in model.values() for x in points.values()]
    largest = max((abs(x.numerator) for x in numbers), default=0)
    return sum(x.denominator - 1 for x in numbers), largest


def _is_larger(model: Model, sizes: Model) -> bool:
    return model.keys() == sizes.keys() and all(model[x][()] >= sizes[x][()] for x in sizes)


def _grid(sizes: list[Symbol], formula: Term, reach: Reach) -> list[Model]:
    known = {size.payload: value for size, value in known_sizes([formula]).items()}
    fixed = {
        size: known[size] for size in sizes if reach.least <= known.get(size, -1) <= LARGEST_NAMED
    }
    free = [size for size in sizes if size not in fixed]
    choices = list(product(range(reach.least, reach.most + 1), repeat=len(free)))
    if reach.sparse and len(free) > 1:
        places = [list(map(symbol_of, SIZES)).index(size) for size in free]
        choices = list(dict.fromkeys(tuple(row[i] for i in places) for row in _SPARSE))
    choices.sort(key=lambda values: (sum(values), max(values, default=0)))
    return [_model(fixed | dict(zip(free, values, strict=True))) for values in choices]


def _named(sizes: list[Symbol], formula: Term, reach: Reach) -> Iterator[Model]:
    """One size at a number that the formula compares it with, or just above, and the rest small."""
    for op in ("<", "<=", ">", ">="):
        for comparison in closed_parts(formula, op):
            for size, value in (comparison.args, comparison.args[::-1]):
                if size.payload in sizes and (value.op, value.sort) == ("number", INT):
                    for x in (int(value.payload), int(value.payload) + 1):
                        if reach.most < x <= LARGEST_NAMED and not reach.sparse:
                            yield _model(
                                dict.fromkeys(sizes, max(reach.least, 2)) | {size.payload: x}
                            )


def _model(values: dict[Symbol, int]) -> Model:
    return {size: {(): value} for size, value in values.items()}
