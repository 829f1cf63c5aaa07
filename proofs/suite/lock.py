"""The lock: what each claim said and got when it was last accepted."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, final

from edra_core import InputError
from edra_core.files import whole_file
from proofs.kernel.terms import Symbol, Term, expand
from proofs.suite.results import Change, ClaimResult

FORMAT, VERSION = "edra-lock", 1


@final
@dataclass(frozen=True, slots=True)
class Entry:
    verdict: str
    scope: str
    hash: str
    statement: tuple[str, ...]

    @classmethod
    def of(cls, result: ClaimResult) -> "Entry":
        return cls(result.verdict, result.scope, result.hash, tuple(result.formal))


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


def read_lock(path: Path) -> dict[str, Entry]:
    def refuse(cause: str) -> InputError:
        return InputError(f"{path}: {cause}; give a lock that `edra verify --update-lock` wrote")

    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise refuse(f"it cannot be read ({error.strerror})") from None
    except (ValueError, RecursionError) as error:
        raise refuse(f"it is not JSON ({error})") from None
    match document:
        case {"format": "edra-lock", "version": 1, "claims": dict(claims)}:
            pass
        case {"format": "edra-lock", "version": int(version)} if version > VERSION:
            raise InputError(f"{path}: the lock has version {version}; upgrade edra to read it")
        case _:
            raise refuse("it is not a lock")
    entries = {}
    for id, entry in claims.items():
        match entry:
            case {
                "verdict": str(verdict),
                "scope": str(scope),
                "hash": str(hash),
                "statement": [*lines],
            }:
                entries[id] = Entry(verdict, scope, hash, tuple(map(str, lines)))
            case _:
                raise refuse(f"the entry for {id!r} lacks its verdict, scope, hash or statement")
    return entries


def write_lock(path: Path, entries: Mapping[str, Entry]) -> None:
    claims = {id: asdict(entries[id]) for id in sorted(entries)}
    document = {"format": FORMAT, "version": VERSION, "claims": claims}
    with whole_file(path) as stream:
        stream.write(json.dumps(document, indent=1, ensure_ascii=False) + "\n")


def changes(
    locked: Mapping[str, Entry], results: Iterable[ClaimResult], missing: Iterable[str]
) -> Iterator[Change]:
    for result in results:
        before, after = locked.get(result.id), Entry.of(result)
        if before is None:
            yield Change(result.id, "new", (), after.statement)
            continue
        if before.hash != after.hash:
            yield Change(result.id, "statement", before.statement, after.statement)
        if before.verdict != after.verdict:
            yield Change(result.id, "verdict", (before.verdict,), (after.verdict,))
        if before.scope != after.scope:
            yield Change(result.id, "scope", (before.scope,), (after.scope,))
    for id in missing:
        yield Change(id, "missing", locked[id].statement, ())
