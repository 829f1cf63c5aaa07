"""What one cell means: a number, a count of marks, a frequency or an ERC entry."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache

from edra_core.errors import InputError
from edra_core.formats.names import shown
from edra_core.tableau import Mark

MINUS = ("-", "−", "–")
_NUMBER = re.compile(
    r"(?=.{1,100}$)[-+−–]?(\d+/0*[1-9]\d*|(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?)", re.ASCII
)
_STARS = re.compile(r"[*∗][*∗! ]*")
_ANNOTATED = re.compile(r"[*∗! ]*([WL])[*∗! ]*")  # As in a tableau that also shows the marks.
_COUNTED = re.compile(r"\d+!? ?[WL]|[WL] \d+!?")  # `L2` is a label.
_HANDS = ("☞", "☛", "👉", "\uf046")  # The last is that of Wingdings.
POINTERS = (*_HANDS, "→", "⇒", "►", "▶", "->", "=>")
_WINS = {"w", "win", "wins", "winner", "won", "opt", "optimal", "optimum", "yes", "y", "true"}
_WINS.update("✓✔√", POINTERS)
_LOSES = {"", "l", "lose", "loses", "loser", "lost", "no", "n", "false", "suboptimal", "✗", "✘"}
_VERDICTS = {*POINTERS, "winner", "wins", "optimal", "loser", "loses", "suboptimal"}
_POINTED = re.compile(rf"(\(?([a-z]|\d+)[.)] ?)?({'|'.join(_HANDS)})|{'|'.join(POINTERS)}")
_LETTERS = {"W": "W", "w": "W", "L": "L", "l": "L", "e": "e", "E": "e", "": "e"}
_TRUTH = {"True": "1", "False": "0"}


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
    return is_number(cell.removesuffix("!").removesuffix("%").rstrip()) or is_stars(cell)


def is_stars(cell: str) -> bool:
    return bool(_STARS.fullmatch(cell))


@lru_cache(maxsize=4096)
def size(cell: str) -> float:
    """Roughly what a count amounts to, for evidence on its column. Anything else is 0."""
    if is_stars(cell):
        return cell.count("*") + cell.count("∗")
    value = number(cell.removesuffix("!").removesuffix("%").rstrip()) or 0
    return float(max(min(value, 10**300), -(10**300))) / (100 if cell.endswith("%") else 1)


def is_fraction(cell: str) -> bool:
    return cell.endswith("%") or not float(size(cell)).is_integer()


def is_value(cell: str) -> bool:
    return is_letter(cell) or is_count(cell)


def is_pointed(candidate: str) -> bool:
    """Whether it is marked as the winner, as `☞ pa` and `a. ☞ pa` are."""
    return bool(_POINTED.match(candidate))


def has_pointed(candidates: Collection[str]) -> bool:
    text = "".join(candidates)
    return any(hand in text for hand in POINTERS) and any(map(is_pointed, candidates))


def only_points(cells: Collection[str]) -> bool:
    """Whether a column with these cells can only be marking the winners."""
    return bool(cells) and all(cell.lower() in _VERDICTS for cell in cells)


def unpointed(candidate: str) -> str:
    hand = _POINTED.match(candidate)
    return (hand and candidate[hand.end() :].strip("\ufe0e\ufe0f ")) or candidate


def is_frequency(cell: str) -> bool:
    if cell.lower() in _LOSES or cell.lower() in _WINS:
        return True
    return is_count(cell) and not cell.startswith(("*", "∗", *MINUS))


def letter(cell: str) -> str:
    if annotated := _ANNOTATED.fullmatch(cell):
        return annotated[1]
    if cell not in _LETTERS:
        raise _refusal(
            cell, "ERC entry", "write W, L or e, or give --ignore if the column is no constraint"
        )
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
    return Fraction(cell.replace(",", ".").replace("−", "-").replace("–", "-"))


def marks(cell: str, grouping: str) -> Mark:
    if not cell or _STARS.fullmatch(cell):
        return cell.count("*") + cell.count("∗")
    value = number(cell.removesuffix("!"), grouping)
    if value is None:
        remedy = "write a number or stars, or give --ignore if the column is no constraint"
        raise _refusal(cell, "count of violations", remedy)
    return value.numerator if value.denominator == 1 else value


def frequency(cell: str, grouping: str) -> Fraction:
    if (word := cell.lower()) in _LOSES or word in _WINS:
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


def as_text(value: object) -> str:
    """A value of a workbook or a frame, as a spreadsheet shows it: to 15 digits, NaN as a blank."""
    if isinstance(value, str):
        return value.strip()
    if value is None or (text := str(value)) in ("nan", "NaN", "<NA>", "NaT"):
        return ""
    return f"{value:.15g}" if isinstance(value, float) else _TRUTH.get(text, text)
