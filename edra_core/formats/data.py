"""What a reader returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import final

from edra_core.erc import Matrix


@final
@dataclass(frozen=True, slots=True)
class Data:
    """One ERC a winner–loser pair, in file order, with the user's own names.

    The three counts of inputs are `None` unless the file holds tableaux.
    """

    matrix: Matrix
    constraints: tuple[str, ...]
    notes: tuple[str, ...] = ()
    inputs: int | None = None
    inputs_without_winner: int | None = None
    inputs_with_variation: int | None = None
    labels: Sequence[str] = field(default=(), repr=False)

    def label(self, row: int) -> str:
        """The input and `winner ~ loser` of a row, counted from 0, or else its number from 1."""
        return (self.labels[row] if self.labels else "") or f"row {row + 1}"
