"""Searching among staircases for a small consistent matrix on which a rule never converges."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from edra_core import Matrix, Rule, stratify
from edra_core.families import staircase
from proofs.audit.budget import Search
from proofs.audit.convergence.evidence.cases import refute
from proofs.audit.convergence.evidence.theorem import theorems
from proofs.audit.convergence.result import Audit, RuleAudit
from proofs.audit.convergence.space import rows_of, space_of
from proofs.audit.rule.result import from_zero

SIZES = (*range(2, 13), 14, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128)
EXTRAS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
COPIES = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128)
MAX_COLUMNS = 400


class Shape(NamedTuple):
    """A staircase with `extra` Ws after each L, each column `copies` times, and `padding` Ls."""

    size: int
    extra: int
    copies: int
    padding: int

    @property
    def columns(self) -> int:
        return self.size * self.copies + self.padding

    def dynamics(self, rule: Rule) -> tuple[object, ...]:
        """Copies and padding matter only through the promotions that they lead to."""
        counts = range(self.copies, (self.extra + 2) * self.copies, self.copies)
        return self.size, *(rule.promote(self.copies + self.padding, w) for w in counts)

    def matrix(self) -> Matrix:
        return Matrix(
            "".join(cell * self.copies for cell in row.cells) + "L" * self.padding
            for row in staircase(self.size, self.extra)
        )


def shapes(rule: Rule) -> Iterator[Shape]:
    """Small and quick ones first. Padding soon stops counting, unless all Ls are demoted."""
    widenings = [(copies, 0) for copies in COPIES]
    if rule.demote == "all":
        widenings += [(1, padding) for padding in COPIES]
    every = (Shape(n, extra, *wide) for n, extra, wide in product(SIZES, EXTRAS, widenings))
    fitting = (x for x in every if x.extra <= x.size - 2 and x.columns <= MAX_COLUMNS)
    return iter(sorted(fitting, key=lambda shape: (shape.columns * shape.size, shape)))


def small_staircase(rule: Rule, most_columns: int) -> Search[Audit | None]:
    seen = set()
    for shape in (shape for shape in shapes(rule) if shape.columns <= most_columns):
        yield (shape.extra + 1) * (4 + len(rule.promote.text))
        if (dynamics := shape.dynamics(rule)) in seen:
            continue
        seen.add(dynamics)
        matrix, start = shape.matrix(), (Fraction(0),) * shape.columns
        amounts = rule.amounts(matrix)
        yield 50 + shape.size * shape.columns // 8 + len(amounts) * (8 + len(rule.promote.text))
        if not any(theorems(rule, amounts, start)) and (
            space := space_of(rows_of(matrix), rule, start)
        ):
            cases = yield from refute(space, space.start)
            if cases and stratify(matrix).consistent:
                return from_zero(matrix, RuleAudit(rule, "never", cases))
    return None
