"""Tables of all the vectors that a learner can reach. See `Proofs/Search.lean`."""

from collections.abc import Container, Mapping
from functools import cache
from graphlib import TopologicalSorter

from proofs.checker.audit.learner import Move, Vector
from proofs.checker.ercs import Row, Rows
from proofs.checker.fields import Meter
from proofs.lean.data.learning import Learning
from proofs.lean.data.literals import KERNEL, define, items, lines, locator, packed, slots, upto
from proofs.lean.data.sheet import erc, limit

MOST_VECTORS = 100_000
MOST_LOOKS = 1_000_000
"""Orders of the values × distinct rows."""

_Pairs = frozenset[tuple[int, int]]


def most(learning: Learning) -> tuple[str, str, int]:
    """Helpers, a proof that the learner converges within some number of errors, and that."""
    search = _Search(learning)
    graph = {theta: search.after(theta) for theta in search.depths(None)}
    left: dict[Vector, int] = {}
    for theta in TopologicalSorter(graph).static_order():
        left[theta] = max((left[after] + 1 for after in graph[theta]), default=0)
    helpers = search.table(left, f"most {learning.full}")
    return helpers, f"moves.within closed {KERNEL}", left[search.learner.start]


def fewest(learning: Learning, errors: int) -> tuple[str, str]:
    """Helpers, and a proof that no order converges after fewer errors."""
    if not errors:
        return "", "nofun"
    search = _Search(learning)
    left = {theta: errors - depth for theta, depth in search.depths(errors - 1).items()}
    return search.table(left, f"fewest {learning.full} 1"), f"moves.fewest closed {KERNEL}"


def never(learning: Learning) -> tuple[str, str]:
    search = _Search(learning)
    left = dict.fromkeys(search.depths(None), 1)
    return search.table(left, f"fewest {learning.full} 0"), f"moves.never closed {KERNEL}"


def _order(theta: Vector) -> Vector:
    return tuple(map(sorted(theta).index, theta))


class _Search:
    """`barred` gathers, for each move, sets of pairs under which its loser is not the output."""

    def __init__(self, learning: Learning) -> None:
        self.learning, self.learner = learning, learning.learner()
        self.barred: dict[Move, list[_Pairs]] = {move: [] for move in self.learner.moves}
        self._possible = cache(self._moves_under)

    def after(self, theta: Vector) -> set[Vector]:
        return {self.learner.step(theta, move) or () for move in self._possible(_order(theta))}

    def depths(self, deepest: int | None) -> dict[Vector, int]:
        depths, found = {self.learner.start: 0}, [self.learner.start]
        for theta in found:
            for after in self.after(theta) if depths[theta] != deepest else ():
                if after not in depths:
                    depths[after] = depths[theta] + 1
                    found.append(after)
            limit(min(len(found), MOST_VECTORS + 1), MOST_VECTORS, "or more vectors")
        return depths

    def _moves_under(self, order: Vector) -> list[Move]:
        looks = (self._possible.cache_info().currsize + 1) * len(self.barred)
        limit(looks, MOST_LOOKS, "or more looks at a row under an order of the values")
        moves = []
        for move, known in self.barred.items():
            winners, losers = move.row
            if max(order[k] for k in losers) < max(order[h] for h in winners):
                continue
            if any(all(order[a] > order[b] for a, b in pairs) for pairs in known):
                continue
            if self.learner.can_output(move.loser, order):
                moves.append(Move(move.row, None))
            else:
                known.append(_barring(self.learning.rivals(move), order))
        return moves

    def table(self, labels: Mapping[Vector, int], check: str) -> str:
        """Defines `table`, with the theorems `moves` and `closed`."""
        learner, n = self.learner, self.learning.sheet.n
        reach = max(max(map(abs, theta)) for theta in labels)
        bits = (
            2 * max(reach, learner.unit + max(learner.amounts.values(), default=0))
        ).bit_length()
        half, vectors = 1 << bits, sorted(labels, key=_order)
        keys = [packed([x + half for x in theta], bits + 2) for theta in vectors]
        top = (bits + 2) * n
        entries = [key | labels[theta] << top for key, theta in zip(keys, vectors, strict=True)]
        bias = packed([half] * n, bits + 2)
        moves = lines(
            f"({erc(move.row, str)}, {items(items(sorted(pairs)) for pairs in known)})"
            for move, known in self.barred.items()
        )
        key_at = f"Nat.add (Nat.mod (entry i) {1 << top:#x}) {bias:#x}"
        table = f"Table.mk (n := {n}) {bits + 1} {learner.unit} {len(keys)} entry locate {moves}"
        of = f"table.Of {self.learning.full} {vectors.index(learner.start)}"
        orders = len(set(map(_order, vectors))) if not self.learning.setting.edcd else len(keys)
        each = 60_000 * len(keys) // (30 * len(keys) + orders * len(self.barred))
        return (
            define("entry", slots(entries))
            + locator([key + bias for key in keys], key_at)
            + define("table", table)
            + f"theorem moves : {of} := ⟨{', '.join([KERNEL] * 4)}⟩\n"
            + upto("closed", f"table.{check}", len(keys), each)
        )


def _barring(rivals: list[Row], order: Vector) -> _Pairs:
    """Few pairs of this order that no ranking which obeys the rivals' rows can have."""

    def bars(pairs: Container[tuple[int, int]]) -> bool:
        narrowed = [
            Row(tuple(h for h in winners if (k, h) not in pairs), (k,))
            for winners, losers in rivals
            for k in losers
        ]
        rows = Rows(narrowed, len(order), Meter())
        return rows.conflict(rows.search(range(len(order)))[1])

    pairs = {(k, h) for ws, ls in rivals for h in ws for k in ls if order[k] > order[h]}
    for pair in sorted(pairs):
        if bars(pairs - {pair}):
            pairs.remove(pair)
    return frozenset(pairs)
