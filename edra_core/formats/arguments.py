"""What a caller says about data, checked at the door: the data themselves, and a start."""

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Literal

from edra_core.erc import Matrix
from edra_core.errors import InputError
from edra_core.formats.data import Data, unnamed
from edra_core.formats.names import shown

Value = Fraction | int | str
Start = Value | Literal["stored"] | Iterable[Value] | Mapping[str, Value] | None
"""One value for all, a Praat grammar's own, one a constraint, or some by name and the rest 0."""

_NUMBER = re.compile(r"\s*[-+]?(?=.{1,200}$)(\d+/0*[1-9]\d*|\d+\.?\d*|\.\d+)\s*", re.ASCII)


def as_data(data: object) -> Data:
    if isinstance(data, Data | Matrix):
        return data if isinstance(data, Data) else unnamed(data)
    raise InputError(
        f"the data are a {type(data).__name__}; read them first, with edra_core.formats.read_data"
    )


def starting_values(
    data: Data, start: Start, values: Iterable[tuple[str, Value]] = ()
) -> tuple[Fraction, ...]:
    """One exact value a constraint. `values` has names whose values replace those of `start`.

    >>> from edra_core.formats import read_data
    >>> [str(x) for x in starting_values(read_data("diagonal:3"), 100, [("c2", "1/2")])]
    ['100', '1/2', '100']
    """
    if items := getattr(start, "items", None):  # A mapping, or a pandas series.
        start, values = None, [*items(), *values]
    theta, named = _by_column(data, start), set()
    for name, value in values:
        if (k := data.column(str(name))) in named:
            raise InputError(f"{shown(data.constraints[k])} has two starting values; keep one")
        named.add(k)
        theta[k] = _exact(value, f"the starting value of {shown(str(name))}")
    return tuple(theta)


def _by_column(data: Data, start: Start) -> list[Fraction]:
    n = len(data.constraints)
    if isinstance(start, str) and start.casefold() == "stored":
        if data.stored is None:
            raise InputError(
                "--start stored needs a Praat grammar, and these data store no ranking values; "
                "give numbers"
            )
        return list(data.stored)
    if isinstance(start, str) and "," in start:
        start = start.split(",")
    if isinstance(start, str | Set) or not isinstance(start, Iterable):
        return [_exact(0 if start is None else start, "--start, value 1")] * n
    theta = [_exact(value, f"--start, value {place}") for place, value in enumerate(start, 1)]
    if len(theta) != n:
        raise InputError(
            f"the start has {len(theta)} values and the data have {n} constraints; "
            "give one value a constraint, or one for all"
        )
    return theta


def _exact(value: object, place: str) -> Fraction:
    if isinstance(value, str):
        if _NUMBER.fullmatch(text := value.replace("−", "-")):
            return Fraction(text)
        raise InputError(
            f"{place}: {value[:40]!r} is not a plain number of at most 200 characters; "
            "write them as in 1,-0.5,3/2, and one by name with --value NAME=NUMBER"
        )
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Fraction(value)
    if isinstance(value, float) and value.is_integer():
        return Fraction(value)
    raise InputError(f"{place} is not exact; give an int, a Fraction or a string such as '0.1'")
