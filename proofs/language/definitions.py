"""The definitions that have a notation of their own, and finding those that a term uses."""

from collections.abc import Iterator

from proofs.kernel.terms import BOOL, INT, REAL, Definition, Symbol, Term, bound, make, number

_N, _X = Symbol("N", 0, INT), Symbol("x", 0, REAL)
_F, _P = Symbol("f", 1, REAL), Symbol("P", 1, BOOL)
_x, _k, _zero, _one = make("symbol", payload=_X), bound(1), number(0), number(1)


def _fold(start: Term, op: str, each: Term, sort: str = REAL) -> Term:
    """From the start, the value so far `op` each, for each k below N."""
    step = make(op, bound(0, sort), each)
    return make("rec", make("symbol", payload=_N), start, step, payload=sort)


SUM = Definition("sum", (_N, _F), _fold(_zero, "+", make("symbol", _k, payload=_F)))
COUNT = Definition(
    "count",
    (_N, _P),
    _fold(_zero, "+", make("ite", make("symbol", _k, payload=_P), _one, _zero), INT),
)
POWER = Definition("power", (_X, _N), _fold(_one, "*", _x), "x^N, which is 1 for any N ≤ 0")
ABS = Definition(
    "abs", (_X,), make("ite", make("<", _x, _zero), make("-", _zero, _x), _x), "the absolute value"
)


def definitions_in(*terms: Term) -> Iterator[Definition]:
    """The definitions that the terms use, directly or not, each once and in order of first use."""
    seen: set[Term | Definition] = set()
    pending = list(terms[::-1])
    while pending:
        term = pending.pop()
        if term not in seen:
            seen.add(term)
            pending += term.args[::-1]
            if term.op == "call" and term.payload not in seen:
                seen.add(term.payload)
                pending.append(term.payload.body)
                yield term.payload
