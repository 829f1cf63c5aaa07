"""A promotion with its denominators cleared, in any arithmetic that has +, − and ×."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, final

from edra_core.support.promotion import Promotion


@final
@dataclass(frozen=True, slots=True, eq=False)
class Ratio:
    """`top`/`bottom`, with nothing cancelled, where x ≤ y for each (x, y) of `where`.

    It is defined if none of `divisors` is zero. Unless it is `signed`, neither part is negative.
    """

    top: Any
    bottom: Any = 1
    divisors: tuple[Any, ...] = ()
    where: tuple[tuple[Any, Any], ...] = ()
    signed: bool = False

    def joined(self, other: "Ratio", top: Any, bottom: Any) -> "Ratio":
        divisors, where = self.divisors + other.divisors, self.where + other.where
        return Ratio(top, bottom, divisors, where, self.signed or other.signed)

    def crossed(self, other: "Ratio") -> tuple[Any, Any]:
        return _times(self.top, other.bottom), _times(other.top, self.bottom)

    def __add__(self, other: "Ratio") -> "Ratio":
        top = operator.add(*self.crossed(other))
        return self.joined(other, top, _times(self.bottom, other.bottom))

    def __sub__(self, other: "Ratio") -> "Ratio":
        top = operator.sub(*self.crossed(other))
        return replace(self.joined(other, top, _times(self.bottom, other.bottom)), signed=True)

    def __mul__(self, other: "Ratio") -> "Ratio":
        return self.joined(other, _times(self.top, other.top), _times(self.bottom, other.bottom))

    def __truediv__(self, other: "Ratio") -> "Ratio":
        divisors = (*other.divisors, other.top)
        return self * replace(other, top=other.bottom, bottom=other.top, divisors=divisors)

    def at_most(self, other: "Ratio") -> tuple[Any, Any]:
        common = _times(self.bottom, other.bottom) if self.signed or other.signed else 1
        left, right = self.crossed(other)
        return _times(left, common), _times(right, common)


def _times(x: Any, y: Any) -> Any:
    if type(x) is int and x == 1:
        return y
    return x if type(y) is int and y == 1 else x * y


@final
@dataclass(frozen=True, slots=True)
class _Pieces:
    ratios: tuple[Ratio, ...]

    def _each(self, other: "_Pieces", combine: Callable[[Ratio, Ratio], Ratio]) -> "_Pieces":
        return _Pieces(tuple(combine(x, y) for x, y in product(self.ratios, other.ratios)))

    def __add__(self, other: "_Pieces") -> "_Pieces":
        return self._each(other, operator.add)

    def __sub__(self, other: "_Pieces") -> "_Pieces":
        return self._each(other, operator.sub)

    def __mul__(self, other: "_Pieces") -> "_Pieces":
        return self._each(other, operator.mul)

    def __truediv__(self, other: "_Pieces") -> "_Pieces":
        return self._each(other, operator.truediv)

    def either(self, other: "_Pieces", *, least: bool) -> "_Pieces":
        def chosen(x: Ratio, y: Ratio) -> Ratio:
            both = x.joined(y, x.top, x.bottom)
            return replace(both, where=(*both.where, x.at_most(y) if least else y.at_most(x)))

        return _Pieces(self._each(other, chosen).ratios + other._each(self, chosen).ratios)


def pieces(promotion: Promotion, l: Any, w: Any) -> tuple[Ratio, ...]:
    """A ratio for each way that the mins and maxes can go. At each l, w ≥ 1, one of them holds."""
    return promotion.fold(
        _Pieces((Ratio(l),)),
        _Pieces((Ratio(w),)),
        lambda x: _Pieces((Ratio(x.numerator, x.denominator),)),
        lambda x, y: x.either(y, least=True),
        lambda x, y: x.either(y, least=False),
    ).ratios


@final
@dataclass(frozen=True, slots=True)
class Size:
    """Of a promotion with its powers written out.

    `degree` is at least that in l. Division by l counts as 2, and so does a choice that depends on
    l, since they too are not affine.
    """

    degree: int = 0
    variables: int = 0
    choices: int = 0

    def _with(self, other: "Size", degree: int, more: int = 0) -> "Size":
        return Size(degree, self.variables + other.variables, self.choices + other.choices + more)

    def __add__(self, other: "Size") -> "Size":
        return self._with(other, max(self.degree, other.degree))

    __sub__ = __add__

    def __mul__(self, other: "Size") -> "Size":
        return self._with(other, self.degree + other.degree)

    def __truediv__(self, other: "Size") -> "Size":
        return self._with(other, self.degree + 2 * other.degree)

    def either(self, other: "Size") -> "Size":
        return self._with(other, 2 * max(self.degree, other.degree), 1)


def size(promotion: Promotion) -> Size:
    return promotion.fold(Size(1, 1), Size(0, 1), lambda _: Size(), Size.either, Size.either)


def is_affine_in_l(promotion: Promotion) -> bool:
    """Whether, as written, it is a + b·l for each w."""
    return size(promotion).degree <= 1
