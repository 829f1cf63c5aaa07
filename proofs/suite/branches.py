"""The parts of a formula that matter only under some condition."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, count
from typing import Literal, NamedTuple, final

from proofs.kernel.terms import (
    BOOL,
    INT,
    Definition,
    Symbol,
    Term,
    bound,
    make,
    number,
    plug,
    substitute,
)
from proofs.language.definitions import ABS, COUNT, POWER, SUM, definitions_in
from proofs.language.extremes import maximum, minimum
from proofs.language.printing import printed
from proofs.language.quotients import called, is_guarded
from proofs.suite.catalogue import suite
from proofs.tactics.shapes import as_cleared

Kind = Literal["case", "needed", "range", "power", "some if"]
_EXTREMES = (maximum, minimum)
_PIECEWISE = {ABS, *(x.definition for e in _EXTREMES for x in (e.of_two, e.of_integers))}
"""Their cases, like those of a quotient, are ours and not the author's."""


class Branch(NamedTuple):
    """The `part` matters where all of `path` holds, for some values of the `indices`."""

    kind: Kind
    part: Term
    path: tuple[Term, ...]
    indices: tuple[tuple[Symbol, Term], ...]

    def reached(self) -> Term:
        formula = make("and", *self.path)
        for symbol, size in reversed(self.indices):
            formula = _not(make("all", size, _not(substitute(formula, {symbol: bound(0)}))))
        return formula

    @property
    def words(self) -> str:
        return {
            "case": "in which {} holds",
            "needed": "in which the alternatives to {} all fail",
            "range": "in which the range below {} is not empty",
        }[self.kind].format(printed(self.part).text)


def branches(formula: Term, statement: Term) -> Iterator[Branch]:
    """It looks into the author's definitions, and not into the suite's: a row need have no L."""
    taken = frozenset(
        [x.name for x in statement.symbols] + [x.name for x in definitions_in(statement)]
    )
    return _Place(taken).visit(formula, True)


@cache
def standard() -> frozenset[Definition]:
    return frozenset(definitions_in(*(claim.formula.term for claim in suite().values())))


def _not(term: Term) -> Term:
    return term.args[0] if term.op == "not" else make("not", term)


@final
class _Place(NamedTuple):
    taken: frozenset[str]
    path: tuple[Term, ...] = ()
    indices: tuple[tuple[Symbol, Term], ...] = ()

    def under(self, *conditions: Term) -> "_Place":
        return self._replace(path=(*self.path, *conditions))

    def branch(self, kind: Kind, part: Term) -> Branch:
        return Branch(kind, part, self.path, self.indices)

    def visit(self, term: Term, asserted: bool | None) -> Iterator[Branch]:
        """`asserted` is false under a negation, and `None` where a formula is only tested."""
        op, args = term.op, term.args
        if is_guarded(term):
            yield from self.visit(args[-1], asserted)
        elif parts := as_cleared(term):
            yield from chain.from_iterable(self.visit(part, None) for part in parts[1:])
        elif op == "not":
            yield from self.visit(args[0], None if asserted is None else not asserted)
        elif op == "implies" and asserted:
            yield from self.visit(args[0], None)
            yield from self._case(args[0], args[1], asserted)
        elif op == ("or" if asserted else "and") and asserted is not None and len(args) > 1:
            sides = args if asserted else tuple(map(_not, args))
            for place, side in enumerate(sides):
                alone = self.under(*map(_not, sides[:place] + sides[place + 1 :]))
                yield alone.branch("needed", side)
                yield from alone.visit(side, True)
        elif op == "ite" and args[0].symbols:
            yield from self.visit(args[0], None)
            yield from self._case(args[0], args[1], asserted)
            yield from self._case(_not(args[0]), args[2], asserted)
        elif op == "=" and args[0].sort == BOOL and asserted:
            yield from self._case(args[0], args[1], None)
            yield from self._case(_not(args[0]), args[0], None)
        elif op == "all":
            if asserted is False and args[1].op == "not" and args[1].args[0].op == "implies":
                yield self.branch("some if", _not(term))
            yield from self._range(args[0], args[1], asserted)
        elif op == "call":
            yield from self._call(term, asserted)
        elif op == "rec":
            yield from self._range(args[0], number(0), None)
        elif op != "lambda":
            signs = [asserted] * len(args) if op in ("and", "or") else [None] * len(args)
            yield from chain.from_iterable(map(self.visit, args, signs))

    def _case(self, condition: Term, body: Term, asserted: bool | None) -> Iterator[Branch]:
        inner = self.under(condition)
        yield inner.branch("case", condition)
        yield from inner.visit(body, asserted)

    def _range(self, size: Term, body: Term, asserted: bool | None) -> Iterator[Branch]:
        names = chain("kihg", (f"k{i}" for i in count(1)))
        symbol = Symbol(next(name for name in names if name not in self.taken), 0, INT)
        k = make("symbol", payload=symbol)
        path = (*self.path, make("<=", number(0), k), make("<", k, size))
        inner = _Place(self.taken | {symbol.name}, path, (*self.indices, (symbol, size)))
        yield from self.visit(size, None)
        yield inner.branch("range", size)
        yield from inner.visit(plug(body, (k,)), asserted)

    def _call(self, term: Term, asserted: bool | None) -> Iterator[Branch]:
        definition, args = term.payload, term.args
        if definition in (
            SUM,
            COUNT,
            *(x.over_range.definition for x in _EXTREMES),
        ):
            yield from self._range(args[0], args[1].args[0], None)
        elif definition is POWER or definition in standard() or definition in _PIECEWISE:
            if definition is POWER:
                yield self.branch("power", term)
            yield from chain.from_iterable(self.visit(arg, None) for arg in args)
        else:
            yield from self.visit(called(term), asserted)
