"""A typology in sentences, in the user's own names."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from edra_core.formats.statements import in_words, names
from edra_core.support.phrases import abridged, counted, listed, with_decimal
from proofs.audit import consistency
from proofs.audit.rankings.words import cited
from proofs.audit.typology.contest import Pick
from proofs.audit.typology.result import Bounded, Findings, Language

MOST_LANGUAGES, MOST_ITEMS, MOST_INPUTS = 5, 5, 12
_HINT = "--verbose has them all"


def lines(found: Findings, *, verbose: bool = False, arguments: bool = False) -> Iterator[str]:
    """The answers first, and then the start of each list."""

    def some(items: Sequence[str], most: int = MOST_ITEMS) -> list[str]:
        return [f"  {one}" for one in abridged(items, len(items) if verbose else most, hint=_HINT)]

    yield " ".join([headline(found), *assumptions(found)])
    yield from verdicts(found)
    if not found.languages:
        return
    if found.fit and (left := left_open(found)):
        yield "What the inputs with no attested form may become:"
        yield from some(left, 4 * MOST_ITEMS)
    shown = range(len(found.languages)) if verbose else first_languages(found, MOST_LANGUAGES)
    first = found.languages[shown[0]].winners
    yield ""
    for i in shown:
        one = found.languages[i]
        whole = verbose or i == shown[0]
        picks = [(j, c) for j, c in enumerate(one.winners) if whole or c != first[j]]
        forms = listed(
            [mapping(found, x) for x in picks], "; ", most=len(picks) if verbose else MOST_INPUTS
        )
        yield f"{title(found, i)}: {grammar(found, one)}"
        yield f"    {forms}" if whole else f"    As language {shown[0] + 1:,}, but {forms}"
        if arguments and one.ranking:
            opening = "As a ranking, it requires" if one.weights else "It requires"
            yield f"    {opening}: {'; '.join(basis(found, i)) or 'nothing'}."
    if rest := len(found.languages) - len(shown):
        yield f"… and {rest:,} more; {_HINT}, and --out FILE.csv writes them"

    yield ""
    yield never_winning(found)
    yield from some(bounds(found))
    reduced = universals(found, whole=verbose)
    yield f"Implicational universals: {implication_count(found):,}" + (
        f", which reduce to {len(reduced):,}." if reduced else "."
    )
    yield from some(reduced)
    total, worst = broken(found)
    if total:
        yield f"The frequencies break {total:,} of them, which no mixture does. The worst:"
        yield from (f"  {one}" for one in worst[: None if verbose else MOST_ITEMS])


def one_language(found: Findings, i: int) -> Iterator[str]:
    one = found.languages[i]
    yield " ".join([headline(found), *assumptions(found)])
    yield f"{title(found, i)}: {grammar(found, one)}"
    yield from (f"    {mapping(found, pick)}" for pick in enumerate(one.winners))
    if not _has_rivals(found):
        return
    argued = found.arguments(i)
    if one.weights:
        yield "What follows is about rankings, and not about weights."
    if argued.conflict:
        yield "No ranking satisfies all of these:"
        yield from (f"  {line}" for line in cited(argued, argued.conflict))
        return
    yield (
        "The ranking arguments, each with its grounds:"
        if argued.basis
        else "Any ranking yields it."
    )
    for argument in argued.basis:
        yield f"  {in_words(found.data, argument.erc)}"
        yield from (f"      {line}" for line in cited(argued, argument.grounds))


def _has_rivals(found: Findings) -> bool:
    return any(len(one.equals) > 1 for one in found.contests)


def headline(found: Findings) -> str:
    languages = found.languages
    theory = "Harmonic Grammar" if found.model == "hg" else "Optimality Theory"
    size = f"{counted(len(found.contests), 'input')} and "
    size += counted(len(found.data.constraints), "constraint")
    total = counted(len(languages), "language") if languages else "No language"
    if found.fit:
        total += f" fit{'s' * (len(languages) < 2)} the attested forms"
    sentence = f"{total} in {theory}, for {size}."
    if not (languages or found.fit):
        return f"{sentence} The given rankings contradict each other."
    if found.model == "hg" and languages:
        unranked = sum(one.ranking is None for one in languages)
        sentence += (
            f" No ranking yields {unranked:,} of them." if unranked else " Rankings yield all."
        )
    return sentence


def assumptions(found: Findings) -> list[str]:
    """What every output says beside the list."""
    said = [*found.given.notes(found.data), *found.data.reading_assumptions]
    if found.given.ercs and found.model == "hg":
        said.append("What is given as higher weighs more.")
    return said


def verdicts(found: Findings) -> Iterator[str]:
    """On the attested forms, and on their frequencies."""
    data, attested = found.data, found.attested
    what = "the most frequent forms" if data.inputs_with_variation else "the attested forms"
    if data.ties:
        pairs = listed([data.label(i) for i in data.ties], "; ", most=consistency.MOST_TIES)
        yield f"No language has just {what}: an unattested loser ties with its winner ({pairs})."
    elif attested is not None and found.languages and (data.inputs_with_variation or not found.fit):
        numbers = listed([f"{i + 1:,}" for i in attested], most=8)
        if not attested:
            given = ", with the same given rankings," * bool(found.given.ercs)
            yield f"None of them has {what}; `edra rankings`{given} shows the conflict."
        elif len(attested) == 1:
            yield f"Language {numbers} has {what}."
        else:
            yield f"{len(attested):,} of them have {what}, and differ on other inputs: {numbers}."
    if found.undecided:
        yield "The least distance to a mixture is undecided: the search reached its limit."
    if (distance := found.distance) and (distance.value or data.inputs_with_variation):
        mixed = counted(len(distance.mixture), "language")
        if not distance.value:
            yield f"A mixture of {mixed} matches the frequencies exactly: the distance is 0."
            return
        yield (
            f"The least distance from the frequencies to a mixture of these languages is "
            f"{_number(distance.value)}."
            + " No Stochastic OT grammar can come closer, however it is learned."
            * (found.model == "ot" and not found.fit and not found.given.ercs)
        )
    if drift := found.drift:
        terms = [
            f"{'−' if x < 0 else '+'} {f'{abs(x)}·' * (abs(x) != 1)}{names(data, [k])}"
            for k, x in enumerate(drift.direction)
            if x
        ]
        yield (
            f"The GLA's values must run away: on average, each trial raises "
            f"{listed(terms, ' ', most=12).removeprefix('+ ')} by at least "
            f"{_number(drift.rate)} times the plasticity."
        )


def _number(value: Fraction) -> str:
    return with_decimal(value) if value.denominator < 10**9 else f"about {float(value):.3g}"


def first_languages(found: Findings, most: int) -> list[int]:
    """The first few, with an attested one and one that no ranking yields among them."""
    unranked = (i for i, one in enumerate(found.languages) if one.ranking is None)
    wanted = [*(found.attested or ())[:1], next(unranked, 0), *range(most)]
    return sorted([i for i in dict.fromkeys(wanted) if i < len(found.languages)][:most])


def varying_inputs(found: Findings) -> list[int]:
    common = found.universals.everywhere
    fixed = set() if common is None else {j for j, _ in found.universals.groups[common]}
    return [j for j in range(len(found.contests)) if j not in fixed or len(found.languages) == 1]


def title(found: Findings, i: int) -> str:
    remarks = ["attested"] * is_attested(found, i) + ["no ranking"] * (
        not found.languages[i].ranking
    )
    return f"Language {i + 1:,}" + (f" ({', '.join(remarks)})" if remarks else "")


def is_attested(found: Findings, i: int) -> bool:
    places = found.attested or ()
    return (place := bisect_left(places, i)) < len(places) and places[place] == i


def grammar(found: Findings, one: Language) -> str:
    if one.weights:
        return ", ".join(f"{names(found.data, [k])} {x}" for k, x in enumerate(one.weights))
    return names(found.data, one.ranking or (), " ≫ ")


def basis(found: Findings, i: int, over: str = "≫") -> list[str]:
    """The ranking arguments of a language that some ranking yields."""
    if not _has_rivals(found):
        return [in_words(found.data, erc, over) for erc in found.given.ercs]
    return [in_words(found.data, one.erc, over) for one in found.arguments(i).basis]


def winner(found: Findings, pick: Pick) -> str:
    return " = ".join(found.outputs(*pick))


def mapping(found: Findings, pick: Pick) -> str:
    return f"{found.data.tableaux[pick[0]].input} → {winner(found, pick)}"


def never_winning(found: Findings) -> str:
    total = sum(len(one.candidates) for one in found.data.tableaux)
    return f"Candidates that never win: {len(found.bounded):,} of {total:,}."


def bounds(found: Findings) -> list[str]:
    """First what several rivals bound together, which is the hardest to see in a tableau."""
    ordered = sorted(found.bounded, key=lambda one: (len(one.rivals) < 2, not one.rivals))
    return [_bound(found, one) for one in ordered]


def _bound(found: Findings, one: Bounded) -> str:
    tableau = found.data.tableaux[one.input]
    rivals = [tableau.candidates[r].output for r in one.rivals]
    if rivals:
        why = f"bounded by {listed(rivals, ' and ')}" + " together" * (len(rivals) > 1)
    else:
        causes = ["the given rankings"] * bool(found.given.ercs) + ["the data"] * found.fit
        why = f"ruled out by {' with '.join(causes)}"
    return f"{tableau.input} → {tableau.candidates[one.candidate].output}: {why}"


def implication_count(found: Findings) -> int:
    groups = [[len(found.contests[j].equals[c]) for j, c in one] for one in found.universals.groups]
    sizes = list(map(sum, groups))
    return sum(
        sizes[g] * (sizes[g] + sum(sizes[h] for h in implied)) - sum(x * x for x in groups[g])
        for g, implied in enumerate(found.universals.implied)
    )


def universals(found: Findings, *, whole: bool = False) -> list[str]:
    """Enough of them to give all the rest."""
    known = found.universals
    groups = [[mapping(found, pick) for pick in group] for group in known.groups]
    return [
        *(f"If {groups[g][0]}, then {groups[h][0]}" for g, h in known.covers()),
        *(
            ("In every language: " if g == known.everywhere else "All or none: ")
            + listed(group, "; ", most=len(group) if whole else MOST_INPUTS)
            for g, group in enumerate(groups)
            if len(group) > 1 or (g == known.everywhere and len(groups) > 1)
        ),
    ]


def broken(found: Findings) -> tuple[int, list[str]]:
    """How many implications the frequencies break, and the worst between each two groups."""
    rows = [
        sorted((f, pick) for pick in group if (f := found.observed(pick)) is not None)
        for group in found.universals.groups
    ]
    shares = [[f for f, _ in row] for row in rows]
    counts = [Counter(row) for row in shares]
    total, worst = 0, list[tuple[Fraction, Pick, Pick]]()
    for g, implied in enumerate(found.universals.implied):
        for h in (g, *implied):
            if rows[g] and rows[h] and (gap := shares[g][-1] - shares[h][0]) > 0:
                total += sum(times * bisect_left(shares[h], f) for f, times in counts[g].items())
                worst.append((-gap, rows[g][-1][1], rows[h][0][1]))

    def rate(pick: Pick) -> str:
        return f"{mapping(found, pick)} ({float(found.observed(pick) or 0):.1%})"

    return total, [f"{rate(a)} implies {rate(b)}" for _, a, b in sorted(worst)]


def left_open(found: Findings) -> list[str]:
    return [
        f"{found.data.tableaux[j].input} {'may' if options[1:] else 'must'} become "
        + listed([winner(found, (j, c)) for c in options], " or ")
        for j, options in found.open().items()
    ]
