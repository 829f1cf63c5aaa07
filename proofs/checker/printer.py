"""The statement as text. Different things never get the same name, whatever a file calls them."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, count

from proofs.checker import limits
from proofs.checker.errors import Invalid
from proofs.checker.terms import BOOL, INT, Definition, Symbol, Term, Terms

# Latin letters, and the Greek ones that do not pass for them.
_LETTER = "A-Za-zāαβγδεζηθκλμξπρστφχψωΓΔΘΛΞΦΨΩ"
_NAME = re.compile(f"[{_LETTER}][{_LETTER}0-9_₀-₉'′]{{0,63}}")
_WORDS = {"true", "false", "if", "then", "else", "and", "or", "not", "for", "all", "where"}
_WORDS |= {"rec", "first_failure", "bool", "int", "real"}

# How tightly each form binds. Connectives are never mixed without brackets.
_OPEN, _CONNECTIVE, _RELATION, _SUM, _PRODUCT, _ATOM = range(6)
_SIGNS = {"and": "∧", "or": "∨", "implies": "⇒", "<=": "≤", ">=": "≥", "-": "−", "*": "·"}


def statement_text(terms: Terms, statement: Term, *, refuted: bool) -> str:
    """The quantified statement, one conjunct a line, then the definitions that it uses."""
    printer = _Printer(terms)
    symbols = printer.survey(statement)
    hypotheses, conclusion = statement.args
    lines = [f"for all {printer.declare(symbols)}"] if symbols else []
    if refuted:
        lines.insert(0, "it is false that")
    given = hypotheses.args if hypotheses.op == "and" else (hypotheses,)
    claimed = conclusion.args if conclusion.op == "and" and conclusion.args else (conclusion,)
    for opening, parts in ("if ", given), ("then " if given else "", claimed):
        for place, part in enumerate(parts):
            lines.append(f"  {'and ' if place else opening}{printer.line(part)}")
    if printer.definitions:
        lines.append("where")
    for definition in printer.definitions:
        parameters = f"({printer.declare(definition.parameters)})" if definition.parameters else ""
        lines.append(
            f"  {printer.names[definition]}{parameters} := {printer.line(definition.body)}"
        )
    return "\n".join(lines)


class _Printer:
    def __init__(self, terms: Terms) -> None:
        self.names: dict[Symbol | Definition, str] = {}
        # For each definition, the symbols that its body uses besides its parameters.
        self.definitions: dict[Definition, list[Symbol]] = {}
        self._terms = terms
        self._taken: Counter[str] = Counter()
        self._room = limits.PRINTED

    def survey(self, root: Term, parameters: tuple[Symbol, ...] = ()) -> list[Symbol]:
        """Name all that a term uses, and list its symbols other than the parameters."""
        found: dict[Symbol, None] = {}
        seen: set[Term] = set()
        own = set(parameters)

        def visit(term: Term) -> None:
            self._terms.spend(1)
            if term in seen:
                return
            seen.add(term)
            if term.op == "symbol":
                self._name(term.payload)
                found[term.payload] = None
            elif term.op == "call":
                definition = term.payload
                if definition not in self.definitions:
                    self._name(definition)
                    inner = self.survey(definition.body, definition.parameters)
                    self.definitions[definition] = inner
                inner = self.definitions[definition]
                self._terms.spend(len(inner))
                if not own.isdisjoint(inner):
                    # Expansion would replace a symbol that the printed text shows as a global one.
                    raise Invalid("a parameter captures a symbol of a definition that it calls")
                found.update(dict.fromkeys(inner))
            for arg in term.args:
                visit(arg)

        visit(root)
        for parameter in parameters:
            self._name(parameter)
        return [symbol for symbol in found if symbol not in own]

    def _name(self, thing: Symbol | Definition) -> None:
        if thing not in self.names:
            plain = _NAME.fullmatch(thing.name) and thing.name not in _WORDS
            name = thing.name if plain else "_"
            self._taken[name] += 1
            unique = plain and self._taken[name] == 1
            self.names[thing] = name if unique else f"{name}#{self._taken[name]}"

    def declare(self, symbols: Iterable[Symbol]) -> str:
        def typed(symbol: Symbol) -> str:
            domain = "×".join([INT] * symbol.arity) + "→" if symbol.arity else ""
            return f"{self.names[symbol]}: {domain}{symbol.sort}"

        return self._paid(", ".join(map(typed, symbols)))

    def line(self, term: Term) -> str:
        return self._paid(self._text(term, (), _OPEN))

    def _paid(self, text: str) -> str:
        self._room -= len(self._fitting(text))
        return text

    def _fitting(self, text: str) -> str:
        if len(text) > self._room:
            raise Invalid(
                f"its statement is longer than the limit of {limits.PRINTED:,} characters"
            )
        return text

    def _fresh(self, bound: tuple[str, ...], letters: str) -> str:
        """A name for a bound variable that nothing else in sight has."""
        for name in chain(letters, (f"{letters[0]}{n}" for n in count(1))):
            self._terms.spend(1 + len(bound) // 32)
            if name not in self._taken and name not in bound:
                break
        return name

    def _text(self, term: Term, bound: tuple[str, ...], least: int) -> str:
        """The term, in brackets unless it binds at least as tightly as `least`."""
        level, text = self._form(term, bound)
        self._terms.spend(1 + len(text) // 16)
        return self._fitting(text if level >= least else f"({text})")

    def _form(self, term: Term, bound: tuple[str, ...]) -> tuple[int, str]:
        def text(arg: Term, least: int = _OPEN) -> str:
            return self._text(arg, bound, least)

        def quantified(sign: str, size: Term, body: Term) -> tuple[int, str]:
            k = self._fresh(bound, "ijkhst")
            return _OPEN, f"{sign}{k}<{text(size, _ATOM)}. {self._text(body, (k, *bound), _OPEN)}"

        def function(body: Term) -> str:
            if body.op in ("symbol", "call") and [arg.payload for arg in body.args] == [(0, INT)]:
                return self.names[body.payload]  # `f`, for `i ↦ f(i)`
            k = self._fresh(bound, "ijkhst")
            return f"{k} ↦ {self._text(body, (k, *bound), _OPEN)}"

        sign = f" {_SIGNS.get(term.op, term.op)} "
        match term.op, term.args:
            case "number", _:
                return _ATOM if term.payload.isdigit() else _SUM, term.payload.replace("-", "−")
            case "bound", _:
                return _ATOM, bound[term.payload[0]]
            case "symbol" | "call", args:
                inside = f"({', '.join([text(arg) for arg in args])})" if args else ""
                return _ATOM, self.names[term.payload] + inside
            case "not", (Term(op="all", args=(size, Term(op="not", args=(body,)))),):
                return quantified("∃", size, body)
            case "not", (a,):
                return _ATOM, f"¬{text(a, _ATOM)}"
            case "and" | "or", ():
                return _ATOM, "true" if term.op == "and" else "false"
            case "and" | "or", (a,):
                return self._form(a, bound)
            case "and" | "or" | "implies", args:
                return _CONNECTIVE, sign.join([text(arg, _RELATION) for arg in args])
            case "=", (a, b) if a.sort == BOOL:
                return _CONNECTIVE, f"{text(a, _RELATION)} ⇔ {text(b, _RELATION)}"
            case "+" | "-", (a, b):
                return _SUM, text(a, _SUM) + sign + text(b, _PRODUCT)
            case "inv", (a,):
                return _SUM, f"1/{text(a, _ATOM)}"
            case "*", (a, Term(op="inv", args=(b,))):
                return _PRODUCT, f"{text(a, _PRODUCT)}/{text(b, _ATOM)}"
            case "*", (Term(op="*", args=(_, Term(op="inv"))) as a, b):
                return _PRODUCT, f"{text(a, _ATOM)}·{text(b, _ATOM)}"
            case "*", (a, b):
                return _PRODUCT, f"{text(a, _PRODUCT)}·{text(b, _ATOM)}"
            case "ite", args:
                condition, yes, no = [text(arg, _CONNECTIVE) for arg in args]
                return _ATOM, f"(if {condition} then {yes} else {no})"
            case "all", (size, body):
                return quantified("∀", size, body)
            case "first", (size, body):
                return _ATOM, f"first_failure({text(size)}, {function(body)})"
            case "lambda", (body,):
                return _OPEN, function(body)
            case "rec", (size, base, step):
                k, before = self._fresh(bound, "ijkhst"), self._fresh(bound, "abc")
                after = self._text(step, (before, k, *bound), _OPEN)
                return _ATOM, f"rec({text(size)}, {text(base)}, ({k}, {before}) ↦ {after})"
        return _RELATION, sign.join([text(arg, _SUM) for arg in term.args])
