"""One module a kind of evidence. Each check returns only if the evidence holds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from proofs.checker.audit.setting import Setting, common_denominator
from proofs.checker.errors import Invalid
from proofs.checker.fields import numbers


class Bound(NamedTuple):
    """Every order converges, for this `reason`.

    From θ, none makes more than `errors` + Σ `slope`·(θ − start) errors. With no `slope`, that is
    known of the start alone.
    """

    reason: str
    errors: Fraction | None
    slope: list[Fraction]

    @property
    def limit(self) -> int | None:
        return None if self.errors is None else self.errors // 1


def weights_of(setting: Setting, proof: Mapping[str, object]) -> list[Fraction]:
    weights = numbers(proof.get("weights"), setting.matrix.n, "`weights`")
    common_denominator(weights)
    if min(weights) < 0:
        raise Invalid("a weight is negative")
    setting.shown["weights"] = proof["weights"]
    return weights


def words_of(*values: int) -> int:
    """How many times as much the arithmetic costs, on numbers of this length."""
    return 1 + max(values).bit_length() // 256
