"""A statement's terms as Lean text, with only the brackets and ascriptions that Lean needs.

Lean finds the type of a piece of arithmetic from its leaves, and casts those that are integers.
Each method is told whether Lean will already know the wanted type. If not, the text must show it.
A mistake here cannot give a false "accepted": the kernel compares the text with `bridge`'s term.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain, count

from proofs.checker.terms import INT, REAL, Definition, Symbol, Term
from proofs.lean import forms
from proofs.lean.forms import TYPES, Type, form, type_of
from proofs.lean.inference import is_untyped, shows, table
from proofs.lean.layout import APPLIED, ATOM, Text, applied, binder, infix, listed
from proofs.lean.names import Names

SIGNS: Mapping[Type, str] = {"prop": "Prop", "int": "ℤ", "field": "𝔽"}
_ARITHMETIC = {"add": ("+", 65), "sub": ("-", 65), "mul": ("*", 70), "over": ("/", 70)}
_CONNECTIVES = {"and": ("∧", 35), "or": ("∨", 30), "implies": ("→", 25)}
_LETTERS = {"m": "ijg", "T": "tsq", "t": "tsq"}
"""The names that suit a variable below each size. Any other counts as a constraint."""

Scope = tuple[str, ...]
"""The names of the bound variables, the innermost first."""


def takes_field(definition: Definition) -> bool:
    """Whether it is about the field, but has no parameter from which Lean could tell which."""
    parameters = [*forms.shared(definition), *definition.parameters]
    return forms.needs_field(definition.body) and all(p.sort != REAL for p in parameters)


class Printer:
    """Prints the terms of one declaration."""

    def __init__(
        self, defined: Mapping[Definition, str], symbols: Sequence[Symbol], term: Term
    ) -> None:
        self._defined = defined
        called = [each.payload for each in forms.subterms(term) if each.op == "call"]
        self._taken = Names(defined[each] for each in called if each in defined)
        self.names = {symbol: self._taken.give(symbol.name) for symbol in symbols}

    def show(self, term: Term, type: Type, scope: Scope = (), *, known: bool = True) -> Text:
        text = self._text(term, type, scope, known)
        return text if known or shows(term, type) else text.bracketed(SIGNS[type])

    def _text(self, term: Term, type: Type, scope: Scope, known: bool) -> Text:
        name, type, args = form(term, type)

        def operand(k: int) -> Text:
            return self._operand(args[k], type, scope)

        match name:
            case "bound":
                return Text(scope[term.payload[0]])
            case "number":
                return _number(Fraction(term.payload))
            case "true" | "false":
                return Text(name.capitalize())
            case "cast" if term.op == "rec" and known:  # Or it would be a fold in the field.
                return self._text(term, "int", scope, True).bracketed(SIGNS["int"])
            case "cast":
                return self._text(term, "int", scope, False)
            case "symbol" | "call":
                return self._application(term, scope, len(args))
            case "add" | "sub" | "mul" | "over":
                return infix(*_ARITHMETIC[name], operand(0), operand(1), "left")
            case "neg":
                negated = operand(0).within(76)
                return Text("-", (negated,), level=75, tail=negated.tail)
            case "div":
                return infix("/", 70, operand(0), Text(str(forms.divisor(term))), "left")
            case "inv":
                return infix("/", 70, Text("1"), operand(0), "left")
            case "square":
                return infix("^", 80, operand(0), Text("2"))
            case "ite":
                return self._choice(term, type, scope, known or not shows(term, type))
            case "all" | "some":
                k, head = self._range("∀" if name == "all" else "∃", args[0], ",", scope)
                return binder(head, self.show(args[1], "prop", (k, *scope)))
            case "first":
                size = self.show(args[0], "int", scope)
                return applied("firstFailure", [size, self._function(args[1], "prop", scope, True)])
            case "fold":
                return self._fold(term, type, scope, known)
        return self._formula(term, scope)

    def _operand(self, term: Term, type: Type, scope: Scope) -> Text:
        """A part of some arithmetic. Lean reads each leaf before it knows the type of the whole."""
        if form(term, type).name != "ite":
            return self._text(term, type, scope, False)
        if is_untyped(term):
            return self._text(term, type, scope, True)
        return self.show(term, type, scope, known=False)

    def _formula(self, term: Term, scope: Scope) -> Text:
        name, type, args = form(term, "prop")
        if name == "not" and args[0].op == "=" and type_of(args[0].args[0]) != "prop":
            return self._comparison("≠", args[0], scope)
        if type != "prop":
            return self._comparison({"<=": "≤", ">=": "≥"}.get(term.op, term.op), term, scope)
        *parts, text = [self.show(arg, "prop", scope) for arg in args]
        if name == "not":
            text = text.within(APPLIED)
            return Text("¬", (text,), level=APPLIED, tail=min(40, text.tail))
        if name == "eq":
            return infix("↔", 20, parts[0], text)
        for part in reversed(parts):
            text = infix(*_CONNECTIVES[name], part, text, "right")
        return text

    def _comparison(self, sign: str, term: Term, scope: Scope) -> Text:
        _, type, (a, b) = form(term, "prop")
        left, right = self._operand(a, type, scope), self._operand(b, type, scope)
        if not (shows(a, type, leaf=True) or shows(b, type, leaf=True)):
            left = left.bracketed(SIGNS[type])
        return infix(sign, 50, left, right)

    def _choice(self, term: Term, type: Type, scope: Scope, known: bool) -> Text:
        index, entries = table(term)
        tested = self.show(index, "int", scope, known=False) if index else None
        texts = []
        for entry in entries if tested else term.args[1:]:
            texts.append(self.show(entry, type, scope, known=known or is_untyped(entry)))
            known = known or not is_untyped(entry)
        if tested:
            return Text("", (listed("![", texts, "]"), tested.within(ATOM)), level=APPLIED)
        condition = self.show(term.args[0], "prop", scope).around("if ")
        head = Text("", (condition, texts[0].around("then ")))
        rest = texts[1].parts if texts[1].stacked and texts[1].level == APPLIED else (texts[1],)
        parts = (head, rest[0].around("else "), *rest[1:])
        return Text("", parts, level=APPLIED, tail=0, stacked=True)

    def _fold(self, term: Term, type: Type, scope: Scope, known: bool) -> Text:
        size, start, step = term.args
        k = self._fresh("khg", scope)
        x = self._fresh("xyz", (k, *scope))
        head = applied(
            "fold", [self.show(size, "int", scope), self.show(start, type, scope, known=known)]
        )
        body = binder(Text(f"fun {k} {x} =>"), self.show(step, type, (x, k, *scope)))
        return binder(head, body)

    def _application(self, term: Term, scope: Scope, used: int) -> Text:
        """A symbol or a definition, with its first `used` arguments."""
        if term.op == "symbol":
            indices = [self.show(arg, "int", scope) for arg in term.args[:used]]
            return applied(self.names[term.payload], indices)
        definition = term.payload
        if notation := forms.notation(definition):
            size, body = term.args[0], term.args[1].args[0]
            if notation == "sum":
                k, head = self._range("∑", size, ",", scope)
                return binder(head, self.show(body, "field", (k, *scope), known=False), 67)
            k, head = self._range("", size, " |", scope)
            return Text("#{", (head, self.show(body, "prop", (k, *scope))), "}")
        shared = forms.shared(definition)
        texts = [Text("𝔽")] * takes_field(definition) + [Text(self.names[s]) for s in shared]
        settled = any(symbol.sort == REAL for symbol in shared)
        pairs = list(zip(definition.parameters, term.args[:used], strict=False))
        # The first real argument settles which field is meant. A number can wait for a later one.
        telling = [k for k, (p, arg) in enumerate(pairs) if p.sort == REAL and not is_untyped(arg)]
        telling += [k for k, (p, _) in enumerate(pairs) if p.sort == REAL]
        for place, (parameter, arg) in enumerate(pairs):
            type, known = TYPES[parameter.sort], settled or [place] != telling[:1]
            if parameter.arity:
                texts.append(self._function(arg.args[0], type, scope, known))
            else:
                texts.append(self.show(arg, type, scope, known=known))
        return applied(self._defined[definition], texts)

    def _function(self, body: Term, type: Type, scope: Scope, known: bool) -> Text:
        """`fun k => θ t k` is `θ t`."""
        if body.op in ("symbol", "call") and body.args and type_of(body) == type:
            *others, last = body.args
            takes = body.op == "symbol" or body.payload.parameters[-1].sort == INT
            if takes and last.payload == (0, INT) and not any(each.free & 1 for each in others):
                return self._application(body, ("", *scope), len(others))
        k = self._fresh("khg", scope)
        return binder(Text(f"fun {k} =>"), self.show(body, type, (k, *scope), known=known))

    def _range(self, sign: str, size: Term, end: str, scope: Scope) -> tuple[str, Text]:
        limit = self.show(size, "int", scope)
        k = self._fresh(_LETTERS.get(str(limit)[0], "khg"), scope)
        return k, limit.around(f"{sign} {k} below ".lstrip(), end)

    def _fresh(self, letters: str, scope: Scope) -> str:
        names = chain(letters, (f"{letters[0]}{i}" for i in count(1)))
        return next(name for name in names if name not in self._taken and name not in scope)


def _number(value: Fraction) -> Text:
    whole = Text(str(value.numerator), level=ATOM if value >= 0 else 75)
    return whole if value.denominator == 1 else infix("/", 70, whole, Text(str(value.denominator)))
