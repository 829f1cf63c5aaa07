"""The values in a Praat text file: quoted strings, numbers and <words>. The rest is ignored."""

import re
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import final

from edra_core.errors import InputError
from edra_core.formats.cells import number
from edra_core.formats.decoding import Text
from edra_core.formats.names import shown

_TOKEN = re.compile(
    r'(?P<string>"(?:[^"]++|"")*+")|(?P<number>(?:[-+\d]|\.\d)[^\s!]*)|(?P<word><[^\s>]*>)'
    r'|(?P<unclosed>")|!.*|\S+'
)
_SMALL = {str(k): k for k in range(100)}  # Nearly all the marks, without a Fraction for each.


def is_praat(text: Text) -> bool:
    head = text.stream().read(1000)
    return bool(re.search(r'^\W*(File type\s*=\s*)?"ooTextFile', head, re.M))


@final
class Values:
    """A reader of one value after another. `what` names the next one, for a message."""

    def __init__(self, text: Text) -> None:
        self._text = text.stream().read().lstrip("\ufeff")
        self._tokens = self._from(0)
        self._numbers = lru_cache(10_000)(lambda cell: None if "," in cell else number(cell))
        self._at = 0

    def string(self, what: str) -> str:
        return self._next("string", f"{what}, in quotes")[1:-1].replace('""', '"')

    def word(self, what: str) -> str:
        return self._next("word", f"{what}, in angle brackets")[1:-1]

    def number(self, what: str) -> Fraction:
        return self._value(self._next("number", what), what)

    def integer(self, what: str) -> int:
        token = self._next("number", what)
        if token in _SMALL:
            return _SMALL[token]
        value = self._value(token, what)
        if value.denominator != 1:
            raise self.refusal(f"{what} is {value}; write a whole number")
        return value.numerator

    def count(self, what: str) -> int:
        value = self.integer(f"the number of {what}")
        if value < 0:
            raise self.refusal(f"the number of {what} is negative; write 0 or more")
        return value

    def optional(self, what: str) -> Fraction | None:
        """A number that may be `--undefined--`."""
        return self._numbers(self._next("number", what))

    def skip_to(self, classes: re.Pattern[str]) -> bool:
        """Go on to the next object: one of these classes, its name, and then no further string."""
        last: deque[re.Match[str]] = deque(maxlen=3)
        for token in self._tokens:
            last.append(token)
            strings = [one.lastgroup == "string" for one in last]
            if strings == [True, True, False] and classes.fullmatch(last[0][0][1:-1]):
                self._tokens = self._from(last[0].start())
                return True
        return False

    def rest(self) -> list[str]:
        """A note on the values that follow the last count. Praat does not read them either."""
        if not (token := next(self._tokens, None)):
            return []
        self._at = token.start()
        return [
            f"Nothing is read from line {self._line()}, {shown(token[0])}, on, since the file's "
            "counts end there, as in Praat; if these are data, correct the counts."
        ]

    def refusal(self, message: str) -> InputError:
        """An error at the value that was read last."""
        return InputError(f"line {self._line()}: {message}")

    def _from(self, start: int) -> Iterator[re.Match[str]]:
        return (token for token in _TOKEN.finditer(self._text, start) if token.lastgroup)

    def _value(self, token: str, what: str) -> Fraction:
        value = self._numbers(token)
        if value is None:
            raise self.refusal(f"{shown(token)} is no number; write {what} as in 2, 0.5 or 1/3")
        return value

    def _line(self) -> int:
        return self._text.count("\n", 0, self._at) + 1

    def _next(self, kind: str, what: str) -> str:
        token = next(self._tokens, None)
        if token is None:
            raise self.refusal(f"the file ends before {what}; complete it, or correct its counts")
        self._at = token.start()
        if token.lastgroup == "unclosed":
            raise self.refusal('a quotation mark is never closed; close it, or write "" for one')
        if token.lastgroup != kind:
            raise self.refusal(
                f"expected {what}, but found {shown(token[0])}; "
                "check the values before it against their counts"
            )
        return token[0]
