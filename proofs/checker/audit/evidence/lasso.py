"""A lasso: after a prefix, a cycle of errors that repeats for ever."""

from collections.abc import Mapping

from proofs.checker.audit.learner import Learner, Move, Vector
from proofs.checker.errors import Invalid


def check(learner: Learner, theta: Vector, proof: Mapping[str, object], fair: bool) -> None:
    """Each round of the cycle, from `theta`, makes the same updates as the first."""
    learner.require_promotion("a lasso")
    cycle = learner.order(proof.get("cycle"), "`cycle`")
    if not cycle:
        raise Invalid("the cycle is empty")
    drift = [b - a for a, b in zip(theta, learner.replay(theta, cycle), strict=True)]
    points = []
    for move in cycle:
        (winners, losers), loser = move
        learner.matrix.meter.pay(2 * len(winners) * len(losers), "the cycle")
        stays_undominated = [
            all(theta[k] >= theta[h] and drift[k] >= drift[h] for h in winners) for k in losers
        ]
        settled = all(
            stays or any(theta[h] > theta[k] and drift[h] >= drift[k] for h in winners)
            for k, stays in zip(losers, stays_undominated, strict=True)
        )
        if not any(stays_undominated) or not (settled or learner.demote_all):
            raise Invalid("a later round of the cycle may differ from the first")
        if not learner.can_output(loser, theta, drift):
            raise Invalid("in a later round of the cycle, the learner may not output a loser")
        points.append(theta)
        theta = learner.replay(theta, [move])
    if fair:
        _check_fair(learner, cycle, points, drift)
    learner.setting.shown["cycle"] = proof["cycle"]


def _check_fair(
    learner: Learner, cycle: list[Move], points: list[Vector], drift: list[int]
) -> None:
    """In each late round, every other row can be fed at a point where it is no error.

    With tableaux, every other input can also be heard at a point where its winner can be output.
    In late rounds the drift decides which column is higher, and the value only breaks ties.
    """
    withheld, tableaux = set(learner.moves) - set(cycle), learner.setting.tableaux
    erring = {move.loser.tableau for move in cycle if move.loser}
    unheard = [x for x in tableaux.winners if x.tableau not in erring] if tableaux else []
    for theta in points:
        if withheld or unheard:
            work = (4 + len(withheld) + len(unheard)) * learner.width
            learner.matrix.meter.pay(work, "the fairness of the cycle")
            rounds = 1 + max(theta) - min(theta)
            late = tuple(x + rounds * d for x, d in zip(theta, drift, strict=True))
            withheld = {move for move in withheld if learner.update(late, move)}
            unheard = [winner for winner in unheard if not learner.can_output(winner, late)]
    if withheld or unheard:
        raise Invalid("the cycle is not fair: it withholds a row that stays an error")
