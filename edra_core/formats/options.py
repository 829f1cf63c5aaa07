"""The options of a reader. Each is obeyed or refused."""

from typing import NamedTuple

from edra_core.errors import InputError

_MEANT_FOR = {
    "winners": "a Praat grammar",
    "grammar": "a Praat collection",
    "sheet": "a workbook",
    "positive": "a table of signed numbers",
    "ignore": "a table with columns",
    "keep": "a table with columns",
}


class Options(NamedTuple):
    winners: str | None = None
    grammar: str | None = None
    sheet: str | None = None
    positive: str | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()

    def allow(self, *names: str) -> None:
        """Refuse any other option that is given."""
        for name, value in self._asdict().items():
            if name not in names and value not in (None, ()):
                raise InputError(
                    f"--{name} is for {_MEANT_FOR[name]}, and this is none; leave it out"
                )
