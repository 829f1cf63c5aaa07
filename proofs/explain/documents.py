"""Putting proofs into a certificate."""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from math import inf
from time import monotonic
from typing import Any

from proofs.checker import limits
from proofs.checker.clauses import Line, clauses
from proofs.checker.document import number
from proofs.checker.errors import Invalid
from proofs.checker.reader import Reader
from proofs.checker.steps import Inference, derive, unexplained
from proofs.checker.sums import Literal
from proofs.checker.terms import Term, Terms
from proofs.explain.budget import Budget, NoProof
from proofs.explain.search import Search

# For the search of one step, if it is linear and if not. Either is at most about a minute.
_WORK = {True: 60_000_000, False: 5_000_000}
_terms = Terms()  # one for the process, so that equal steps are the same key


def explain(document: Mapping[str, Any], *, until: float = inf) -> dict[str, Any]:
    """A certificate with a proof on each `linear` and `nonlinear` step for which one is found.

    The argument is not changed, and nothing else affects the result. Proofs that would take the
    certificate past the checker's limits are left out. No step is begun after the time `until`, as
    `time.monotonic` gives it.
    """
    if not unexplained(document):
        return dict(document)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 20 * limits.DEPTH))
    _terms.next_certificate()
    try:
        reader = Reader(_terms, dict(document))
        _, inferences = derive(reader, document["steps"])
    except Invalid:
        return dict(document)  # `edra check` says why.
    writer, steps = _Writer(reader, document), list(document["steps"])
    for position in unexplained(document):
        if monotonic() < until and (lines := _prove(inferences[position])):
            with suppress(Invalid):
                _terms.prove(clauses, *inferences[position], lines)
                steps[position] = steps[position] | {"proof": [writer.line(x) for x in lines]}
    result = {**document, "terms": writer.entries, "steps": steps}
    fits = len(json.dumps(result, separators=(",", ":"))) < limits.BYTES
    return result if fits else dict(document)


def shortfall(document: Mapping[str, Any]) -> tuple[str, ...]:
    """What to tell the user of a certificate that `explain` has seen: one sentence, or none."""
    if not (left := unexplained(document)):
        return ()
    steps = "step" + "s" * (len(left) > 1) + " " + ", ".join(map(str, left))
    return (
        f"no explicit proof was found for {steps} of the certificate, so `edra check` will need "
        "Z3, and Lean will not accept it; split such a step into smaller ones",
    )


@lru_cache(maxsize=4096)
def _prove(step: Inference) -> tuple[Line, ...] | None:
    try:
        return Search(Budget(_terms, _WORK[step.linear]), step).run()
    except (NoProof, Invalid):
        return None


def _written(value: object) -> str:
    """Raises `Invalid` if it has more digits than the checker reads."""
    return str(number(str(value)))


class _Writer:
    """Writes lines as JSON, and lists the terms that they need after those of the certificate."""

    def __init__(self, reader: Reader, document: Mapping[str, Any]) -> None:
        self.entries: list[Any] = list(document["terms"])
        self._places = {term: k for k, term in enumerate(reader.listed)}
        self._symbols = {reader.symbol(k): k for k in range(len(document["symbols"]))}

    def line(self, line: Line) -> list[Any]:
        match line:
            case "chain", literals, cited:
                return ["chain", [self._literal(p) for p in literals], list(cited)]
            case "sum", *rows:
                return ["sum"] + [
                    [_written(multiplier), [self._literal(p) for p in literals]]
                    + ([self._term(term)] if term else [])
                    for multiplier, literals, term in rows
                ]
        return [self._term(x) if isinstance(x, Term) else x for x in line]

    def _literal(self, literal: Literal) -> int:
        term, holds = literal
        return self._term(term) if holds else -1 - self._term(term)

    def _term(self, term: Term) -> int:
        if term not in self._places:
            payload: Any = self._symbols[term.payload] if term.op == "symbol" else term.payload
            if term.op == "number":
                _written(payload)
            args = [self._term(arg) for arg in term.args]
            self._places[term] = len(self.entries)
            self.entries.append([term.op, list(payload) if term.op == "bound" else payload, *args])
        return self._places[term]
