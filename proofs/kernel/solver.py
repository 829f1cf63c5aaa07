"""Asking Z3 whether quantifier-free formulas are contradictory.

Both translations forget facts and add none, so `unsat` carries over to the terms. Names are
numbered afresh for each question: nothing that a user named reaches the solver.
"""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple, final

from edra_core.errors import EdraError
from proofs.kernel.terms import BINDS, BOOL, INT, REAL, Term

_SORTS = {BOOL: "Bool", INT: "Int", REAL: "Real"}


class Effort(NamedTuple):
    """Z3's seed, and its limit for one call: a count of operations, so it is repeatable."""

    seed: int = 0
    limit: int = 5_000_000


class NotShown(EdraError):
    """The solver found that a step does not follow from what it cites."""


class OutOfResources(EdraError):
    """The solver gave no answer within its limit. The step may be true or false."""


@final
class Session:
    """Saves starting Z3 for each question. Its context is used again only after a clean answer."""

    def __init__(self, setup: str = "") -> None:
        self._setup = setup
        self._idle: list[Any] = []

    def refute(self, script: str, effort: Effort, check: str, then: str = "") -> str:
        """If the `check` of the script is `unsat`, return the answer to `then`. Otherwise raise."""
        import z3

        z3.set_param("ctrl_c", False)  # Or it would report Ctrl-C as "unknown".
        context, setup = (self._idle.pop(), "") if self._idle else (z3.Context(), self._setup)
        ask = partial(z3.Z3_eval_smtlib2_string, context.ref())
        # Z3 keeps 32 bits of the limit, and takes 0 for none.
        limit = min(max(1, effort.limit), 2**32 - 1)
        setup += f"(set-option :reproducible-resource-limit {limit:d})"
        setup += f"(set-option :random-seed {effort.seed % 2**32:d})"
        try:
            answer = ask(f"{setup}(push){script}{check}").strip()
            more = ask(then) if then and answer == "unsat" else ""
            if answer in ("sat", "unsat") and not ask("(pop)"):
                self._idle.append(context)
        except z3.Z3Exception as error:
            if "canceled" not in str(error) and "resource limit" not in str(error):
                raise
            answer = more = "unknown"
        if answer == "sat":
            raise NotShown("it does not follow from what it cites")
        if answer != "unsat":
            raise OutOfResources("the solver reached its resource limit")
        return str(more)


_SESSION = Session()


def refute(formulas: Iterable[Term], *, nonlinear: bool, effort: Effort) -> None:
    """Return if the formulas cannot all hold, and raise otherwise."""
    texts, asserting = translated(formulas, nonlinear)
    script = asserting(texts)
    if nonlinear:
        with suppress(OutOfResources):  # Z3's portfolio is slow to start, and seldom needed.
            brief = effort._replace(limit=effort.limit // 20)
            _SESSION.refute(script, brief, "(check-sat-using qfnra-nlsat)")
            return
    _SESSION.refute(script, effort, "(check-sat-using qfnra)" if nonlinear else "(check-sat)")


def numeral(value: Fraction, sort: str) -> str:
    """An exact number in SMT-LIB."""
    size = abs(value)
    text = str(size) if sort == INT else f"(/ {size.numerator}.0 {size.denominator}.0)"
    return f"(- {text})" if value < 0 else text


@cache
def _skeleton(binder: Term) -> tuple[Hashable, tuple[Term, ...]]:
    """A binder as a function and its arguments, which are its largest closed subterms."""
    pieces: list[Term] = []

    def cut(term: Term) -> Hashable:
        if term.loose or term is binder:
            return (term.op, term.payload, *map(cut, term.args))
        pieces.append(term)
        return term.sort

    return repr(cut(binder)), tuple(pieces)


@cache
def _constant(number: Term, sort: str) -> str:
    return numeral(number.payload, sort)


def translated(
    terms: Iterable[Term], nonlinear: bool
) -> tuple[list[str], Callable[[Iterable[str]], str]]:
    """The text for each term in SMT-LIB, and a function from formulas over those to a script."""
    declarations: list[str] = []
    lets: list[str] = []
    functions: dict[Hashable, str] = {}
    names: dict[Term, str] = {}

    def sort(term: Term) -> str:
        return REAL if nonlinear and term.sort == INT else term.sort

    def as_sort(term: Term, wanted: str) -> str:
        if (name := names.get(term)) is None:
            if term.op == "number":
                return _constant(term, wanted)
            text = translate(term)
            name = names[term] = f"t{len(names)}"
            lets.append(f"(let (({name} {text}))")
        return name if term.sort == wanted or sort(term) == wanted else f"(to_real {name})"

    def apply(key: Hashable, args: Iterable[Term], sorts: list[str], result: str) -> str:
        if key not in functions:
            functions[key] = f"f{len(functions)}"
            domain = " ".join(_SORTS[s] for s in sorts)
            declarations.append(f"(declare-fun {functions[key]} ({domain}) {_SORTS[result]})")
        texts = " ".join(map(as_sort, args, sorts))
        return f"({functions[key]} {texts})" if texts else functions[key]

    def translate(term: Term) -> str:
        op, args = term.op, term.args
        if op in ("symbol", "inv") or op in BINDS:
            if nonlinear:
                return apply(term, (), [], sort(term))
            if op == "inv":
                return apply(op, args, [REAL], REAL)
            key, args = (term.payload, args) if op == "symbol" else _skeleton(term)
            return apply(key, args, [arg.sort for arg in args], term.sort)
        if op == "*" and not nonlinear and "number" not in (args[0].op, args[1].op):
            return apply("*", args, [REAL, REAL], REAL)
        if op in ("and", "or") and not args:
            return "true" if op == "and" else "false"
        numbers = REAL if nonlinear or REAL in [arg.sort for arg in args] else INT
        texts = [as_sort(arg, BOOL if arg.sort == BOOL else numbers) for arg in args]
        return f"({'=>' if op == 'implies' else op} {' '.join(texts)})"

    def asserting(formulas: Iterable[str]) -> str:
        whole = f"{''.join(lets)}(and true {' '.join(formulas)}){')' * len(lets)}"
        return f"{''.join(declarations)}(assert {whole})"

    return [as_sort(term, sort(term)) for term in terms], asserting
