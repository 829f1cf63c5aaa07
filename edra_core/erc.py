"""Elementary ranking conditions (ERCs) and matrices of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import final

from edra_core.errors import InputError


@final
@dataclass(frozen=True, slots=True)
class Erc:
    """One winner–loser comparison: `W`, `L` or `e` for each constraint.

    `winners` and `losers` are the columns, from 0, of the winner- and loser-preferrers.

    >>> Erc("WLWe").winners
    (0, 2)
    """

    cells: str
    winners: tuple[int, ...] = field(init=False, repr=False, compare=False)
    losers: tuple[int, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if rest := self.cells.lstrip("WLe"):
            column = len(self.cells) - len(rest) + 1
            raise InputError(f"column {column}: {rest[0]!r} is no ERC entry; write W, L or e")
        for name, letter in (("winners", "W"), ("losers", "L")):
            columns = tuple([k for k, cell in enumerate(self.cells) if cell == letter])
            object.__setattr__(self, name, columns)

    @staticmethod
    def of(n: int, winners: Iterable[int], losers: Iterable[int]) -> "Erc":
        """The ERC with its Ws and Ls in these columns."""
        cells = dict.fromkeys(winners, "W") | dict.fromkeys(losers, "L")
        return Erc("".join([cells.get(k, "e") for k in range(n)]))

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        return self.cells


@final
@dataclass(frozen=True, slots=True, init=False)
class Matrix:
    """One or more ERCs over the same `n` constraints.

    >>> Matrix(["WLe", "eWL"]).n
    3
    """

    rows: tuple[Erc, ...]

    def __init__(self, rows: Iterable[Erc | str]) -> None:
        ercs: list[Erc] = []
        for number, row in enumerate(rows, 1):
            try:
                ercs.append(row if isinstance(row, Erc) else Erc(row))
            except InputError as error:
                raise InputError(f"row {number}, {error}") from None
            if len(row) != len(ercs[0]):
                raise InputError(
                    f"row {number} has {len(row)} entries and row 1 has {len(ercs[0])}; "
                    "give each row one entry a constraint"
                )
        if not ercs or not ercs[0].cells:
            raise InputError("the matrix is empty; give at least one ERC, such as WLe")
        object.__setattr__(self, "rows", tuple(ercs))

    @property
    def n(self) -> int:
        """The number of constraints."""
        return len(self.rows[0])

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Erc]:
        return iter(self.rows)

    def __str__(self) -> str:
        return " ".join(row.cells for row in self.rows)
