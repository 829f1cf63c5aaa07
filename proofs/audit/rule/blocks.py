"""Ladders of blocks, for a rule that promotes too much only with l ≥ 2 undominated Ls.

Each column of a ladder becomes a block of l. An L covers its block, and a W is any one column of
its block. Promoting the lowest keeps a block together, so it moves like one column under p/l.
"""

from dataclasses import replace
from itertools import product
from math import lcm

from edra_core import Matrix, Rule
from proofs.audit.convergence.result import Audit, RuleAudit
from proofs.audit.rule import ladders
from proofs.audit.rule.result import Ladder
from proofs.audit.rule.witness import from_zero


def ladder_at(rule: Rule, l: int, w: int) -> Ladder | None:
    """Its flat part is so long that the values must fall by more there than a block can spread."""
    if not (ladder := ladders.smallest_ladder(lambda count: rule.promote(l, count) / l, l, w)):
        return None
    amounts = [rule.promote(l, count) for count in {w, ladder.w}]
    return replace(ladder, flat=int(max(amounts) * lcm(*(p.denominator for p in amounts))))


def witness(rule: Rule, ladder: Ladder) -> Audit | None:
    """The matrix, unless it is too large. Its proof is the ladder's sizes."""
    l, cells = ladder.l, ladder.columns**2
    if not ladders.can_be_written(ladder) or cells * l ** (ladder.w - 1) > ladders.MAX_CELLS:
        return None
    spelled = {
        "e": ["e" * l],
        "L": ["L" * l],
        "W": [("e" * i + "W").ljust(l, "e") for i in range(l)],
    }
    rows = (product(*map(spelled.__getitem__, row)) for row in ladders.rows(ladder))
    matrix = Matrix("".join(blocks) for choices in rows for blocks in choices)
    return from_zero(matrix, RuleAudit(rule, "undecided", None))
