"""A claim as its reader sees it, and as the lock knows it. Both come from the proved term."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any, final

from proofs.kernel.terms import BOOL, INT, REAL, Symbol, Term, expand
from proofs.language.definitions import COUNT, SUM, definitions_in
from proofs.language.printing import Formula, printed, printed_definition
from proofs.verdict.lemmas import Lemma


@final
@dataclass(frozen=True, slots=True)
class Definition:
    formula: Formula
    meaning: str


@final
@dataclass(frozen=True, slots=True)
class Statement:
    symbols: str
    """What values each symbol takes, as in "integer T, n; real θ(·, ·)"."""
    domain: tuple[Formula, ...]
    hypotheses: tuple[Formula, ...]
    conclusion: Formula
    definitions: tuple[Definition, ...]
    lines: tuple[str, ...]
    """All of it as text, as the lock keeps it."""
    hash: str


def statement_of(claim: Lemma) -> Statement:
    whole = claim.formula.term
    domain = tuple(printed(size.term) for size in claim.domain)
    hypotheses = tuple(printed(formula.term) for formula in claim.given.values())
    conclusion = printed(claim.then.term)
    definitions = tuple(
        Definition(printed_definition(definition), definition.meaning)
        for definition in definitions_in(whole)
        if definition not in (SUM, COUNT)
    )
    lines = (
        *([f"for all {_symbols(whole, arities=False)}"] if whole.symbols else []),
        *(f"if {formula.text}" for formula in domain + hypotheses),
        f"then {conclusion.text}",
        *(f"where {definition.formula.text}" for definition in definitions),
    )
    symbols, hash = _symbols(whole, arities=True), statement_hash(whole)
    return Statement(symbols, domain, hypotheses, conclusion, definitions, lines, hash)


def _symbols(statement: Term, *, arities: bool) -> str:
    def shown(symbol: Symbol) -> str:
        blanks = ", ".join("·" * symbol.arity)
        return f"{symbol.name}({blanks})" if arities and blanks else symbol.name

    groups = []
    for sort, words in ((INT, "integer"), (REAL, "real"), (BOOL, "true-or-false")):
        if own := sorted(symbol for symbol in statement.symbols if symbol.sort == sort):
            groups.append(f"{words} {', '.join(map(shown, own))}")
    return "; ".join(groups)


def statement_hash(statement: Term) -> str:
    """It covers the statement with its definitions written out, and no name."""
    numbers: dict[Symbol, int] = {}

    @cache
    def digest(term: Term) -> str:
        payload: Any = "" if term.payload is None else term.payload
        if term.op == "symbol":
            payload = f"{numbers.setdefault(payload, len(numbers))}:{payload.arity}:{payload.sort}"
        elif term.op == "bound":
            payload = "{}:{}".format(*payload)
        return sha256(
            f"{term.op}|{payload}|{','.join(map(digest, term.args))}".encode()
        ).hexdigest()

    return digest(expand(statement))
