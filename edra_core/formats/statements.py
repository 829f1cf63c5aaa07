"""A ranking as a user types and reads it, such as `Max or Dep >> NoCoda`.

A name can hold anything, even `>>`, so the text is matched against the names that the data have.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from edra_core.erc import Erc
from edra_core.errors import InputError
from edra_core.formats.data import Data
from edra_core.formats.names import shown, spelling

MAX_LENGTH = 20_000
OVER = re.compile(r">>(?!>)|≫|»")
_JOINT = re.compile(r" ?\}? ?(>>|≫|») ?\{? ?| ?(,) ?| (or) | ?\}?$")
_WITHIN = re.compile(",| or | ?>>| ?≫")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]")
EXAMPLE = "write it as in 'Max >> Dep'"

_Reading = tuple[tuple[int, str], ...]
"""Each column, with the joint after it: `>>`, `,`, `or`, or nothing at the end."""


def read_ranking(option: str, text: str, data: Data) -> list[Erc]:
    """One ERC, with one L, for each thing that the text says."""
    try:
        return _ercs(text, data.constraints, data.abbreviations)
    except InputError as error:
        raise InputError(f"{option} {shown(text)}: {error}") from None


@lru_cache(maxsize=1)
def _spelt(constraints: tuple[str, ...]) -> list[str]:
    """In quotes, each name that could be taken for two, or for the start of another."""
    starts = {one[: joint.start()] for one in constraints for joint in _WITHIN.finditer(one)}
    return [
        f'"{one}"' if one in starts or _WITHIN.search(_BRACKETED.sub("", one)) else one
        for one in constraints
    ]


def names(data: Data, columns: Iterable[int], joint: str = ", ") -> str:
    spelt = _spelt(data.constraints)
    return joint.join(spelt[k] for k in columns)


def in_words(data: Data, erc: Erc, over: str = "≫") -> str:
    """Such as `Max or Dep ≫ NoCoda, Onset`: one of the first is above all of the last."""
    return f"{names(data, erc.winners, ' or ')} {over} {names(data, erc.losers)}"


def _ercs(text: str, names: Sequence[str], short: Sequence[str]) -> list[Erc]:
    if len(text) > MAX_LENGTH:
        raise InputError(f"it is longer than {MAX_LENGTH:,} characters; give it in parts")
    text, columns = spelling(text), _columns(names, short)
    readings = _readings(text, columns) or _readings(text.casefold(), _folded(columns))
    if not readings:
        raise InputError(_mistake(text, columns))
    if len(readings) > 1 and len(readings[0]) == len(readings[1]):
        raise InputError('it can be read in two ways; put each name in quotes, as in "A" >> "B"')

    levels: list[list[int]] = [[]]
    joints: list[set[str]] = [set()]
    for k, joint in readings[0]:
        if any(k in level for level in levels):
            raise InputError(f"it names {shown(names[k])} twice; name each constraint once")
        levels[-1].append(k)
        if joint == ">>":
            levels.append([])
            joints.append(set())
        elif joint:
            joints[-1].add(joint)
    if len(levels) == 1:
        raise InputError(f"it does not rank one constraint over another; {EXAMPLE}")
    if len(joints[0]) > 1 or any("or" in used for used in joints[1:]):
        raise InputError("'or' can join only the names before the first >>, and then all of them")
    return [
        Erc.of(len(names), winners, [k])
        for (upper, lower), used in zip(pairwise(levels), joints, strict=False)
        for winners in ([upper] if "or" in used else [[h] for h in upper])
        for k in lower
    ]


def _columns(names: Sequence[str], short: Sequence[str]) -> dict[str, int]:
    """A full name comes before an abbreviation, and one that two constraints share is none."""
    columns = {spelling(name): k for k, name in enumerate(short) if short.count(name) == 1}
    for k, name in enumerate(names):
        columns[spelling(name)] = k
    columns.pop("", None)
    return columns


def _folded(columns: Mapping[str, int]) -> dict[str, int]:
    """The names in lower case, but for those that only their case tells apart."""
    pairs = {(name.casefold(), k) for name, k in columns.items()}
    times = Counter(name for name, _ in pairs)
    return {name: k for name, k in pairs if times[name] == 1}


def _readings(text: str, columns: Mapping[str, int]) -> list[_Reading]:
    """The two readings with the fewest names, or as many as there are."""
    forms = {f'"{name}"': k for name, k in columns.items()} | dict(columns)
    reaching: dict[int, list[_Reading]] = {0: [()]}
    if brace := re.match(r"\{ ?", text):
        reaching[brace.end()] = [()]
    whole: list[_Reading] = []
    for start in range(len(text)):
        for before in sorted(set(reaching.pop(start, [])), key=len)[:2]:
            for k, joint, end in _steps(text, start, forms):
                (reaching.setdefault(end, []) if joint else whole).append((*before, (k, joint)))
    return sorted(set(whole), key=len)[:2]


def _steps(text: str, start: int, forms: Mapping[str, int]) -> Iterator[tuple[int, str, int]]:
    for form, k in forms.items():
        if text.startswith(form, start) and (joint := _JOINT.match(text, start + len(form))):
            word = ">>" if joint[1] else joint[2] or joint[3] or ""
            yield k, word, joint.end()
            if joint[1] and "{" in joint[0]:  # The brace may begin a name.
                yield k, word, text.index("{", joint.end(1))


def _mistake(text: str, columns: Mapping[str, int]) -> str:
    """Name the first part that is no constraint, and the constraints nearest to it."""
    sides = [side.strip() for side in OVER.split(text)]
    if len(sides) == 1 or not all(sides):
        return f"it needs a name on each side of >>; {EXAMPLE}, with the quotes"
    for side in sides:
        if _readings(side, columns) or _readings(side.casefold(), _folded(columns)):
            continue
        parts = re.split(r" ?,(?![^(\[]*[)\]]) ?| or ", side.strip("{} "))
        unknown = [part for part in parts if part.strip('"') not in columns]
        word = unknown[0] if 0 < len(unknown) < len(parts) else side
        folded = {name: name.casefold() for name in columns}
        near = get_close_matches(word.casefold(), set(folded.values()), n=3, cutoff=0)
        nearest = [shown(name) for close in near for name in columns if folded[name] == close]
        return f"there is no constraint {shown(word)}; the nearest are {', '.join(nearest)}"
    return f"it cannot be read; {EXAMPLE}"
