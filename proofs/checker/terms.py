"""Terms and their sorts. Only `Terms.make` builds a term, so each is well sorted."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, cast

from proofs.checker import limits
from proofs.checker.errors import Invalid

T = TypeVar("T")
N = TypeVar("N", bound=Fraction | int)

BOOL, INT, REAL = SORTS = "bool", "int", "real"
COMPARISONS = ("<", "<=", ">", ">=")
# For each binder, how many variables its last argument binds.
BINDS = {"all": 1, "first": 1, "lambda": 1, "rec": 2}


class Symbol(NamedTuple):
    name: str
    arity: int
    sort: str


class Definition(NamedTuple):
    name: str
    parameters: tuple[Symbol, ...]
    body: "Term"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Term:
    """Equal terms of one `Terms` are the same object, so `is` compares them.

    The payload is a `Symbol`, a `Definition`, a bound variable's `(index, sort)`, a `rec`'s sort,
    a number as text in lowest terms, or `None`.
    """

    op: str
    payload: Any
    args: tuple["Term", ...]
    sort: str
    ints: int  # bit i is set if the de Bruijn index i is free here as an int
    reals: int  # the same, as a real
    depth: int
    expanded: bool  # it holds no call and no lambda

    @property
    def free(self) -> int:
        """The free indices, as bits: 0 for a closed term."""
        return self.ints | self.reals


def fits(sort: str, wanted: str) -> bool:
    return sort == wanted or (sort, wanted) == (INT, REAL)


class Terms:
    """The terms of a run, and the work that the certificate in hand may still cause."""

    def __init__(self) -> None:
        self._table: dict[Hashable, Term] = {}
        self._results: dict[Hashable, tuple[object, int]] = {}
        self._work = self._set_aside = 0
        self._ceiling = limits.WORK

    def next_certificate(self) -> None:
        self._work = self._set_aside = 0
        if len(self._table) + len(self._results) > limits.REMEMBERED:
            self._table.clear()
            self._results.clear()

    def spend(self, units: int) -> None:
        self._work += units
        if self._work > self._ceiling:
            raise Invalid(
                f"it takes more units of work than the limit of {limits.STEP_WORK:,} for a step "
                f"or an expansion, of {limits.PROOF_WORK:,} for a proof, "
                f"or of {limits.WORK:,} in all"
            )

    def sized(self, value: N) -> N:
        """A computed number, once its size has been paid for."""
        bits = max(value.numerator.bit_length(), value.denominator.bit_length())
        if bits > limits.BITS:
            raise Invalid(f"a computed number is longer than the limit of {limits.BITS} bits")
        self.spend(2 + bits // 16)
        return value

    def remember(self, function: Callable[..., T], *args: Hashable, most: int = 0) -> T:
        """`function(self, *args)`, computed once a run, within `most` or the work of a step.

        Its work is charged each time, so that no verdict depends on the other files of the run.
        """
        key = function, args
        if key in self._results:
            self.spend(self._results[key][1])
        else:
            before = self._work
            self._ceiling = min(limits.WORK, before + (most or limits.STEP_WORK))
            try:
                self._results[key] = function(self, *args), self._work - before
            finally:
                self._ceiling = limits.WORK
        return cast(T, self._results[key][0])

    def prove(self, function: Callable[..., T], *args: Hashable) -> T:
        """`remember` for an explicit proof. Those have an account of their own."""
        self._work, self._set_aside = self._set_aside, self._work
        try:
            return self.remember(function, *args, most=limits.PROOF_WORK)
        finally:
            self._work, self._set_aside = self._set_aside, self._work

    def make(self, op: str, payload: Hashable, args: tuple[Term, ...]) -> Term:
        self.spend(1 + len(args))
        key = op, payload, args
        term = self._table.get(key)
        if term is None:
            term = self._table[key] = _build(op, payload, args)
        return term

    def apply(self, op: str, *args: Term) -> Term:
        return self.make(op, None, args)

    def number(self, value: Fraction | int) -> Term:
        return self.make("number", str(value), ())


def _build(op: str, payload: Any, args: tuple[Term, ...]) -> Term:
    if op != "call" and any(arg.op == "lambda" for arg in args):
        raise Invalid("a lambda may only be an argument of a call")
    sort = _sort(op, payload, args)
    if sort is None:
        given = ", ".join(arg.sort for arg in args[:8])
        raise Invalid(f"`{op}` does not take the arguments ({given})")
    ints = reals = 0
    if op == "bound":
        ints, reals = (1 << payload[0], 0) if sort == INT else (0, 1 << payload[0])
    elif op in BINDS:
        ints, reals = args[-1].ints, args[-1].reals
        for binder in (payload, INT) if op == "rec" else (INT,):
            if (reals if binder == INT else ints) & 1:
                raise Invalid("a bound variable does not have the sort of its binder")
            ints, reals = ints >> 1, reals >> 1
    for arg in args[:-1] if op in BINDS else args:
        ints, reals = ints | arg.ints, reals | arg.reals
    below = (*args, payload.body) if op == "call" else args
    depth = 1 + max([arg.depth for arg in below], default=0)
    if depth > limits.DEPTH:
        raise Invalid(f"a term is nested deeper than the limit of {limits.DEPTH}")
    expanded = op not in ("call", "lambda") and all(arg.expanded for arg in args)
    return Term(op, payload, args, sort, ints, reals, depth, expanded)


def _sort(op: str, payload: Any, args: tuple[Term, ...]) -> str | None:
    """The table of sorts in `docs/certificates.md`. `None` means that the arguments do not fit."""
    match op, [arg.sort for arg in args]:
        case "number", []:
            return REAL if "/" in payload else INT
        case "symbol", sorts if sorts == [INT] * payload.arity:
            return str(payload.sort)
        case "bound", []:
            return str(payload[1])
        case ("not", ["bool"]) | ("implies", ["bool", "bool"]) | ("all", ["int", "bool"]):
            return BOOL
        case "and" | "or", sorts if set(sorts) <= {BOOL}:
            return BOOL
        case "=", [a, b] if _join(a, b):
            return BOOL
        case "<" | "<=" | ">" | ">=", ["int" | "real", "int" | "real"]:
            return BOOL
        case "+" | "-", ["int" | "real" as a, "int" | "real" as b]:
            return _join(a, b)
        case "*", ["int" | "real" as a, "int" | "real" as b]:
            return _join(a, b) if "number" in (args[0].op, args[1].op) else REAL
        case "inv", ["int" | "real"]:
            return REAL
        case "ite", ["bool", a, b]:
            return _join(a, b)
        case "first", ["int", "bool"]:
            return INT
        case "rec", ["int", base, step] if fits(base, payload) and fits(step, payload):
            return str(payload)
        case "lambda", [body]:
            return body
        case "call", _ if len(args) == len(payload.parameters) and all(
            parameter.arity == int(arg.op == "lambda") and fits(arg.sort, parameter.sort)
            for parameter, arg in zip(payload.parameters, args, strict=True)
        ):
            return str(payload.body.sort)
    return None


def _join(a: str, b: str) -> str | None:
    return b if fits(a, b) else a if fits(b, a) else None
