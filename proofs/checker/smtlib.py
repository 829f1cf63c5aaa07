"""A solver step as an SMT-LIB 2 script. Every name in the script is made up here."""

from collections.abc import Hashable, Sequence
from hashlib import sha256

from proofs.checker.terms import BINDS, BOOL, COMPARISONS, INT, REAL, Term, Terms


def script(terms: Terms, linear: bool, premises: Sequence[Term], formula: Term) -> str:
    """A script that is unsat only if the formula follows from the premises."""
    writer = _Writer(terms, linear)
    assertions = [f"(assert {writer.write(premise, BOOL)})" for premise in premises]
    assertions.append(f"(assert (not {writer.write(formula, BOOL)}))")
    logic = "QF_UFLIRA" if linear else "QF_NRA"
    return "\n".join([f"(set-logic {logic})", *writer.lines, *assertions, "(check-sat)\n"])


def file_name(script: str) -> str:
    return f"{sha256(script.encode()).hexdigest()[:24]}.smt2"


def _application(head: str, args: Sequence[str]) -> str:
    return f"({head} {' '.join(args)})" if args else head


def _numeral(text: str, sort: str) -> str:
    parts = [part if sort == INT else f"{part}.0" for part in text.lstrip("-").split("/")]
    size = parts[0] if len(parts) == 1 else _application("/", parts)
    return f"(- {size})" if text.startswith("-") else size


class _Writer:
    """Each compound term is defined once, so that the script is no larger than the shared terms."""

    def __init__(self, terms: Terms, linear: bool) -> None:
        self.lines: list[str] = []
        self._terms = terms
        self._linear = linear
        self._names: dict[Term, str] = {}
        self._functions: dict[Hashable, str] = {}
        self._shapes: dict[Hashable, int] = {}
        self._cuts: dict[Term, tuple[Hashable, list[Term]]] = {}

    def write(self, term: Term, wanted: str) -> str:
        """The text for a closed term, in a place that wants the given sort."""
        self._terms.spend(1)
        if term.op == "number":
            self._terms.spend(len(term.payload) // 8)
            return _numeral(term.payload, wanted)
        sort = self._sort(term)
        if term not in self._names:
            text = self._translate(term, sort)
            if text.startswith("("):
                name = f"t{len(self.lines)}"
                self.lines.append(f"(define-fun {name} () {sort.title()} {text})")
                text = name
            self._names[term] = text
        return self._names[term] if sort == wanted else f"(to_real {self._names[term]})"

    def _sort(self, term: Term) -> str:
        return REAL if term.sort == INT and not self._linear else term.sort

    def _translate(self, term: Term, sort: str) -> str:
        op, args = term.op, term.args
        if op in ("symbol", "inv") or op in BINDS:
            if not self._linear:
                return self._uninterpreted(term, [], [], sort)
            if op == "inv":
                return self._uninterpreted(op, args, [REAL], REAL)
            key, pieces = (term.payload, list(args)) if op == "symbol" else self._cut(term)
            return self._uninterpreted(key, pieces, [piece.sort for piece in pieces], sort)
        if op == "*" and self._linear and "number" not in (args[0].op, args[1].op):
            return self._uninterpreted("*", args, [REAL, REAL], REAL)
        if op in ("and", "or") and len(args) < 2:
            return self.write(args[0], BOOL) if args else "true" if op == "and" else "false"
        if op == "ite":
            wanted = [BOOL, sort, sort]
        elif op == "=" or op in COMPARISONS:
            left, right = map(self._sort, args)
            wanted = [left if left == right else REAL] * 2
        else:
            wanted = [sort] * len(args)
        texts = [self.write(arg, s) for arg, s in zip(args, wanted, strict=True)]
        return _application("=>" if op == "implies" else op, texts)

    def _uninterpreted(
        self, key: Hashable, args: Sequence[Term], domain: Sequence[str], sort: str
    ) -> str:
        if key not in self._functions:
            name = self._functions[key] = f"f{len(self._functions)}"
            self.lines.append(f"(declare-fun {name} ({' '.join(domain).title()}) {sort.title()})")
        texts = [self.write(arg, s) for arg, s in zip(args, domain, strict=True)]
        return _application(self._functions[key], texts)

    def _cut(self, term: Term) -> tuple[Hashable, list[Term]]:
        """Cut out the largest closed proper subterms: a number for what remains, and the pieces."""
        if term not in self._cuts:
            shapes: list[Hashable] = []
            pieces: list[Term] = []
            for arg in term.args:
                shape, inner = self._cut(arg) if arg.free else (arg.sort, [arg])
                self._terms.spend(1 + len(inner))
                shapes.append(shape)
                pieces += inner
            remains = term.op, term.payload, tuple(shapes)
            self._cuts[term] = self._shapes.setdefault(remains, len(self._shapes)), pieces
        return self._cuts[term]
