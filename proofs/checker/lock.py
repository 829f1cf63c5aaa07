"""The hash of a statement, and the lock that records it."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from edra_core.errors import InputError
from proofs.checker.document import load, quoted, record, require_format, string
from proofs.checker.errors import Invalid
from proofs.checker.terms import Symbol, Term


class Locked(NamedTuple):
    verdict: str
    hash: str


def statement_hash(expanded: Term) -> str:
    numbers: dict[Symbol, int] = {}
    done: dict[Term, str] = {}

    def digest(term: Term) -> str:
        if term not in done:
            if term.op == "symbol":
                symbol = term.payload
                payload = f"{numbers.setdefault(symbol, len(numbers))}:{symbol.arity}:{symbol.sort}"
            elif term.op == "bound":
                payload = f"{term.payload[0]}:{term.sort}"
            else:
                payload = term.payload or ""
            digests = ",".join([digest(arg) for arg in term.args])
            done[term] = sha256(f"{term.op}|{payload}|{digests}".encode()).hexdigest()
        return done[term]

    return digest(expanded)


def read_lock(path: Path) -> dict[str, Locked]:
    try:
        if not path.exists():
            raise Invalid("there is no such file")
        document = load(path)
        require_format(document, "edra-lock")
        claims = {}
        for name, entry in record(document.get("claims"), "`claims`").items():
            fields = record(entry, f"the entry for {quoted(name)}")
            claims[name] = Locked(
                *[string(fields.get(key), f"the {key} of {quoted(name)}") for key in Locked._fields]
            )
    except (Invalid, OSError) as error:
        raise InputError(
            f"{path} is not a lock: {error}; give one that `edra verify --update-lock` wrote"
        ) from None
    return claims


def require_locked(locked: Locked | None, kind: str, digest: str) -> None:
    if locked is None:
        raise Invalid("its id is not in the lock")
    if locked.hash != digest:
        raise Invalid("its statement is not the one that the lock has for this id")
    if locked.verdict != {"theorem": "proved", "refutation": "refuted"}[kind]:
        raise Invalid(f"it is a {kind}, but the locked verdict is {quoted(locked.verdict)}")
