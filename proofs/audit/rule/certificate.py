"""The certificate of a decision."""

import json
from collections.abc import Iterator
from pathlib import Path

from edra_core import Rule
from proofs.audit.certificates import Draft, Fields, Written, write_first, write_none, write_text
from proofs.audit.convergence.certificate import write_verdict
from proofs.audit.rule.result import Ladder, RuleDecision, ladder_fields
from proofs.checker.audit.pinned import certificate_of
from proofs.explain import explain, unexplained


def write_decision(result: RuleDecision, folder: Path, force: bool) -> tuple[Written, ...]:
    if result.certificate is not None:
        document = explain(json.loads(result.certificate))
        text = json.dumps(document, separators=(",", ":")) + "\n"
        gaps = [f"an explicit proof of step {k}, which needs Z3" for k in unexplained(document)]
        return (Written("rule", write_text(folder, "rule", text, force), tuple(gaps)),)
    if result.ladder and (result.witness is None or result.ladder.flat):
        return (
            write_first(folder, "rule", _ladder_drafts(result.rule, result.ladder), force=force),
        )
    if result.witness is None:
        return (write_none(folder, "rule", "the rule is undecided"),)
    return (write_verdict(folder, "rule", result.witness, result.witness.rules[0], force),)


def _ladder_drafts(rule: Rule, ladder: Ladder) -> Iterator[Draft]:
    sizes = {key: str(x) for key, x in ladder_fields(ladder).items() if x and key != "columns"}
    about: Fields = {"kind": "audit-ladder", "promote": rule.promote.text, "demote": rule.demote}
    if ladder.alone_from is None and ladder.flat is None:
        about["certificate"] = certificate_of("ladder")
    yield about | {"ladder": sizes}, ()
