"""A promotion with its denominators cleared, in any arithmetic that has +, − and ×."""

from dataclasses import dataclass
from typing import Any, final

from edra_core.support.promotion import Promotion


@final
@dataclass(frozen=True, slots=True, eq=False)
class Ratio:
    """`top`/`bottom`, with nothing cancelled. It is defined where none of `divisors` is zero."""

    top: Any
    bottom: Any = 1
    divisors: tuple[Any, ...] = ()

    def __add__(self, other: "Ratio") -> "Ratio":
        top = _times(self.top, other.bottom) + _times(other.top, self.bottom)
        return Ratio(top, _times(self.bottom, other.bottom), self.divisors + other.divisors)

    def __sub__(self, other: "Ratio") -> "Ratio":
        top = _times(self.top, other.bottom) - _times(other.top, self.bottom)
        return Ratio(top, _times(self.bottom, other.bottom), self.divisors + other.divisors)

    def __mul__(self, other: "Ratio") -> "Ratio":
        top, bottom = _times(self.top, other.top), _times(self.bottom, other.bottom)
        return Ratio(top, bottom, self.divisors + other.divisors)

    def __truediv__(self, other: "Ratio") -> "Ratio":
        return self * Ratio(other.bottom, other.top, (*other.divisors, other.top))


def cleared(promotion: Promotion, l: Any, w: Any) -> Ratio:
    return promotion.fold(Ratio(l), Ratio(w), lambda x: Ratio(x.numerator, x.denominator))


def _times(x: Any, y: Any) -> Any:
    if type(x) is int and x == 1:
        return y
    return x if type(y) is int and y == 1 else x * y


def is_affine_in_l(promotion: Promotion) -> bool:
    """Whether, as written, it is a + b·l for each w, with no l in a divisor."""
    return promotion.fold(_Degree(1), _Degree(0), lambda _: _Degree(0)).value <= 1


@final
@dataclass(frozen=True, slots=True)
class _Degree:
    """At least the degree in l. Division by l counts as 2, since it too is not affine."""

    value: int

    def __add__(self, other: "_Degree") -> "_Degree":
        return _Degree(max(self.value, other.value))

    __sub__ = __add__

    def __mul__(self, other: "_Degree") -> "_Degree":
        return _Degree(self.value + other.value)

    def __truediv__(self, other: "_Degree") -> "_Degree":
        return _Degree(self.value + 2 * other.value)
