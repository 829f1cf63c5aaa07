"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from edra_core.errors import InputError


@contextmanager
def whole_file(path: Path) -> Iterator[TextIO]:
    """A UTF-8 stream that replaces `path` only if the block ends without an exception.

    Missing folders are made. A device or a pipe, which cannot be replaced, is written directly.
    """
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".edra-{secrets.token_hex(6)}.part")
        try:
            with draft.open("x", encoding="utf-8", newline="") as stream:
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; choose another path") from None


def keep_inputs(option: str, path: Path | str | None, *inputs: Path | str | None) -> None:
    """Refuse an output that is one of the inputs."""
    for name in filter(None, inputs):
        if path and os.path.isfile(path) and os.path.isfile(name) and os.path.samefile(path, name):
            raise InputError(f"{option} would overwrite the input {name}; choose another path")


def remove(path: Path) -> None:
    """Remove the file that an earlier run wrote, where this run has nothing to replace it with."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot remove {path}: {error.strerror}; choose another path") from None
