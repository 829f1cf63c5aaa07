"""Reading a hostile document: every value is checked, and all work is paid for in advance."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar, final

from proofs.checker.errors import Invalid

MAX_WORK = 400_000_000
MAX_DIGITS = 4000

_Value = TypeVar("_Value")
_NUMBER = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}(/[1-9][0-9]{{0,{MAX_DIGITS - 1}}})?")


class TooLarge(Invalid):
    """The certificate may be right, but it exceeds a limit of the checker."""


@final
class Meter:
    """The work left for one certificate. A unit is about one look at one cell of the matrix."""

    def __init__(self) -> None:
        self.left = MAX_WORK

    def pay(self, work: int, what: str) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLarge(f"{what} would take more work than the checker allows")


def typed(value: object, kind: type[_Value], what: str) -> _Value:
    if type(value) is not kind:
        raise Invalid(f"{what} is missing, or is no {kind.__name__}")
    return value


def field(document: Mapping[str, object], key: str, kind: type[_Value]) -> _Value:
    return typed(document.get(key), kind, f"`{key}`")


def number(value: object, what: str) -> Fraction:
    text = typed(value, str, what)
    if not _NUMBER.fullmatch(text):
        raise Invalid(f"{what} is not a number such as -7/6, of at most {MAX_DIGITS} digits")
    return Fraction(text)


def numbers(value: object, size: int, what: str) -> list[Fraction]:
    items = typed(value, list, what)
    if len(items) != size:
        raise Invalid(f"{what} must have one value a column")
    return [number(item, f"a value of {what}") for item in items]


def positions(value: object, size: int, what: str) -> list[int]:
    """Rows or columns, which a certificate counts from 1 and the checker from 0."""
    items = typed(value, list, what)
    if not all(type(item) is int and 1 <= item <= size for item in items):
        raise Invalid(f"{what} may hold only whole numbers from 1 to {size}")
    return [item - 1 for item in items]
