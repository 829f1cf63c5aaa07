"""What verification finds, as plain frozen values for the terminal, JSON, HTML and the lock."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, final

from proofs.language.printing import Formula
from proofs.suite.examples import Example
from proofs.suite.failures import FailedStep
from proofs.theory.readings import STANDARD
from proofs.verdict.claim import Scope, Verdict
from proofs.verdict.statement import Definition


@final
@dataclass(frozen=True, slots=True)
class Hypothesis:
    """`needed` is true if the claim fails without it, and `None` if that is not known."""

    name: str
    formula: Formula
    searched: bool = False
    counterexample: Example | None = None

    @property
    def needed(self) -> Literal[True] | None:
        return True if self.counterexample else None


@final
@dataclass(frozen=True, slots=True)
class Step:
    """A named step. `lemma` is empty in the claim's own proof, and else names a lemma it uses."""

    name: str
    formula: Formula
    method: str
    lemma: str = ""


@final
@dataclass(frozen=True, slots=True, kw_only=True)
class ClaimResult:
    """The verdict on one claim, with its evidence. `reason` says why it is undecided, if it is."""

    id: str
    own: bool
    """Whether it is a user's claim, and not one of the suite."""
    source: str
    statement: str
    verdict: Verdict
    expected: Verdict
    scope: Scope
    reason: str
    symbols: str
    """What values each symbol takes, as in "integer T, n; real θ(·, ·)"."""
    domain: tuple[Formula, ...]
    hypotheses: tuple[Hypothesis, ...]
    conclusion: Formula
    definitions: tuple[Definition, ...]
    formal: list[str]
    """The statement as lines of text, with the definitions that it uses."""
    hash: str
    depends_on: tuple[str, ...]
    steps: tuple[Step, ...]
    witness: Example | None
    counterexample: Example | None
    values: Mapping[str, Any]
    readings: tuple[str, ...]
    note: str
    repair: str | None
    failed_step: FailedStep | None
    warnings: tuple[str, ...]
    seconds: float

    @property
    def ok(self) -> bool:
        return self.verdict == self.expected

    @property
    def disputable(self) -> tuple[str, ...]:
        """The readings in whose place another plausible one would change the verdict."""
        return tuple(reading for reading in self.readings if reading not in STANDARD)

    def as_json(self, *, steps: bool = False) -> dict[str, Any]:
        def shown(found: Example | None) -> Mapping[str, Any] | None:
            return found.values if found else None

        plain = "id source statement formal verdict expected scope reason hash depends_on values"
        remarks = "own readings disputable warnings note repair"
        fields = {key: getattr(self, key) for key in f"{plain} {remarks}".split()}
        fields["failed_step"] = self.failed_step and self.failed_step.as_json()
        fields["witness"] = shown(self.witness)
        fields["counterexample"] = shown(self.counterexample)
        fields["hypotheses"] = [
            {
                "name": hypothesis.name,
                "formula": hypothesis.formula.text,
                "needed": hypothesis.needed,
                "searched": hypothesis.searched,
                "counterexample": shown(hypothesis.counterexample),
            }
            for hypothesis in self.hypotheses
        ]
        if steps:
            fields["steps"] = [
                {"name": s.name, "formula": s.formula.text, "method": s.method, "lemma": s.lemma}
                for s in self.steps
            ]
        return fields


@final
@dataclass(frozen=True, slots=True)
class Change:
    """How a claim differs from the lock. Only `new` and `restated` are no findings."""

    id: str
    kind: Literal["statement", "verdict", "scope", "words", "edited", "restated", "missing", "new"]
    before: tuple[str, ...]
    after: tuple[str, ...]


@final
@dataclass(frozen=True, slots=True)
class Verification:
    """The results of one run. With `accepted`, the changes have been written to the lock."""

    claims: tuple[ClaimResult, ...]
    changes: tuple[Change, ...] = ()
    accepted: bool = False

    @property
    def findings(self) -> tuple[Change, ...]:
        """The changes that fail the run."""
        failing = (change for change in self.changes if change.kind not in ("new", "restated"))
        return () if self.accepted else tuple(failing)

    @property
    def ok(self) -> bool:
        return not self.findings and all(claim.ok for claim in self.claims)
