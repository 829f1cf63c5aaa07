"""A promotion with its denominators cleared, in any arithmetic that has +, − and ×."""

from dataclasses import dataclass
from typing import Any, final

from edra_core.promotion import Promotion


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
