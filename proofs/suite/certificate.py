"""Writing a derivation as a certificate. `docs/certificates.md` defines the format."""

import json
from collections.abc import Hashable
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from edra_core.support.files import whole_file
from edra_core.support.outputs import CERTIFICATE
from proofs.kernel.rules import Theorem
from proofs.kernel.terms import Definition, Symbol, Term
from proofs.language.definitions import definitions_in
from proofs.suite.catalogue import suite
from proofs.suite.verification import ClaimResult
from proofs.verdict.claim import Claim
from proofs.verdict.judge import Judgement
from proofs.verdict.statement import statement_hash


def certificate(claim: Claim, judgement: Judgement) -> dict[str, Any]:
    """The certificate of a claim that is proved or refuted."""
    writer = _Writer()
    statement = writer.encode(claim.formula.term)
    if judgement.theorem:
        writer.encode(judgement.theorem)
    model = sorted(
        [writer.encode(symbol), list(point), x if isinstance(x, bool) else str(x)]
        for symbol, points in (judgement.model or {}).items()
        for point, x in points.items()
        if x
    )
    return {
        "format": "edra-certificate",
        "version": 1,
        "kind": "theorem" if judgement.theorem else "refutation",
        "id": claim.id,
        "statement": statement,
        **writer.lists,
        "model": model,
        "words": claim.statement,
        "source": claim.source,
        "labels": ["size"] * len(claim.domain) + list(claim.given),
        "meanings": {d.name: d.meaning for d in definitions_in(claim.formula.term) if d.meaning},
    }


def place_for(result: ClaimResult, folder: Path) -> Path:
    """`ID.json`. Where a user's claim and ours have one id, ours makes way, to `edra_ID.json`."""
    plain, aside = folder / f"{result.id}.json", folder / f"edra_{result.id}.json"
    if result.id not in suite():
        return plain
    holder = _holder(plain, suite()[result.id])
    if result.own and holder == "ours":
        write_certificate(json.loads(plain.read_bytes()), aside)
    return aside if not result.own and (holder == "theirs" or aside.exists()) else plain


def _holder(file: Path, ours: Claim) -> Literal["ours", "theirs"] | None:
    """Before 0.3 a user's certificate had no mark. Ours is known by its statement, which lasts."""
    from proofs.checker import document, errors, lock, reader, substitution, terms

    try:
        found, store = document.load(file), terms.Terms()
        stated = store.remember(substitution.expand, reader.Reader(store, found).statement)
    except errors.Invalid:
        return None
    same = lock.statement_hash(stated) == statement_hash(ours.formula.term)
    return "ours" if same and not found.get("own") else "theirs"


def write_certificate(document: dict[str, Any], file: Path, force: bool = False) -> None:
    with whole_file(file, CERTIFICATE, force=force) as stream:
        stream.write(json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n")


class _Writer:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {
            key: [] for key in ("symbols", "definitions", "terms", "steps")
        }
        self._places: dict[Hashable, int] = {}

    def encode(self, value: Any) -> Any:
        """A symbol, definition, term or theorem becomes its place in its list."""
        if isinstance(value, Symbol | Definition | Term | Theorem):
            if value not in self._places:
                key, entry = self._entry(value)
                self._places[value] = len(self.lists[key])
                self.lists[key].append(entry)
            return self._places[value]
        if isinstance(value, tuple):
            return [self.encode(item) for item in value]
        return str(value) if isinstance(value, Fraction) else value

    def _entry(self, value: Symbol | Definition | Term | Theorem) -> tuple[str, Any]:
        match value:
            case Symbol():
                return "symbols", list(value)
            case Definition():
                return "definitions", self.encode((value.name, value.parameters, value.body))
            case Term():
                return "terms", self.encode((value.op, value.payload, *value.args))
        premises = self.encode(value.premises)
        step = {"rule": value.rule} | {key: self.encode(x) for key, x in value.inputs.items()}
        if value.rule in ("linear", "nonlinear"):
            return "steps", step | {"premises": premises}
        keys = {"instance": ["of"], "induct": ["base", "step"]}.get(value.rule, [])
        return "steps", step | dict(zip(keys, premises, strict=True))
