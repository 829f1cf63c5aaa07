"""The matrices that the appendices discuss, for any number of constraints."""

from edra_core.erc import Matrix
from edra_core.errors import InputError


def staircase(n: int, extra: int) -> Matrix:
    """Row i has a W in column i, then an L, then `extra` more Ws where there is room."""
    if n < 2:
        raise InputError(f"the matrix needs at least 2 constraints, not {n}")
    return Matrix(("e" * i + "WL" + "W" * extra).ljust(n, "e")[:n] for i in range(n - 1))


def diagonal(n: int) -> Matrix:
    """At n = 4, our reading of matrix (26): `WLee eWLe eeWL`."""
    return staircase(n, 0)


def pater(n: int = 5) -> Matrix:
    """At n = 5, our reading of matrix (42): `WLWee eWLWe eeWLW eeeWL`."""
    return staircase(n, 1)


def aggravated(n: int) -> Matrix:
    """At n = 7, matrix (93)."""
    return staircase(n, 2)
