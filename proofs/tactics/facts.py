"""What a proof is made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict, final

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.terms import INT, Refused, Symbol, Term
from proofs.language import Expr, Value, lift
from proofs.verdict.lemmas import Lemma


@final
@dataclass(frozen=True, slots=True, eq=False)
class Index:
    """A variable that stands for any index of a range. After an induction, the size is one too."""

    symbol: Symbol
    size: Term
    inclusive: bool = False


@final
@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A theorem. Cited outside their scope, its `indices` are tried at those in sight."""

    theorem: Theorem
    indices: tuple[Index, ...] = ()

    def at(self, *values: Value) -> "Fact":
        """The fact with these values for its last indices."""
        terms = [lift(value).term for value in values]
        if not 0 < len(terms) <= len(self.indices) or any(term.sort != INT for term in terms):
            names = ", ".join(index.symbol.name for index in self.indices) or "none"
            raise Refused(f"`at` takes an integer for each of the step's last indices ({names})")
        kept, chosen = self.indices[: -len(terms)], self.indices[-len(terms) :]
        mapping = {index.symbol: term for index, term in zip(chosen, terms, strict=True)}
        return Fact(rules.instance(self.theorem, mapping), kept)


@final
@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A named step as it was written, for the reader."""

    name: str
    formula: Expr
    method: str
    fact: Fact


Reason = Fact | Lemma | Expr


class Hints(TypedDict, total=False):
    """What a step may use. Only `by` is usual: the tactic finds the rest for itself."""

    by: Iterable[Reason]
    """Earlier steps, lemmas and claims, and the hypotheses whose quantifiers are needed."""
    at: Mapping[Expr, Sequence[Value]]
    """Further indices to try, by range: `{T: [t + 1]}`."""
    cases: Iterable[Expr]
    """Conditions inside an `If` whose quantifiers are needed."""
    unfold: Iterable[Value]
    """Further sizes at which sums, counts and powers are unfolded."""
    finite: Mapping[Expr, int]
    """Sizes with a known value: their ranges are written out in full."""
    signs: bool
    """Whether to use all that is known of each product in sight, or nothing."""
    depth: int
    """How many times in a row an instance may bring a new index into sight.

    With −1 no index is in sight, and quantified formulas are used whole.
    """
