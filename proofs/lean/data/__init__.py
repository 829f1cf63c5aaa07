"""Certificates about a user's data, as statements for Lean. See `docs/lean-data.md`.

The checker reads each first, so nothing here validates one. Only the statements need trust, and a
referee reads those: `sheet` writes the data, and `rankings`, `audit` and `typology` the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from edra_core.support.phrases import listed
from proofs.checker.data import Candidate, Names, Tableau
from proofs.checker.ercs import Row
from proofs.checker.errors import Invalid, Undecided
from proofs.checker.judge import Judge
from proofs.checker.theorems import Theorems
from proofs.lean.claims import Claim
from proofs.lean.data import audit, rankings, typology
from proofs.lean.data.sheet import Finding, Sheet, Subject, compared, row_of

_Document = Mapping[str, Any]
_QUESTIONS = {"audit": audit, "rankings": rankings, "typology": typology}
_COMMON = {"format", "version", "id", "kind", "matrix", "given"}
_TIE = "A loser has the marks of its winner. It counts as fitted, and no ranking makes it lose."


class Verdicts:
    """Those of one run. Certificates about the same data share a sheet."""

    def __init__(self, data: Names | None) -> None:
        self.sheets: dict[str, Sheet] = {}
        self._data = data and data.on_one_line()
        self._judge = Judge(Theorems(None), None, self._data)

    def read(self, file: Path, document: _Document) -> Iterator[Claim]:
        """A claim for each part of the verdict. One that Lean does not get has a `failure`."""
        checked = self._judge.judge(file)

        def claim(part: str) -> Claim:
            return Claim(file, f"{checked.id}.{part}" if part else checked.id, checked.kind)

        def failed(part: str, reason: object, rejected: bool = False) -> Claim:
            made = claim(part)
            made.failure = "rejected" if rejected else "undecided", str(reason)
            return made

        if not checked.valid:
            yield failed("", checked.reason, checked.status == "invalid")
            return
        question = document["kind"].partition("-")[0]
        if question not in _QUESTIONS or document["kind"] == "audit-ladder":
            yield failed("", _NOT_COVERED.get(document["kind"], "Lean has no statement for it"))
            return
        try:
            sheet = self._sheet(question, document)
            for finding in _QUESTIONS[question].findings(sheet, document):
                try:
                    yield _stated(claim(finding.part), sheet, finding)
                except (Undecided, Invalid) as error:
                    yield failed(finding.part, error)
        except (Undecided, Invalid) as error:
            yield failed("", error)
        for key in sorted(document.keys() - _COMMON - _QUESTIONS[question].KEYS):
            if document[key] is not None:
                yield failed("other", f"its key {key[:50]!r} is not among the theorems")

    def assumptions(self) -> tuple[str, ...]:
        said: list[str] = []
        for sheet in self.sheets.values():
            said += sheet.subject.caveats
            if given := listed(list(map(sheet.in_words, sheet.subject.given)), "; "):
                said.append(f"The statements in {sheet.name} ASSUME {given}.")
        return tuple(dict.fromkeys(said))

    def _sheet(self, question: str, document: _Document) -> Sheet:
        subject = (_of_typology if question == "typology" else _of_rows)(document, self._data)
        stem = f"Data_{question}"
        for name, sheet in self.sheets.items():
            if name.startswith(stem) and sheet.subject == subject:
                return sheet
        earlier = sum(name.startswith(stem) for name in self.sheets)
        name = f"{stem}{earlier + 1}" if earlier else stem
        self.sheets[name] = Sheet(name, subject, typology=question == "typology")
        return self.sheets[name]


_NOT_COVERED = {
    "audit-ladder": "the ladder is too large to write out; Lean gets only the theorem on ladders, "
    "if that is embedded, and `edra check` confirms that these sizes meet its hypotheses",
    "simulate-errors": "its bound rests on the tail of the normal distribution, which Lean's core "
    "library lacks; only `edra check` confirms it",
}


def _stated(claim: Claim, sheet: Sheet, finding: Finding) -> Claim:
    if finding.proof is None:
        raise Undecided(finding.words)
    helpers, tactic = finding.proof()
    name = sheet.names.for_claim((claim.id or "").partition(".")[2])
    sheet.state(name, finding)
    claim.name, claim.module, claim.library = f"{sheet.name}.{name}", sheet.name, finding.library
    outer, _, helpers = helpers.removeprefix("\1").rpartition("\1")
    claim.proof = (
        f"{outer}namespace Proof.{claim.name}\n{helpers}end Proof.{claim.name}\n"
        f"open Proof.{claim.name} in\n"
        f"theorem Proof.{claim.name} : {sheet.full(name)} := by\n"
        f"  unfold {sheet.full(name)}\n  {tactic}\n"
    )
    return claim


def _of_rows(document: _Document, data: Names | None) -> Subject:
    """With tableaux, each has just its winner attested."""
    rows = tuple(map(row_of, document["matrix"]))
    if data:
        tableaux = [x for x in data.tableaux if x.winner is not None and x.candidates[1:]]
    else:
        own = document["tableaux"] if document.get("losers") == "own" else ()
        tableaux = [_unnamed(j, one)._replace(winner=0) for j, one in enumerate(own)]
    tableaux = [_heard(x, [c == x.winner for c in range(len(x.candidates))]) for x in tableaux]
    derived = tuple(
        compared(one.candidates[one.winner or 0].marks, form.marks)
        for one in tableaux
        for form in one.candidates
        if not form.frequency
    )
    return Subject(
        _constraints(data, len(document["matrix"][0])),
        rows,
        tuple(data.labels if data else (f"row {i}" for i, _ in enumerate(rows, 1))),
        tuple(tableaux) if derived == rows else (),
        tuple(map(row_of, document.get("given") or ())),
        data.caveats() if data else (_TIE,) * bool(tableaux and Row((), ()) in rows),
    )


def _of_typology(document: _Document, data: Names | None) -> Subject:
    """The frequencies are the file's, unless its inputs are weighted otherwise."""
    tableaux = data.tableaux if data else [_unnamed(*one) for one in enumerate(document["marks"])]
    sums = [sum(form.frequency for form in one.candidates) for one in tableaux]
    plain = data and all(x.frequency == y or not y for x, y in zip(tableaux, sums, strict=True))
    if document["kind"] == "typology-distance" and not plain:
        tableaux = [
            _heard(one, [Fraction(share) * Fraction(f) for f in row])
            for one, share, row in zip(
                tableaux, document["shares"], document["observed"], strict=True
            )
        ]
    constraints = _constraints(data, len(document["marks"][0][0]))
    given, caveats = map(row_of, document["given"]), data.reading_assumptions if data else ()
    return Subject(constraints, (), (), tuple(tableaux), tuple(given), tuple(caveats))


def _constraints(data: Names | None, n: int) -> tuple[str, ...]:
    return tuple(data.constraints if data else (f"C{k + 1}" for k in range(n)))


def _unnamed(j: int, marks: Sequence[Sequence[int | str]]) -> Tableau:
    forms = [Candidate(f"#{c}", Fraction(), [*map(Fraction, x)]) for c, x in enumerate(marks, 1)]
    return Tableau(f"input {j + 1}", forms, Fraction(), None)


def _heard(tableau: Tableau, frequencies: Sequence[Fraction | int]) -> Tableau:
    pairs = zip(tableau.candidates, frequencies, strict=True)
    return tableau._replace(candidates=[x._replace(frequency=Fraction(f)) for x, f in pairs])
