"""The lock: what each claim said and got when it was last accepted."""

import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Literal, final

from edra_core import InputError
from edra_core.support.files import is_ours, whole_file
from edra_core.support.outputs import LOCK
from proofs.suite.catalogue import OURS, name_of, suite
from proofs.suite.verification import Change, ClaimResult
from proofs.verdict.claim import Claim
from proofs.verdict.statement import statement_hash

FORMAT, VERSION = "edra-lock", 1
_NAME = re.compile(r"[^\W\d]\w*")


@final
@dataclass(frozen=True, slots=True)
class Entry:
    """`seal` ties the readable statement to the hash. A lock need not have it, or the `words`."""

    verdict: str
    scope: str
    hash: str
    statement: tuple[str, ...]
    words: str | None = None
    seal: str | None = None
    own: Literal[True] | None = None

    @classmethod
    def of(cls, result: ClaimResult) -> "Entry":
        lines = tuple(result.formal)
        seal = _seal(result.hash, lines)
        return cls(
            result.verdict,
            result.scope,
            result.hash,
            lines,
            result.statement,
            seal,
            result.own or None,
        )


def _seal(hash: str, lines: Iterable[str]) -> str:
    return sha256("\n".join([hash, *lines]).encode(errors="replace")).hexdigest()


def read_lock(path: Path, own: Mapping[str, Claim]) -> dict[str, Entry]:
    """The entries by key. `own` has the user's claims."""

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
                words, seal = (
                    x if x is None else str(x) for x in map(entry.get, ("words", "seal"))
                )
                found = Entry(verdict, scope, hash, tuple(map(str, lines)), words, seal)
                if entry.get("own") is True or (id in own and _is_for(found, own[id])):
                    entries[id] = replace(found, own=True)
                else:
                    entries[OURS + id.removeprefix(OURS)] = found
            case _:
                raise refuse(f"the entry for {id!r} lacks its verdict, scope, hash or statement")
    return entries


def _is_for(entry: Entry, own: Claim) -> bool:
    """Before 0.3 a user's entry had no mark. One of ours is known by its statement, which lasts."""
    ours = suite().get(own.id)
    if ours is None or entry.hash != statement_hash(ours.formula.term):
        return True
    return entry.hash == statement_hash(own.formula.term) and entry.words != ours.statement


def update_lock(
    path: Path,
    results: Mapping[str, ClaimResult],
    missing: Iterable[str],
    own: Mapping[str, Claim],
    force: bool,
) -> None:
    """The file is read again, under a lock, so that another run's update is not lost."""
    from filelock import FileLock

    name = sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    try:
        with FileLock(Path(tempfile.gettempdir(), f"edra-{name}.lock"), mode=0o666):
            entries = read_lock(path, own) if is_ours(path, LOCK) else {}
            entries |= {key: Entry.of(result) for key, result in results.items()}
            keys = entries.keys() - set(missing)
            claims = {
                name: {field: x for field, x in asdict(entries[key]).items() if x is not None}
                for name, key in sorted((name_of(key, keys), key) for key in keys)
            }
            document = {"format": FORMAT, "version": VERSION, "claims": claims}
            with whole_file(path, LOCK, force=force) as stream:
                stream.write(json.dumps(document, indent=1, ensure_ascii=False) + "\n")
    except OSError as error:
        raise InputError(
            f"cannot update {path}: {error}; set TMPDIR to a folder of yours"
        ) from None


def changes(
    locked: Mapping[str, Entry], results: Mapping[str, ClaimResult], missing: Iterable[str]
) -> Iterator[Change]:
    """All three go by key."""
    for key, result in results.items():
        before, after = locked.get(key), Entry.of(result)
        if before is None:
            yield Change(result.id, "new", (), after.statement)
            continue
        if before.hash != after.hash:
            yield Change(result.id, "statement", before.statement, after.statement)
        elif before.seal not in (None, _seal(before.hash, before.statement)):
            yield Change(result.id, "edited", before.statement, after.statement)
        elif _shape(before.statement) != _shape(after.statement):
            yield Change(result.id, "restated", before.statement, after.statement)
        if before.words not in (None, after.words):
            yield Change(result.id, "words", (before.words or "",), (result.statement,))
        if before.verdict != after.verdict:
            yield Change(result.id, "verdict", (before.verdict,), (after.verdict,))
        if before.scope != after.scope:
            yield Change(result.id, "scope", (before.scope,), (after.scope,))
    for key in missing:
        yield Change(name_of(key, {*locked, *results}), "missing", locked[key].statement, ())


def _shape(lines: tuple[str, ...]) -> list[object]:
    """What is left of a readable statement when its symbols and definitions lose their names."""
    heads = [line for line in lines if line.startswith(("for all ", "where "))]
    declared = (_NAME.findall(line.partition(":=")[0])[1:] for line in heads)
    names = {name for found in declared for name in found} - {"all", "integer", "real"}
    numbers: dict[str, str] = {}

    def renamed(found: re.Match[str]) -> str:
        name = found[0]
        if len(name) == 1 or name in names:
            return numbers.setdefault(name, f"\0{len(numbers)}\0")
        return name

    rest = [_NAME.sub(renamed, line) for line in lines if not line.startswith("for all ")]
    groups = (x.split(";") for x in lines if x.startswith("for all "))
    return [
        rest,
        [sorted(_NAME.sub(renamed, x).replace(",", "").split()) for g in groups for x in g],
    ]
