"""Small certificates for the tests. A term is a tuple `(operator, payload, *arguments)`.

A Python `int` or `str` stands for a number. Nothing here checks anything.
"""

from typing import NamedTuple


class Sym(NamedTuple):
    name: str
    arity: int
    sort: str

    def __call__(self, *args):
        return ("symbol", self, *args)


class Def(NamedTuple):
    name: str
    parameters: tuple
    body: object

    def __call__(self, *args):
        return ("call", self, *args)


def _plain(name):
    return lambda *args: (name, None, *args)


NOT, AND, OR, IMPLIES, EQ, LT, LE, GT, GE = map(
    _plain, ["not", "and", "or", "implies", "=", "<", "<=", ">", ">="]
)
ADD, SUB, MUL, ITE, ALL, FIRST, LAMBDA = map(
    _plain, ["+", "-", "*", "ite", "all", "first", "lambda"]
)
INV = _plain("inv")


def var(index, sort="int"):
    return ("bound", (index, sort))


def rec(size, base, step, sort="real"):
    return ("rec", sort, size, base, step)


N, J = Sym("n", 0, "int"), Sym("j", 0, "int")
X, Y = Sym("x", 0, "real"), Sym("y", 0, "real")
P = Sym("p", 0, "bool")
F, G = Sym("f", 1, "real"), Sym("g", 2, "real")
n, j, x, y, p = N(), J(), X(), Y(), P()
TRUE, FALSE = AND(), OR()


class Draft:
    def __init__(self):
        self.symbols, self.terms, self.definitions, self.steps = [], [], [], []
        self._seen, self._defined = {}, {}

    def symbol(self, symbol):
        if list(symbol) not in self.symbols:
            self.symbols.append(list(symbol))
        return self.symbols.index(list(symbol))

    def term(self, term):
        if isinstance(term, int | str):
            term = ("number", str(term))
        if id(term) not in self._seen:  # By identity, since a shared term may be huge as a tree.
            op, payload, *args = term
            if op == "symbol":
                payload = self.symbol(payload)
            elif op == "call":
                payload = self._definition(payload)
            elif op == "bound":
                payload = list(payload)
            self.terms.append([op, payload, *[self.term(arg) for arg in args]])
            self._seen[id(term)] = len(self.terms) - 1, term
        return self._seen[id(term)][0]

    def _definition(self, definition):
        if id(definition) not in self._defined:
            name, parameters, body = definition
            self.definitions.append([name, [self.symbol(s) for s in parameters], self.term(body)])
            self._defined[id(definition)] = len(self.definitions) - 1
        return self._defined[id(definition)]

    def step(self, rule, **fields):
        for key in fields.keys() & {"formula", "term", "at"}:
            fields[key] = self.term(fields[key])
        if "rows" in fields:
            fields["rows"] = [self.term(row) for row in fields["rows"]]
        if "variable" in fields:
            fields["variable"] = self.symbol(fields["variable"])
        if "mapping" in fields:
            fields["mapping"] = [[self.symbol(s), self.term(t)] for s, t in fields["mapping"]]
        self.steps.append({"rule": rule, **fields})
        return len(self.steps) - 1

    def linear(self, formula, *premises):
        return self.step("linear", formula=formula, premises=list(premises))

    def finish(self, statement, model=(), kind="theorem", id="claim"):
        return {
            "format": "edra-certificate",
            "version": 1,
            "kind": kind,
            "id": id,
            "statement": self.term(statement),
            "model": [[self.symbol(symbol), point, value] for symbol, point, value in model],
            "symbols": self.symbols,
            "terms": self.terms,
            "definitions": self.definitions,
            "steps": self.steps,
        }


def one_step(statement, model=(), rule="linear", **more):
    draft = Draft()
    draft.step(rule, formula=statement, premises=[])
    return draft.finish(statement, model, **more)


def refutation(conclusion, model=(), **more):
    return Draft().finish(IMPLIES(TRUE, conclusion), model, kind="refutation", **more)


def sum_of_squares():
    """If n ≥ 2 and each f(k) ≥ 1, then Σ f(k)² ≥ n. It uses every rule."""

    def total(size):
        return rec(size, 0, ADD(var(0, "real"), MUL(F(var(1)), F(var(1)))))

    def claim(size):
        return IMPLIES(AND(each, LE(size, n)), GE(total(size), size))

    draft = Draft()
    each, after = ALL(n, GE(F(var(0)), 1)), ADD(j, 1)
    square = draft.step("nonlinear", formula=IMPLIES(GE(x, 1), GE(MUL(x, x), 1)), premises=[])
    base = draft.linear(claim(0), draft.step("unfold", term=total(0)))
    step = draft.linear(
        IMPLIES(AND(LE(0, j), claim(j)), claim(after)),
        draft.step("instance", of=square, mapping=[(X, F(j))]),
        draft.step("elim", term=each, at=j),
        draft.step("unfold", term=total(after)),
    )
    induction = draft.step("induct", formula=claim(j), variable=J, base=base, step=step)
    draft.linear(
        IMPLIES(AND(GE(n, 2), each), GE(total(n), n)),
        draft.step("instance", of=induction, mapping=[(J, n)]),
        draft.step("intro", term=each),
        draft.step("farkas", rows=[GE(n, 2), LT(MUL(2, n), 0)], multipliers=["2", "1"]),
    )
    size, item = Sym("N", 0, "int"), Sym("v", 1, "real")
    add_up = Def("sum", (size, item), rec(size(), 0, ADD(var(0, "real"), item(var(1)))))
    conclusion = GE(add_up(n, LAMBDA(MUL(F(var(0)), F(var(0))))), n)
    model = [(N, [], "2"), (F, [0], "1"), (F, [1], "3/2")]
    return draft.finish(IMPLIES(AND(GE(n, 2), each), conclusion), model, id="squares")
