"""Numbers, lists and strings as Lean text, and the long lists of numbers that proofs use."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count, pairwise
from math import isqrt

from edra_core.support.phrases import exact

KERNEL = "(by decide +kernel)"
_PAGE = 64


def items(texts: Iterable[object]) -> str:
    return f"[{', '.join(map(str, texts))}]"


def lines(texts: Iterable[str]) -> str:
    """A list with an item a line."""
    return "[" + ",".join(f"\n  {text}" for text in texts) + "]"


def rational(value: Fraction | int) -> str:
    return f"({exact(value)})" if value < 0 or value.denominator != 1 else exact(value)


def vector(values: Iterable[Fraction | int]) -> str:
    return f"(mark {items(map(exact, values))})"


def string(text: str) -> str:
    """Invisible characters are spelt out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return '"' + shown.replace("\\", "\\\\").replace('"', '\\"') + '"'


def packed(digits: Iterable[int], width: int) -> int:
    return sum(digit << width * place for place, digit in enumerate(digits))


def width_of(numbers: Iterable[int]) -> int:
    return max(numbers, default=0).bit_length() or 1


def slots(numbers: Sequence[int]) -> str:
    """A function from places to these numbers. See `Pages` in the library."""
    width = width_of(numbers)

    def tree(pages: Sequence[int]) -> str:
        if len(pages) == 1:
            return f"(.page {pages[0]:#x})"
        return f"(.fork {tree(pages[::2])}\n  {tree(pages[1::2])})"

    pages = [packed(numbers[i : i + _PAGE], width) for i in range(0, len(numbers) or 1, _PAGE)]
    return f"Pages.slot {tree(pages)} {width}"


def records(name: str, rows: Sequence[Sequence[int]]) -> str:
    """Defines a function from a row and a place in it to the number there."""
    width = width_of(number for row in rows for number in row)
    return (
        f"{define(f'{name}s', slots([packed(row, width) for row in rows]))}"
        f"{define(name, f'fun k i => digit {width} (force k {name}s) i')}"
    )


def locator(keys: Sequence[int], key_at: str) -> str:
    """Defines `locate`, which finds the place of a key. `key_at` is the key at the place `i`."""
    size = next(p for p in count(4 * len(keys) + 3) if all(p % d for d in range(2, isqrt(p) + 1)))
    table: dict[int, int] = {}
    for place, key in enumerate(keys):
        table[next(slot for slot in count(key % size) if slot not in table)] = place
    index = slots([table.get(slot, 0) for slot in range(max(table, default=0) + 1)])
    found = f"fun key => probe index (Nat.mod key {size}) fun i => Nat.beq ({key_at}) key"
    return define("index", index) + define("locate", found)


def define(name: str, value: str) -> str:
    return f"noncomputable def {name} :=\n  {value}\n"


def upto(name: str, check: str, total: int, each: int) -> str:
    """The theorem that a check holds below `total`, from one theorem for `each` so many."""
    cuts = [*range(0, total, max(1, each)), total]
    text = f"theorem {name}0 : Upto ({check}) 0 := .none\n"
    for first, last in pairwise(cuts):
        text += f"theorem {name}{last} : Upto ({check}) {last} := {name}{first}.more _ {KERNEL}\n"
    return text + f"theorem {name} : Upto ({check}) {total} := {name}{total}\n"
