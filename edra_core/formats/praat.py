"""A Praat grammar, with its winners from a PairDistribution."""

import os
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from edra_core.erc import Erc, Matrix
from edra_core.errors import InputError
from edra_core.formats.data import Data
from edra_core.formats.decoding import Text, decode, load
from edra_core.formats.names import listing, shown
from edra_core.formats.praat_names import readable
from edra_core.formats.praat_objects import Contents, Distribution, Grammar, parse
from edra_core.formats.praat_text import is_praat
from edra_core.rcd import stratify
from edra_core.tableau import Candidate, Tableau


def read_praat(text: Text, winners: str | None, wanted: str | None) -> Data:
    """`winners` is a file, or a PairDistribution of the collection. `wanted` names a grammar."""
    found = parse(text)
    grammar = _grammar(found, wanted)
    pairs, notes = _winners(found, winners)
    names = tuple(readable(name) or f"C{k}" for k, name in enumerate(grammar.constraints, 1))
    remedy = "give each winner a weight above 0 in the PairDistribution"
    if pairs is None:
        overt = any(other.startswith(("Distributions", "Strings")) for other in found.others)
        remedy = (
            "a Praat grammar holds no winners"
            + (", and outputs without their inputs leave hidden structure" if overt else "")
            + ", so save its PairDistribution as a text file, and give that with --winners FILE"
        )
    notes[:0] = found.notes
    try:
        tableaux = list(_tableaux(grammar, pairs.weights if pairs else {}))
    except InputError as error:  # What was not read may be the cause.
        raise InputError(". ".join([str(error), *notes])) from None
    if not tableaux:
        raise InputError("there are constraints but no tableaux; add an input and its candidates")
    data = Data(tuple(tableaux), names, remedy=". ".join([remedy, *notes]))

    if grammar.fixed and data.has_ercs:
        notes += _contradiction(data, grammar.fixed)
    if grammar.strategy != "OptimalityTheory":
        notes.append(f"The grammar's own decision strategy, {grammar.strategy}, is not used.")
    if pairs and winners is None:
        notes.append(f"The winners come from the PairDistribution {shown(pairs.name)}.")
    unused = [f"OTGrammar {shown(one.name)}" for one in found.grammars if one is not grammar]
    notes += listing("Objects of the collection that are not used", unused + found.others)
    learning = listing(
        "Constraints whose own plasticity is not used", [names[k] for k in grammar.plastic]
    )
    if grammar.leak:
        learning.append(f"The grammar's leak, {float(grammar.leak):g}, is not used.")
    forms = (form for name, rows in grammar.tableaux for form in (name, *dict(rows)))
    return replace(
        data,
        fixed=grammar.fixed,
        stored=grammar.stored,
        as_typed={
            readable(one): one for one in (*grammar.constraints, *forms) if readable(one) != one
        },
        reading_notes=tuple(notes),
        learning_notes=tuple(learning),
    )


def _grammar(found: Contents, wanted: str | None) -> Grammar:
    if not found.grammars:
        raise InputError(
            "there is no OTGrammar here, and so no marks; give the grammar as the data, "
            "and its PairDistribution with --winners"
        )
    chosen = [one for one in found.grammars if wanted in (None, one.name)]
    chosen = chosen or [one for k, one in enumerate(found.grammars, 1) if wanted == str(k)]
    if len(chosen) != 1:
        names = ", ".join(shown(one.name) for one in found.grammars[:20])
        cause = f"it holds {len(chosen)} grammars" if chosen else "it holds no grammar of that name"
        raise InputError(f"{cause}; choose from {names} with --grammar, by name or number")
    return chosen[0]


def _contradiction(data: Data, fixed: tuple[tuple[int, int], ...]) -> list[str]:
    """A note on the first fixed ranking that consistent data cannot take."""
    n = data.matrix.n
    ercs = [
        Erc("".join("L" if k == low else "W" if k == high else "e" for k in range(n)))
        for high, low in fixed
    ]

    def fails(extra: list[Erc]) -> bool:
        return not stratify(Matrix([*data.matrix, *extra])).consistent

    if not fails(ercs) or fails([]):
        return []
    last = bisect_left(range(len(ercs)), True, key=lambda i: fails(ercs[: i + 1]))
    ranking = " ≫ ".join(data.constraints[k] for k in fixed[last])
    others = "" if fails([ercs[last]]) else " and the fixed rankings before it"
    return [
        "The data contradict the grammar's fixed rankings: no ranking that fits them has "
        f"{ranking}{others}."
    ]


def _winners(found: Contents, winners: str | None) -> tuple[Distribution | None, list[str]]:
    """The PairDistribution, and notes on its file."""
    own = found.distributions
    names = ", ".join(shown(item.name) for item in own[:20])
    if winners is None and not own:
        return None, []
    chosen = [item for item in own if winners in (None, item.name)]
    if len(chosen) > 1:
        raise InputError(
            f"the collection holds several PairDistributions ({names}); "
            "choose one, by a name of its own, with --winners NAME"
        )
    if chosen or winners is None:
        return chosen[0], []
    if own and not os.path.exists(winners):
        raise InputError(
            f"--winners {winners} is neither a file nor a PairDistribution of the collection; "
            f"choose from {names}"
        )
    try:
        text = decode(load("-" if winners == "-" else Path(winners)))
        found = parse(text) if is_praat(text) else Contents([], [], [], [])
        if len(found.distributions) != 1:
            raise InputError(
                f"it holds {len(found.distributions) or 'no'} Praat PairDistributions; "
                "save one as a text file"
            )
    except InputError as error:
        raise InputError(f"--winners {winners}: {error}") from None
    return found.distributions[0], [f"--winners: {note}" for note in (*text.notes, *found.notes)]


def _tableaux(grammar: Grammar, weights: dict[tuple[str, str], Fraction]) -> Iterator[Tableau]:
    """As in Praat, a pair's weight goes to the first candidate that it matches."""
    unused = dict(weights)
    for name, rows in grammar.tableaux:
        candidates = [
            Candidate(readable(output), unused.pop((name, output), Fraction(0)), marks)
            for output, marks in rows
        ]
        yield Tableau(readable(name), tuple(candidates))
    if unused:
        name, output = next(iter(unused))
        known = [form for other, rows in grammar.tableaux if other == name for form, _ in rows]
        if whole := next((form for form in known if output and output in form), None):
            raise InputError(
                f"the PairDistribution maps {shown(name)} to {shown(output)}, which is only part "
                f"of candidates such as {shown(whole)}, and such hidden structure gives no one "
                "set of ERCs; write the whole candidate that wins"
            )
        raise InputError(
            f"the PairDistribution maps {shown(name)} to {shown(output)}, but the grammar has no "
            f"such {'candidate' if known else 'input'}; spell both alike, with any hidden "
            "structure, or give the pair a weight of 0"
        )
