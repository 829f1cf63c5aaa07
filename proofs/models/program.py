"""A formula at fixed sizes, as a program that runs its equations forward.

An equation that can be solved for an entry defines that entry. The other entries are the inputs.
A formula's value is a margin: positive if it holds, and the more negative the worse it fails.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Any, NamedTuple, final

from proofs.kernel.terms import BOOL, Symbol, Term
from proofs.verdict.evaluate import Model, Scalar, simplest

MOST_NODES = 6000
_TIE = 1e-11


class TooLarge(Exception):
    """The program would be too slow to run often."""


class Cell(NamedTuple):
    """One entry of a symbol."""

    symbol: Symbol
    point: tuple[int, ...]


def _gap(a: Any, b: Any) -> Any:
    return (b - a) / (abs(a) + abs(b) + 1)


_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: b and a / b,
    "<=": lambda a, b: _gap(a, b) + _TIE,
    "<": lambda a, b: _gap(a, b) - _TIE,
    "=": lambda a, b: _TIE - abs(_gap(a, b)),
    "iff": lambda a, b: min(abs(a), abs(b)) * (1 if (a > 0) == (b > 0) else -1),
    "and": min,
    "or": max,
    "both": lambda a, b: (a, b),
    "pick": lambda margin, both: both[margin <= 0],
}
Node = int


@final
class Program:
    """A node is a constant, a cell, or an operation on two earlier nodes."""

    def __init__(self, formula: Term, sizes: Model) -> None:
        self._sizes = sizes
        self.widest = max((int(points[()]) for points in sizes.values()), default=3)
        self._nodes: list[tuple[str, Any, Any]] = []
        self._places: dict[tuple[str, Any, Any], Node] = {}
        self._true, self._false = self._constant(1), self._constant(-1)
        self._ground = cache(self._compute)
        self._cells = cache(self._cells_of)
        conditions = list(dict.fromkeys(self._conjuncts(self._ground(formula, ()))))
        self._defined: dict[Node, Node] = {}
        self.tied: set[Cell] = set()
        """The cells of equations that define none."""
        self._define(
            [x for condition in conditions for x in self._equations(condition, self._true)]
        )
        self._compile(conditions)

    def margins(self, inputs: Sequence[float]) -> list[float]:
        """That of each conjunct. An input of sort bool is true if positive."""
        values = self._run([*self._floats, *inputs])
        return [values[place] for place in self._outputs]

    def model(self, inputs: Sequence[Fraction]) -> Model:
        values = self._run([*self._constants, *inputs])
        model: dict[Symbol, dict[tuple[int, ...], Scalar]] = {
            size: dict(points) for size, points in self._sizes.items()
        }
        for (symbol, point), place in self._entries.items():
            x = values[place]
            exact = x > 0 if symbol.sort == BOOL else simplest(Fraction(x))
            model.setdefault(symbol, {})[point] = exact
        return model

    def _run(self, values: list[Any]) -> list[Any]:
        append = values.append
        for operation, a, b in self.code:
            append(operation(values[a], values[b]))
        return values

    def _new(self, *node: Any) -> Node:
        if node not in self._places:
            if len(self._nodes) > MOST_NODES:
                raise TooLarge
            self._places[node] = len(self._nodes)
            self._nodes.append(node)
        return self._places[node]

    def _constant(self, value: Fraction | int) -> Node:
        return self._new("constant", Fraction(value), None)

    def _known(self, node: Node) -> Fraction | None:
        op, value, _ = self._nodes[node]
        return value if op == "constant" else None

    def _op(self, op: str, a: Node, b: Node) -> Node:
        x, y = self._known(a), self._known(b)
        if op == "pick" and x is not None:
            return int(self._nodes[b][1 if x > 0 else 2])
        if x is not None and y is not None and op != "both":
            value = _OPERATIONS[op](x, y)
            return self._constant(value if op in "+-*/" else 1 if value > 0 else -1)
        for known, this, other in ((x, a, b), (y, b, a)):
            if known is not None and op in ("and", "or"):
                return other if (known > 0) == (op == "and") else this
            if known == 0 and op in "+*":
                return other if op == "+" else this
        return self._new(op, a, b)

    def _not(self, a: Node) -> Node:
        op, zero, inner = self._nodes[a]
        return (
            inner if op == "-" and self._known(zero) == 0 else self._op("-", self._constant(0), a)
        )

    def _if(self, condition: Node, then: Node, otherwise: Node) -> Node:
        return self._op("pick", condition, self._op("both", then, otherwise))

    def _indices(self, size: Node) -> Iterator[tuple[Node, Node]]:
        """Each index that may lie below the size, with the condition that it does."""
        most = self._known(size)
        for k in map(self._constant, range(self.widest + 1 if most is None else int(most))):
            yield k, self._op("<", k, size)

    def _cell(self, symbol: Symbol, point: Sequence[Node]) -> Node:
        for place, index in enumerate(point):
            if self._known(index) is None:
                cases = (
                    (
                        self._op("=", index, k),
                        self._cell(symbol, [*point[:place], k, *point[place + 1 :]]),
                    )
                    for k in map(self._constant, range(self.widest + 2))
                )
                start = self._false if symbol.sort == BOOL else self._constant(0)
                return reduce(lambda rest, case: self._if(case[0], case[1], rest), cases, start)
        if symbol in self._sizes:
            return self._constant(self._sizes[symbol][()])
        return self._new("cell", Cell(symbol, tuple(int(self._nodes[x][1]) for x in point)), None)

    def _compute(self, term: Term, scope: tuple[Node, ...]) -> Node:
        def value(part: Term, *inner: Node) -> Node:
            return self._ground(part, (*inner, *scope) if part.loose else ())

        op, args = term.op, term.args
        match op:
            case "number":
                return self._constant(term.payload)
            case "bound":
                return scope[int(term.payload[0])]
            case "all":
                result = self._true
                for k, here in self._indices(value(args[0])):
                    result = self._op(
                        "and", result, self._op("or", self._not(here), value(args[1], k))
                    )
                return result
            case "rec":
                result = value(args[1])
                for k, here in self._indices(value(args[0])):
                    result = self._if(here, value(args[2], result, k), result)
                return result
        parts = list(map(value, args))
        match op:
            case "symbol":
                return self._cell(term.payload, parts)
            case "and" | "or":
                start = self._true if op == "and" else self._false
                return reduce(lambda a, b: self._op(op, a, b), parts, start)
            case "not":
                return self._not(*parts)
            case "implies":
                return self._op("or", self._not(parts[0]), parts[1])
            case "ite":
                return self._if(*parts)
            case "inv":
                return self._op("/", self._constant(1), *parts)
            case ">" | ">=":
                return self._op(op.replace(">", "<"), *parts[::-1])
        return self._op("iff" if args[0].sort == BOOL else op, *parts)

    def _conjuncts(self, node: Node) -> Iterator[Node]:
        pending = [node]
        while pending:
            op, a, b = self._nodes[node := pending.pop()]
            if op == "and":
                pending += [b, a]
            else:
                yield node

    def _equations(self, node: Node, guard: Node) -> Iterator[tuple[Node, Node, Node]]:
        """Each condition under which two sides must be equal, with the sides."""
        for part in self._conjuncts(node):
            op, a, b = self._nodes[part]
            if op in ("=", "iff"):
                yield guard, a, b
            elif op == "cell":
                yield guard, part, self._true
            elif op == "-" and self._nodes[b][0] == "cell":
                yield guard, b, self._false
            elif op == "or":
                yield from self._equations(b, self._op("and", guard, self._not(a)))
            elif op == "pick":
                for side, case in zip((a, self._not(a)), self._nodes[b][1:], strict=True):
                    yield from self._equations(case, self._op("and", guard, side))

    def _cells_of(self, node: Node) -> frozenset[Node]:
        op, a, b = self._nodes[node]
        if op in ("cell", "constant", "input"):
            return frozenset([node] if op == "cell" else ())
        return self._cells(a) | self._cells(b)

    def _define(self, equations: list[tuple[Node, Node, Node]]) -> None:
        """An entry that stands alone comes first, and then the one that is least used."""
        for node in range(len(self._nodes)):  # In order, so that the recursion stays shallow.
            self._cells(node)
        uses = Counter(cell for x in equations for side in x[1:] for cell in self._cells(side))
        equations.sort(key=lambda x: all(self._nodes[side][0] != "cell" for side in x[1:]))
        settled: set[Node] = set()
        for guard, left, right in equations:
            cells = self._cells(left) | self._cells(right)
            for cell in sorted(cells - settled, key=lambda c: (c != left, c != right, uses[c], -c)):
                value = self._solved(cell, left, right)
                if value is not None and cell not in self._sources([guard, value]):
                    free = self._new("input", self._nodes[cell][1], None)
                    self._defined[cell] = self._if(guard, value, self._defined.get(cell, free))
                    settled |= {cell} if guard == self._true else set()
                    break
            else:
                self.tied |= {self._nodes[cell][1] for cell in cells if guard == self._true}

    def _sources(self, nodes: Iterable[Node]) -> set[Node]:
        """The cells on which the nodes depend, through the definitions so far."""
        found: set[Node] = set()
        pending = list(nodes)
        while pending:
            fresh = self._cells(pending.pop()) - found
            found |= fresh
            pending += (self._defined[cell] for cell in fresh if cell in self._defined)
        return found

    def _solved(self, cell: Node, left: Node, right: Node) -> Node | None:
        """The value of the cell, if the equation is linear in it."""
        if cell in (left, right):
            return right if cell == left else left
        zero = self._constant(0)

        @cache
        def line(node: Node) -> tuple[Node, Node]:
            """The slope and the intercept."""
            op, a, b = self._nodes[node]
            if cell not in self._cells(node):
                return zero, node
            if node == cell:
                return self._constant(1), zero
            if op in "+-":
                return self._op(op, line(a)[0], line(b)[0]), self._op(op, line(a)[1], line(b)[1])
            if op == "*" and cell not in self._cells(a) & self._cells(b):
                factor, inner = (b, a) if cell in self._cells(a) else (a, b)
                return self._op(op, factor, line(inner)[0]), self._op(op, factor, line(inner)[1])
            raise ArithmeticError

        try:
            slope, intercept = line(self._op("-", left, right))
        except ArithmeticError:
            return None
        is_real = self._nodes[cell][1].symbol.sort == "real"
        return self._op("/", self._op("-", zero, intercept), slope) if is_real else None

    def _compile(self, conditions: list[Node]) -> None:
        cells = [node for node, (op, *_) in enumerate(self._nodes) if op == "cell"]
        order: dict[Node, None] = {}
        pending = [*cells, *conditions][::-1]
        while pending:
            op, a, b = self._nodes[node := pending[-1]]
            parts = (
                [a, b]
                if op in _OPERATIONS
                else [self._defined[node]]
                if node in self._defined
                else []
            )
            if missing := [part for part in parts if part not in order]:
                pending += missing
            else:
                order[pending.pop()] = None
        constants = [node for node in order if self._nodes[node][0] == "constant"]
        leaves = [
            x for x in order if self._nodes[x][0] in ("cell", "input") and x not in self._defined
        ]
        self.inputs: list[Cell] = [self._nodes[node][1] for node in leaves]
        self._constants = [self._nodes[node][1] for node in constants]
        self._floats = list(map(float, self._constants))
        places = {node: place for place, node in enumerate(constants + leaves)}
        self.code: list[tuple[Callable[[Any, Any], Any], int, int]] = []
        for node in order:
            op, a, b = self._nodes[node]
            if node in self._defined:
                places[node] = places[self._defined[node]]
            elif op in _OPERATIONS:
                places[node] = len(constants) + len(leaves) + len(self.code)
                self.code.append((_OPERATIONS[op], places[a], places[b]))
        self._outputs = [places[node] for node in conditions]
        self._entries: dict[Cell, int] = {self._nodes[node][1]: places[node] for node in cells}
