"""The certificates of an audit."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from edra_core import Learner, Rule
from edra_core.rules import EDCD, NAMED
from edra_core.running.problem import Problem
from edra_core.support.files import Output, check_outputs
from edra_core.support.phrases import exact
from proofs.audit.certificates import (
    Draft,
    Fields,
    Written,
    certificate_outputs,
    from_one,
    remove_stale,
    write_first,
    write_none,
)
from proofs.audit.convergence.result import Audit, Evidence, Extreme, RuleAudit
from proofs.checker.fields import MAX_DIGITS

VERSION = 2


def audit_outputs(folder: Path | None, rules: Iterable[Learner]) -> list[Output]:
    return certificate_outputs(folder, ["audit.data", *_ids(rules)])


def write_audit(result: Audit, folder: Path, force: bool) -> tuple[Written, ...]:
    """Certificates of other rules stay if they are about the same data."""
    rules = [one.rule for one in result.rules]
    check_outputs(audit_outputs(folder, rules), force=force)
    written = [write_first(folder, "audit.data", _data_drafts(result), force=force)]
    for id, one in zip(_ids(rules), result.rules, strict=True):
        written.append(write_verdict(folder, id, result, one, force))
    same = {"given": None, "tableaux": None} | _about(result) | _marks(result.problem)
    remove_stale(folder, "audit", written, keep=same | {"version": VERSION})
    return tuple(written)


def _ids(rules: Iterable[Learner]) -> list[str]:
    return [
        f"audit.{rule.name if NAMED.get(rule.name) == rule else f'rule-{place}'}"
        for place, rule in enumerate(rules, 1)
    ]


def write_verdict(folder: Path, name: str, audit: Audit, result: RuleAudit, force: bool) -> Written:
    if result.proof is None:
        return write_none(folder, name, "the rule is undecided")
    if not (isinstance(result.rule, Rule) or result.rule == EDCD):
        return write_none(folder, name, "the checker does not know this learner")
    return write_first(folder, name, _verdict_drafts(audit, result, result.proof), force=force)


def _about(audit: Audit) -> Fields:
    fields: Fields = {"version": VERSION, "matrix": [row.cells for row in audit.data.matrix]}
    if given := audit.problem.given.ercs:
        fields["given"] = [row.cells for row in given]
    if audit.conflict:
        return fields | {"conflict": from_one(audit.conflict.rows)}
    return fields | {"strata": [from_one(stratum) for stratum in audit.strata_with_given or ()]}


def _marks(problem: Problem) -> Fields:
    if problem.losers == "any":
        return {}
    tableaux = [
        [[int(x) if x.denominator == 1 else exact(x) for x in marks] for marks in tableau]
        for tableau in problem.marks
    ]
    return {"losers": "own", "tableaux": tableaux}


def _data_drafts(audit: Audit) -> Iterator[Draft]:
    if audit.consistent_with_given:
        yield {"kind": "audit-consistent", **_about(audit)}, ()
    else:
        fields = {"kind": "audit-conflict", **_about(audit)}
        yield fields | {"irreducible": True}, ()
        yield fields | {"irreducible": False}, ("that no row can be dropped",)


def _verdict_drafts(audit: Audit, result: RuleAudit, evidence: Evidence) -> Iterator[Draft]:
    """The fullest first. Each later one leaves one more part out."""
    rule, (proof, left_out) = result.rule, evidence.certified()
    fields: Fields = {
        "kind": f"audit-{'endless' if result.verdict == 'undecided' else result.verdict}",
        **_about(audit),
        **(
            {"promote": rule.promote.text, "demote": rule.demote}
            if isinstance(rule, Rule)
            else {"rule": rule.name}
        ),
        "losers": "any",
        "start": [exact(value) for value in audit.start],
        "proof": proof,
    }
    if result.verdict == "depends-on-order" and result.fewest:
        fields["converging"] = from_one(result.fewest.order or ())

    parts: list[Draft] = []
    if not evidence.of_any_loser:
        fields |= _marks(audit.problem)
    elif marks := _marks(audit.problem):
        parts.append((marks, ("the marks: it is about any loser",)))
    first_extreme = len(parts)
    for key, extreme in (("fewest", result.fewest), ("most", result.most)):
        if extreme and extreme.exact is not None and result.verdict != "undecided":
            parts.append(({key: _extreme(extreme)}, (f"the {key} errors",)))
        elif extreme:
            left_out += (f"the bounds found on the {key} errors",)
    if result.mean_trials is not None:
        trials, gap = exact(result.mean_trials), ("the mean number of trials",)
        needs_most = evidence.potential and result.bound != int(evidence.potential.bound)
        if len(trials) > MAX_DIGITS:
            left_out += gap
        else:
            parts.insert(
                len(parts) if needs_most else first_extreme, ({"mean_trials": trials}, gap)
            )
    while True:
        yield fields | {key: x for part, _ in parts for key, x in part.items()}, left_out
        if not parts:
            return
        left_out += parts.pop()[1]


def _extreme(extreme: Extreme) -> Fields:
    fields: Fields = {"order": from_one(extreme.order or ()), "vectors": extreme.vectors}
    return fields | {"pruned": True} if extreme.pruned else fields
