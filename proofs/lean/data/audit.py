"""Statements about a learner on some data."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from edra_core.support.phrases import count, exact
from proofs.checker.errors import Undecided
from proofs.lean.data import rankings, searches, sums
from proofs.lean.data.learning import Learning
from proofs.lean.data.literals import KERNEL, rational
from proofs.lean.data.sheet import Finding, Sheet

_Document = Mapping[str, Any]
_Proved = tuple[str, str]
KEYS = {
    *("strata", "conflict", "irreducible", "promote", "demote", "rule", "losers", "tableaux"),
    *("start", "proof", "converging", "fewest", "most", "mean_trials"),
}


def findings(sheet: Sheet, document: _Document) -> Iterator[Finding]:
    kind, conflict = document["kind"], document.get("conflict")
    if kind == "audit-conflict" or (kind == "audit-never" and conflict is not None):
        irreducible = kind == "audit-conflict" and document["irreducible"]
        yield rankings.conflict(sheet, document["conflict"], irreducible=irreducible)
    else:
        conflict = None
        yield rankings.consistent(sheet)
    if kind in ("audit-conflict", "audit-consistent"):
        return
    learning = Learning(sheet, document, document["id"].removeprefix("audit."))
    if kind == "audit-converges":
        yield from _converges(learning, document)
    elif kind == "audit-never":
        yield from _never(learning, None if conflict else document["proof"])
    else:
        yield _endless(learning, document["proof"])
    if kind == "audit-depends-on-order":
        order = document["converging"]
        statement = f"{learning.name}.CanConvergeAfter {len(order)}"
        words = f"One order converges, after {len(order)} errors."
        yield _finding("can-converge", words, statement, lambda: learning.converging(order))
    if kind in ("audit-converges", "audit-depends-on-order") and document.get("fewest"):
        yield _fewest(learning, document["fewest"]["order"])


def _finding(part: str, words: str, statement: str, term: Callable[[], _Proved]) -> Finding:
    def proof() -> _Proved:
        helpers, text = term()
        return helpers, f"exact {text}"

    return Finding(part, words, statement, proof, "Bounds Search")


def _converges(learning: Learning, document: _Document) -> Iterator[Finding]:
    """Each proof of a bound stands once, in a namespace of its own."""
    proof, name, shared = document["proof"], learning.name, _Shared(learning)
    several = any(len(row.losers) > 1 for row in learning.sheet.rows)
    searched = cache(lambda: searches.most(learning))

    @cache
    def bounded() -> tuple[str, str, int]:
        if proof["by"] == "ceilings":
            return *sums.ceilings(learning, proof), int(Fraction(proof["bound"]))
        if proof["by"] == "theorem" and not (several and learning.setting.demote == "all"):
            return "", *sums.floors(learning, proof, document["strata"])
        return searched()

    def within(errors: int) -> _Proved:
        helpers, term, bound = bounded() if bounded()[2] <= errors else searched()
        helpers, theorem = shared.once(helpers, f"ConvergesWithin {exact(bound)}", term)
        return (
            helpers,
            f"({theorem}.more {KERNEL} : {learning.full}.ConvergesWithin {exact(errors)})",
        )

    limit = None
    try:
        stated = proof["by"] != "exhaustion" and proof.get("bound") is not None
        limit = most = int(Fraction(proof["bound"])) if stated else bounded()[2]
    except Undecided as error:
        yield Finding("converges", str(error))
    else:
        words = f"It converges in every order, after at most {count(most)} errors."
        statement = f"{name}.ConvergesWithin {exact(most)}"
        yield _finding("converges", words, statement, lambda: within(most))
    if document.get("most"):
        limit = len(order := document["most"]["order"])

        def longest() -> _Proved:
            (run, reaches), (helpers, bound) = learning.converging(order), within(len(order))
            return run + helpers, f"⟨{reaches}, {bound}⟩"

        statement = f"{name}.CanConvergeAfter {limit} ∧ {name}.ConvergesWithin {limit}"
        yield _finding("most", f"The most errors of any order are {limit}.", statement, longest)
    if (trials := document.get("mean_trials")) is not None:
        widest = max((len(w) for w, l in learning.sheet.rows if l), default=0) * learning.own

        def waits() -> _Proved:
            if limit is None:
                raise Undecided("it rests on the bound on errors")
            helpers, bound = within(limit)
            return helpers, f"trials_sound {bound} {widest} {KERNEL}"

        statement = f"∀ limit, {name}.meanTrials {name}.start limit ≤ {rational(Fraction(trials))}"
        words = f"In random order, it converges after at most {trials} trials on average."
        yield _finding("mean-trials", words, statement, waits)


class _Shared:
    """Theorems about a learner that several proofs use. The first of them to do so holds it."""

    def __init__(self, learning: Learning) -> None:
        self._full, self._names = learning.full, dict[str, str]()
        self._space = f"Proof.{learning.sheet.name}.{learning.sheet.names.for_claim('shared')}"

    def once(self, helpers: str, says: str, term: str) -> _Proved:
        if says in self._names:
            return "", self._names[says]
        name = self._names[says] = f"_root_.{self._space}.bound{len(self._names)}"
        return f"{helpers}theorem {name} : {self._full}.{says} := {term}\n", name


def _fewest(learning: Learning, order: list[int]) -> Finding:
    def shortest() -> _Proved:
        (run, reaches), (table, none) = learning.converging(order), searches.fewest(learning, k)
        return run + table, f"⟨{reaches}, {none}⟩"

    k, can = len(order), f"{learning.name}.CanConvergeAfter"
    words = f"The fewest errors of a converging order are {k}."
    return _finding("fewest", words, f"{can} {k} ∧ ∀ k < {k}, ¬ {can} k", shortest)


def _never(learning: Learning, proof: _Document | None) -> Iterator[Finding]:
    def plain() -> _Proved:
        if proof is None:
            return "", f"never_of_conflict {KERNEL}"
        if proof["by"] == "exhaustion":
            return searches.never(learning)
        helpers, unit = sums.cases(learning, proof, learning.learner().start)
        return helpers, f"cases_sound twin {unit} cases {KERNEL} {KERNEL} {KERNEL}"

    name = learning.name
    yield _finding("never", "No order converges.", f"{name}.NeverConverges", plain)
    if proof and proof["by"] == "cases" and proof.get("noise"):
        yield _finding(
            "never-with-noise",
            "Nor does one with any noise and any plasticities.",
            f"∀ θ, {name}.ReachesWithNoise θ → ¬ {name}.Converged θ",
            lambda: (plain()[0], f"noisy_sound twin cases {KERNEL} {KERNEL} {KERNEL}"),
        )


def _endless(learning: Learning, proof: _Document) -> Finding:
    name, prefix, fair = learning.name, proof["prefix"], bool(proof.get("fair"))
    if proof["by"] == "lasso":
        words = "One order errs for ever" + ", although it keeps feeding every row" * fair + "."
        statement = f"∃ θ, {name}.ErrsForEver θ" + f" ∧ {name}.Fair θ" * fair
        return _finding(
            "endless", words, statement, lambda: learning.lasso(prefix, proof["cycle"], fair)
        )

    def dead() -> _Proved:
        run, vectors = learning.run(prefix)
        helpers, unit = sums.cases(learning, proof, vectors[-1])
        never = f"cases_sound twin {unit} cases {KERNEL} {KERNEL} {KERNEL}"
        reaches = f"Run.reaches {KERNEL} steps"
        steps = learning.checked("run.steps", len(prefix))
        return run + steps + helpers, f"⟨run.values {len(prefix)}, {reaches}, {never}⟩"

    words = f"After some {len(prefix)} errors, every way to go on errs for ever, fair or not."
    statement = f"∃ θ, {name}.Reaches {len(prefix)} θ ∧ {{ {name} with start := θ }}.NeverConverges"
    return _finding("dead-end", words, statement, dead)
