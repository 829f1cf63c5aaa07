"""Every move that the kernel must refuse, with a part of its message. No `assert` is used here."""

import copy
import dataclasses
from fractions import Fraction as F

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.kernel.solver import Effort
from proofs.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Definition,
    Refused,
    Symbol,
    Term,
    bound,
    make,
    number,
    plug,
)
from proofs.language import And, Expr, Function, Implies, Int, Or, Real, forall, lift, total

x, y, j, n = Real("x"), Real("y"), Int("j"), Int("n")
f, P = Function("f"), Function("P", 1, BOOL)
X, J = x.term.payload, j.term.payload
TRUE, FALSE, ZERO, ONE, HALF = And().term, Or().term, number(0), number(1), number(F(1, 2))
EVERY, SUM = forall(n, P).term, total(n, f).term
IDENTITY = make("lambda", bound(0))


def show(formula, *premises, nonlinear=False):
    return rules.conclude(formula.term, premises, Effort(), nonlinear=nonlinear)


class Wrapping(int):
    """Like NumPy's integers, it stays itself inside a `Fraction`, and it overflows."""

    numerator = property(lambda self: self)

    def __mul__(self, other):
        return int(self) * other % 2**64

    __rmul__ = __mul__


class Loose(str):
    """A name that equals every other."""

    __hash__ = str.__hash__

    def __eq__(self, other):
        return True


def forged():
    return Theorem(FALSE, "linear", (), {})


def handmade():
    return Term("or", None, (), BOOL, frozenset(), frozenset(), False)


def call(parameters, body, *args):
    return make("call", *args, payload=Definition("d", parameters, body))


def instance(symbol, term):
    return rules.instance(show(x == x), {symbol: term})


def induct(formula, *, base=None, step=None):
    """Induction on j, from the given true formulas, or else from the right ones."""
    goals = map(Expr, rules.induction_goals(formula.term, J))
    pairs = zip((base, step), goals, strict=True)
    return rules.induct(formula.term, J, *(show(b if a is None else a) for a, b in pairs))


def induct_from_forged(place):
    goals = rules.induction_goals((j < 0).term, J)
    premises = [show(j == j), show(j == j)]
    premises[place] = Theorem(goals[place], "linear", (), {})
    return rules.induct((j < 0).term, J, *premises)


def z3_expression():
    import z3

    return z3.BoolVal(False)


NO_OPERATOR = {
    "the reciprocal of a formula": lambda: make("inv", P(0).term),
    "a reciprocal as an index": lambda: make("symbol", make("inv", ONE), payload=f.symbol),
    "division": lambda: make("/", x.term, y.term),
    "a quantifier without a bound": lambda: make("forall", TRUE),
    "SMT-LIB as an operator": lambda: make("and) (assert false) (and"),
    "a number with no value": lambda: make("number"),
    "a number as text": lambda: make("number", payload="1"),
    "a number with an argument": lambda: make("number", ONE, payload=F(1)),
    "a symbol as a bare tuple": lambda: make("symbol", payload=tuple(X)),
    "a symbol of an unknown sort": lambda: make("symbol", payload=Symbol("s", 0, "set")),
    "too few indices": lambda: make("symbol", payload=f.symbol),
    "too many indices": lambda: make("symbol", ZERO, ZERO, payload=f.symbol),
    "a real index": lambda: make("symbol", x.term, payload=f.symbol),
    "a product of unknowns as an index": lambda: make("symbol", (j * j).term, payload=f.symbol),
    "a negative de Bruijn index": lambda: bound(-1),
    "a bound formula": lambda: bound(0, BOOL),
    "a payload on a connective": lambda: make("not", TRUE, payload=INT),
    "not of a number": lambda: make("not", ONE),
    "not of two": lambda: make("not", TRUE, TRUE),
    "implies of three": lambda: make("implies", TRUE, TRUE, TRUE),
    "and of a number": lambda: make("and", TRUE, ONE),
    "an order on formulas": lambda: make("<", TRUE, FALSE),
    "a formula equal to a number": lambda: make("=", TRUE, ONE),
    "a chain": lambda: make("<", ZERO, ONE, ONE),
    "a sum of formulas": lambda: make("+", TRUE, ONE),
    "a product of formulas": lambda: make("*", ONE, TRUE),
    "a difference of one": lambda: make("-", ONE),
    "a number as a condition": lambda: make("ite", ONE, ONE, ONE),
    "branches of two kinds": lambda: make("ite", TRUE, TRUE, ONE),
    "a real range": lambda: make("all", x.term, TRUE),
    "a number under a quantifier": lambda: make("first", ONE, ONE),
    "recursion on a real": lambda: make("rec", x.term, ZERO, ZERO, payload=INT),
    "an integer recursion from a real": lambda: make("rec", ONE, HALF, ZERO, payload=INT),
    "an integer recursion by a real": lambda: make("rec", ONE, ZERO, HALF, payload=INT),
    "a Boolean recursion": lambda: make("rec", ONE, TRUE, TRUE, payload=BOOL),
    "a function as a number": lambda: make("+", IDENTITY, ONE),
    "a call with too few arguments": lambda: call((X,), x.term),
    "a parameter twice": lambda: call((X, X), x.term, ZERO, ONE),
    "a real for an integer parameter": lambda: call((J,), j.term, HALF),
    "a function for a number": lambda: call((X,), x.term, IDENTITY),
    "a number for a function": lambda: call((f.symbol,), f(0).term, ONE),
    "a body with a loose bound variable": lambda: call((), bound(0)),
    "a body that is a function": lambda: call((), IDENTITY),
}

NOT_EXACT = {
    "a float": lambda: number(0.5),
    "True as a number": lambda: number(True),
    "a float that equals a known number": lambda: make("number", payload=1.0),
    "a number that can overflow": lambda: number(F(Wrapping(2**40 + 7))),
    "True as an arity": lambda: make("symbol", ONE, payload=Symbol("odd", True, INT)),
    "a sort that equals every sort": lambda: make("symbol", payload=Symbol("odd", 0, Loose(INT))),
    "an operator that equals every operator": lambda: make(Loose("odd"), TRUE),
    "parameters that can change": lambda: call([X], x.term, ONE),
    "a parameter that is no symbol": lambda: call((tuple(X),), x.term, ONE),
}

NOT_ISSUED = {
    "a handmade argument": lambda: make("not", handmade()),
    "a handmade body": lambda: call((), handmade()),
    "a handmade goal": lambda: rules.conclude(handmade(), (), Effort()),
    "a handmade value": lambda: instance(X, handmade()),
    "a copy of a term": lambda: make("not", copy.copy(TRUE)),
    "a real relabelled as an integer": lambda: instance(J, dataclasses.replace(HALF, sort=INT)),
    "an expression of the solver": lambda: make("not", z3_expression()),
    "an unwrapped Expr": lambda: rules.intro(forall(n, P)),
}

NOT_PROVED = {
    "a forged premise": lambda: show(Or(), forged()),
    "an instance of a forgery": lambda: rules.instance(forged(), {}),
    "a forged base": lambda: induct_from_forged(0),
    "a forged step": lambda: induct_from_forged(1),
    "an altered theorem": lambda: show(Or(), dataclasses.replace(show(x == x), formula=FALSE)),
    "a formula as a premise": lambda: show(Or(), FALSE),
}

OUTSIDE_ITS_BINDER = {
    "an open goal": lambda: show(Expr(bound(0)) == Expr(bound(0))),
    "a function as a goal": lambda: rules.conclude(make("lambda", TRUE), (), Effort()),
    "an open index": lambda: rules.elim(EVERY, bound(0)),
    "a function as an index": lambda: rules.elim(EVERY, IDENTITY),
    "an open quantifier": lambda: rules.intro(make("all", bound(0), TRUE)),
    "a base case that mentions the recursion variable": lambda: rules.unfold(
        make("rec", n.term, bound(1), ZERO, payload=INT)
    ),
    "a base case that mentions the value so far": lambda: rules.unfold(
        make("rec", n.term, make("+", bound(0), ONE), ZERO, payload=INT)
    ),
    "an open induction": lambda: rules.induction_goals(P(Expr(bound(0))).term, J),
}

WRONG_SORT_FOR_BINDER = {
    "a real under all": lambda: make("all", ONE, make("<", bound(0, REAL), ONE)),
    "a real value read as an integer": lambda: make("rec", ONE, HALF, bound(0), payload=REAL),
    "a real counter": lambda: make("rec", ONE, HALF, bound(1, REAL), payload=REAL),
}

WRONG_SHAPE = {
    "inverting what is no reciprocal": lambda: rules.invert((x + 1).term),
    "a number as a goal": lambda: show(x + 1),
    "elim of first": lambda: rules.elim(make("first", *EVERY.args), ZERO),
    "elim at a real": lambda: rules.elim(forall(n, lambda k: k * 2 != 1).term, HALF),
    "intro of a disjunction": lambda: rules.intro(make("or", TRUE, FALSE)),
    "unfold of an if": lambda: rules.unfold(make("ite", TRUE, ONE, ONE)),
    "induction on a number": lambda: rules.induction_goals(j.term, J),
}

FIXED = {
    "instantiating a definition": lambda: instance(total.definition, ZERO),
    "instantiating a sum": lambda: instance(SUM, ZERO),
    "instantiating a number": lambda: instance(ONE, ZERO),
    "instantiating a bare tuple": lambda: instance(tuple(X), ZERO),
    "a real for an integer in disguise": lambda: instance(Symbol("j", 0, Loose(INT)), HALF),
}

CANNOT_TAKE = {
    "a real for an integer": lambda: instance(J, HALF),
    "a product of unknowns for an integer": lambda: instance(J, (n * n).term),
    "a formula for a number": lambda: instance(X, TRUE),
    "a lambda in a mapping": lambda: instance(f.symbol, IDENTITY),
    "a real for a bound integer": lambda: plug(bound(0), (HALF,)),
}

NOT_ITS_ARGUMENT = {
    "capture by a variable": lambda: instance(X, bound(0)),
    "capture by a function": lambda: instance(f.symbol, bound(1)),
    "a real argument": lambda: instance(f.symbol, bound(0, REAL)),
}

NO_INTEGER_VARIABLE = {
    "induction on a real": lambda: rules.induction_goals((x * 2 != 1).term, X),
    "induction on a function": lambda: rules.induction_goals(TRUE, Symbol("g", 1, INT)),
    "induction on a term": lambda: rules.induction_goals(TRUE, j.term),
}

ANOTHER_INDUCTION = {
    "a base at 1": lambda: induct(j > 0, base=lift(1) > 0),
    "a base that mentions the variable": lambda: induct(j > 0, base=Implies(j > 0, j > 0)),
    "a step that stands still": lambda: induct(
        j < 1, step=Implies(And(lift(0) <= j, j < 1), j < 1)
    ),
    "a step by 2": lambda: induct(j != 1, step=Implies(And(lift(0) <= j, j != 1), j + 2 != 1)),
}

MOVES = {
    name: (move, message)
    for message, moves in {
        "there is no operator": NO_OPERATOR,
        "exact": NOT_EXACT,
        "did not issue": NOT_ISSUED,
        "did not prove": NOT_PROVED,
        "outside its binder": OUTSIDE_ITS_BINDER,
        "the sort of its binder": WRONG_SORT_FOR_BINDER,
        "expected": WRONG_SHAPE,
        "what is defined is fixed": FIXED,
        "cannot take": CANNOT_TAKE,
        "not its argument": NOT_ITS_ARGUMENT,
        "integer variable only": NO_INTEGER_VARIABLE,
        "not that of this induction": ANOTHER_INDUCTION,
    }.items()
    for name, move in moves.items()
}


def refusal(name):
    """The message with which the move is refused, or "accepted"."""
    try:
        MOVES[name][0]()
    except Refused as error:
        return str(error)
    return "accepted"
