"""The tree of choices: each level picks the winner of one input, and a leaf is a language."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple, Protocol, TypeVar, final

from edra_core import InputError
from proofs.audit.budget import Progress
from proofs.audit.typology.contest import Contest, gaps

State = TypeVar("State")

STEPS_A_REPORT = 512


class TooMany(InputError):
    """There are more languages than the limit allows. No part of the list is returned."""


class Conflict(NamedTuple):
    """No grammar makes each (input, winner, rival) of `pairs` come out so, and obeys the `given`.

    Weights have `multipliers`: one for each pair, and then for each given ranking.
    """

    pairs: Sequence[tuple[int, int, int]]
    given: Sequence[int] = ()
    multipliers: Sequence[int] = ()


class Model(Protocol[State]):
    """A state stands for the grammars that obey the given rankings and make some choices."""

    def root(self) -> State | None: ...

    def choose(self, state: State, j: int, c: int) -> State | None:
        """`None` if no such grammar lets c win input j."""

    def conflict(self, picks: dict[int, int]) -> Conflict:
        """Why the last call gave `None`. `picks` has the winner of each input so far."""


@final
class Excluded:
    """The conflicts found so far, each filed under the choice that completed it."""

    def __init__(self) -> None:
        self.conflicts: list[Conflict] = []
        self._counts: dict[tuple[int, int], int] = {}
        self._needs: dict[tuple[int, int], dict[int, dict[int, int]]] = {}

    def add(self, j: int, c: int, conflict: Conflict) -> None:
        """For each input that they involve, and under -1 for any winner, keep a set of bits."""
        self.conflicts.append(conflict)
        count = self._counts[j, c] = self._counts.get((j, c), 0) + 1
        for i, winner, _ in conflict.pairs:
            sets = self._needs.setdefault((j, c), {}).setdefault(i, {})
            for key in (-1, winner):
                sets[key] = sets.get(key, 0) | 1 << count - 1

    def covers(self, j: int, c: int, picks: dict[int, int]) -> bool:
        alive = (1 << self._counts.get((j, c), 0)) - 1
        for i, sets in self._needs.get((j, c), {}).items():
            if not (alive := alive & ~(sets[-1] ^ sets.get(picks[i], 0))):
                break
        return bool(alive)


class Twin(NamedTuple):
    """An input whose contenders differ as the `leader`'s do, so that its winner follows."""

    leader: int
    winners: dict[int, int]


def twins_of(contests: Sequence[Contest]) -> list[Twin]:
    """One for each input, which may be its own leader."""
    twins, first = [], dict[object, tuple[int, list[int]]]()
    for j, one in enumerate(contests):
        ordered, options = sorted(one.contenders, key=one.marks.__getitem__), set(one.options)
        shape = tuple((c in options, *gaps(one.marks[ordered[0]], one.marks[c])) for c in ordered)
        leader, theirs = first.setdefault(shape, (j, ordered))
        twins.append(
            Twin(leader, {a: b for a, b in zip(theirs, ordered, strict=True) if b in options})
        )
    return twins


def input_order(twins: Sequence[Twin]) -> list[int]:
    """The leaders first, from the fewest options up, which keeps the tree narrow for longest."""
    return sorted(range(len(twins)), key=lambda j: (twins[j].leader != j, len(twins[j].winners)))


def all_winners(twins: Sequence[Twin], picks: Mapping[int, int]) -> tuple[int, ...]:
    """From those of the leaders."""
    return tuple([winners[picks[leader]] for leader, winners in twins])


def twin_conflicts(twins: Sequence[Twin]) -> Iterator[Conflict]:
    """Other winners would need a comparison to come out both ways."""
    for j, (leader, winners) in enumerate(twins):
        for a, b in permutations(winners, 2) if leader != j else ():
            yield Conflict([(leader, a, b), (j, winners[b], winners[a])], (), (1, 1))


def leaves(
    model: Model[State], contests: Sequence[Contest], progress: Progress, excluded: Excluded
) -> Iterator[tuple[tuple[int, ...], State]]:
    """Each language's winners, in file order. Only the leaders are searched.

    `excluded` gets a conflict for each dead branch.
    """
    if (root := model.root()) is None:
        excluded.conflicts.append(model.conflict({}))
        return
    twins, options = twins_of(contests), [one.options for one in contests]
    order, picks = [j for j in input_order(twins) if twins[j].leader == j], dict[int, int]()
    stack, done, found, steps = [(0, 0, root, 1.0)], 0.0, 0, 0
    while stack:
        depth, c, state, share = stack.pop()
        if depth:
            picks[order[depth - 1]] = c
        if not (steps := steps + 1) % STEPS_A_REPORT:
            progress(f"{found:,} languages so far", int(1000 * done), 1000)
        if depth == len(order):
            done, found = done + share, found + 1
            yield all_winners(twins, picks), state
            continue
        j, children = order[depth], []
        while len(picks) > depth:
            picks.popitem()
        for c in options[j]:
            picks[j] = c
            if excluded.covers(j, c, picks):
                continue
            if (child := model.choose(state, j, c)) is not None:
                children.append((c, child))
            else:
                excluded.add(j, c, model.conflict(picks))
        done += share * (not children)
        stack += [(depth + 1, c, child, share / len(children)) for c, child in children]
