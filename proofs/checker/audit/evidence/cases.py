"""Multipliers, on cases or on fusions: no order converges from the start, or from a dead end."""

from collections import Counter
from collections.abc import Callable, Mapping

from proofs.checker.audit.learner import Learner, Vector
from proofs.checker.errors import Invalid
from proofs.checker.fields import field, number, positions, typed

Pair = tuple[int, int]
"""(h, k): the value of column h is above that of column k."""


def check_never(learner: Learner, proof: Mapping[str, object]) -> str:
    """With `noise`, no sum starts above 0, so that the size of the gaps does not matter."""
    noise = typed(proof.get("noise", False), bool, "`noise`")
    _check_cases(learner, learner.start, proof, noise=noise)
    if not noise:
        return ""
    if not learner.demote_all and any(len(row.losers) > 1 for row in learner.rows):
        raise Invalid("`noise` is for a rule that demotes all Ls")
    learner.setting.require("noise.never")
    return ", whatever noise and plasticities it has"


def check_dead_end(
    learner: Learner, theta: Vector, proof: Mapping[str, object], fair: bool
) -> None:
    """Every way to go on fails, fair or not."""
    _check_cases(learner, theta, proof, noise=False)


def _check_cases(
    learner: Learner, theta: Vector, proof: Mapping[str, object], *, noise: bool
) -> None:
    """No vector that the learner reaches from `theta` satisfies every row.

    Twins, which are equal columns with equal values, stay equal. The first speaks for them all.
    """
    matrix = learner.matrix
    first: dict[tuple[int, str], int] = {}
    twins = Counter(
        first.setdefault((theta[k], "".join([row[k] for row in matrix.cells])), k)
        for k in range(matrix.n)
    )
    # Each open case is the number of splits above it, and what the last of them assumes.
    cases: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
    path: list[list[Pair]] = []
    assumed: Counter[Pair] = Counter()
    for item in field(proof, "cases", list):
        if not cases:
            raise Invalid("there are more cases than the splits make")
        depth, winner, losers = cases.pop()
        matrix.meter.pay(200 * (len(losers) + 1), "the cases")
        while len(path) > depth:
            assumed.subtract(path.pop())
        path.append([(winner, k) for k in losers if k in twins])
        assumed.update(path[-1])
        case = typed(item, dict, "a case")
        if "split" in case:
            row = matrix.rows[positions([case["split"]], len(matrix.rows), "`split`")[0]]
            if not row.losers:
                raise Invalid("a row with no L allows no split")
            matrix.meter.pay(200 * len(row.winners), "the cases")
            cases += [(depth + 1, h, row.losers) for h in reversed(row.winners) if h in twins]
        else:
            _check_multipliers(learner, theta, case, lambda h, k: assumed[h, k] > 0, twins, noise)
    if cases:
        raise Invalid("a case is left open")


def check_fusions(learner: Learner, proof: Mapping[str, object]) -> str:
    """What satisfies some rows satisfies their fusion, so its only W is above each of its Ls."""
    matrix, winners = learner.matrix, set[int]()
    loser_from: dict[int, int] = {}
    alone_until: dict[int, int] = {}
    for time, group in enumerate(field(proof, "groups", list)):
        for i in positions(group, len(matrix.rows), "a group"):
            row = matrix.rows[i]
            matrix.meter.pay(4 * (len(row.winners) + len(row.losers) + 8), "the fusions")
            for k in row.losers:
                loser_from.setdefault(k, time)
            winners.difference_update(row.losers)
            winners.update(h for h in row.winners if h not in loser_from)
        if len(winners) != 1:
            raise Invalid(f"the fusion up to group {time + 1} does not have just one W")
        alone_until[min(winners)] = time

    def follows(h: int, k: int) -> bool:
        return h in alone_until and k in loser_from and loser_from[k] <= alone_until[h]

    _check_multipliers(learner, learner.start, proof, follows, Counter(range(matrix.n)), False)
    return ""


def _check_multipliers(
    learner: Learner,
    theta: Vector,
    case: Mapping[str, object],
    assumed: Callable[[int, int], bool],
    twins: Counter[int],
    noise: bool,
) -> None:
    learner.require_promotion("a multiplier")
    weights, least = _weighted_sum(learner, field(case, "multipliers", list), assumed)
    if sum(c * theta[k] for k, c in weights.items()) >= (min(1, least) if noise else least):
        raise Invalid("a weighted sum is high enough before any update")
    if any(weights.values()):
        _check_never_rises(learner, weights, twins)
    learner.setting.sums.append(case["multipliers"])


def _weighted_sum(
    learner: Learner, multipliers: list[object], assumed: Callable[[int, int], bool]
) -> tuple[Counter[int], int]:
    """The c of a sum Σ c·θ, and the least that it can be: each assumed gap is at least 1."""
    weights: Counter[int] = Counter()
    least = 0
    for item in multipliers:
        triple = typed(item, list, "a multiplier")
        if len(triple) != 3:
            raise Invalid("a multiplier must be two columns and a number")
        h, k = positions(triple[:2], learner.matrix.n, "the columns of a multiplier")
        factor = number(triple[2], "a multiplier")
        if factor <= 0 or factor.denominator != 1:
            raise Invalid("a multiplier must be a positive whole number")
        if not assumed(h, k):
            raise Invalid(f"a case does not assume that column {h + 1} is above column {k + 1}")
        weights[h] += factor.numerator
        weights[k] -= factor.numerator
        least += factor.numerator
    return weights, least


def _check_never_rises(learner: Learner, weights: Counter[int], twins: Counter[int]) -> None:
    """No update on any row raises Σ c·θ."""
    words = 1 + max(map(abs, weights.values())).bit_length() // 256
    for winners, losers in learner.rows:
        choices = 1 if learner.demote_all else len(losers)
        learner.matrix.meter.pay(4 * words * learner.width * (choices + 1), "the cases")
        if learner.demote_all:
            lightest = {len(losers): sum(weights[k] for k in losers)}
        else:
            lightest = _lightest(losers, weights, twins)
        promoted = sum(weights[h] for h in winners)
        for l, demoted in lightest.items():
            if l and learner.amounts[l, len(winners)] * promoted > learner.unit * demoted:
                raise Invalid("an update can raise a weighted sum")


def _lightest(
    losers: tuple[int, ...], weights: Counter[int], twins: Counter[int]
) -> dict[int, int]:
    """For each l, the least weight of l of the Ls, where twins are demoted together."""
    lightest = {0: 0}
    for k in losers:
        for l, total in list(lightest.items()) if k in twins else ():
            more = total + weights[k]
            lightest[l + twins[k]] = min(more, lightest.get(l + twins[k], more))
    return lightest
