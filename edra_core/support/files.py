"""All writing and deleting. A file is written whole or not at all, and no user's file is lost.

Only what is new, empty, a device, or edra's own and of the same kind, is touched.
"""

import errno
import io
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TextIO

from edra_core.errors import InputError

_MOST_READ = 2**26
"""Characters. A longer file is judged by the lines that end within these."""

Name = str | os.PathLike[str]


class Kind(NamedTuple):
    """A kind of output, and how to tell a file of that kind that edra wrote.

    If the format has comments, `comment` is one, with `{}` for its text. The file then gets a seal
    after `lines_before` lines: a comment with a hash of the rest, so that an edited file is the
    user's. `shape` recognises the text of a file that has no seal.
    """

    name: str
    comment: str | None = None
    lines_before: int = 0
    shape: Callable[[str], object] = lambda text: False


class Output(NamedTuple):
    """A file that an option may make a command write. With no path, the option is not given."""

    option: str
    path: Name | None
    kind: Kind


def check_outputs(
    outputs: Iterable[Output], *, inputs: Iterable[Name | None] = (), force: bool = False
) -> None:
    """Refuse, before any work, what could not be written at the end of it.

    Among the `inputs`, `-` is standard input, and what names no file is passed over.
    """
    read = {_identity(0 if name == "-" else name): name for name in inputs if name}
    files: dict[object, str] = {}
    folders: dict[object, str] = {}
    for option, name, kind in outputs:
        if name is None:
            continue
        with _refusing("write", path := Path(name)):
            if _is_device(path):
                continue
            if (identity := _identity(path)) and identity in read:
                source = "standard input" if read[identity] == "-" else read[identity]
                raise InputError(
                    f"{option} would overwrite the input {source}; choose another path"
                )
            target = Path(os.path.realpath(path))
            others = [folders.get(target), *map(files.get, (identity or target, *target.parents))]
            if other := next(filter(None, others), None):
                raise InputError(
                    f"{other} and {option} would both write {path}; choose another path"
                )
            files[identity or target] = option
            folders |= dict.fromkeys(target.parents, option)
            _require_replaceable(path, kind, force)
            if not os.access(next(filter(Path.exists, target.parents)), os.W_OK):
                raise PermissionError(errno.EACCES, "its folder is read-only")


@contextmanager
def whole_file(path: Path, kind: Kind, *, force: bool = False) -> Iterator[TextIO]:
    """A UTF-8 stream that replaces `path` only if the block ends without an exception.

    Missing folders are made. A device or a pipe, which cannot be replaced, is written directly.
    A file keeps its permissions, and a read-only one is refused, even with `force`.
    """
    with _refusing("write", path):
        if _is_device(path):
            with path.open("a", encoding="utf-8", newline="") as stream:
                yield stream
            return
        _require_replaceable(path, kind, force)
        target, before = Path(os.path.realpath(path)), _state(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".edra-{secrets.token_hex(6)}.part")
        try:
            with draft.open("x", encoding="utf-8", newline="") as stream:
                with suppress(OSError):  # The file is new, or its file system has no permissions.
                    shutil.copymode(target, draft)
                if kind.comment is None:
                    yield stream
                else:
                    yield (text := io.StringIO(newline=""))
                    stream.write(_sealed(text.getvalue(), kind))
            if _state(path) != before:  # It was saved while the block ran.
                _require_replaceable(path, kind, force)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write(path: Path, kind: Kind, text: str, *, force: bool = False) -> None:
    with whole_file(path, kind, force=force) as stream:
        stream.write(text)


def remove(path: Path, kind: Kind) -> bool:
    """Remove an output that is stale, and say if there was one. Any other file is left alone."""
    with _refusing("remove", path):
        if not is_ours(path, kind):
            return False
        _require_writable(path)
        path.resolve().unlink(missing_ok=True)  # A link stays, to be written through again.
        return True


def is_ours(path: Path, kind: Kind) -> bool:
    """Whether this is a file of the kind, as this release or an earlier one wrote it."""
    if not os.path.isfile(path):
        return False
    try:
        with path.open(encoding="utf-8-sig") as stream:
            text = stream.read(_MOST_READ)
            if len(text) == _MOST_READ:
                text = text[: text.rfind("\n") + 1]
    except (OSError, UnicodeError):
        return False
    if kind.comment is not None:
        lines = text.split("\n", kind.lines_before + 1)
        del lines[kind.lines_before : kind.lines_before + 1]
        if _sealed("\n".join(lines), kind) == text:
            return True
    return bool(kind.shape(text))


def _sealed(text: str, kind: Kind) -> str:
    """The hash is blind to line ends, which version control may change."""
    plain = text.replace("\r\n", "\n").replace("\r", "\n")
    digest = sha256(f"{kind.name}\n{plain}".encode()).hexdigest()[:16]
    seal = f"Written by edra, which replaces this file only while it is unedited: {digest}"
    lines = text.split("\n", kind.lines_before)
    lines.insert(kind.lines_before, (kind.comment or "").format(seal))
    return "\n".join(lines)


def _require_replaceable(path: Path, kind: Kind, force: bool) -> None:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    try:
        size = path.stat().st_size
    except FileNotFoundError:
        return
    _require_writable(path)
    if size and not force and not is_ours(path, kind):
        raise InputError(
            f"{path} exists, and is no {kind.name} as edra wrote it; "
            "choose another path, or replace it with --force"
        )


def _require_writable(path: Path) -> None:
    """Renaming and removing ask only the folder for permission, so ask the file."""
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "the file is read-only")


def _is_device(path: Path) -> bool:
    """A standard stream is one even where the shell has sent it to a file."""
    streams = str(path) in ("/dev/stdout", "/dev/stderr") or str(path.parent) == "/dev/fd"
    return streams or path.is_char_device() or path.is_fifo()


def _identity(file: Name | int) -> tuple[int, int] | None:
    """What all the names of a file, and the descriptors open on it, have in common."""
    try:
        found = os.stat(file)
    except (OSError, ValueError):
        return None
    return found.st_dev, found.st_ino


def _state(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None


@contextmanager
def _refusing(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {verb} {path}: {error.strerror}; choose another path") from None
