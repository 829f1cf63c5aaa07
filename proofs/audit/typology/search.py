"""From tableaux to their typology."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import Literal

from edra_core import InputError
from edra_core.formats import Data
from edra_core.formats.arguments import as_data
from edra_core.formats.given import Given, Sources, given_rankings
from edra_core.formats.statements import in_words
from proofs.audit.budget import Progress
from proofs.audit.typology import ranked, weighted
from proofs.audit.typology.contest import Contest, contest
from proofs.audit.typology.notebook import Typology
from proofs.audit.typology.result import Bounded, Language
from proofs.audit.typology.tree import Excluded, TooMany, leaves
from proofs.audit.typology.universals import Universals, find_universals
from proofs.audit.typology.variation import Variation

MAX_LANGUAGES, MAX_CELLS, MAX_COMPARISONS = 500_000, 50_000_000, 500_000
"""The cells are the languages times the inputs and constraints. Comparisons are of contenders."""


def _silent(what: str, done: int, total: int) -> None:
    pass


def find_typology(
    data: Data,
    *,
    model: Literal["ot", "hg"] = "ot",
    given: Sources = (),
    fixed: bool = True,
    fit: bool = False,
    progress: Progress = _silent,
) -> Typology:
    """Every language that a ranking yields, or with `model="hg"` that positive weights do.

    `given` and `fixed` are as in `find_rankings`. With `fit`, only languages whose winners are all
    attested are kept. Raises `TooMany` past the limit on languages.

    >>> from edra_core.formats import read_data
    >>> gang = read_data("examples/gang.txt")
    >>> [len(find_typology(gang, model=model).languages) for model in ("ot", "hg")]
    [2, 3]
    """
    data = as_data(data)
    known = given_rankings(data, given, fixed=fixed)
    return typology_under(data, known, model=model, fit=fit, progress=progress)


def typology_under(
    data: Data,
    given: Given,
    *,
    model: Literal["ot", "hg"] = "ot",
    fit: bool = False,
    progress: Progress = _silent,
    scale: float = 1,
) -> Typology:
    """`scale` multiplies the limits on languages, comparisons and work."""
    _check(data, given, model, fit)
    tableaux, n = data.tableaux, len(data.constraints)
    unit = lcm(*{x.denominator for one in tableaux for c in one.candidates for x in c.marks})
    contests, comparisons = [], 0
    for j, tableau in enumerate(tableaux):
        progress("finding the contenders", j, len(tableaux))
        bound = weighted.bound if model == "hg" else ranked.bound
        contests.append(one := contest(tableau, unit, bound, fit=fit))
        comparisons += len(one.options) * (len(one.contenders) - 1)
        if comparisons > (most := int(MAX_COMPARISONS * scale)):
            raise TooMany(
                f"the candidates that can win make over {most:,} pairs of a winner and a rival, "
                "which is the limit for a typology; use fewer inputs or candidates"
            )

    limit = min(int(MAX_LANGUAGES * scale), MAX_CELLS // (len(tableaux) + n))
    by_rank, excluded = ranked.Ranked(contests, given.ercs, n), None
    if model == "hg":
        by_weight, excluded = weighted.Weighted(contests, given.ercs, n, unit), Excluded()
        found = (
            Language(winners, by_rank.ranking(winners), weighted.weights(state))
            for winners, state in leaves(by_weight, contests, progress, excluded)
        )
    else:
        ends = by_rank.languages(progress)
        found = (Language(winners, tuple(ranking)) for winners, ranking in ends)
    if len(languages := sorted(islice(found, limit + 1))) > limit:
        raise TooMany(
            f"there are more than {limit:,} languages, which is the limit for {len(tableaux):,} "
            f"inputs and {n:,} constraints, so none is listed; narrow them with --given or --fit, "
            "or use fewer inputs"
        )

    progress("finding the implications", 0, 1)
    universals = find_universals([one.winners for one in languages])
    shares, distance, drift = _shares(data), None, None
    if shares and languages:
        progress("finding the nearest mixture", 0, 1)
        variation = Variation(contests, shares, universals, len(languages), scale)
        distance = variation.distance()
        # Noise can yield any ranking, so the drift needs them all.
        if distance and distance.value and model == "ot" and not (fit or given.ercs):
            drift = variation.drift()
    return Typology(
        data,
        model,
        given,
        fit,
        contests,
        languages,
        list(_bounded(contests, universals)),
        universals,
        _attested(data, contests, languages),
        shares,
        distance,
        drift,
        excluded.conflicts if excluded else None,
    )


def _check(data: Data, given: Given, model: str, fit: bool) -> None:
    if model not in ("ot", "hg"):
        raise InputError(f"--model: there is no model {model!r} of a typology; choose ot or hg")
    if not data.tableaux:
        raise InputError(
            "these data are ERCs, which compare each loser with one winner only. A typology lets "
            "every candidate compete with every other, so it needs their violation marks; give "
            "tableaux, or ask `edra rankings` about the ERCs"
        )
    if fit and not any(tableau.attested for tableau in data.tableaux):
        raise InputError(f"--fit needs attested forms, and there are none; {data.remedy}")
    for erc in given.ercs:
        if model == "hg" and len(erc.winners) > 1:
            raise InputError(
                f"--given {in_words(data, erc, '>>')!r}: with --model hg a given ranking says that "
                "one weight is above another; give one alternative at a time"
            )


def _shares(data: Data) -> list[Fraction]:
    sizes = [one.frequency if one.attested else Fraction(0) for one in data.tableaux]
    total = sum(sizes)
    return [size / total for size in sizes] if total else []


def _bounded(contests: Sequence[Contest], universals: Universals) -> Iterator[Bounded]:
    winning = {pick for group in universals.groups for pick in group}
    for j, one in enumerate(contests):
        first = {c: group[0] for group in one.equals.values() for c in group}
        for c in sorted(first):
            if (j, first[c]) not in winning:
                yield Bounded(j, c, tuple(sorted(one.bounds.get(first[c], ()))))


def _attested(
    data: Data, contests: Sequence[Contest], languages: Sequence[Language]
) -> list[int] | None:
    wanted = {
        j: next(c for c in one.equals if tableau.candidates[c].marks == winner.marks)
        for j, (tableau, one) in enumerate(zip(data.tableaux, contests, strict=True))
        if (winner := tableau.winner)
    }
    if not wanted:
        return None
    places = [] if data.ties else list(range(len(languages)))
    for j, c in wanted.items():
        places = [i for i in places if languages[i].winners[j] == c]
    return places
