"""Checks the certificates of `edra audit` and `edra rule`; see docs/audit-certificates.md."""

from collections.abc import Callable, Mapping

from proofs.checker.audit.divergence import check_cases, check_lasso
from proofs.checker.audit.fields import Meter, TooLarge, field
from proofs.checker.audit.learner import Learner
from proofs.checker.audit.matrix import Matrix, named
from proofs.checker.audit.setting import Setting
from proofs.checker.audit.theorems import PINS, check_bound
from proofs.checker.errors import Invalid

__all__ = ["PINS", "TooLarge", "check"]

_Document = Mapping[str, object]


def check(document: _Document, check_theorem: Callable[[object], str]) -> str:
    """Return the statement that the certificate establishes, or raise `Invalid`.

    `check_theorem` checks an embedded theorem certificate, and returns its statement's hash.
    """
    kind = field(document, "kind", str)
    matrix = Matrix(document, Meter())
    if kind == "audit-conflict":
        irreducible = field(document, "irreducible", bool)
        chosen = matrix.check_conflict(document.get("conflict"), irreducible=irreducible)
        rows = named(",".join(str(i + 1) for i in chosen))
        least = ", and none of them can be dropped" if irreducible else ""
        return f"{matrix} is inconsistent: no ranking satisfies the rows {rows}{least}"
    if kind == "audit-never" and document.get("conflict") is not None:
        matrix.check_conflict(document["conflict"], irreducible=False)
        return f"{Setting(document, matrix)} never converges; the matrix is inconsistent"

    matrix.check_strata(document.get("strata"))
    if kind == "audit-consistent":
        return f"{matrix} is consistent"
    setting, proof = Setting(document, matrix), field(document, "proof", dict)
    if kind == "audit-converges":
        verdict = _converges(setting, proof, document, check_theorem) + _fewest(setting, document)
    elif kind == "audit-never":
        verdict = _never(Learner(setting), proof)
    elif kind == "audit-depends-on-order":
        verdict = _depends(Learner(setting), proof, document) + _fewest(setting, document)
    else:
        raise Invalid("there is no such kind of audit certificate")
    return f"{setting} {verdict}; the matrix is consistent"


def _converges(
    setting: Setting, proof: _Document, document: _Document, check_theorem: Callable[[object], str]
) -> str:
    limit = None
    verdict = "converges in every order"
    if proof.get("by") == "theorem":
        bound = check_bound(setting, proof, check_theorem)
        verdict += f", by {proof['theorem']}"
        limit = None if bound is None else bound // 1
    elif proof.get("by") == "exhaustion":
        limit = Learner(setting).most_errors(field(proof, "vectors", int))
    else:
        raise Invalid("convergence must be by theorem or by exhaustion")
    if limit is not None:
        verdict += f", after at most {limit} errors"
    if document.get("most") is None:
        return verdict
    most, learner = field(document, "most", dict), Learner(setting)
    errors = learner.errors_of(most.get("order"), "the order with the most errors")
    if errors != limit and errors != learner.most_errors(field(most, "vectors", int)):
        raise Invalid(f"some order makes more than {errors} errors")
    return f"{verdict}; the most errors of any order are {errors}"


def _fewest(setting: Setting, document: _Document) -> str:
    if document.get("fewest") is None:
        return ""
    fewest, learner = field(document, "fewest", dict), Learner(setting)
    errors = learner.errors_of(fewest.get("order"), "the order with the fewest errors")
    learner.check_none_converges(field(fewest, "vectors", int), before=errors)
    return f"; the fewest errors of a converging order are {errors}"


def _never(learner: Learner, proof: _Document) -> str:
    if proof.get("by") == "cases":
        check_cases(learner, learner.start, proof)
    elif proof.get("by") == "exhaustion":
        learner.check_none_converges(field(proof, "vectors", int), before=None)
    else:
        raise Invalid("`never` must be by cases or by exhaustion")
    return "never converges"


def _depends(learner: Learner, proof: _Document, document: _Document) -> str:
    errors = learner.errors_of(document.get("converging"), "`converging`")
    theta = learner.replay(learner.start, learner.order(proof.get("prefix"), "`prefix`"))
    if proof.get("by") == "lasso":
        check_lasso(learner, theta, learner.order(proof.get("cycle"), "`cycle`"))
    elif proof.get("by") == "dead-end":
        check_cases(learner, theta, proof)
    else:
        raise Invalid("an endless order must be shown by a lasso or by a dead end")
    return f"depends on the order: one converges after {errors} errors, and one errs for ever"
