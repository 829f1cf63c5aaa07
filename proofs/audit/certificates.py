"""Writing certificates. The checker sees each first, so none is written that it would refuse."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast, final

from edra_core.support.files import Name, Output, is_ours, remove, write
from edra_core.support.outputs import CERTIFICATE
from proofs.checker import audit as checker
from proofs.checker.limits import BYTES

Fields = dict[str, object]

Draft = tuple[Fields, tuple[str, ...]]
"""A certificate, and what it leaves out for its size."""


@final
@dataclass(frozen=True, slots=True)
class Written:
    """A certificate's `path`, or `None` if there is none, and the findings that it leaves out."""

    id: str
    path: Path | None
    not_covered: tuple[str, ...] = ()


def from_one(places: Iterable[int]) -> list[int]:
    return [place + 1 for place in places]


def _check(document: Fields) -> None:
    """A theorem that it cites is one of the checker's own, and is not replayed here."""
    checker.check(document, lambda embedded: checker.PINS[cast(dict[str, str], embedded)["id"]])


def write_first(
    folder: Path,
    name: str,
    drafts: Iterable[Draft],
    check: Callable[[Fields], object] = _check,
    *,
    force: bool,
) -> Written:
    """Write the fullest draft that is within the checker's limits."""
    for fields, left_out in drafts:
        head = {"format": "edra-certificate", "version": 1, "id": name}
        text = json.dumps(head | fields, separators=(",", ":")) + "\n"
        if len(text) > BYTES:
            reason = f"the file would be larger than {BYTES >> 20} MiB"
            continue
        try:
            check(json.loads(text))
        except checker.TooLarge as error:
            reason = str(error)
        else:
            return Written(name, write_text(folder, name, text, force), left_out)
    return write_none(folder, name, reason)


def write_none(folder: Path, name: str, reason: str) -> Written:
    remove(Path(folder, f"{name}.json"), CERTIFICATE)
    return Written(name, None, (reason,))


def write_text(folder: Path, name: str, text: str, force: bool) -> Path:
    write(path := Path(folder, f"{name}.json"), CERTIFICATE, text, force=force)
    return path


def certificate_outputs(folder: Name | None, ids: Iterable[str]) -> list[Output]:
    """For `check_outputs`: the files that certificates with these ids would be."""
    paths = [] if folder is None else [Path(folder, f"{id}.json") for id in dict.fromkeys(ids)]
    return [Output("--certificates", path, CERTIFICATE) for path in paths]


def remove_stale(
    folder: Name, command: str, written: Sequence[Written], *, keep: Fields | None = None
) -> None:
    """Remove what earlier runs of a command left, but for certificates with the fields `keep`."""
    for path in sorted(set(Path(folder).glob(f"{command}.*.json")) - {x.path for x in written}):
        if is_ours(path, CERTIFICATE):
            old = json.loads(path.read_bytes())
            # A copy that the user renamed is theirs, and so is a claim with such an id.
            earlier = old.get("id") == path.stem and str(old.get("kind")).startswith(f"{command}-")
            if earlier and not (keep and all(old.get(key) == x for key, x in keep.items())):
                remove(path, CERTIFICATE)
