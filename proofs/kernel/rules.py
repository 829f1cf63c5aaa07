"""The rules of inference. A theorem is a formula that holds for all values of its symbols."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, final
from weakref import WeakKeyDictionary

from proofs.kernel.solver import Effort, refute
from proofs.kernel.terms import (
    BOOL,
    INT,
    Refused,
    Symbol,
    Term,
    expand,
    fits,
    issued,
    make,
    number,
    plain,
    plug,
    substitute,
)

ZERO, ONE = number(0), number(1)


@final
@dataclass(frozen=True, eq=False, repr=False)
class Theorem:
    """A formula, with the rule, premises and other inputs that gave it.

    One that was not returned by a rule of this module is refused wherever it is used.
    """

    formula: Term
    rule: str
    premises: tuple["Theorem", ...]
    inputs: Mapping[str, Any]


_proved: WeakKeyDictionary[Theorem, Term] = WeakKeyDictionary()


def formula_of(theorem: Theorem) -> Term:
    """The formula, if a rule of this module gave the theorem."""
    if type(theorem) is not Theorem or theorem not in _proved:
        raise Refused("the kernel did not prove this theorem")
    return _proved[theorem]


def _theorem(formula: Term, rule: str, /, *premises: Theorem, **inputs: Any) -> Theorem:
    theorem = Theorem(formula, rule, premises, MappingProxyType(inputs))
    _proved[theorem] = formula
    return theorem


def _closed(term: Term, sort: str | None = None, op: str | None = None) -> Term:
    term = expand(issued(term))
    if term.loose or term.op == "lambda":
        raise Refused("the term has a bound variable outside its binder")
    if sort not in (None, term.sort) or op not in (None, term.op):
        raise Refused(f"expected {op or sort}, and got {term.op} of sort {term.sort}")
    return term


def conclude(
    formula: Term, premises: Sequence[Theorem], effort: Effort, *, nonlinear: bool = False
) -> Theorem:
    """A formula that the solver shows to follow from the premises. Only `unsat` counts."""
    formula, premises = _closed(formula, BOOL), tuple(premises)
    refute([*map(formula_of, premises), make("not", formula)], nonlinear=nonlinear, effort=effort)
    return _theorem(formula, "nonlinear" if nonlinear else "linear", *premises, formula=formula)


def instance(theorem: Theorem, mapping: Mapping[Symbol, Term]) -> Theorem:
    """The theorem with terms for some of its symbols. Nothing else can be replaced."""
    values = {symbol: expand(issued(term)) for symbol, term in mapping.items()}
    for symbol, term in values.items():
        if type(symbol) is not Symbol or not plain(symbol):
            raise Refused("only a symbol can be instantiated; what is defined is fixed")
        if term.op == "lambda" or not fits(term.sort, symbol.sort):
            raise Refused(f"{symbol.name} is {symbol.sort}, and cannot take a {term.sort}")
        if any(index >= symbol.arity or sort != INT for index, sort in term.loose):
            raise Refused(f"the term for {symbol.name} has a variable that is not its argument")
    formula = substitute(formula_of(theorem), values)
    return _theorem(formula, "instance", theorem, mapping=tuple(values.items()))


def elim(term: Term, at: Term) -> Theorem:
    """What holds for all k below N holds at any index in that range."""
    term, at = _closed(term, op="all"), _closed(at, INT)
    size, body = term.args
    applies = make("and", term, make("<=", ZERO, at), make("<", at, size))
    return _theorem(make("implies", applies, plug(body, (at,))), "elim", term=term, at=at)


def intro(term: Term) -> Theorem:
    """Either it holds for all k below N, or it fails at a first index in that range."""
    term = _closed(term, op="all")
    size, body = term.args
    at = make("first", size, body)
    fails = make("and", make("<=", ZERO, at), make("<", at, size), make("not", plug(body, (at,))))
    return _theorem(make("or", term, fails), "intro", term=term)


def unfold(term: Term) -> Theorem:
    """The defining equation of a primitive recursion."""
    term = _closed(term, op="rec")
    size, base, step = term.args
    last = make("-", size, ONE)
    before = make("rec", last, base, step, payload=term.payload)
    value = make("ite", make("<=", size, ZERO), base, plug(step, (before, last)))
    return _theorem(make("=", term, value), "unfold", term=term)


def invert(term: Term) -> Theorem:
    """A number is 0, or its reciprocal is one. Of inv(0) nothing can be proved."""
    term = _closed(term, op="inv")
    inverse = make("=", make("*", term.args[0], term), ONE)
    return _theorem(make("or", make("=", term.args[0], ZERO), inverse), "invert", term=term)


def induction_goals(formula: Term, variable: Symbol) -> tuple[Term, Term]:
    """The base and the step that `induct` needs."""
    if type(variable) is not Symbol or (variable.arity, variable.sort) != (0, INT):
        raise Refused("induction is on an integer variable only")
    formula, j = _closed(formula, BOOL), make("symbol", payload=variable)
    following = substitute(formula, {variable: make("+", j, ONE)})
    step = make("implies", make("and", make("<=", ZERO, j), formula), following)
    return substitute(formula, {variable: ZERO}), step


def induct(formula: Term, variable: Symbol, base: Theorem, step: Theorem) -> Theorem:
    """The formula for every natural number, from a base and a step of exactly the right shape."""
    if (formula_of(base), formula_of(step)) != induction_goals(formula, variable):
        raise Refused("the base or the step is not that of this induction")
    formula = expand(formula)
    whole = make("implies", make("<=", ZERO, make("symbol", payload=variable)), formula)
    return _theorem(whole, "induct", base, step, formula=formula, variable=variable)
