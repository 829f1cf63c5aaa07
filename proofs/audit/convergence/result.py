"""What an audit finds, and its JSON. Rows and columns count from 0 here, and from 1 in JSON."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, final

from edra_core import Learner, Rule
from edra_core.formats import Data
from edra_core.formats.given import Given
from edra_core.running.problem import Problem
from edra_core.support.phrases import abridged, count, counted, exact, listed
from proofs.audit.certificates import Draft, Fields, from_one
from proofs.audit.consistency import Weighting
from proofs.checker.audit.naming import matrix_hash

if TYPE_CHECKING:
    from edra_core.sampling import Sample

Order = tuple[int, ...]
"""Rows in the order in which they are fed. Each is an error when its turn comes."""

Strata = tuple[tuple[int, ...], ...]

MAX_ORDER = 200_000
"""No longer order is kept."""
MAX_KEY = 80


class Evidence(ABC):
    """A proof of a verdict."""

    __slots__ = ()

    @abstractmethod
    def fields(self) -> Fields:
        """Its JSON."""

    @abstractmethod
    def words(self, problem: Problem) -> Iterator[str]:
        """In the user's own names, a sentence or an indented formula at a time."""

    def certified(self) -> Draft:
        """Its part of a certificate, and what that leaves out."""
        return self.fields(), ()

    @property
    def orders(self) -> Mapping[str, Order]:
        """The lists of rows among its fields."""
        return {}

    @property
    def fair(self) -> bool:
        """Whether a failure that it shows happens in an order that withholds no row."""
        return True

    @property
    def survives_noise(self) -> bool:
        """Whether it shows that no order converges under any noise and any plasticities."""
        return False

    @property
    def of_any_loser(self) -> bool:
        """Whether it holds whichever losers are fed, and so needs no marks."""
        return False

    @property
    def potential(self) -> "Potential | None":
        return None


@final
@dataclass(frozen=True, slots=True)
class Potential:
    """From θ, at most `bound` + Σ `slope`·(θ − start) errors are to come.

    With no slope, the bound is known of the start alone.
    """

    bound: Fraction
    slope: tuple[Fraction, ...] = ()


@final
@dataclass(frozen=True, slots=True)
class Conflict(Evidence):
    """No ranking satisfies these rows. Drop any one, and some ranking satisfies the rest."""

    rows: Order

    def fields(self) -> Fields:
        return {"by": "conflict"}

    def words(self, problem: Problem) -> Iterator[str]:
        given = " and the given rankings" * (self.rows[-1] >= len(problem.data.matrix))
        yield f"No ranking satisfies the data{given}."

    @property
    def of_any_loser(self) -> bool:
        return True


@final
@dataclass(frozen=True, slots=True)
class Extreme:
    """What is proved of the fewest, or of the most, errors.

    `order` is the best converging order that was found. `vectors` is the size of the search that
    shows it to be the best of all, if one did. That search was `pruned` if it went level by level,
    without the vectors that the proof's weights rule out.
    """

    at_least: int
    at_most: int | None
    order: Order | None
    vectors: int | None
    pruned: bool = False

    @property
    def exact(self) -> int | None:
        """The value, if it is known and `order` attains it."""
        attained = self.order is not None and len(self.order) == self.at_least == self.at_most
        return self.at_least if attained else None

    def __str__(self) -> str:
        if self.exact is not None:
            return count(self.exact)
        upper = "" if self.at_most is None else f", at most {count(self.at_most)}"
        return f"at least {count(self.at_least)}{upper}"


@final
@dataclass(frozen=True, slots=True, repr=False)
class RuleAudit:
    """One learner on the data, and on the `given` rankings.

    An `undecided` one has no proof, unless it has one that some order errs for ever. `fewest`
    counts converging orders only, and `most` is given only where every order converges. No order
    makes more errors than `bound`, and in random order the mean number of trials before convergence
    is at most `mean_trials`. Nothing else depends on what was `sampled`.
    """

    rule: Learner
    verdict: Literal["converges", "never", "depends-on-order", "undecided"]
    proof: Evidence | None
    bound: Fraction | None = None
    fewest: Extreme | None = None
    most: Extreme | None = None
    tried: tuple[str, ...] = ()
    sampled: "Sample | None" = None
    mean_trials: int | None = None
    given: Given = Given()  # noqa: RUF009

    @property
    def fails(self) -> bool:
        """Whether some order is proved not to converge."""
        return self.verdict != "converges" and self.proof is not None

    @property
    def fair(self) -> Literal["converges", "diverges", "undecided"]:
        """The verdict over the orders that feed every row again and again."""
        if self.verdict == "converges":
            return "converges"
        return "diverges" if self.proof and self.proof.fair else "undecided"

    def __repr__(self) -> str:
        extremes = (("fewest", self.fewest), ("most", self.most))
        errors = "".join(f"; {name} errors {extreme}" for name, extreme in extremes if extreme)
        return f"<{self.rule.name}: {self.verdict}{errors}>"


@final
@dataclass(frozen=True, slots=True, repr=False)
class Audit:
    """The `conflict` is among the data, if they are not `consistent`, or else with given rankings.

    `timed_out` says that the clock stopped a search, so another run may find more or less. With a
    conflict in tableaux, `weighting` says whether Harmonic Grammar would fit them.
    """

    problem: Problem
    conflict: Conflict | None
    rules: tuple[RuleAudit, ...]
    timed_out: bool = False
    weighting: Weighting | None = None

    @property
    def data(self) -> Data:
        return self.problem.data

    @property
    def start(self) -> tuple[Fraction, ...]:
        return self.problem.start

    @property
    def consistent(self) -> bool:
        return self.problem.alone.consistent

    @property
    def strata(self) -> Strata | None:
        return self.problem.alone.strata if self.consistent else None

    @property
    def consistent_with_given(self) -> bool:
        return self.conflict is None

    @property
    def strata_with_given(self) -> Strata | None:
        return None if self.conflict else self.problem.stratification.strata

    def __repr__(self) -> str:
        about = f"{counted(len(self.data.matrix), 'ERC')}, with {self.problem.losers} losers"
        verdict = "consistent" if self.consistent else "inconsistent"
        verdict += ", but not with the given rankings" * bool(self.consistent and self.conflict)
        ties = ", but a loser ties with its winner" * bool(self.consistent and self.data.ties)
        lines = [*self.data.assumptions, *(repr(one)[1:-1] for one in self.rules)]
        return "\n  ".join([f"<Audit of {about}: {verdict}{ties}", *lines]) + ">"


def numbered(order: Order) -> str:
    return listed([str(i + 1) for i in order], ",")


def key(problem: Problem, order: Order) -> list[str]:
    """The winner–loser pair of each row, where the data name them."""
    rows = sorted(set(order)) if problem.has_labels else []
    return [f"  {x}" for x in abridged([f"{i + 1} = {problem.label(i)}" for i in rows], MAX_KEY)]


def audit_fields(result: Audit) -> Fields:
    """What `edra audit --json` writes."""
    problem, data, conflict = result.problem, result.data, result.conflict

    def named(strata: Strata | None) -> list[list[str]] | None:
        return None if strata is None else [[data.constraints[k] for k in part] for part in strata]

    return {
        "constraints": data.constraints,
        "ercs": len(data.matrix),
        "hash": matrix_hash([row.cells for row in data.matrix]),
        "inputs": data.inputs,
        "inputs_without_winner": data.inputs_without_winner,
        "inputs_with_variation": data.inputs_with_variation,
        "consistent": result.consistent,
        "ties": from_one(data.ties),
        "strata": named(result.strata),
        "strata_with_given": named(result.strata_with_given),
        "conflict": conflict and from_one(conflict.rows),
        "conflict_labels": conflict and list(map(problem.label, conflict.rows)),
        "weighting": result.weighting and result.weighting.as_json(),
        "notes": problem.notes,
        "assumptions": data.assumptions,
        **problem.fields(),
        "start": [exact(value) for value in result.start],
        "rules": [_rule_fields(problem, one) for one in result.rules],
        "timed_out": result.timed_out,
    }


def _rule_fields(problem: Problem, result: RuleAudit) -> Fields:
    fewest, most, proof = result.fewest, result.most, result.proof
    rule = result.rule if isinstance(result.rule, Rule) else None

    def labels(order: Order | None) -> list[str] | None:
        return list(map(problem.label, order)) if order is not None and problem.has_labels else None

    orders = proof.orders if proof else {}
    named = {f"{name}_labels": labels(order) for name, order in orders.items()}
    return {
        "rule": result.rule.name,
        "promote": rule and rule.promote.text,
        "demote": rule and rule.demote,
        "verdict": result.verdict,
        "fair": result.fair,
        "bound": None if result.bound is None else exact(result.bound),
        "mean_trials_bound": None if result.mean_trials is None else exact(result.mean_trials),
        "survives_noise": bool(proof and proof.survives_noise),
        "fewest_errors": fewest and fewest.exact,
        "most_errors": most and most.exact,
        "fewest_errors_at_least": fewest and fewest.at_least,
        "fewest_errors_at_most": fewest and fewest.at_most,
        "most_errors_at_least": most and most.at_least,
        "shortest_order": from_one(fewest.order) if fewest and fewest.order is not None else None,
        "longest_order": from_one(most.order) if most and most.order is not None else None,
        "shortest_order_labels": labels(fewest.order if fewest else None),
        "longest_order_labels": labels(most.order if most else None),
        "proof": proof and proof.fields() | named,
        "sampled": result.sampled and result.sampled.fields(),
        "tried": result.tried,
    }
