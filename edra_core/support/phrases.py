"""Numbers and lists as they stand in a sentence. Each list is cut to a readable length."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

MAX_ITEMS = 40


def exact(value: Fraction | int) -> str:
    """As `str`, which refuses the thousands of digits that Theorem 3's bound can have."""
    top, bottom = (f"{Decimal(part):f}" for part in value.as_integer_ratio())
    return top if bottom == "1" else f"{top}/{bottom}"


def with_decimal(value: Fraction | int) -> str:
    """An exact number, and beside a fraction its decimal.

    >>> with_decimal(3), with_decimal(Fraction(-7, 6)), with_decimal(Fraction(5, 4))
    ('3', '-7/6 (≈ -1.167)', '5/4 (1.25)')
    """
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return exact(value)
    quotient = Decimal(top) / Decimal(bottom)
    decimal = f"{quotient:.3f}".rstrip("0").rstrip(".") if abs(top) >= bottom else f"{quotient:.3g}"
    return f"{exact(value)} ({'' if Decimal(decimal) == value else '≈ '}{decimal})"


def count(value: int) -> str:
    """A count; or, if it is very long, a power of ten above it."""
    return f"{value:,}" if value < 10**24 else f"10^{len(exact(value))}"


def counted(value: int, noun: str) -> str:
    return f"{count(value)} {noun}{'' if value == 1 else 's'}"


def abridged(items: Sequence[str], most: int = MAX_ITEMS, *, hint: str = "") -> list[str]:
    """The first few items, and then one that counts the rest.

    >>> abridged("abcd", 2, hint="--json has them all")
    ['a', 'b', '… and 2 more; --json has them all']
    """
    rest = f"… and {len(items) - most:,} more" + (f"; {hint}" if hint else "")
    return [*items[:most], rest] if len(items) > most else list(items)


def listed(items: Sequence[str], joint: str = ", ", *, most: int = MAX_ITEMS) -> str:
    """
    >>> listed("abcd", most=2)
    'a, b … and 2 more'
    """
    shown = abridged(items, most)
    return " ".join([joint.join(shown[:most]), *shown[most:]])
