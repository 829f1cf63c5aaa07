"""A term as text or as LaTeX. What a user reads is printed from the term that was proved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain, count
from typing import final

from proofs.kernel.terms import BOOL, REAL, Definition, Term
from proofs.language.definitions import COUNT, POWER, SUM, definitions_in
from proofs.language.quotients import as_quotient

# Each form has its binding strength, its text and its LaTeX.
_FORMS: Mapping[str, tuple[int, str, str]] = {
    "all": (0, "∀{}<{}: {}", r"\forall {}\lt {}:\; {}"),
    "some": (0, "∃{}<{}: {}", r"\exists {}\lt {}:\; {}"),
    "lambda": (0, "{} ↦ {}", r"{}\mapsto {}"),
    "ite": (0, "if {} then {} else {}", r"\text{{if }}{}\text{{ then }}{}\text{{ else }}{}"),
    "iff": (1, " ⇔ ", r"\Leftrightarrow "),
    "implies": (1, " ⇒ ", r"\Rightarrow "),
    "or": (2, " ∨ ", r"\lor "),
    "and": (2, " ∧ ", r"\land "),
    "=": (4, " = ", "="),
    "≠": (4, " ≠ ", r"\ne "),
    "<": (4, " < ", r"\lt "),
    "<=": (4, " ≤ ", r"\le "),
    ">": (4, " > ", r"\gt "),
    ">=": (4, " ≥ ", r"\ge "),
    "+": (5, " + ", "+"),
    "-": (5, " − ", "-"),
    "*": (6, "·", r"\cdot "),
    "over": (6, "{}/{}", r"\frac{{{}}}{{{}}}"),
    "minus": (5, "−{}", "-{}"),
    "not": (7, "¬{}", r"\lnot {}"),
    "power": (7, "{}^{}", "{{{}}}^{{{}}}"),
    "sum": (7, "Σ({}<{}: {})", r"\sum_{{{}\lt {}}}({})"),
    "count": (8, "#{{{}<{}: {}}}", r"\#\{{{}\lt {}:{}\}}"),
    "first": (8, "first({}<{} that fails {})", r"\text{{first}}({}\lt {}\text{{ that fails }}{})"),
    "rec": (
        8,
        "fold({} := {}; for {}<{}: {})",
        r"\text{{fold}}({}:={};\text{{ for }}{}\lt {}:{})",
    ),
    "atom": (8, "{}", "{}"),
}
_LETTERS = {"m": "ijg", "T": "tsq"}
"""The names that suit a variable below each size. Any other counts as a constraint."""

_Printed = tuple[int, str]


@final
@dataclass(frozen=True, slots=True)
class Formula:
    """One piece of mathematics, for a terminal and for a page."""

    text: str
    latex: str


@cache
def printed(term: Term) -> Formula:
    return Formula(*(_Printer(term, latex).show(term, ()) for latex in (False, True)))


@cache
def printed_definition(definition: Definition) -> Formula:
    def line(latex: bool) -> str:
        printer = _Printer(definition.body, latex, *(p.name for p in definition.parameters))
        head = printer.applied(
            definition.name, [printer.name(p.name) for p in definition.parameters]
        )
        return f"{head} := {printer.show(definition.body, ())}"

    return Formula(line(False), line(True))


class _Printer:
    """`scope` holds the names of the bound variables, the innermost first."""

    def __init__(self, term: Term, latex: bool, *taken: str) -> None:
        self.latex = latex
        self.taken = {symbol.name for symbol in term.symbols}.union(taken)
        self.taken.update(definition.name for definition in definitions_in(term))

    def show(self, term: Term, scope: tuple[str, ...], strength: int = 0) -> str:
        own, text = self.visit(term, scope)
        return text if own >= strength else f"({text})"

    def name(self, name: str) -> str:
        if not self.latex or len(name) == 1:
            return name
        return r"\text{" + re.sub(r"\W|_", "-", name) + "}"

    def applied(self, name: str, args: list[str]) -> str:
        return self.name(name) + (f"({', '.join(args)})" if args else "")

    def form(self, kind: str, *parts: str) -> _Printed:
        strength, text, latex = _FORMS[kind]
        template = latex if self.latex else text
        return strength, template.format(*parts) if "{}" in template else template.join(parts)

    def fresh(self, letters: str, scope: tuple[str, ...]) -> str:
        names = chain(letters, (f"{letters[0]}{i}" for i in count(1)))
        return next(name for name in names if name not in self.taken and name not in scope)

    def binder(self, kind: str, size: Term, body: Term, scope: tuple[str, ...]) -> _Printed:
        limit = self.show(size, scope, 5)
        k = self.fresh(_LETTERS.get(limit[0], "tsq" if limit[0] == "t" else "khg"), scope)
        return self.form(kind, k, limit, self.show(body, (k, *scope)))

    def number(self, value: Fraction) -> _Printed:
        size = abs(value)
        text = self.form("atom", str(size))
        if size.denominator != 1:
            text = self.form("over", str(size.numerator), str(size.denominator))
        return self.form("minus", text[1]) if value < 0 else text

    def vector(self, body: Term, scope: tuple[str, ...]) -> str:
        """k ↦ v(k) as v, k ↦ θ(t, k) as θ(t, ·), and a table as its entries."""
        if (entries := _entries(body)) and _is_last_index(entries[0], *entries[1]):
            return self.listed(entries[1], ("", *scope))
        if body.op == "symbol" and body.args and _is_last_index(body.args[-1], *body.args[:-1]):
            before = [self.show(arg, ("", *scope)) for arg in body.args[:-1]]
            blank = r"\cdot" if self.latex else "·"
            return self.applied(body.payload.name, [*before, blank] if before else [])
        k = self.fresh("khg", scope)
        return self.form("lambda", k, self.show(body, (k, *scope)))[1]

    def listed(self, values: list[Term], scope: tuple[str, ...]) -> str:
        return f"[{', '.join(self.show(value, scope) for value in values)}]"

    def visit(self, term: Term, scope: tuple[str, ...]) -> _Printed:
        op, args, payload = term.op, term.args, term.payload

        def part(arg: Term, strength: int = 0) -> str:
            return self.show(arg, scope, strength)

        match op:
            case "number":
                return self.number(payload)
            case "bound":
                return self.form("atom", scope[payload[0]])
            case "lambda":
                return self.form("atom", self.vector(args[0], scope))
            case "call" if payload is POWER:
                return self.form("power", part(args[0], 8), part(args[1], 0 if self.latex else 8))
            case "call" if payload in (SUM, COUNT):
                return self.binder(payload.name, args[0], args[1].args[0], scope)
            case "symbol" | "call":
                return self.form("atom", self.applied(payload.name, [part(arg) for arg in args]))
            case "all" | "first":
                return self.binder(op, args[0], args[1], scope)
            case "rec":
                k = self.fresh("khg", scope)
                x = self.fresh("xyz", (k, *scope))
                step = self.show(args[2], (x, k, *scope))
                return self.form("rec", x, part(args[1], 1), k, part(args[0], 5), step)
            case "not" if args[0].op == "all" and args[0].args[1].op == "not":
                return self.binder("some", args[0].args[0], args[0].args[1].args[0], scope)
            case "not" if args[0].op == "=" and args[0].args[0].sort != BOOL:
                return self.form("≠", *(part(arg, 5) for arg in args[0].args))
            case "not":
                return self.form("not", part(args[0], 7))
            case "ite" if (entries := _entries(term)) and len(entries[1]) > 2:
                return self.form("atom", f"{self.listed(entries[1], scope)}[{part(entries[0])}]")
            case "ite":
                return self.form("ite", part(args[0], 1), part(args[1], 1), part(args[2]))
            case "and" | "or" if not args:
                return self.form("atom", self.name("true" if op == "and" else "false"))
            case "-" if args[0].op == "number" and args[0].payload == 0:
                return self.form("minus", part(args[1], 6))
            case "inv":
                return self.form("over", "1", part(args[0], 0 if self.latex else 7))
            case "*" if args[1].op == "inv":
                top, bottom = (0, 0) if self.latex else (6, 7)
                return self.form("over", part(args[0], top), part(args[1].args[0], bottom))
            case "*" if args[1].op == "number" and args[1].payload.numerator == 1:
                return self.form("over", part(args[0], 6), str(args[1].payload.denominator))
            case "*" if _is_fraction(args[0]) and not self.latex:
                return self.form("*", part(args[0], 7), part(args[1], 7))
            case "*" if args[0] is args[1]:
                return self.form("power", part(args[0], 8), "2")
            case "+" | "-" | "*":
                strength = _FORMS[op][0]
                return self.form(op, part(args[0], strength), part(args[1], strength + 1))
        kind = "iff" if op == "=" and args[0].sort == BOOL else op
        return self.form(kind, *(part(arg, _FORMS[kind][0] + 1) for arg in args))


def _is_fraction(term: Term) -> bool:
    """As a first factor it takes brackets, since a/b·c may be read as a/(b·c)."""
    return term.sort == REAL if term.op == "number" else as_quotient(term) is not None


def _is_last_index(index: Term, *others: Term) -> bool:
    """Whether `index` is the innermost bound variable, and none of the others uses that."""
    innermost = index.op == "bound" and index.payload[0] == 0
    return innermost and all(i > 0 for other in others for i, _ in other.loose)


def _entries(term: Term) -> tuple[Term, list[Term]] | None:
    """The index and the entries of "if k = 0 then … else if k = 1 then … else …"."""
    values: list[Term] = []
    index = None
    while term.op == "ite" and term.args[0].op == "=":
        tested, place = term.args[0].args
        if place.op != "number" or place.payload != len(values) or index not in (None, tested):
            break
        index = tested
        values.append(term.args[1])
        term = term.args[2]
    return None if index is None else (index, [*values, term])
