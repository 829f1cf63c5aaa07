"""Candidates that stand apart from the tableau of their input."""

import unicodedata
from collections import defaultdict
from itertools import pairwise

from edra_core.errors import InputError
from edra_core.formats.names import shown
from edra_core.tableau import Tableau


def join(tableaux: list[Tableau], *, repeats: bool) -> list[str]:
    """Move a lone candidate to its input's tableau, and name the inputs concerned.

    In a table that `repeats` its input on each row, several with no winner move too.
    """
    places = defaultdict(list)
    for place, tableau in enumerate(tableaux):
        places[tableau.input].append(place)
    moved, names = set(), []
    for name, own in places.items():
        won = [i for i in own if tableaux[i].attested] if own[1:] else []
        homes = {i for i in won if tableaux[i].candidates[1:]} or set(won[:1])
        strays = [i for i in own if homes and i not in homes]
        # A copy of a tableau with its frequencies left out, as for a test, adds no candidate.
        known = {item for i in homes for item in _content(tableaux[i])} if strays else set()
        for i in strays:
            rows = tableaux[i].candidates
            if (rows[1:] and not repeats) or _content(tableaux[i]) <= known:
                continue
            home = next(iter(homes)) if len(homes) == 1 else i - 1
            if home not in homes or (len(homes) > 1 and i + 1 in homes):
                raise InputError(
                    f"the candidate {shown(rows[0].output)} stands apart from "
                    f"the {len(homes)} tableaux of {shown(name)}; move it into one of them"
                )
            tableaux[home] = tableaux[home]._replace(candidates=tableaux[home].candidates + rows)
            moved.add(i)
            names.append(name)
    tableaux[:] = [tableau for i, tableau in enumerate(tableaux) if i not in moved]
    if repeats:
        _refuse_misspelling(tableaux)
    return list(dict.fromkeys(names))


def _content(tableau: Tableau) -> set[tuple[str, object]]:
    return {(candidate.output, candidate.marks) for candidate in tableau.candidates}


def _refuse_misspelling(tableaux: list[Tableau]) -> None:
    """One row that spells its input otherwise would take a winner or a loser out of its tableau."""
    for one, other in pairwise(tableaux):
        if 1 in (len(one.candidates), len(other.candidates)) and one.input != other.input:
            first, second = (
                unicodedata.normalize("NFKC", name).casefold().strip(" ./")
                for name in (one.input, other.input)
            )
            if first == second and not (one.attested and other.attested):
                raise InputError(
                    f"the inputs {shown(one.input)} and {shown(other.input)} are nearly alike, and "
                    "one has no winner; spell them alike, or give each a winner and a loser"
                )
