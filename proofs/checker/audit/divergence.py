"""Evidence that errors go on for ever: multipliers, on cases or on fusions; or a lasso."""

from collections import Counter
from collections.abc import Callable, Mapping

from proofs.checker.audit.fields import field, number, positions, typed
from proofs.checker.audit.learner import Learner, Vector
from proofs.checker.ercs import Row
from proofs.checker.errors import Invalid

Pair = tuple[int, int]
"""(h, k): the value of column h is above that of column k."""


def check_cases(learner: Learner, theta: Vector, proof: Mapping[str, object]) -> None:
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
            _check_multipliers(learner, theta, case, lambda h, k: assumed[h, k] > 0, twins)
    if cases:
        raise Invalid("a case is left open")


def check_fusions(learner: Learner, proof: Mapping[str, object]) -> None:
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

    _check_multipliers(learner, learner.start, proof, follows, Counter(range(matrix.n)))


def _check_multipliers(
    learner: Learner,
    theta: Vector,
    case: Mapping[str, object],
    assumed: Callable[[int, int], bool],
    twins: Counter[int],
) -> None:
    weights, least = _weighted_sum(learner, field(case, "multipliers", list), assumed)
    if sum(c * theta[k] for k, c in weights.items()) >= least:
        raise Invalid("a weighted sum is high enough before any update")
    if any(weights.values()):
        _check_never_rises(learner, weights, twins)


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


def check_lasso(learner: Learner, theta: Vector, cycle: list[Row], *, fair: bool) -> None:
    """Each round of the cycle, from `theta`, makes the same updates as the first.

    If it is `fair`, each other row can be fed in every late round, at a point where it is no error.
    In late rounds the drift decides which column is higher, and the value only breaks ties.
    """
    if not cycle:
        raise Invalid("the cycle is empty")
    drift = [b - a for a, b in zip(theta, learner.replay(theta, cycle), strict=True)]
    withheld = list(set(learner.rows) - set(cycle)) if fair else []
    for row in cycle:
        learner.matrix.meter.pay(2 * len(row.winners) * len(row.losers), "the cycle")
        stays_undominated = [
            all(theta[k] >= theta[h] and drift[k] >= drift[h] for h in row.winners)
            for k in row.losers
        ]
        settled = all(
            stays or any(theta[h] > theta[k] and drift[h] >= drift[k] for h in row.winners)
            for k, stays in zip(row.losers, stays_undominated, strict=True)
        )
        if not any(stays_undominated) or not (settled or learner.demote_all):
            raise Invalid("a later round of the cycle may differ from the first")
        learner.matrix.meter.pay(len(withheld) * learner.width, "the fairness of the cycle")
        late = list(zip(drift, theta, strict=True)) if withheld else []
        withheld = [
            other
            for other in withheld
            if max([late[h] for h in other.winners]) <= max([late[k] for k in other.losers])
        ]
        theta = learner.replay(theta, [row])
    if withheld:
        raise Invalid("the cycle is not fair: it withholds a row that stays an error")
