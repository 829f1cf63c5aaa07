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
    own: bool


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


class Lock:
    """A lock, and which of its entries the certificates of a run have named."""

    def __init__(self, path: Path) -> None:
        self._entries: dict[str, Locked] = {}
        self._named: set[str] = set()
        try:
            if not path.exists():
                raise Invalid("there is no such file")
            require_format(document := load(path), "edra-lock")
            for name, entry in record(document.get("claims"), "`claims`").items():
                fields = record(entry, f"the entry for {quoted(name)}")
                verdict, hash = (
                    string(fields.get(k), f"the {k} of {quoted(name)}") for k in ("verdict", "hash")
                )
                self._entries[name] = Locked(verdict, hash, fields.get("own") is True)
        except (Invalid, OSError) as error:
            raise InputError(
                f"{path} is not a lock: {error}; give one that `edra verify --update-lock` wrote"
            ) from None

    def has(self, id: str) -> bool:
        return id in self._entries

    def require(self, id: str, own: bool, kind: str, digest: str) -> bool:
        """Return whether it is a user's claim, by its own mark or by that of its entry.

        Where a user's claim has the id of one of ours, ours is locked as `edra:ID`.
        """
        ours = None if own else self._entries.get(f"edra:{id}")
        self._named.add(key := f"edra:{id}" if ours and ours.hash == digest else id)
        if (locked := self._entries.get(key)) is None:
            raise Invalid("its id is not in the lock")
        if locked.hash != digest:
            raise Invalid("its statement is not the one that the lock has for this id")
        if locked.verdict != {"theorem": "proved", "refutation": "refuted"}[kind]:
            raise Invalid(f"it is a {kind}, but the locked verdict is {quoted(locked.verdict)}")
        return own or locked.own

    def missing(self) -> tuple[str, ...]:
        return tuple(key for key in self._entries if key not in self._named)
