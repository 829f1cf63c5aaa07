"""The certificate of a decision."""

import json
from dataclasses import asdict
from pathlib import Path

from proofs.audit.certificates import Fields, Written, write_first, write_none, write_text
from proofs.audit.convergence.certificate import write_verdict
from proofs.audit.rule.result import Ladder, RuleDecision
from proofs.checker.audit.pinned import certificate_of


def write_decision(result: RuleDecision, folder: Path, force: bool) -> tuple[Written, ...]:
    ladder, witness = result.ladder, result.witness
    if result.certificate is not None:
        return (_write_bound(result.certificate, folder, force),)
    if ladder and (witness is None or ladder.flat):
        rule: Fields = {"promote": result.rule.promote.text, "demote": result.rule.demote}
        return (write_first(folder, "rule", [(rule | _by_sizes(ladder), ())], force=force),)
    if witness is None:
        return (write_none(folder, "rule", "the rule is undecided"),)
    return (write_verdict(folder, "rule", witness, witness.rules[0], force),)


def _write_bound(certificate: str, folder: Path, force: bool) -> Written:
    from proofs.explain import explain, unexplained

    document = explain(json.loads(certificate))
    text = json.dumps(document, separators=(",", ":")) + "\n"
    gaps = [f"an explicit proof of step {k}, which needs Z3" for k in unexplained(document)]
    return Written("rule", write_text(folder, "rule", text, force), tuple(gaps))


def _by_sizes(ladder: Ladder) -> Fields:
    return {
        "version": 2,
        "kind": "audit-ladder",
        "ladder": {key: str(size) for key, size in asdict(ladder).items() if size},
        "certificate": certificate_of(ladder.theorem),
    }
