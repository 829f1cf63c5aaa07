"""The certificates of an audit."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from edra_core import RULES, Rule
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
from proofs.audit.convergence.fields import proof_fields
from proofs.audit.convergence.results import Audit, ByTheorem, Ceiling, Extreme, Lasso, RuleAudit

MAX_BOUND_LENGTH = 4000


def audit_outputs(folder: Path | None, rules: Iterable[Rule] | None) -> list[Output]:
    ids = _ids(RULES.values() if rules is None else rules)
    return certificate_outputs(folder, ["audit.data", *ids])


def write_audit(result: Audit, folder: Path, force: bool) -> tuple[Written, ...]:
    """Certificates of other rules stay if they are about the same data."""
    rules = [one.rule for one in result.rules]
    check_outputs(audit_outputs(folder, rules), force=force)
    written = [write_first(folder, "audit.data", _data_drafts(result), force=force)]
    for id, one in zip(_ids(rules), result.rules, strict=True):
        written.append(write_verdict(folder, id, result, one, force))
    remove_stale(folder, "audit", written, keep=_about(result))
    return tuple(written)


def _ids(rules: Iterable[Rule]) -> list[str]:
    return [
        f"audit.{rule.name if RULES.get(rule.name) == rule else f'rule-{place}'}"
        for place, rule in enumerate(rules, 1)
    ]


def write_verdict(folder: Path, name: str, audit: Audit, result: RuleAudit, force: bool) -> Written:
    if result.proof is None:
        return write_none(folder, name, "the rule is undecided")
    return write_first(folder, name, _verdict_drafts(audit, result), force=force)


def _about(audit: Audit) -> Fields:
    fields: Fields = {"matrix": [row.cells for row in audit.data.matrix]}
    if audit.conflict:
        return fields | {"conflict": from_one(audit.conflict.rows)}
    return fields | {"strata": [from_one(stratum) for stratum in audit.strata or ()]}


def _data_drafts(audit: Audit) -> Iterator[Draft]:
    if audit.consistent:
        yield {"kind": "audit-consistent", **_about(audit)}, ()
    else:
        fields = {"kind": "audit-conflict", **_about(audit)}
        yield fields | {"irreducible": True}, ()
        yield fields | {"irreducible": False}, ("that no row can be dropped",)


def _verdict_drafts(audit: Audit, result: RuleAudit) -> Iterator[Draft]:
    proof = proof_fields(result) or {}
    fields = {
        "kind": f"audit-{'endless' if result.verdict == 'undecided' else result.verdict}",
        **_about(audit),
        "promote": result.rule.promote.text,
        "demote": result.rule.demote,
        "start": [exact(value) for value in audit.start],
        "proof": proof,
    }
    left_out = []
    if isinstance(result.proof, ByTheorem):
        from proofs.audit.embedding import theorem_certificate

        proof["certificate"] = theorem_certificate(result.proof.name)
    if isinstance(result.proof, ByTheorem | Ceiling):
        if len(bound := exact(result.proof.bound)) <= MAX_BOUND_LENGTH:
            proof["bound"] = bound
        else:
            left_out.append("the value of the bound")
    if isinstance(result.proof, Lasso):
        del proof["withheld"]
        left_out += [] if result.proof.fair else ["which rows the cycle withholds"]
    if result.verdict == "depends-on-order" and result.fewest:
        fields["converging"] = from_one(result.fewest.order or ())

    extremes = {}
    for key, extreme in (("fewest", result.fewest), ("most", result.most)):
        if extreme and extreme.exact is not None and result.verdict != "undecided":
            extremes[key] = _extreme(extreme)
        elif extreme:
            left_out.append(f"the bounds found on the {key} errors")
    yield fields | extremes, tuple(left_out)
    for key in reversed(list(extremes)):
        del extremes[key]
        left_out.append(f"the {key} errors")
        yield fields | extremes, tuple(left_out)


def _extreme(extreme: Extreme) -> Fields:
    fields: Fields = {"order": from_one(extreme.order or ()), "vectors": extreme.vectors}
    return fields | {"pruned": True} if extreme.pruned else fields
