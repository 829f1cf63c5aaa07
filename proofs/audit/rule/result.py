"""What is decided of a rule, and its JSON."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Literal, final

from edra_core import Matrix, Rule
from edra_core.formats.data import unnamed
from edra_core.running.problem import Problem
from edra_core.support.phrases import count
from proofs.audit.certificates import Fields
from proofs.audit.convergence.result import Audit, RuleAudit


@final
@dataclass(frozen=True, slots=True)
class Ladder:
    """A matrix with `l` Ls and `w` Ws a row, whose columns have weights from −`height` to `height`.

    A row has only one W if that has a weight of `alone_from` or more. With `flat`, each column is
    a block of `l`, so many blocks have the weight 0, and only some order is shown to fail.
    """

    l: int
    w: int
    height: int
    alone_from: int | None = None
    flat: int | None = None

    @property
    def columns(self) -> int:
        weighted = 2 * (self.height + self.w - 1)
        return self.l * (weighted + self.flat) if self.flat else weighted + self.l

    @property
    def theorem(self) -> str:
        """The claim which says that it is consistent, and that the rule fails on it."""
        if self.flat:
            return "ladder.blocks"
        return "ladder" if self.l == 1 and self.alone_from is None else "ladder.general"


@final
@dataclass(frozen=True, slots=True, repr=False)
class RuleDecision:
    """One rule on all consistent data.

    With `converges` come the `bound`, a formula in n and Δ, the `theorem` that it follows from, and
    the proof as the text of a certificate. With `diverges` comes the audit of a `witness` matrix,
    unless that is a `ladder` too large to write. Some of its rows have the l Ls and the w Ws of
    `excess`, at which the promotion is above the threshold.
    """

    rule: Rule
    verdict: Literal["converges", "diverges", "undecided"]
    bound: str | None = None
    theorem: str | None = None
    condition: str | None = None
    certificate: str | None = None
    witness: Audit | None = None
    tried: tuple[str, ...] = ()
    excess: tuple[int, int] | None = None
    ladder: Ladder | None = None

    @property
    def never(self) -> bool:
        """Whether no order converges on the matrix. Else `diverges` shows just one that fails."""
        if self.ladder:
            return not self.ladder.flat
        return bool(self.witness and self.witness.rules[0].verdict == "never")

    def __repr__(self) -> str:
        detail = "; ".join(self.tried)
        if self.verdict == "converges":
            detail = f"at most {self.bound} errors, by {self.theorem}"
        elif self.verdict == "diverges":
            shown = self.witness.data.matrix.n if self.witness else 0
            columns = count(self.ladder.columns if self.ladder else shown)
            finding = "no order converges" if self.never else "some order errs for ever"
            detail = f"{finding} on a consistent matrix of {columns} columns"
        return f"<{self.rule.name}: {self.verdict}; {detail}>"


def from_zero(matrix: Matrix, verdict: RuleAudit) -> Audit:
    """The audit of a consistent matrix that was built for this verdict."""
    start = (Fraction(0),) * matrix.n
    return Audit(Problem(unnamed(matrix), start), None, (verdict,))


def decision_fields(decision: RuleDecision) -> Fields:
    """What `edra rule --json` writes."""
    witness, ladder = decision.witness, decision.ladder
    return {
        "rule": decision.rule.name,
        "promote": decision.rule.promote.text,
        "demote": decision.rule.demote,
        "verdict": decision.verdict,
        "bound": decision.bound,
        "theorem": decision.theorem,
        "condition": decision.condition,
        "matrix": witness and [row.cells for row in witness.data.matrix],
        "proof": witness and (proof := witness.rules[0].proof) and proof.fields(),
        "never": decision.never if decision.verdict == "diverges" else None,
        "excess": decision.excess and dict(zip("lw", decision.excess, strict=True)),
        "ladder": ladder and asdict(ladder) | {"columns": ladder.columns},
        "tried": decision.tried,
    }
