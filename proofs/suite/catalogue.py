"""Finding claims: by id in the suite, or in a user's Python files.

A user's ids are their own, so one id may name a claim of theirs and one of ours. A *key* tells
the two apart: theirs is the id, and ours is `edra:ID`.
"""

import difflib
import os
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from edra_core import InputError
from proofs.suite.imports import Script
from proofs.suite.scripts import check_main_block
from proofs.verdict.claim import Claim, Unapplied
from proofs.verdict.collecting import claims_in, collecting
from proofs.verdict.statement import statement_of

OURS = "edra:"

Claims = Path | str | Iterable[Path | str | Claim] | None
"""Claims of one's own, or the Python files that have them."""

Item = TypeVar("Item")


class Catalogue(dict[str, Item]):
    """Claims or lemmas by id. A mistyped one gets the nearest."""

    def __missing__(self, id: str) -> Item:
        raise unknown(id, list(self))


def suite() -> dict[str, Claim]:
    """The claims that come with edra."""
    from proofs.claims import CLAIMS

    return Catalogue(CLAIMS)


def is_ours(claim: Claim) -> bool:
    from proofs.claims import CLAIMS

    return CLAIMS.get(claim.id) is claim


def key_of(claim: Claim) -> str:
    return OURS + claim.id if is_ours(claim) else claim.id


def name_of(key: str, keys: Container[str]) -> str:
    """Ours goes by its plain id too, unless a user's claim among the keys has that."""
    return key if (id := key.removeprefix(OURS)) in keys else id


class Given(NamedTuple):
    """A claim, and the file that made it, if one did."""

    claim: Claim
    script: Script | None = None


def gather(claims: Claims) -> dict[str, Given]:
    """By key. A claim that several files import counts once."""
    found: dict[str, Given] = {}
    for item in [claims] if isinstance(claims, os.PathLike | str) else claims or ():
        is_file = isinstance(item, os.PathLike | str)
        for given in _run(Path(item)) if is_file else [Given(a_claim(item))]:  # type: ignore[arg-type]
            first = found.setdefault(key_of(given.claim), given)
            if first is not given and _content(first.claim) != _content(given.claim):
                files = " and ".join(str(x.script.path) for x in (first, given) if x.script)
                where = f", in {files}" if files else ""
                raise InputError(f"two claims have the id {given.claim.id}{where}; rename one")
    if claims is not None and not found:
        raise InputError("no claim was given")
    return found


def _content(claim: Claim) -> tuple[object, ...]:
    proof = getattr(claim.proof, "__code__", claim.proof)
    return statement_of(claim).lines, claim.statement, claim.expected, claim.scope, proof


def a_claim(claim: object) -> Claim:
    if isinstance(claim, Claim):
        return claim
    raise claim.refusal() if isinstance(claim, Unapplied) else InputError("that is not a `Claim`")


def load_claims(path: Path | str) -> list[Claim]:
    """Run a Python file, and return each claim that it makes or imports, less the suite's."""
    return [given.claim for given in _run(Path(path))]


def _run(path: Path) -> Iterator[Given]:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; give a Python file") from None
    suite()  # It loads first, so that its claims are not counted as made by the file.
    script = Script(path)
    with script.loading(), collecting() as made:
        exec(compile(source, path, "exec"), vars(script.module))
    check_main_block(source, path)
    claims = claims_in(script.module, others=made, less=is_ours)
    if not claims:
        raise InputError(f"{path} has no claim; make one with `Claim` or `@claim`")
    return (Given(claim, script) for claim in claims.values())


def is_below(id: str, wanted: str) -> bool:
    """`pater`, `pater.*` and `pater.infeasible` each select `pater.infeasible`."""
    return f"{id}.".startswith(f"{wanted.removesuffix('.*')}.")


def select(wanted: Iterable[str], names: Mapping[str, str]) -> list[str]:
    """The keys whose name, or which themselves, are wanted or lie below what is."""
    chosen: set[str] = set()
    for one in wanted:
        if not (
            keys := {k for k, name in names.items() if is_below(k, one) or is_below(name, one)}
        ):
            raise unknown(one, list(names.values()))
        chosen |= keys
    return [key for key in names if key in chosen]


def unknown(name: str, ids: list[str]) -> InputError:
    below = [id for id in ids if is_below(id, name)]
    groups = sorted({*ids, *(id.partition(".")[0] for id in ids)})
    nearest = below or difflib.get_close_matches(name.lower(), groups, n=1, cutoff=0.3)
    remedy = f"did you mean {' or '.join(nearest)}?" if nearest else "`edra verify` lists them"
    return InputError(f"there is no claim {name!r}; {remedy}")
