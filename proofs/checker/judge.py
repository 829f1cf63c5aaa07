"""The verdict on one certificate."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from edra_core.support.files import write
from edra_core.support.outputs import SMTLIB
from proofs.checker.audit import check as check_audit
from proofs.checker.audit.naming import Names, in_names, matrix_hash, require_same
from proofs.checker.document import load, quoted, record, require_format, string
from proofs.checker.errors import Invalid, Undecided
from proofs.checker.lock import Locked, require_locked, statement_hash
from proofs.checker.model import Model
from proofs.checker.printer import statement_text
from proofs.checker.rankings import check as check_rankings
from proofs.checker.reader import Reader
from proofs.checker.results import Checked
from proofs.checker.smtlib import script
from proofs.checker.solver import Solver
from proofs.checker.steps import at_step, replay
from proofs.checker.substitution import expand
from proofs.checker.terms import Term, Terms

FORMAT = "edra-certificate"


class Judge:
    """Judges the files of one run, which share their terms and cvc5's answers."""

    def __init__(
        self,
        solver: Solver,
        lock: dict[str, Locked] | None,
        smtlib: Path | None,
        data: Names | None,
        force: bool,
    ) -> None:
        self._terms = Terms()
        self._solver = solver
        self._lock = lock
        self._smtlib = smtlib
        self._data = data
        self._force = force
        self._script_names: dict[str, str] = {}
        self._known: dict[str, Any] = {}  # what has been learnt of the file in hand

    def judge(self, file: Path) -> Checked:
        self._terms.next_certificate()
        self._known = {}
        try:
            self._check(load(file))
            verdict = Checked(file, "valid")
        except Invalid as error:
            verdict = Checked(file, "invalid", str(error))
        except Undecided as error:
            verdict = Checked(file, "undecided", str(error))
        for key in ("solver_steps", "exported"):
            self._known[key] = tuple(self._known.get(key, ()))
        return replace(verdict, **self._known)

    def _check(self, document: dict[str, Any]) -> None:
        require_format(document, FORMAT)
        name = self._known["id"] = label(document, "id")
        kind = self._known["kind"] = label(document, "kind")
        if kind.startswith(("audit-", "rankings-")):
            if self._lock is not None and name in self._lock:
                raise Invalid("it is an audit certificate, but carries the id of a locked claim")
            self._about_data(document, kind)
            return
        if kind not in ("theorem", "refutation"):
            raise Invalid(f"there is no kind of certificate {quoted(kind)}")
        refuted = kind == "refutation"
        reader = Reader(self._terms, document)
        self._known["statement"] = statement_text(self._terms, reader.statement, refuted=refuted)
        statement = self._terms.remember(expand, reader.statement)
        digest = self._known["hash"] = statement_hash(statement)
        if self._lock is not None:
            require_locked(self._lock.get(name), kind, digest)
            self._known["locked"] = True
        if not refuted:
            self._theorem(reader, document, statement)
        elif document.get("steps"):
            raise Invalid("a refutation has no steps")
        elif Model(reader, document.get("model")).holds(statement):
            raise Invalid("the model is no counterexample: the statement is true in it")

    def _about_data(self, document: dict[str, Any], kind: str) -> None:
        data, ranks = self._data, kind.startswith("rankings-")
        lines = [
            check_rankings(document) if ranks else check_audit(document, self._embedded_theorem)
        ]
        rows = [] if kind == "audit-ladder" else document.get("matrix", [])
        self._known |= {"statement": lines[0], "hash": matrix_hash(rows) if rows else None}
        if data is not None:
            require_same(rows, data)
            if ranks:
                lines = [check_rankings(document, data.constraints, data.labels.__getitem__)]
            else:
                lines += in_names(document, data)
            self._known |= {"statement": "\n".join(lines), "about_data": True}

    def _embedded_theorem(self, embedded: object) -> str:
        document = record(embedded, "an embedded certificate")
        require_format(document, FORMAT)
        if document.get("kind") != "theorem":
            raise Invalid("an embedded certificate must be a theorem")
        reader = Reader(self._terms, document)
        statement = self._terms.remember(expand, reader.statement)
        self._theorem(reader, document, statement)
        return statement_hash(statement)

    def _theorem(self, reader: Reader, document: dict[str, Any], statement: Term) -> None:
        inferences = replay(reader, document.get("steps"), statement)
        if not Model(reader, document.get("model")).holds(statement.args[0]):
            raise Invalid(
                "the model does not satisfy the hypotheses, so the theorem may be vacuous"
            )
        scripts: dict[int, str] = {}
        for step, (inference, proved) in inferences.items():
            if proved and self._smtlib is None:
                continue
            with at_step(step):
                text = self._terms.remember(script, *inference)
            if not proved:
                scripts[step] = text
                self._known.setdefault("solver_steps", []).append((step, self._export(text)))
            if self._smtlib is not None:
                self._known.setdefault("exported", []).append((step, self._export(text)))
        self._solver.require_unsat(scripts)

    def _export(self, script: str) -> str:
        """The name of a script's file, which is written if a folder was given."""
        if script not in self._script_names:
            name = self._script_names[script] = f"{sha256(script.encode()).hexdigest()[:24]}.smt2"
            if self._smtlib is not None:
                write(self._smtlib / name, SMTLIB, script, force=self._force)
        return self._script_names[script]


def label(document: dict[str, Any], key: str) -> str:
    text = string(document.get(key), f"`{key}`")
    if not (0 < len(text) <= 200 and text.isprintable()):
        raise Invalid(f"`{key}` must be 1 to 200 printable characters")
    return text
