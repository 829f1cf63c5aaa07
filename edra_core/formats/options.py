"""Options that do not fit the data."""

from dataclasses import replace

from edra_core.errors import InputError
from edra_core.formats.data import Data
from edra_core.formats.names import listing

_LEFT_OUT = ("Columns that are no constraints", "Rows not read as data")
_MEANT_FOR = {
    "winners": "a Praat grammar",
    "grammar": "a Praat collection",
    "sheet": "a workbook",
    "ignore": "a table with columns",
}


def refuse(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--{name} is for {_MEANT_FOR[name]}, and this is none; leave it out")


def unsigned(data: Data, positive: str | None) -> Data:
    return noted(data, "--positive is not used: these are no differences.") if positive else data


def noted(data: Data, *notes: str) -> Data:
    return replace(data, reading_notes=(*notes, *data.reading_notes))


def annotated(data: Data) -> Data:
    """Tell equal constraint names apart."""
    names: dict[str, None] = {}
    for place, name in enumerate(data.constraints, 1):
        while name in names:
            name += f" (C{place})"
        names[name] = None
    renamed = [new for old, new in zip(data.constraints, names, strict=True) if old != new]
    notes = listing("Constraints that repeat an earlier name, renamed", renamed)
    left_out = tuple(note for note in data.reading_notes if note.startswith(_LEFT_OUT))
    return replace(noted(data, *notes), constraints=tuple(names), reading_assumptions=left_out)
