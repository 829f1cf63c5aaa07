"""Appendix A.1: Δ, and the floor on the ranking values."""

from edra_core import Matrix, bounds
from proofs.language import And, Expr, Function, If, Implies, Vector, define, exists, forall, total
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, a, consistent, position, spread
from proofs.theory.positions import positions_follow_the_ranking, positions_in_range, positions_sum
from proofs.theory.runs import demoted, errors, promotion_nonnegative, r, theta, updates
from proofs.theory.sums import j, k, least, least_is_least, t, v
from proofs.theory.values import matrix_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

RUN = {"consistent": consistent, "errors": errors, "updates": updates}
"""T errors of a learner that demotes the undominated Ls, on a consistent matrix."""
NONNEGATIVE_RUN = {**RUN, "promotion ≥ 0": promotion_nonnegative}

lowest = least(theta[0])
all_equal = forall(n, lambda k: v(k) == v(0))


@claim(
    "spread",
    source="(71)",
    statement="Δ is never negative, and is 0 just when all the values are equal.",
    then=And(spread(v) >= 0, (spread(v) == 0) == all_equal),
)
def spread_sign(proof: Proof) -> Fact:
    so_far = total(j, lambda k: v(k) - least(v))
    terms = proof.induct(
        "no term is negative",
        And(so_far >= 0, (so_far == 0) == forall(j, lambda k: v(k) == least(v))),
        on=j,
        upto=n,
        by=[least_is_least],
    )
    return proof.qed(by=[terms.at(n), least_is_least])


@lemma(then=spread(v) == total(n, v) - n * least(v))
def spread_as_a_sum(proof: Proof) -> Fact:
    so_far = total(j, lambda k: v(k) - least(v)) == total(j, v) - j * least(v)
    more = proof.algebra((j + 1) * least(v) == j * least(v) + least(v))
    return proof.induct("Δ, added up", so_far, on=j, upto=n, by=[more]).at(n)


def _clears(i: Expr, k: Expr) -> Expr:
    return exists(n, lambda h: And(W(a(i, h)), v(h) >= v(k) + 1))


def _starts_above(floor: Vector) -> Expr:
    return forall(n, lambda k: floor(k) <= theta(0, k))


floor = Function("f")
floors_fit = define(
    "clears",
    [v],
    forall(m, lambda i: forall(n, lambda k: Implies(L(a(i, k)), _clears(i, k)))),
    "in each row of the matrix a, each L has a W whose v is at least 1 higher",
)
FLOORS = {"floors fit": floors_fit(floor), "floors ≤ start": _starts_above(floor)}

_on_rows = forall(T, lambda t: And(r(t) >= 0, r(t) < m))
_falls_little = forall(
    T, lambda t: forall(n, lambda k: theta(t + 1, k) >= theta(t, k) - If(demoted(t, k), 1, 0))
)
ANY_PROMOTION = {"rows": _on_rows, "only undominated Ls fall": _falls_little}
"""T steps on rows of the matrix, in which any value may rise."""


def stays_above(floor: Vector) -> Expr:
    return forall(T + 1, lambda t: forall(n, lambda k: theta(t, k) >= floor(k)))


@lemma(*ANY_PROMOTION.values(), *FLOORS.values(), then=stays_above(floor))
def floors_hold(proof: Proof) -> Fact:
    def held_up(h: Expr) -> Expr:
        return And(floor(h) >= floor(k) + 1, theta(t, h) <= theta(t, k))

    now = proof.fix(t, below=T).fix(k, below=n)
    support = now.have(
        "a demoted constraint is at least as high as some W with a higher floor",
        Implies(demoted(t, k), exists(n, held_up)),
        by=[floors_fit(floor), _on_rows],
    )
    return proof.induct(
        "so the floors survive each update",
        forall(n, lambda k: theta(t, k) >= floor(k)),
        on=t,
        upto=T,
        by=[_starts_above(floor), support, _falls_little],
    )


@lemma(errors, updates, promotion_nonnegative, then=And(*ANY_PROMOTION.values()))
def only_undominated_fall(proof: Proof) -> Fact:
    return proof.qed(by=proof.hypotheses)


def by_position(k: Expr) -> Expr:
    """The floor of (72)."""
    return lowest - position(k)


@lemma(consistent, then=And(floors_fit(by_position), _starts_above(by_position)))
def positions_give_floors(proof: Proof) -> Fact:
    fit = proof.have(
        "a W that ρ ranks above an L is at least one place before it",
        floors_fit(by_position),
        by=[consistent, positions_follow_the_ranking],
    )
    start = proof.have(
        "the start lies above the floor",
        _starts_above(by_position),
        by=[proof.cite(least_is_least, {v: theta[0]}), positions_in_range],
    )
    return proof.qed(by=[fit, start])


def _uneven_promotion() -> list[Model]:
    run = assign({T: 2, r: [0, 1], theta: [[0, 0, 0], [0, -1, 0], [3, 0, -1]]})
    return [{**matrix_model(Matrix(["WLe", "WWL"])), **run}]


@claim(
    "floor.any-promotion",
    source="(72)",
    statement="On a consistent matrix, from any start: if at each step only the undominated Ls of "
    "some row fall, each by at most 1, and any value may rise by any amount, then no value ever "
    "falls below the least initial value by more than the number of constraints ranked above it.",
    given={"consistent": consistent, **ANY_PROMOTION},
    then=stays_above(by_position),
    examples=_uneven_promotion,
    note="This is Fact 2 as the text has it, with nothing assumed about which constraints are "
    "promoted, or by how much.",
)
def any_promotion(proof: Proof) -> Fact:
    return proof.qed(by=[proof.cite(floors_hold, {floor: by_position}), positions_give_floors])


@claim(
    "fact-2",
    source="(72)",
    statement="On a consistent matrix, from any start, demoting the undominated Ls and with any "
    "promotions ≥ 0, no value ever falls below the least initial value by more than the number of "
    "constraints ranked above it.",
    given=NONNEGATIVE_RUN,
    then=stays_above(by_position),
    note="The text makes no assumption on promotion. It must not be negative. Here all the Ws of "
    "an error get the same promotion; floor.any-promotion does without that. Where the text "
    "prints C1 ≫ C1 ≫ …, the second is C2.",
)
def fact_2(proof: Proof) -> Fact:
    return proof.qed(by=[any_promotion, only_undominated_fall])


@claim(
    "fact-2.sum",
    source="(77)",
    statement="On a consistent matrix, demoting the undominated Ls and with any promotions ≥ 0, "
    "the sum of the values never falls below n times the least initial value, less n(n−1)/2.",
    given=NONNEGATIVE_RUN,
    then=total(n, theta[T]) >= n * lowest - bounds.depth(n),
)
def sum_floor(proof: Proof) -> Fact:
    so_far = total(j, by_position) == j * lowest - total(j, position)
    more = proof.algebra((j + 1) * lowest == j * lowest + lowest)
    added = proof.induct("floor by floor", so_far, on=j, upto=n, by=[more])
    return proof.calc(
        total(n, theta[T]),
        ("(77), by (72)", ">=", total(n, by_position), fact_2),
        ("(77), added up", "==", n * lowest - total(n, position), added.at(n)),
        ("(77), in closed form", ">=", n * lowest - bounds.depth(n), positions_sum),
    )
