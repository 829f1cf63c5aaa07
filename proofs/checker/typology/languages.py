"""That the listed languages are all there are.

Each has a grammar that yields it. Any other choice of winners holds all those of a conflict, which
no grammar can yield.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import compress
from operator import getitem, mul, or_

from edra_core.support.phrases import listed
from proofs.checker.ercs import Row, Rows
from proofs.checker.errors import Invalid
from proofs.checker.fields import field, positions, typed
from proofs.checker.typology.tableaux import Tableaux

Winners = tuple[int, ...]
Picks = Mapping[int, int]

MAX_FACTOR = 10**300


def check_languages(
    tableaux: Tableaux, document: Mapping[str, object]
) -> tuple[list[Winners], int]:
    """The languages, and how many of them no ranking yields."""
    entries = [typed(one, dict, "a language") for one in field(document, "languages", list)]
    languages = [_winners(tableaux, one, place) for place, one in enumerate(entries, 1)]
    if len(set(languages)) != len(languages):
        raise Invalid("a language is listed twice")
    _check_grammars(tableaux, languages, entries)
    conflicts = [_conflict(tableaux, one) for one in field(document, "excluded", list)]
    order = positions(document.get("order"), len(tableaux.marks), "`order`")
    if sorted(order) != list(range(len(tableaux.marks))):
        raise Invalid("`order` must hold each input once")
    if all(conflicts):  # One with no winners excludes everything.
        _check_complete(tableaux, languages, conflicts, order)
    return languages, sum("ranking" not in entry for entry in entries)


def _winners(tableaux: Tableaux, entry: Mapping[str, object], place: int) -> Winners:
    numbers = tableaux.by_input(entry.get("winners"), f"the `winners` of language {place}")
    winners = tuple([c - 1 if type(c) is int else -1 for c in numbers])
    if not all(map(set.__contains__, tableaux.allowed, winners)):
        raise Invalid(
            f"a winner of language {place} is not allowed, or not the first of its equals"
        )
    return winners


def _check_grammars(
    tableaux: Tableaux, languages: Sequence[Winners], entries: Sequence[Mapping[str, object]]
) -> None:
    """Each distinct comparison of a winner with a rival, or given ranking, is one row."""
    n, meter = tableaux.n, tableaux.meter
    places = {row: i for i, row in enumerate(dict.fromkeys(tableaux.given))}
    given, own = (1 << len(places)) - 1, [dict[int, int]() for _ in tableaux.marks]
    for j, column in enumerate(zip(*languages, strict=True)):
        for c in set(column):
            meter.pay(len(tableaux.equals[j]) * (8 * n + len(places) // 600), "the comparisons")
            gaps = {tableaux.gaps(j, c, rival) for rival in tableaux.equals[j] if rival != c}
            needed = [row for row in gaps if min(row) < 0]  # Every grammar satisfies the others.
            own[j][c] = sum(1 << places.setdefault(row, len(places)) for row in needed)
    signs = [([k for k in range(n) if x[k] > 0], [k for k in range(n) if x[k] < 0]) for x in places]
    rows, gaps_of = Rows([Row(*map(tuple, one)) for one in signs], n, meter), list(places)

    for place, (winners, entry) in enumerate(zip(languages, entries, strict=True), 1):
        meter.pay(len(winners) * (1 + len(places) // 2000), "the languages")
        chosen = reduce(or_, map(getitem, own, winners), given)
        if "ranking" in entry or not tableaux.weighted:
            ranking = positions(entry.get("ranking"), n, f"the `ranking` of language {place}")
            if sorted(ranking) != list(range(n)) or rows.apply(ranking, chosen)[0]:
                raise Invalid(f"the `ranking` of language {place} does not yield it")
        elif not rows.conflict(rows.search(range(n), among=chosen)[1]):
            raise Invalid(f"some ranking yields language {place}, which has none")
        if tableaux.weighted:
            weights = _positive(entry.get("weights"), n, f"the `weights` of language {place}")
            meter.pay(chosen.bit_count() * n + len(places) // 8, "the weights")
            needed = list(compress(gaps_of, map("1".__eq__, reversed(f"{chosen:b}"))))
            if not all(sum(map(mul, weights, row)) > 0 for row in needed):
                raise Invalid(f"the `weights` of language {place} do not yield it")


def _conflict(tableaux: Tableaux, value: object) -> Picks:
    """The winners that it rules out together."""
    entry, picks, rows = typed(value, dict, "a conflict"), dict[int, int](), []
    for pair in field(entry, "pairs", list):
        if len(typed(pair, list, "a pair")) != 3:
            raise Invalid("a pair must be an input, its winner and a rival")
        (j,) = positions(pair[:1], len(tableaux.marks), "the input of a pair")
        winner, rival = positions(pair[1:], len(tableaux.marks[j]), "the candidates of a pair")
        rows.append(tableaux.gaps(j, winner, rival))
        if picks.setdefault(j, winner) != winner or not any(rows[-1]):
            raise Invalid("a conflict has two winners of one input, or a rival that ties")
    rows += [
        tableaux.given[i] for i in positions(entry.get("given"), len(tableaux.given), "`given`")
    ]
    tableaux.meter.pay(3 * len(rows) * tableaux.n, "the conflicts")
    columns = list(zip(*rows, strict=True))
    if tableaux.weighted:
        multipliers = _positive(entry.get("multipliers"), len(rows), "`multipliers`")
        holds = all(sum(map(mul, multipliers, column)) <= 0 for column in columns)
    else:  # No row is empty, so a fusion with no W has an L.
        holds = all(min(column) < 0 or max(column) == 0 for column in columns)
    if not (rows and holds):
        raise Invalid("an item of `excluded` is no conflict")
    return picks


def _check_complete(
    tableaux: Tableaux, languages: list[Winners], conflicts: Sequence[Picks], order: Sequence[int]
) -> None:
    """Sets of conflicts are bits. Those `alive` at a node agree with all the choices above it."""
    depth_of = {j: depth for depth, j in enumerate(order)}
    involving, needing, ending = (defaultdict[object, list[int]](list) for _ in range(3))
    for i, picks in enumerate(conflicts):
        last = max(picks, key=depth_of.__getitem__)
        ending[last, picks[last]].append(i)
        for j, c in picks.items():
            involving[j].append(i)
            needing[j, c].append(i)
    cost = 4 + len(conflicts) // 2000
    tableaux.meter.pay(8 * cost * (len(involving) + 2 * len(needing)), "sorting the conflicts")
    involves, needs, ends = (
        defaultdict(int, {key: _set_of(places) for key, places in table.items()})
        for table in (involving, needing, ending)
    )

    stack, path = [(0, 0, languages, (1 << len(conflicts)) - 1)], [0] * len(order)
    while stack:
        depth, path[order[depth - 1]], below, alive = stack.pop()
        if depth == len(order):
            if not below:
                forms = [
                    f"{tableaux.input(j)} → {tableaux.output(j, c)}" for j, c in enumerate(path)
                ]
                raise Invalid(f"this is neither listed nor excluded: {listed(forms, '; ')}")
            continue
        j, branches = order[depth], defaultdict(list)
        tableaux.meter.pay(len(below) + cost * len(tableaux.allowed[j]), "the tree of choices")
        for language in below:
            branches[language[j]].append(language)
        others = alive & ~involves[j]
        for c in tableaux.allowed[j]:
            if not alive & ends[j, c]:
                stack.append((depth + 1, c, branches[c], others | alive & needs[j, c]))


def _set_of(places: Sequence[int]) -> int:
    bits = bytearray(places[-1] // 8 + 1)
    for i in places:
        bits[i >> 3] |= 1 << (i & 7)
    return int.from_bytes(bits, "little")


def _positive(value: object, size: int, what: str) -> list[int]:
    items = typed(value, list, what)
    if len(items) != size or not all(type(x) is int and 0 < x < MAX_FACTOR for x in items):
        raise Invalid(f"{what} must be {size} whole numbers above 0, of at most 300 digits")
    return items
