"""Writing a file whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from edra_core.errors import InputError


@contextmanager
def whole_file(path: Path) -> Iterator[TextIO]:
    """A UTF-8 stream that replaces `path` only if the block ends without an exception.

    Missing folders are made. A device or a pipe, which cannot be replaced, is written directly.
    A file keeps its permissions, and a read-only one is refused.
    """
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        _check_writable(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".edra-{secrets.token_hex(6)}.part")
        try:
            with draft.open("x", encoding="utf-8", newline="") as stream:
                with suppress(OSError):  # The file is new, or its file system has no permissions.
                    shutil.copymode(target, draft)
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
        _check_writable(path)
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot remove {path}: {error.strerror}; choose another path") from None


def _check_writable(path: Path) -> None:
    """Renaming and removing ask only the folder for permission, so ask the file."""
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "the file is read-only")
