"""A formula written out at fixed sizes, as a question of linear arithmetic.

Nonlinear questions can overrun the solver's limit, and their answers can be irrational. So in a
product of two unknowns, one is confined to a few values, and the product becomes a case split.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, final

import z3

from proofs.kernel.solver import Effort, numeral
from proofs.kernel.terms import BOOL, INT, REAL, Symbol, Term
from proofs.language.expressions import symbol_of
from proofs.language.sizes import SIZES
from proofs.tactics.shapes import closed_parts
from proofs.verdict.evaluate import OPERATIONS, Model, Scalar, simplest

FACTORS = (0, 1, 2, 3, 4, Fraction(1, 2), Fraction(1, 3), -1, -2, Fraction(-1, 2))
"""The values that a confined factor may take, beside the numbers in the formula."""
_SMALL = (*range(-4, 5), Fraction(1, 2), Fraction(1, 3), Fraction(-1, 2))
_WHOLE = range(-6, 10)
_MOST_CASES = 40


@final
class Grounding:
    """Each value here is a Python constant, or a string that names an unknown in SMT-LIB."""

    def __init__(self, formula: Term, fixed: Model, *, confined: bool = True) -> None:
        self.too_hard = False
        """Whether the solver has reached its limit on it."""
        self._confined = confined
        self._fixed = {symbol: fixed[symbol] for symbol in fixed if symbol in formula.symbols}
        self._sizes = {s: int(fixed[s][()]) for s in map(symbol_of, SIZES) if s in self._fixed}
        self._widest = max(self._sizes.values(), default=3)
        self._below = _upper_bounds(formula)
        numbers = (simplest(number.payload) for number in closed_parts(formula, "number"))
        self._factors = list(dict.fromkeys([*FACTORS, *numbers]))[:_MOST_CASES]
        self._lines: list[str] = []
        self._names: dict[str, str] = {}
        self._cells: dict[tuple[Symbol, tuple[int, ...]], str] = {}
        self._cases: dict[str, list[Scalar]] = {}
        self._value = cache(self._compute)
        self.formula = self._value(formula, ())
        self.parts = self._value.cache_info().currsize

    def is_impossible(self, effort: Effort) -> bool:
        return bool(self._solver(effort, z3.Context()).check() == z3.unsat)

    def _solver(self, effort: Effort, context: z3.Context) -> z3.Solver:
        solver = z3.SimpleSolver(ctx=context)
        solver.set(rlimit=max(1, effort.limit), random_seed=effort.seed, ctrl_c=False)
        solver.from_string("\n".join([*self._lines, f"(assert {_text(self.formula, BOOL)})"]))
        return solver

    def solve(self, effort: Effort, context: z3.Context, *, whole: bool = False) -> Model | None:
        solver = self._solver(effort, context)
        reals = {key: name for key, name in self._cells.items() if key[0].sort == REAL}
        if whole:
            solver.from_string("".join(_among(name, _WHOLE) for name in reals.values()))
        if (answer := solver.check()) != z3.sat:
            self.too_hard = answer == z3.unknown
            return None
        found = solver.model()
        # Small numbers are easier to read. Later rows of a run follow from its first.
        solver.set(rlimit=max(1, effort.limit // 10))
        first = (x for (_, at), x in reals.items() if x not in self._cases and not any(at[:-1]))
        solver.from_string("".join(_among(name, _SMALL) for name in first))
        if solver.check() == z3.sat:
            found = solver.model()
        model = {symbol: dict(points) for symbol, points in self._fixed.items()}
        for (symbol, point), name in self._cells.items():
            cell = {BOOL: z3.Bool, INT: z3.Int, REAL: z3.Real}[symbol.sort](name, context)
            x = found.eval(cell, model_completion=True)
            value = z3.is_true(x) if symbol.sort == BOOL else simplest(Fraction(x.as_string()))
            model.setdefault(symbol, {})[point] = value
        return model

    def _named(self, sort: str, op: str, *parts: str) -> str:
        text = f"({op} {' '.join(parts)})"
        if text not in self._names:
            name = self._names[text] = f"t{len(self._names)}"
            kind = "Bool" if sort == BOOL else "Real"
            self._lines.append(f"(define-fun {name} () {kind} {text})")
        return self._names[text]

    def _known_cases(self, value: Any) -> list[Scalar] | None:
        return self._cases.get(value) if isinstance(value, str) else [value]

    def _note_cases(self, name: str, cases: Iterable[Scalar]) -> None:
        if len(distinct := sorted(set(cases))) <= _MOST_CASES:
            self._cases.setdefault(name, distinct)

    def _split(self, unknown: str, allowed: Iterable[Scalar]) -> list[tuple[Any, Any]]:
        """Each value of the unknown, with its condition. If they are not few, confine them."""
        if unknown not in self._cases:
            self._cases[unknown] = list(allowed)
            self._lines.append(_among(unknown, self._cases[unknown]))
        return [(x, self._named(BOOL, "=", unknown, _text(x, REAL))) for x in self._cases[unknown]]

    def _choose(self, sort: str, condition: Any, then: Any, otherwise: Any) -> Any:
        if not isinstance(condition, str):
            return then if condition else otherwise
        name = self._named(sort, "ite", condition, _text(then, sort), _text(otherwise, sort))
        first, second = self._known_cases(then), self._known_cases(otherwise)
        if sort != BOOL and first and second:
            self._note_cases(name, first + second)
        return name

    def _select(self, sort: str, options: list[tuple[Any, Any]]) -> Any:
        """The value of the (value, condition) whose condition holds. One of them does."""
        result = options[0][0]
        for value, condition in options[1:]:
            result = self._choose(sort, condition, value, result)
        return result

    def _connect(self, op: str, parts: Iterator[Any]) -> Any:
        unknown = []
        for part in parts:
            if isinstance(part, str):
                unknown.append(part)
            elif part == (op == "or"):
                return part
        return self._named(BOOL, op, *unknown) if unknown else op == "and"

    def _operate(self, op: str, sort: str, parts: list[Any], part_sort: str = REAL) -> Any:
        unknown = [part for part in parts if isinstance(part, str)]
        if not unknown:
            return OPERATIONS[op](*parts)
        if op == "inv" and not self._confined:
            return self._named(REAL, "/", "1.0", *unknown)
        if op == "inv":
            cases = self._split(unknown[0], self._factors)
            return self._select(REAL, [(OPERATIONS[op](x), here) for x, here in cases])
        if op == "*" and len(unknown) == 2 and self._confined:
            cells = self._cells.values()
            other, factor = sorted(parts, key=lambda x: (x in self._cases, x in cells))
            cases = self._split(factor, self._factors)
            alone = other == factor
            products = [(self._operate(op, sort, [x, x if alone else other]), c) for x, c in cases]
            return self._select(REAL, products)
        name = self._named(sort, op, *(_text(part, part_sort) for part in parts))
        known = [self._known_cases(part) or [] for part in parts]
        if sort != BOOL and all(known):
            self._note_cases(name, (OPERATIONS[op](*values) for values in product(*known)))
        return name

    def _cell(self, term: Term, point: tuple[Any, ...]) -> Any:
        symbol = term.payload
        for place, index in enumerate(point):
            if isinstance(index, str):
                size = self._below.get(term.args[place].payload)
                width = self._sizes.get(size, self._widest) if size else self._widest
                cells = [
                    (self._cell(term, (*point[:place], k, *point[place + 1 :])), condition)
                    for k, condition in self._split(index, range(width or 1))
                ]
                return self._select(symbol.sort, cells)
        if point in self._fixed.get(symbol, {}):
            return self._fixed[symbol][point]
        if (symbol, point) not in self._cells:
            name = self._cells[symbol, point] = f"c{len(self._cells)}"
            self._lines.append(f"(declare-const {name} {symbol.sort.title()})")
        name = self._cells[symbol, point]
        return self._named(REAL, "to_real", name) if symbol.sort == INT else name

    def _indices(self, size: Any) -> Iterator[tuple[int, Any]]:
        """Each index that may lie below the size, with the condition that it does."""
        if not isinstance(size, str):
            return ((k, True) for k in range(int(size)))
        most = max(x for x, _ in self._split(size, range(self._widest + 1)))
        return ((k, self._named(BOOL, "<", f"{k}.0", size)) for k in range(int(most)))

    def _compute(self, term: Term, scope: tuple[Any, ...]) -> Any:
        def value(part: Term, *inner: Any) -> Any:
            return self._value(part, (*inner, *scope) if part.loose else ())

        op, args = term.op, term.args
        match op:
            case "number":
                return simplest(term.payload)
            case "bound":
                return scope[term.payload[0]]
            case "symbol":
                return self._cell(term, tuple(map(value, args)))
            case "and" | "or":
                return self._connect(op, map(value, args))
            case "implies":
                given = value(args[0])
                return given is False or self._choose(BOOL, given, value(args[1]), True)
            case "ite":
                return self._choose(term.sort, *map(value, args))
            case "all":
                indices = self._indices(value(args[0]))
                cases = (self._choose(BOOL, here, value(args[1], k), True) for k, here in indices)
                return self._connect("and", cases)
            case "rec":
                so_far = value(args[1])
                for k, here in self._indices(value(args[0])):
                    so_far = self._choose(REAL, here, value(args[2], so_far, k), so_far)
                return so_far
        return self._operate(op, term.sort, list(map(value, args)), args[0].sort)


@cache
def _upper_bounds(term: Term) -> dict[Symbol, Symbol]:
    """Each pair like r: m, where the term has r(…) < m."""
    found = {key: size for arg in term.args for key, size in _upper_bounds(arg).items()}
    if term.op == "<" and all(arg.op == "symbol" for arg in term.args):
        found[term.args[0].payload] = term.args[1].payload
    return found


def _among(unknown: str, values: Iterable[Scalar]) -> str:
    options = " ".join(f"(= {unknown} {_text(x, REAL)})" for x in values)
    return f"(assert (or false {options}))"


def _text(value: str | Scalar, sort: str) -> str:
    if isinstance(value, str):
        return value
    return str(value).lower() if sort == BOOL else numeral(Fraction(value), REAL)
