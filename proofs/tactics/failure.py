"""What a failed step leaves behind."""

from dataclasses import dataclass
from typing import Literal, final

from edra_core.errors import EdraError
from proofs.language import Expr
from proofs.tactics.facts import Index, Step
from proofs.tactics.goals import Goal
from proofs.verdict.lemmas import Lemma


@final
@dataclass(frozen=True, slots=True, eq=False)
class Assertion:
    """A step as it was written, whether or not it follows. `line` is FILE:N."""

    name: str
    formula: Expr
    line: str
    assumed: tuple[Expr, ...]
    """Beside the hypotheses."""
    indices: tuple[Index, ...]
    """Those that are fixed there. One that is `inclusive` is the variable of its induction."""
    by_algebra: bool = False


@final
@dataclass(frozen=True, slots=True, eq=False)
class Failure:
    """The `goal` was not shown, in the proof of `lemma`, after the steps in `earlier`."""

    lemma: Lemma
    step: Assertion
    case: Literal["base", "step"] | None
    goal: Goal
    earlier: tuple[Step, ...]


class StepFailed(EdraError):
    """A proof is not finished. That alone does not make its statement false."""

    def __init__(self, message: str, failure: Failure | None = None) -> None:
        super().__init__(message)
        self.failure = failure
