"""What a verdict is about: a matrix, a rule and a start."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import final

from proofs.checker.audit.fields import TooLarge, field, numbers
from proofs.checker.audit.matrix import Matrix, named
from proofs.checker.audit.promotion import promotions
from proofs.checker.errors import Invalid

MAX_BITS = 4096


@final
class Setting:
    """`amounts` holds the promotion for each (l, w) that an error on some row could have."""

    def __init__(self, document: Mapping[str, object], matrix: Matrix) -> None:
        self.matrix = matrix
        self.promote, self.demote = field(document, "promote", str), field(document, "demote", str)
        self._rule = rule_text(self.promote, self.demote)
        self.start = numbers(document.get("start"), matrix.n, "the start")
        common_denominator(self.start)

        shapes = sorted({(len(row.losers), len(row.winners)) for row in matrix.rows if all(row)})
        if self.demote == "all":
            counts = [(range(most, most + 1), w) for most, w in shapes]
        else:
            widest = {w: most for most, w in shapes}
            counts = [(range(1, most + 1), w) for w, most in widest.items()]
        size = sum(len(demoted) for demoted, _ in counts)
        matrix.meter.pay(100 * size * (len(self.promote) + 4), "the promotion")
        self.amounts = promotions(self.promote, {(l, w) for demoted, w in counts for l in demoted})

    def __str__(self) -> str:
        start = named(",".join(map(str, self.start))) if any(self.start) else "of zeros"
        return f"on {self.matrix}, from the start {start}, {self._rule}"


def rule_text(promote: str, demote: str) -> str:
    if demote not in ("undominated", "all"):
        raise Invalid("`demote` must be undominated or all")
    demoted = "all" if demote == "all" else "the undominated"
    return f"the rule that promotes by {promote} and demotes {demoted} Ls"


def common_denominator(values: Iterable[Fraction]) -> int:
    common = 1
    for value in values:
        common = lcm(common, value.denominator)
        if max(common, abs(value.numerator)).bit_length() > MAX_BITS:
            raise TooLarge(f"the values need more than {MAX_BITS} bits")
    return common
