"""Writing certificates. The checker sees each first, so none is written that it would refuse."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast, final

from edra_core import RULES, Rule
from edra_core.support.files import remove, whole_file
from proofs.audit.fields import Fields, from_one, ladder_fields, proof_fields
from proofs.audit.results import (
    Audit,
    ByTheorem,
    Ceiling,
    Extreme,
    Ladder,
    Lasso,
    RuleAudit,
    RuleDecision,
)
from proofs.audit.wording import exact
from proofs.checker import audit as checker
from proofs.checker.limits import BYTES
from proofs.explain import explain, unexplained

MAX_BOUND_LENGTH = 4000

_Draft = tuple[Fields, tuple[str, ...]]
"""A certificate, and what it leaves out for its size."""


@final
@dataclass(frozen=True, slots=True)
class Written:
    """A certificate's `path`, or `None` if there is none, and the findings that it leaves out."""

    id: str
    path: Path | None
    not_covered: tuple[str, ...] = ()


def write_certificates(result: Audit | RuleDecision, folder: Path) -> tuple[Written, ...]:
    """Write `ID.json` for each verdict, for `edra check`. Theorems are proved as needed."""
    if isinstance(result, RuleDecision):
        if result.certificate is not None:
            document = explain(json.loads(result.certificate))
            text = json.dumps(document, separators=(",", ":")) + "\n"
            gaps = [
                f"an explicit proof of step {k}, which needs cvc5" for k in unexplained(document)
            ]
            return (Written("rule", _write(folder, "rule", text), tuple(gaps)),)
        if result.ladder and (result.witness is None or result.ladder.flat):
            return (write_first(folder, "rule", _ladder_drafts(result.rule, result.ladder)),)
        if result.witness is None:
            return (_none(folder, "rule", "the rule is undecided"),)
        return (_write_verdict(folder, "rule", result.witness, result.witness.rules[0]),)

    written = [write_first(folder, "audit.data", _data_drafts(result))]
    for place, one in enumerate(result.rules, 1):
        name = one.rule.name if RULES.get(one.rule.name) == one.rule else f"rule-{place}"
        written.append(_write_verdict(folder, f"audit.{name}", result, one))
    return tuple(written)


def _write_verdict(folder: Path, name: str, audit: Audit, result: RuleAudit) -> Written:
    if result.proof is None:
        return _none(folder, name, "the rule is undecided")
    return write_first(folder, name, _verdict_drafts(audit, result))


def _check(document: Fields) -> None:
    """An embedded theorem has just come from the kernel, and is not replayed here."""
    checker.check(document, lambda embedded: checker.PINS[cast(dict[str, str], embedded)["id"]])


def write_first(
    folder: Path, name: str, drafts: Iterable[_Draft], check: Callable[[Fields], object] = _check
) -> Written:
    """Write the fullest draft that is within the checker's limits."""
    for fields, left_out in drafts:
        head = {"format": "edra-certificate", "version": 1, "id": name}
        text = json.dumps(head | fields, separators=(",", ":")) + "\n"
        if len(text) > BYTES:
            reason = f"the file would be larger than {BYTES >> 20} MiB"
            continue
        try:
            check(json.loads(text))
        except checker.TooLarge as error:
            reason = str(error)
        else:
            return Written(name, _write(folder, name, text), left_out)
    return _none(folder, name, reason)


def _none(folder: Path, name: str, reason: str) -> Written:
    remove(Path(folder, f"{name}.json"))
    return Written(name, None, (reason,))


def _write(folder: Path, name: str, text: str) -> Path:
    with whole_file(path := folder / f"{name}.json") as stream:
        stream.write(text)
    return path


def _about(audit: Audit) -> Fields:
    fields: Fields = {"matrix": [row.cells for row in audit.data.matrix]}
    if audit.conflict:
        return fields | {"conflict": from_one(audit.conflict.rows)}
    return fields | {"strata": [from_one(stratum) for stratum in audit.strata or ()]}


def _data_drafts(audit: Audit) -> Iterator[_Draft]:
    if audit.consistent:
        yield {"kind": "audit-consistent", **_about(audit)}, ()
    else:
        fields = {"kind": "audit-conflict", **_about(audit)}
        yield fields | {"irreducible": True}, ()
        yield fields | {"irreducible": False}, ("that no row can be dropped",)


def _verdict_drafts(audit: Audit, result: RuleAudit) -> Iterator[_Draft]:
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
        from proofs.audit.proving import theorem_certificate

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


def _ladder_drafts(rule: Rule, ladder: Ladder) -> Iterator[_Draft]:
    sizes = {key: str(x) for key, x in ladder_fields(ladder).items() if x and key != "columns"}
    about: Fields = {"kind": "audit-ladder", "promote": rule.promote.text, "demote": rule.demote}
    if ladder.alone_from is None and ladder.flat is None:
        from proofs.audit.proving import theorem_certificate

        about["certificate"] = theorem_certificate("ladder")
    yield about | {"ladder": sizes}, ()
