"""Praat's OTGrammar, PairDistribution and Collection, as plain values."""

import re
from fractions import Fraction
from typing import NamedTuple

from edra_core.formats import limits
from edra_core.formats.decoding import Text
from edra_core.formats.names import shown, spelling
from edra_core.formats.praat_text import Values

_GRAMMARS = {"OTGrammar": 0, "OTGrammar 1": 1, "OTGrammar 2": 2}
_CLASS = re.compile(r"[A-Z]\w*( \d+)?")
_KNOWN = re.compile(
    r"(OT(Grammar|Multi|History)|PairDistribution|Distributions|Strings|Table(OfReal)?|TextGrid"
    r"|Matrix|Sound|Categories|WordList|Network|FFNet|Permutation)( \d)?"
)


class Grammar(NamedTuple):
    name: str
    strategy: str
    constraints: tuple[str, ...]
    fixed: tuple[tuple[int, int], ...]  # The higher constraint and the lower one, from 0.
    tableaux: list[tuple[str, list[tuple[str, tuple[int, ...]]]]]
    stored: tuple[Fraction, ...] | None
    plastic: list[int]  # The constraints with a plasticity of their own.
    leak: Fraction | None


class Distribution(NamedTuple):
    name: str
    weights: dict[tuple[str, str], Fraction]  # The positive ones, by input and output.


class Contents(NamedTuple):
    grammars: list[Grammar]
    distributions: list[Distribution]
    others: list[str]  # The class and name of each object that is passed over.
    notes: list[str]


def parse(text: Text) -> Contents:
    """The object in a file, or the objects in its collection."""
    values, found = Values(text), Contents([], [], [], [])
    values.string("the file type")
    kind = values.string("the object class")
    if kind != "Collection":
        if not _add(found, values, kind, ""):
            raise values.refusal(
                f"cannot read a Praat {shown(kind)}; give an OTGrammar and its PairDistribution"
            )
        return found._replace(notes=values.rest())
    for _ in range(values.count("objects")):
        if not _CLASS.fullmatch(kind := values.string("an object's class")):
            raise values.refusal(
                f"{shown(kind)} is no class of object; correct the counts above it"
            )
        name = values.string("the object's name")
        if not _add(found, values, kind, name):
            found.others.append(f"{kind} {shown(name)}")
            if not values.skip_to(_KNOWN):
                break
    return found._replace(notes=values.rest())


def _add(found: Contents, values: Values, kind: str, name: str) -> bool:
    if kind in _GRAMMARS:
        found.grammars.append(_grammar(values, name, _GRAMMARS[kind]))
    elif kind == "PairDistribution":
        found.distributions.append(_distribution(values, name))
    else:
        return False
    return True


def _grammar(values: Values, name: str, version: int) -> Grammar:
    strategy = values.word("the decision strategy") if version >= 1 else "OptimalityTheory"
    leak = values.optional("the leak") if version >= 2 else None
    n = values.count("constraints")
    if not n:
        raise values.refusal("the grammar has no constraints; add some")
    limits.check_constraints(n)
    constraints, rankings, plasticities = [], [], []
    for _ in range(n):
        constraints.append(values.string("a constraint's name"))
        rankings.append(values.optional("the constraint's ranking"))
        values.optional("the constraint's disharmony")
        plasticities.append(values.optional("the constraint's plasticity") if version >= 2 else 1)
    known = tuple(value for value in rankings if value is not None)
    stored = known if len(known) == n else None
    plastic = [k for k, value in enumerate(plasticities) if value != 1]

    def column() -> int:
        place = values.integer("a constraint of a fixed ranking")
        if not 1 <= place <= n:
            raise values.refusal(f"a fixed ranking names constraint {place}; write 1 to {n}")
        return place - 1

    count = values.count("fixed rankings")
    limits.check_lines(count)
    limits.check_cells(count * n)
    fixed = tuple((column(), column()) for _ in range(count))

    def candidate() -> tuple[str, tuple[int, ...]]:
        output = spelling(values.string("a candidate"))
        what = f"one of the {n} marks of {shown(output)}"
        return output, tuple([values.integer(what) for _ in range(n)])

    tableaux = []
    rows = 0
    for _ in range(values.count("tableaux")):
        form = spelling(values.string("an input"))
        count = values.count("candidates")
        rows += max(count, 1)
        limits.check_lines(rows)
        limits.check_cells(rows * n)
        tableaux.append((form, [candidate() for _ in range(count)]))
    return Grammar(name, strategy, tuple(constraints), fixed, tableaux, stored, plastic, leak)


def _distribution(values: Values, name: str) -> Distribution:
    weights: dict[tuple[str, str], Fraction] = {}
    limits.check_lines(count := values.count("pairs"))
    for _ in range(count):
        pair = spelling(values.string("an input")), spelling(values.string("an output"))
        weight = values.number("the pair's weight")
        if weight < 0:
            raise values.refusal("the weight is negative; write 0 or more")
        if weight:
            weights[pair] = weights.get(pair, 0) + weight
    return Distribution(name, weights)
