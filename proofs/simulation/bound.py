"""The proved bound on the expected errors, or the reason why there is none."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from edra_core import Rule, stratify
from edra_core.simulation.experiment import Experiment
from edra_core.support.phrases import count

ID = "simulate.errors"


class Bound(NamedTuple):
    """A number of `errors` with its `certificate`, or neither; and the same in `words`."""

    words: str
    errors: Fraction | None = None
    certificate: Mapping[str, object] | None = None


def errors_bound(experiment: Experiment) -> Bound:
    """A number only if the checker accepts its certificate."""
    if reason := _unmet(experiment):
        return _none(reason)
    # Only now: the default learner has no bound, and should not wait for these.
    from proofs.audit.noise import NoBound, noisy_errors

    try:
        errors, certificate = noisy_errors(experiment)
    except NoBound as error:
        return _none(str(error))
    if errors >= experiment.trials:
        return _none("noise.schedule gives none below the number of trials")
    words = f"Proved, by noise.schedule: the expected errors are at most {count(errors)}."
    if len({step for step, trials in experiment.stages() if trials}) > 1:
        words += " One plasticity gives a much closer bound."
    return Bound(words, Fraction(errors), certificate)


def write_bound(bound: Bound, folder: Path, force: bool) -> str:
    """With no bound, an earlier certificate is removed."""
    from proofs.audit.certificates import write_first, write_none

    if bound.certificate is None:
        write_none(folder, ID, bound.words)
        return "With no bound, there is no certificate."
    drafts = [(dict(bound.certificate), ())]
    written = write_first(folder, ID, drafts, lambda checked_already: None, force=force)
    return (
        f"Wrote {written.path}." if written.path else f"No certificate: {written.not_covered[0]}."
    )


def _none(reason: str) -> Bound:
    return Bound(f"No bound is proved on the expected errors: {reason}.")


def _unmet(experiment: Experiment) -> str | None:
    """A hypothesis of `noise.schedule` that this learner does not meet, whatever the weights."""
    rule, data = experiment.rule, experiment.data
    if rule is None:
        return "the theorems on noise are about ranking values, not weights"
    if not isinstance(rule, Rule):
        return f"the theorems on noise are about fixed steps, and {rule.name} has its own"
    if not experiment.trials:
        return "there are no trials"
    if any(len({one.marks for one in tableau.attested}) > 1 for tableau in data.tableaux):
        return "with variation no ranking fits all that is heard"
    if not data.has_ercs:
        return "no attested form has a rival"
    if not stratify(data.matrix).consistent:
        return "no ranking fits the data"
    reasons = []
    if rule.demote == "all" and any(len(erc.losers) > 1 for erc in data.matrix):
        reasons.append(f"{rule.name} demotes dominated Ls too (--rule calibrated does not)")
    if experiment.given.ercs:
        remedy = " (--no-fixed leaves a grammar's own aside)" * (experiment.given.fixed > 0)
        reasons.append(f"given rankings lower values in steps that no theorem covers{remedy}")
    return ", and ".join(reasons) or None
