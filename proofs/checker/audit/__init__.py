"""Checks the certificates of `edra audit` and `edra rule`; see docs/audit-certificates.md."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from proofs.checker.audit import naming, waiting
from proofs.checker.audit.evidence import cases, ceilings, exhaustion, lasso, theorem
from proofs.checker.audit.ladder import check_ladder
from proofs.checker.audit.learner import Learner
from proofs.checker.audit.matrix import Matrix, named
from proofs.checker.audit.pinned import PINS, CheckTheorem
from proofs.checker.audit.setting import Setting
from proofs.checker.data import Names
from proofs.checker.errors import Invalid
from proofs.checker.fields import Meter, TooLarge, field, typed

__all__ = ["PINS", "TooLarge", "check"]

_Document = Mapping[str, object]
_Check = TypeVar("_Check")

CONVERGES = {
    "theorem": theorem.check,
    "ceilings": ceilings.check,
    "exhaustion": exhaustion.check_converges,
}
NEVER = {
    "fusions": cases.check_fusions,
    "cases": cases.check_never,
    "exhaustion": exhaustion.check_never,
}
ENDLESS = {"lasso": lasso.check, "dead-end": cases.check_dead_end}


def check(document: _Document, check_theorem: CheckTheorem, data: Names | None = None) -> str:
    """Return the statement that the certificate establishes, or raise `Invalid`.

    With `data`, it must be about those, and the evidence follows in their names.
    """
    kind = field(document, "kind", str)
    if kind == "audit-ladder":
        if data:
            data.require_rows([])
        return check_ladder(document, check_theorem)
    given = [] if document.get("given") is None else field(document, "given", list)
    matrix, shown, tableaux = Matrix(document, Meter(), given), dict[str, object](), None
    if kind in ("audit-conflict", "audit-consistent"):
        statement = _of_data(kind, matrix, document, shown)
    elif kind in _VERDICTS:
        setting = Setting(document, matrix, check_theorem)
        statement, shown, tableaux = (
            _of_learner(kind, setting, document),
            setting.shown,
            setting.tableaux,
        )
    else:
        raise Invalid("there is no such kind of audit certificate")
    if data is None:
        return statement
    naming.require_about(data, matrix, tableaux)
    return "\n".join([statement, *naming.in_names(shown, data, matrix)])


def _of_data(kind: str, matrix: Matrix, document: _Document, shown: dict[str, object]) -> str:
    if kind == "audit-consistent":
        matrix.check_strata(shown.setdefault("strata", document.get("strata")))
        return f"{matrix} is consistent"
    irreducible = field(document, "irreducible", bool)
    conflict = shown.setdefault("conflict", document.get("conflict"))
    chosen = matrix.check_conflict(conflict, irreducible=irreducible)
    rows = named(",".join(str(i + 1) for i in chosen))
    least = ", and none of them can be dropped" if irreducible else ""
    return f"{matrix} is inconsistent: no ranking satisfies the rows {rows}{least}"


def _of_learner(kind: str, setting: Setting, document: _Document) -> str:
    if kind == "audit-never" and document.get("conflict") is not None:
        setting.matrix.check_conflict(document["conflict"], irreducible=False)
        setting.shown = {"conflict": document["conflict"]}
        return f"{setting} never converges; the matrix is inconsistent"
    setting.matrix.check_strata(document.get("strata"))
    verdict = _VERDICTS[kind](setting, field(document, "proof", dict), document)
    return f"{setting} {verdict}; the matrix is consistent"


def _by(table: Mapping[str, _Check], proof: _Document, what: str) -> _Check:
    if not isinstance(by := proof.get("by"), str) or by not in table:
        raise Invalid(f"{what} must be by {' or by '.join(table)}")
    return table[by]


def _converges(setting: Setting, proof: _Document, document: _Document) -> str:
    bound = _by(CONVERGES, proof, "convergence")(setting, proof)
    verdict, limit = f"converges in every order{bound.reason}", bound.limit
    if limit is not None:
        verdict += f", after at most {limit} errors"
    if document.get("most") is not None:
        limit = exhaustion.check_most(Learner(setting), field(document, "most", dict), bound)
        verdict += f"; the most errors of any order are {limit}"
    return verdict + _fewest(setting, document) + waiting.check(setting, document, limit)


def _fewest(setting: Setting, document: _Document) -> str:
    if document.get("fewest") is None:
        return ""
    errors = exhaustion.check_fewest(Learner(setting), field(document, "fewest", dict))
    return f"; the fewest errors of a converging order are {errors}"


def _never(setting: Setting, proof: _Document, document: _Document) -> str:
    return "never converges" + _by(NEVER, proof, "`never`")(Learner(setting), proof)


def _depends(setting: Setting, proof: _Document, document: _Document) -> str:
    errors = Learner(setting).errors_of(document.get("converging"), "`converging`")
    setting.shown["converging"] = document["converging"]
    opening = f"depends on the order: one converges after {errors} errors, and one errs for ever"
    return _endless(opening, setting, proof, document) + _fewest(setting, document)


def _endless(opening: str, setting: Setting, proof: _Document, document: _Document) -> str:
    learner, fair = Learner(setting), typed(proof.get("fair", False), bool, "`fair`")
    theta = learner.replay(learner.start, learner.order(proof.get("prefix"), "`prefix`"))
    setting.shown["prefix"] = proof["prefix"]
    _by(ENDLESS, proof, "an endless order")(learner, theta, proof, fair)
    return opening + ", although it keeps feeding every row" * fair


_VERDICTS: Mapping[str, Callable[[Setting, _Document, _Document], str]] = {
    "audit-converges": _converges,
    "audit-never": _never,
    "audit-depends-on-order": _depends,
    "audit-endless": partial(_endless, "errs for ever in some order"),
}
