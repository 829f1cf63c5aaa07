"""What a verdict is about: a matrix, a learner and a start."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import final

from proofs.checker.audit import pinned
from proofs.checker.audit.matrix import Matrix, named
from proofs.checker.audit.promotion import promotions
from proofs.checker.audit.tableaux import Tableaux
from proofs.checker.errors import Invalid
from proofs.checker.fields import TooLarge, field, numbers

MAX_BITS = 4096


@final
class Setting:
    """`amounts` holds the promotion for each (l, w) that an error on some row could have.

    There are `tableaux` if the learner picks its own loser. `shown` has each part of the evidence
    that has been checked, by its key: a file may hold other keys, and they prove nothing.
    """

    def __init__(
        self, document: Mapping[str, object], matrix: Matrix, check_theorem: pinned.CheckTheorem
    ) -> None:
        self.matrix, self._check_theorem = matrix, check_theorem
        self.edcd = document.get("rule") == "edcd" and "promote" not in document
        if self.edcd:
            self.promote, self.demote = "0", "undominated"
            self._rule = "Error-Driven Constraint Demotion"
        else:
            self.promote, self.demote = (field(document, key, str) for key in ("promote", "demote"))
            self._rule = rule_text(self.promote, self.demote)
        if (losers := document.get("losers", "any")) not in ("own", "any"):
            raise Invalid("`losers` must be own or any")
        self.tableaux = Tableaux(document.get("tableaux"), matrix) if losers == "own" else None
        self.sums: list[object] = []
        self.shown = {"start": document.get("start"), "sums": self.sums}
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
        fed = f"with its own losers in {self.tableaux}" if self.tableaux else "with any losers"
        return f"on {self.matrix}, {fed}, from the start {start}, {self._rule}"

    def require(self, theorem: str, embedded: object = None) -> None:
        pinned.require(theorem, self._check_theorem, embedded)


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
