"""From a path to bytes, and from bytes to text."""

import io
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, final

from edra_core.errors import InputError
from edra_core.formats import limits

AS_TEXT = "save the table as .xlsx, CSV or tab-separated text"
_FOREIGN = {
    b"ooBinaryFile": "a binary Praat file; open it in Praat and choose Save > Save as text file",
    b"\xd0\xcf\x11\xe0": f"an old (.xls) or password-protected Office file; {AS_TEXT}",
    b"%PDF-": f"a PDF file; {AS_TEXT}",
    b"{\\rtf": f"a rich-text file; {AS_TEXT}",
    b"\x1f\x8b": "a gzip archive; unpack it first",
}
_EIGHT_BIT = {"cp1252": "Windows-1252", "latin_1": "Latin-1"}
_ENCODINGS = ["utf_16", "utf_32", "utf_8", *_EIGHT_BIT]


@final
@dataclass(frozen=True, slots=True)
class Text:
    """Bytes of a known encoding. They are decoded line by line, as often as needed."""

    raw: bytes
    encoding: str
    height: int  # There are no more lines than this.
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
            if "\0" in line:
                raise InputError(
                    f"line {number} holds a NUL, so this is binary data, or damaged Unicode text; "
                    "save it as UTF-8 text"
                )
            yield line.strip("\ufeff\x1a") + "\n"


def load(source: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if source != "-":
            with open(source, "rb") as file:
                limits.check_bytes(os.fstat(file.fileno()).st_size)
                return _drain(file)
        if hasattr(sys.stdin, "buffer"):
            return _drain(sys.stdin.buffer)
        return _drain(io.BytesIO(sys.stdin.read().encode() if sys.stdin else b""))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read it ({cause}); check the path") from None


def decode(raw: bytes) -> Text:
    """UTF-8; UTF-16 or UTF-32 with a byte-order mark; Windows-1252 or Latin-1."""
    from charset_normalizer import from_bytes

    for start, what in _FOREIGN.items():
        if raw.startswith(start):
            raise InputError(f"this is {what}")
    feeds, returns = raw.count(b"\n"), raw.count(b"\r")
    limits.check_lines(max(feeds, returns))
    # The library scores samples by their likeness to prose, and so takes stars and IPA for noise.
    # With no sample to score, the first encoding in which all the bytes are valid wins.
    match = from_bytes(
        raw, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(f"this is binary data, or damaged Unicode text; {AS_TEXT}")
    name = _EIGHT_BIT.get(match.encoding)
    note = f"The text is not UTF-8 and is read as {name}; if names look odd, save as UTF-8."
    return Text(raw, match.encoding, feeds + returns + 1, (note,) if name else ())


def _drain(stream: IO[bytes]) -> bytes:
    """In blocks, since one read reserves as much memory as it is allowed to return."""
    whole = io.BytesIO()
    while block := stream.read(2**20):
        whole.write(block)
        limits.check_bytes(whole.tell())
    return whole.getvalue()
