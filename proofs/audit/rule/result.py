"""What is decided of a rule, and its JSON."""

from dataclasses import asdict, dataclass
from typing import Literal, final

from edra_core import Rule
from proofs.audit.certificates import Fields
from proofs.audit.convergence.result import Audit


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


@final
@dataclass(frozen=True, slots=True)
class RuleDecision:
    """One rule on all consistent data.

    With `converges` come the `bound`, a formula in n and Δ, the `theorem` that it follows from, and
    the proof as the text of a certificate. With `diverges` come an (l, w) of `excess` over the
    threshold, and the audit of a `witness` matrix, unless that is a `ladder` too large to write.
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


def decision_fields(decision: RuleDecision) -> Fields:
    """What `edra rule --json` writes."""
    witness = decision.witness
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
        "ladder": decision.ladder and ladder_fields(decision.ladder),
        "tried": decision.tried,
    }


def ladder_fields(ladder: Ladder) -> Fields:
    return asdict(ladder) | {"columns": ladder.columns}
