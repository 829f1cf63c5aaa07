"""What one cell means: a number, a count of marks, a frequency or an ERC entry."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar, final

from edra_core.errors import InputError
from edra_core.formats.names import shown

_T = TypeVar("_T")
_NUMBER = re.compile(
    r"(?=.{1,100}$)[-+−]?(\d+/0*[1-9]\d*|(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?)", re.ASCII
)
_STARS = re.compile(r"[*∗][*∗! ]*")
_ANNOTATED = re.compile(r"[*∗! ]*([WL])[*∗! ]*")  # As in a tableau that also shows the marks.
_COUNTED = re.compile(r"\d+!? ?[WL]|[WL] ?\d+!?")
POINTERS = ("☞", "☛", "👉", "→", "⇒", "►", "▶", "->", "=>")
_WINS = {
    "w",
    "win",
    "wins",
    "winner",
    "won",
    "opt",
    "optimal",
    "optimum",
    "yes",
    "y",
    "✓",
    "✔",
    "√",
}
_WINS.update(POINTERS)
_LOSES = {"", "l", "lose", "loses", "loser", "lost", "no", "n", "false", "suboptimal", "✗", "✘"}
_POINTED = re.compile(rf"(\(?([a-z]|\d+)[.)] ?)?({'|'.join(POINTERS[:3])})|{'|'.join(POINTERS)}")
_LETTERS = {"W": "W", "w": "W", "L": "L", "l": "L", "e": "e", "E": "e", "": "e"}


@final
class Memo(dict[str, _T]):
    """A parser that remembers its answers, since a large table has few distinct cells."""

    def __init__(self, parse: Callable[[str], _T]) -> None:
        self.parse = parse

    def __missing__(self, cell: str) -> _T:
        value = self.parse(cell)
        if len(self) < 10_000:
            self[cell] = value
        return value


def is_letter(cell: str) -> bool:
    return bool(cell) and cell in _LETTERS


@lru_cache(maxsize=4096)
def is_entry(cell: str) -> bool:
    """Whether the cell is typed like an ERC entry, valid or not."""
    return is_letter(cell) or bool(_ANNOTATED.fullmatch(cell) or _COUNTED.fullmatch(cell))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


@lru_cache(maxsize=4096)
def is_count(cell: str) -> bool:
    """Whether the cell is typed like marks or a frequency, valid or not."""
    return is_number(cell.removesuffix("!").removesuffix("%").rstrip()) or bool(
        _STARS.fullmatch(cell)
    )


def is_value(cell: str) -> bool:
    return is_letter(cell) or is_count(cell)


def winner_word(cell: str) -> bool:
    return cell.lower() in _WINS


def is_pointed(candidate: str) -> bool:
    """Whether it is marked as the winner, as `☞ pa` and `a. ☞ pa` are."""
    return bool(_POINTED.match(candidate))


def is_frequency(cell: str) -> bool:
    if cell.lower() in _LOSES or cell.lower() == "true" or winner_word(cell):
        return True
    return is_count(cell) and cell[0] not in "*∗-−"


def letter(cell: str) -> str:
    if annotated := _ANNOTATED.fullmatch(cell):
        return annotated[1]
    if cell not in _LETTERS:
        raise _refusal(cell, "ERC entry", "write W, L or e")
    return _LETTERS[cell]


def number(cell: str, grouping: str = "") -> Fraction | None:
    """The exact value, if any. `grouping` holds the signs that might set off thousands."""
    if not is_number(cell):
        return None
    if (match := re.fullmatch(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}", cell)) and match[1] in grouping:
        raise InputError(
            f"in {shown(cell)}, {match[1]!r} may mark decimals or thousands; "
            f"write {cell.replace(match[1], '')} or {cell}0"
        )
    return Fraction(cell.replace(",", ".").replace("−", "-"))


def marks(cell: str, grouping: str) -> int:
    if not cell or _STARS.fullmatch(cell):
        return cell.count("*") + cell.count("∗")
    value = number(cell.removesuffix("!"), grouping)
    if value is None or value.denominator != 1:
        raise _refusal(cell, "count of violations", "write 0, 1, 2, … or stars, or leave it blank")
    return int(value)


def frequency(cell: str, grouping: str) -> Fraction:
    if (word := cell.lower()) in _LOSES or word in _WINS or word == "true":
        return Fraction(word not in _LOSES)
    value = number(cell.removesuffix("%").rstrip(), grouping)
    if value is None or value < 0:
        raise _refusal(cell, "frequency", "write 1 for a winner, or a plain number such as 0.25")
    return value / 100 if cell.endswith("%") else value


def difference(cell: str, positive: str) -> str:
    """The entry for a signed difference, where a positive one is `positive`."""
    value = number(cell or "0")
    if value is None:
        raise _refusal(cell, "signed difference", "write a number, such as -1, 0 or 2")
    return "e" if value == 0 else "W" if (value > 0) == (positive == "W") else "L"


def _refusal(cell: str, kind: str, remedy: str) -> InputError:
    if cell.startswith("="):
        remedy = "a formula needs its value, so open the file in a spreadsheet and save it again"
    return InputError(f"{shown(cell)} is no {kind}; {remedy}")
