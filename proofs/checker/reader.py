"""The symbols, terms, definitions and statement of a certificate."""

from collections.abc import Hashable
from typing import Any

from proofs.checker import limits
from proofs.checker.document import array, item, natural, number, quoted, string
from proofs.checker.errors import Invalid
from proofs.checker.terms import (
    BOOL,
    COMPARISONS,
    INT,
    REAL,
    SORTS,
    Definition,
    Symbol,
    Term,
    Terms,
)

_PLAIN = ("not", "implies", "and", "or", "=", *COMPARISONS, "+", "-", "*", "ite", "all", "first")


class Reader:
    """Reads the tables of one certificate, then follows references into them."""

    def __init__(self, terms: Terms, document: dict[str, Any]) -> None:
        self.terms = terms
        self._symbols = [_symbol(entry) for entry in array(document.get("symbols"), "`symbols`")]
        if len(set(self._symbols)) != len(self._symbols):
            raise Invalid("a symbol is listed twice")
        self._definitions = array(document.get("definitions"), "`definitions`")
        self.listed: list[Term] = []  # by position
        entries = array(document.get("terms"), "`terms`")
        try:
            for entry in entries:
                self.listed.append(self._read_term(entry))
        except Invalid as error:
            raise Invalid(f"term {len(self.listed)}: {error}") from None
        for entry in self._definitions:
            self._read_definition(entry)
        self.statement = item(self.listed, document.get("statement"), "a term, for the statement")
        if self.statement.op != "implies" or self.statement.free:
            raise Invalid("the statement must be a closed `implies`")

    def symbol(self, position: object) -> Symbol:
        return item(self._symbols, position, "a symbol")

    def expanded(self, position: object) -> Term:
        term = item(self.listed, position, "a term")
        if not term.expanded:
            raise Invalid(f"term {position} holds a call or a lambda, which no step may use")
        return term

    def closed(self, position: object, sort: str | None = BOOL) -> Term:
        term = self.expanded(position)
        if term.free or sort not in (term.sort, None):
            raise Invalid(f"term {position} must be a closed {sort or 'term'}")
        return term

    def _read_term(self, entry: object) -> Term:
        if not isinstance(entry, list) or len(entry) < 2:
            raise Invalid("it must be a list of an operator, a payload and arguments")
        op, payload, *positions = entry
        args = tuple([item(self.listed, at, "an earlier term") for at in positions])
        return self.terms.make(op, self._read_payload(op, payload), args)

    def _read_payload(self, op: object, payload: object) -> Hashable:
        if payload is None and (op in _PLAIN or op in ("inv", "lambda")):
            return None
        match op, payload:
            case "symbol", _:
                return self.symbol(payload)
            case "number", _:
                return str(number(payload))
            case "bound", [index, sort] if sort in (INT, REAL):
                return natural(index, "a de Bruijn index", 2 * limits.DEPTH), sort
            case "rec", "int" | "real" as sort:
                return sort
            case "call", _:
                return self._read_definition(item(self._definitions, payload, "a definition"))
        raise Invalid(f"there is no operator {quoted(op)} with the payload {quoted(payload)}")

    def _read_definition(self, entry: object) -> Definition:
        name, positions, at = array(entry, "a definition", 3)
        parameters = tuple([self.symbol(p) for p in array(positions, "a list of parameters")])
        if len(set(parameters)) != len(parameters) or any(p.arity > 1 for p in parameters):
            raise Invalid("a definition's parameters must be all different, and of arity 0 or 1")
        body = item(self.listed, at, "an earlier term, for the body of a definition")
        if body.free or body.op == "lambda":
            raise Invalid("a definition's body must be closed, and not a lambda")
        return Definition(string(name, "a definition's name"), parameters, body)


def _symbol(entry: object) -> Symbol:
    name, arity, sort = array(entry, "a symbol", 3)
    if sort not in SORTS:
        raise Invalid(f"there is no sort {quoted(sort)}")
    return Symbol(string(name, "a symbol's name"), natural(arity, "an arity", limits.ARITY), sort)
