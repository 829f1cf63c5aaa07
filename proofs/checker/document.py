"""Reading untrusted JSON. Each function returns the shape that it names, or raises `Invalid`."""

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from proofs.checker import limits
from proofs.checker.errors import Invalid

T = TypeVar("T")

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_NUMBER = re.compile(rf"-?[0-9]{{1,{limits.DIGITS}}}(/[1-9][0-9]{{0,{limits.DIGITS - 1}}})?")


def load(path: Path) -> dict[str, Any]:
    """The JSON object in a file."""
    try:
        if not path.is_file():
            raise Invalid("it is not a regular file")
        with path.open("rb") as stream:
            data = stream.read(limits.BYTES + 1)
    except OSError as error:
        raise Invalid(f"it cannot be read: {error.strerror}") from None
    if len(data) > limits.BYTES:
        raise Invalid(f"it is larger than the limit of {limits.BYTES:,} bytes")
    brackets = _STRING.sub(b"", data).translate(None, _NOT_BRACKETS)
    if max(accumulate(1 if b in b"[{" else -1 for b in brackets), default=0) > limits.NESTING:
        raise Invalid(f"its JSON is nested deeper than the limit of {limits.NESTING}")
    try:
        value = json.loads(
            data.decode(), object_pairs_hook=_object, parse_float=_inexact, parse_constant=_inexact
        )
    except ValueError as error:
        raise Invalid(f"it is truncated, or not JSON in UTF-8: {error}") from None
    return record(value, "the file")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise Invalid("a JSON object repeats a key")
    return fields


def _inexact(text: str) -> NoReturn:
    raise Invalid(f'{quoted(text)} is not exact; numbers are strings such as "-7/6"')


def quoted(value: object) -> str:
    """A short, inert rendering of an untrusted value, for a message."""
    text = ascii(value)
    return text if len(text) <= 40 else text[:40] + "..."


def require_format(document: dict[str, Any], name: str, newest: int = 1) -> None:
    if document.get("format") != name:
        raise Invalid(f"its format is {quoted(document.get('format'))}, not {name!r}")
    version = document.get("version")
    if type(version) is not int or not 1 <= version <= newest:
        known = "version 1" if newest == 1 else f"versions 1 to {newest}"
        raise Invalid(f"its version is {quoted(version)}; this checker reads {known}")


def record(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Invalid(f"{what} must be a JSON object")
    return value


def array(value: object, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise Invalid(f"{what} must be a list")
    if length is not None and len(value) != length:
        raise Invalid(f"{what} must have {length} items")
    return value


def string(value: object, what: str) -> str:
    if not isinstance(value, str) or len(value) > limits.STRING:
        raise Invalid(f"{what} must be a string of at most {limits.STRING:,} characters")
    return value


def natural(value: object, what: str, most: int) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise Invalid(f"{what} must be an integer from 0 to {most}")
    return value


def number(value: object) -> Fraction:
    if not isinstance(value, str) or not _NUMBER.fullmatch(value):
        raise Invalid(
            f'{quoted(value)} is not a number such as "-7/6", of at most {limits.DIGITS} digits'
        )
    return Fraction(value)


def item(items: Sequence[T], position: object, what: str) -> T:
    """Follow a reference. `items` holds only what has been read, so none can be circular."""
    if type(position) is not int or not 0 <= position < len(items):
        raise Invalid(f"{quoted(position)} is not the position of {what}")
    return items[position]
