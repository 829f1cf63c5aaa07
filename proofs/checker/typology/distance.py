"""That no mixture of the languages is nearer to the frequencies, and that one is so near."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from operator import getitem, mul

from edra_core.support.phrases import listed, with_decimal
from proofs.checker.errors import Invalid
from proofs.checker.fields import field, number, numbers, positions, typed
from proofs.checker.typology.languages import Winners
from proofs.checker.typology.tableaux import Tableaux

_Table = list[list[Fraction]]
"""A number for each candidate of each input."""


def check_distance(
    tableaux: Tableaux, document: Mapping[str, object], languages: Sequence[Winners]
) -> Iterator[str]:
    """With 0 ≤ y ≤ w, Σ w·(f − P)⁺ is at least Σ y·f − Σ y·P, and the last sum is a mean."""
    shares = [number(x, "a share") for x in tableaux.by_input(document.get("shares"), "`shares`")]
    observed, prices = (_table(tableaux, document, key) for key in ("observed", "prices"))
    _pay(tableaux, [*shares, *(x for row in observed + prices for x in row)], "the frequencies")
    _check_frequencies(tableaux, shares, observed)
    if not all(0 <= y <= w for w, row in zip(shares, prices, strict=True) for y in row):
        raise Invalid("a price is below 0, or above the share of its input")
    pooled = [
        [sum((row[x] for x in equals.get(c, ())), Fraction(0)) for c in range(len(row))]
        for equals, row in zip(tableaux.equals, observed, strict=True)
    ]

    lacking = [row[:] for row in pooled]
    for winners, chance in _mixture(tableaux, document, languages):
        for row, c in zip(lacking, winners, strict=True):
            row[c] -= chance
    reached = sum(w * sum(x for x in row if x > 0) for w, row in zip(shares, lacking, strict=True))
    worth = sum(sum(map(mul, y, f)) for y, f in zip(prices, pooled, strict=True))
    distance = number(document.get("distance"), "`distance`")
    if reached != distance:
        raise Invalid("the `mixture` is not at that `distance`")
    if worth - _highest(tableaux, prices, languages) != distance:
        raise Invalid("the `prices` do not show that no mixture is nearer")
    whose = "the frequencies" if tableaux.data else "the frequencies in the certificate"
    yield f"The least distance from {whose} to a mixture of them is {with_decimal(distance)}."
    if document.get("drift") is not None:
        yield _drift(tableaux, field(document, "drift", dict), shares, pooled, languages)


def _table(tableaux: Tableaux, document: Mapping[str, object], key: str) -> _Table:
    rows = zip(tableaux.by_input(document.get(key), f"`{key}`"), tableaux.marks, strict=True)
    return [numbers(row, len(candidates), f"a row of `{key}`") for row, candidates in rows]


def _check_frequencies(tableaux: Tableaux, shares: Sequence[Fraction], observed: _Table) -> None:
    wholes = all(
        sum(row) == 1 or not (w or any(row)) for w, row in zip(shares, observed, strict=True)
    )
    if not wholes or sum(shares) != 1 or min(*shares, *map(min, observed)) < 0:
        raise Invalid(
            "`shares`, and each row of `observed` that counts, must be chances with sum 1"
        )
    if not tableaux.data:
        return
    theirs = tableaux.data.tableaux
    sums = [sum(form.frequency for form in one.candidates) for one in theirs]
    sizes = [one.frequency if total else 0 for one, total in zip(theirs, sums, strict=True)]
    everything = sum(sizes)
    for one, total, size, w, row in zip(theirs, sums, sizes, shares, observed, strict=True):
        same = [f * total for f in row] == [form.frequency for form in one.candidates]
        if not (same and everything and w * everything == size):
            raise Invalid(f"it is about other data: the frequencies of {one.input} differ")


def _mixture(
    tableaux: Tableaux, document: Mapping[str, object], languages: Sequence[Winners]
) -> list[tuple[Winners, Fraction]]:
    parts = [typed(one, list, "a part of `mixture`") for one in field(document, "mixture", list)]
    if any(len(part) != 2 for part in parts):
        raise Invalid("a part of `mixture` must be a language and its chance")
    places = positions([part[0] for part in parts], len(languages), "the languages of `mixture`")
    chances = [number(part[1], "a chance") for part in parts]
    _pay(tableaux, chances, "the mixture", len(tableaux.marks))
    if sum(chances) != 1 or min(chances) < 0:
        raise Invalid("the chances of `mixture` must be at least 0, with sum 1")
    return [(languages[i], chance) for i, chance in zip(places, chances, strict=True)]


def _drift(
    tableaux: Tableaux,
    entry: Mapping[str, object],
    shares: Sequence[Fraction],
    pooled: _Table,
    languages: Sequence[Winners],
) -> str:
    """The GLA adds 1 where its own winner has more marks than the datum, and −1 where fewer."""
    if tableaux.weighted or tableaux.restricted or tableaux.given:
        raise Invalid("a `drift` needs the languages of all rankings")
    u = numbers(entry.get("direction"), tableaux.n, "`direction`")
    rate = number(entry.get("rate"), "`rate`")
    _pay(tableaux, u, "the drift", sum(len(row) * sum(map(bool, row)) for row in pooled))

    def fall(j: int, datum: int, own: int) -> Fraction:
        gaps = zip(u, tableaux.gaps(j, datum, own), strict=True)
        return sum((-x if gap > 0 else x for x, gap in gaps if gap), Fraction(0))

    falls = [
        [w * sum(f * fall(j, c, own) for c, f in enumerate(row) if f) for own in range(len(row))]
        for j, (w, row) in enumerate(zip(shares, pooled, strict=True))
    ]
    if not 0 < rate <= -_highest(tableaux, falls, languages):
        raise Invalid("in some language the mean update along `direction` is below `rate`")
    terms = listed([f"{x}·{tableaux.constraint(k)}" for k, x in enumerate(u) if x], " + ")
    terms = terms.replace(" + -", " − ")
    return (
        f"In each of them, the GLA's mean update raises {terms} by at least {with_decimal(rate)}."
    )


def _highest(tableaux: Tableaux, scores: _Table, languages: Sequence[Winners]) -> Fraction:
    """The highest sum of a language's scores."""
    unit = lcm(*{x.denominator for row in scores for x in row})
    tableaux.meter.pay(len(languages) * len(scores) * (1 + unit.bit_length() // 2000), "the prices")
    whole = [[int(x * unit) for x in row] for row in scores]
    return Fraction(max(sum(map(getitem, whole, winners)) for winners in languages), unit)


def _pay(tableaux: Tableaux, values: Sequence[Fraction], what: str, times: int = 1) -> None:
    """A sum of fractions can have the digits of all their denominators."""
    bits = sum(map(int.bit_length, {x.denominator for x in values}))
    bits += max((x.numerator.bit_length() for x in values), default=0)
    tableaux.meter.pay(len(values) * times * (20 + bits // 100), what)
