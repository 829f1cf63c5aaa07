"""The verdict on one certificate, and the table of its kinds."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from proofs.checker import audit, rankings, simulate, typology
from proofs.checker.audit.naming import matrix_hash
from proofs.checker.data import Names
from proofs.checker.document import load, quoted, require_format, string
from proofs.checker.errors import Invalid, Undecided
from proofs.checker.lock import Lock
from proofs.checker.report import Checked
from proofs.checker.theorems import FORMAT, Found, Theorems

Document = dict[str, Any]


class Judge:
    """Judges the files of one run."""

    def __init__(self, theorems: Theorems, lock: Lock | None, data: Names | None) -> None:
        self.theorems, self.lock, self.data = theorems, lock, data

    def judge(self, file: Path) -> Checked:
        found: Found = {}
        self.theorems.next_certificate(found)
        try:
            kind = kind_of(document := load(file))
            found["id"] = label(document, "id")
            found["kind"] = label(document, "kind")
            if kind is None:
                raise Invalid(f"there is no kind of certificate {quoted(found['kind'])}")
            if self.lock and kind.about_data and self.lock.has(found["id"]):
                raise Invalid("it is about data, but carries the id of a locked claim")
            kind.check(self, document, found)
        except Invalid as error:
            return Checked(file, "invalid", str(error), **found)
        except Undecided as error:
            return Checked(file, "undecided", str(error), **found)
        return Checked(file, "valid", **found)


def _claim(judge: Judge, document: Document, found: Found) -> None:
    claim = judge.theorems.read(document)
    found |= {"own": document.get("own") is True, "statement": claim.text(), "hash": claim.hash}
    if judge.lock:
        found["own"] = judge.lock.require(found["id"], found["own"], found["kind"], claim.hash)
        found["locked"] = True
    judge.theorems.establish(claim)


def _audit(judge: Judge, document: Document, found: Found) -> None:
    found["statement"] = audit.check(document, judge.theorems.embedded, judge.data)
    _of_rows(judge, [] if found["kind"] == "audit-ladder" else document.get("matrix", []), found)


def _simulate(judge: Judge, document: Document, found: Found) -> None:
    found["statement"] = simulate.check(document, judge.theorems.embedded, judge.data)
    _of_rows(judge, document["matrix"], found)


def _rankings(judge: Judge, document: Document, found: Found) -> None:
    found["statement"] = rankings.check(document)
    if data := _of_rows(judge, document["matrix"], found):
        found["statement"] = rankings.check(document, data.constraints, data.labels.__getitem__)


def _of_rows(judge: Judge, rows: list[str], found: Found) -> Names | None:
    """The given data, if any, which must have just these rows."""
    found["hash"] = matrix_hash(rows) if rows else None
    if judge.data:
        judge.data.require_rows(rows)
        found |= {"about_data": True, "assumptions": judge.data.caveats()}
    return judge.data


def of_tableaux(check: Callable[[Document, Names | None], str]) -> "Check":
    """For a kind whose `check` holds it against the given tableaux, and returns its statement."""

    def checking(judge: Judge, document: Document, found: Found) -> None:
        found["statement"] = check(document, judge.data)
        if judge.data:
            found |= {"about_data": True, "assumptions": tuple(judge.data.reading_assumptions)}

    return checking


Check = Callable[[Judge, Document, Found], None]
"""Returns only if the certificate is valid, and puts what it learns in `found`."""


class Kind(NamedTuple):
    check: Check
    newest_version: int = 1
    about_data: bool = True


KINDS = {
    "theorem": Kind(_claim, about_data=False),
    "refutation": Kind(_claim, about_data=False),
    "audit-": Kind(_audit, newest_version=2),
    "rankings-": Kind(_rankings),
    "simulate-": Kind(_simulate),
    "typology-": Kind(of_tableaux(typology.check)),
}
"""By kind, or by its beginning as far as the first hyphen."""


def kind_of(document: Document) -> Kind | None:
    """Raises `Invalid` unless it is a certificate, of a version that its kind has."""
    kind = KINDS.get("".join(str(document.get("kind")).partition("-")[:2]))
    require_format(document, FORMAT, kind.newest_version if kind else 1)
    return kind


def label(document: Document, key: str) -> str:
    text = string(document.get(key), f"`{key}`")
    if not (0 < len(text) <= 200 and text.isprintable()):
        raise Invalid(f"`{key}` must be 1 to 200 printable characters")
    return text
