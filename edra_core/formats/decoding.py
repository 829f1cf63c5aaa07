"""From a path to bytes, and from bytes to text."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import final

from edra_core.errors import InputError
from edra_core.formats import limits

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_AS_TEXT = "save the table as .xlsx, CSV or tab-separated text"
_FOREIGN = {
    b"ooBinaryFile": "a binary Praat file; open it in Praat and choose Save > Save as text file",
    b"\xd0\xcf\x11\xe0": f"an old (.xls) or password-protected Office file; {_AS_TEXT}",
    b"%PDF-": f"a PDF file; {_AS_TEXT}",
    b"{\\rtf": f"a rich-text file; {_AS_TEXT}",
    b"\x1f\x8b": "a gzip archive; unpack it first",
}
_CHUNK = 2**20


@final
@dataclass(frozen=True, slots=True)
class Text:
    """Bytes of a known encoding. They are decoded line by line, as often as needed."""

    raw: bytes
    encoding: str
    notes: tuple[str, ...] = ()

    def stream(self) -> io.TextIOWrapper:
        """The text, with every kind of line end as LF."""
        return io.TextIOWrapper(io.BytesIO(self.raw), self.encoding)

    def lines(self) -> Iterator[str]:
        """The lines, without invisible marks that editors leave at their ends."""
        stream, number = self.stream(), 0
        while line := stream.readline(limits.MAX_LINE_LENGTH + 1):
            number += 1
            if len(line := line.removesuffix("\n")) > limits.MAX_LINE_LENGTH:
                raise InputError(
                    f"line {number} is longer than the limit of {limits.MAX_LINE_LENGTH:,} "
                    "characters; put each row on a line of its own"
                )
            yield line.strip("\ufeff\x1a") + "\n"


def load(source: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if source != "-":
            with open(source, "rb") as file:
                limits.check_bytes(os.fstat(file.fileno()).st_size)
                raw = file.read(limits.MAX_BYTES + 1)
        elif hasattr(sys.stdin, "buffer"):
            raw = sys.stdin.buffer.read(limits.MAX_BYTES + 1)
        else:
            raw = sys.stdin.read(limits.MAX_BYTES + 1).encode() if sys.stdin else b""
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read it ({cause}); check the path") from None
    limits.check_bytes(len(raw))
    return raw


def decode(raw: bytes) -> Text:
    """Find the encoding: by a byte-order mark, or else UTF-16, UTF-8 or Windows-1252."""
    for start, what in _FOREIGN.items():
        if raw.startswith(start):
            raise InputError(f"this is {what}")
    limits.check_lines(max(raw.count(b"\n"), raw.count(b"\r")))
    if encoding := _declared(raw):
        if not _fits(raw, encoding):
            raise InputError(f"this is binary data, or damaged Unicode text; {_AS_TEXT}")
        return Text(raw, encoding)
    if _fits(raw, "utf-8"):
        return Text(raw, "utf-8")
    for encoding, name in (("cp1252", "Windows-1252"), ("latin-1", "Latin-1")):
        if _fits(raw, encoding):
            note = f"The text is not UTF-8 and is read as {name}; if names look odd, save as UTF-8."
            return Text(raw, encoding, (note,))
    raise InputError(f"byte {raw.find(0) + 1} is zero, so this is not text; {_AS_TEXT}")


def _declared(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    head = raw[:1000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 4 > len(head):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _fits(raw: bytes, encoding: str) -> bool:
    chunks = (raw[at : at + _CHUNK] for at in range(0, len(raw), _CHUNK))
    try:
        return not any("\0" in text for text in codecs.iterdecode(chunks, encoding))
    except UnicodeError:
        return False
