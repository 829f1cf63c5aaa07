"""Seeded random terms and models, and a meaning for terms that uses no substitution."""

import operator
import random
from fractions import Fraction as F
from itertools import product

from proofs.kernel.terms import BOOL, INT, REAL, Definition, Symbol, bound, fits, make, number

SYMBOLS = [Symbol(name, arity, sort) for name, arity, sort in [
    ("i", 0, INT), ("j", 0, INT), ("x", 0, REAL), ("y", 0, REAL), ("b", 0, BOOL),
    ("g", 1, INT), ("f", 1, REAL), ("P", 1, BOOL), ("a", 2, REAL),
]]  # fmt: skip
WHOLE, VECTOR = SYMBOLS[0], SYMBOLS[5]
OPERATIONS = {
    "not": operator.not_,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "implies": lambda a, b: b or not a,
    "ite": lambda a, b, c: b if a else c,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "inv": lambda a: 1 / F(a) if a else F(0),
}


class Source(random.Random):
    """A `scope` has the sorts of the bound variables, the innermost first."""

    def value(self, sort):
        if sort == BOOL:
            return self.random() < 0.6
        return F(self.randint(-2, 4), 1 if sort == INT else self.choice([1, 2, 3]))

    def model(self):
        points = {arity: list(product(range(-2, 5), repeat=arity)) for arity in range(3)}
        return {s: {point: self.value(s.sort) for point in points[s.arity]} for s in SYMBOLS}

    def leaf(self, sort, scope):
        variables = [bound(i, s) for i, s in enumerate(scope) if fits(s, sort)]
        if variables and self.random() < 0.6:
            return self.choice(variables)
        if sort != BOOL and self.random() < 0.3:
            return number(self.value(sort))
        symbols = [s for s in SYMBOLS if not s.arity and fits(s.sort, sort)]
        return make("symbol", payload=self.choice(symbols))

    def binder(self, op, sort, depth, scope=()):
        size = self.leaf(INT, scope)
        size = make("ite", make("<", size, number(4)), size, number(2)) if size.loose else size
        if op != "rec":
            return make(op, size, self.term(BOOL, depth, (INT, *scope)))
        step = self.term(sort, depth, (sort, INT, *scope))
        return make(op, size, self.term(sort, depth - 1, scope), step, payload=sort)

    def term(self, sort, depth, scope=()):
        def part(wanted, inner=scope):
            return self.term(wanted, depth - 1, inner)

        if depth <= 0:
            return self.leaf(sort, scope)
        own = ["all", "all", "not", "and", "or", "implies", "iff", "=", "<", "<=", ">", ">="]
        own = own if sort == BOOL else ["rec", "rec", "first", "+", "-", "*"]
        own += ["inv"] * (sort == REAL)
        match op := self.choice([*own, "symbol", "symbol", "ite", "call"]):
            case "symbol":
                symbol = self.choice([s for s in SYMBOLS if s.arity and fits(s.sort, sort)])
                return make(op, *(part(INT) for _ in range(symbol.arity)), payload=symbol)
            case "call":
                parameters = tuple(self.sample(SYMBOLS[:-1], 3))
                args = [
                    make("lambda", part(p.sort, (INT, *scope))) if p.arity else part(p.sort)
                    for p in parameters
                ]
                return make(op, *args, payload=Definition("d", parameters, part(sort, ())))
            case "all" | "first" | "rec":
                return self.binder(op, sort, depth - 1, scope)
            case "ite":
                return make(op, part(BOOL), part(sort), part(sort))
            case "not" | "and" | "or" | "implies":
                size = {"not": 1, "implies": 2}.get(op, self.randint(0, 3))
                return make(op, *(part(BOOL) for _ in range(size)))
            case "inv":
                return make(op, part(REAL))
            case "iff":
                return make("=", part(BOOL), part(BOOL))
            case "*" if sort == INT or self.random() < 0.5:
                return make(op, *self.sample([number(self.value(sort)), part(sort)], 2))
        return make(op, *(part(REAL if sort == BOOL else sort) for _ in range(2)))

    def tangle(self, depth, bound_here=0):
        """Recursions and calls inside one another, where a wrong index changes the value."""

        def part(binds=0):
            return self.tangle(depth - 1, bound_here + binds)

        if not depth:
            return self.choice([make("symbol", payload=WHOLE), *map(bound, range(bound_here))])
        match self.choice(["rec", "call", "symbol"]):
            case "rec":
                inner = make("rec", number(2), part(), part(2), payload=INT)
            case "call":
                definition = Definition("d", (WHOLE, VECTOR), self.tangle(depth - 1))
                inner = make("call", part(), make("lambda", part(1)), payload=definition)
            case "symbol":
                inner = make("symbol", part(), payload=VECTOR)
        return make("-", inner, self.tangle(0, bound_here))


def functions(model):
    return {s: lambda *at, s=s: model[s].get(at, False if s.sort == BOOL else 0) for s in model}


def meaning(term, world, scope=()):
    """`world` has a Python function for each symbol. A call binds its parameters to closures."""

    def part(arg, *values):
        return meaning(arg, world, (*values, *scope))

    args = term.args
    match term.op:
        case "number":
            return term.payload
        case "bound":
            return scope[term.payload[0]]
        case "symbol":
            return world[term.payload](*map(part, args))
        case "call":
            bodies = [arg.args[0] if arg.op == "lambda" else arg for arg in args]
            closures = [lambda *at, body=body: part(body, *at) for body in bodies]
            given = dict(zip(term.payload.parameters, closures, strict=True))
            return meaning(term.payload.body, world | given)
        case "all" | "first":
            failures = [k for k in range(int(part(args[0]))) if not part(args[1], k)]
            return not failures if term.op == "all" else min(failures, default=0)
        case "rec":
            value = part(args[1])
            for k in range(int(part(args[0]))):
                value = part(args[2], value, k)
            return value
    return OPERATIONS[term.op](*map(part, args))
