"""Recursive Constraint Demotion, after Tesar and Smolensky 1998."""

from edra_core import RULES, Matrix, bounds, learn
from proofs.claims.appendices.demotion import demotions, demotions_count, no_promotion
from proofs.claims.appendices.invariant import floors_fit, floors_hold, only_undominated_fall
from proofs.language import And, Expr, If, Implies, Int, Not, count, exists, forall, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import consistent, position, rho
from proofs.theory.inconsistency import no_ranking_fits, stuck
from proofs.theory.positions import positions_follow_the_ranking, positions_in_range, positions_sum
from proofs.theory.runs import converged, demoted, errors, from_zero, theta, updates
from proofs.theory.strata import (
    fits,
    from_the_top,
    left_at,
    positions_are_a_hierarchy,
    rcd,
    s,
    sigma,
    stage,
    strata_model,
    waits,
)
from proofs.theory.sums import chosen_sum, counting, j, k
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

SOURCE = "after Tesar and Smolensky 1998"
FITTING = Matrix(["WLee", "eWLe", "WeeL"])
"""Its strata are C1, then C2 and C4, then C3."""

_in_range = forall(n, lambda k: And(s(k) >= 0, s(k) <= n))
_all_placed = forall(n, lambda k: s(k) < n)
_highest = forall(n, lambda k: s(k) <= sigma(k))


@lemma(rcd(s), then=_in_range)
def strata_in_range(proof: Proof) -> Fact:
    return proof.qed(by=[rcd(s)])


@lemma(rcd(s), j >= 0, j < n, k >= 0, k < n, then=stage(j, k))
def one_stage(proof: Proof) -> Fact:
    return proof.qed(by=[rcd(s)])


@lemma(rcd(s), from_the_top(sigma), fits(sigma), then=_highest)
def nothing_is_higher(proof: Proof) -> Fact:
    def no_higher(j: Expr) -> Expr:
        return forall(n, lambda k: Implies(s(k) >= j, sigma(k) >= j))

    now = proof.fix(j, below=n).assume(no_higher(j))
    waiting = now.fix(k, below=n).assume(s(k) > j)
    supported = waiting.have(
        "what stage j leaves is an L of a row whose Ws it found unplaced",
        waits(left_at(j), k),
        by=[one_stage],
    )
    lower = waiting.have(
        "σ has it below one of those Ws", sigma(k) > j, by=[supported, fits(sigma), no_higher(j)]
    )
    following = now.have("so for all that stage j leaves", no_higher(j + 1), by=[lower])
    stages = proof.induct(
        "stage by stage", no_higher(j), on=j, upto=n, by=[following.at(j), from_the_top(sigma)]
    )
    return proof.fix(k, below=n).have(
        "take j = s(k)", s(k) <= sigma(k), by=[stages.at(s(k)), strata_in_range]
    )


@claim(
    "rcd.sound",
    source=SOURCE,
    statement="On any matrix, if Recursive Constraint Demotion places every constraint, its strata "
    "s fit the matrix.",
    given={"s is RCD's": rcd(s), "all are placed": _all_placed},
    then=fits(s),
    examples=lambda: [strata_model(FITTING)],
    note="That some ranking fits is not assumed here: it follows.",
)
def sound(proof: Proof) -> Fact:
    free = proof.fix(k, below=n).have(
        "a constraint does not wait at its own stage",
        Not(waits(left_at(s(k)), k)),
        by=[proof.cite(one_stage, j=s(k)), _all_placed, strata_in_range],
    )
    return proof.qed("so each of its rows has a W that was placed before", by=[free])


@lemma(rcd(s), j >= 0, j + 1 < n, k >= 0, k < n, s(k) == j + 1, then=exists(n, lambda h: s(h) == j))
def no_stratum_is_empty(proof: Proof) -> Fact:
    waited = proof.have(
        "k waits at stage j, and not at the next",
        And(waits(left_at(j), k), Not(waits(left_at(j + 1), k))),
        by=[one_stage, proof.cite(one_stage, j=j + 1)],
    )
    return proof.qed("so stage j placed one of its Ws", by=[waited])


_placed_sum = chosen_sum(n, lambda k: s(k) < n, s)


@claim(
    "rcd.depth",
    source=SOURCE,
    statement="On any matrix, the strata s of the constraints that Recursive Constraint Demotion "
    "places, numbered from 0, add up to at most n(n−1)/2.",
    given={"s is RCD's": rcd(s)},
    then=_placed_sum <= bounds.depth(n),
    examples=lambda: [strata_model(FITTING)],
    note="On consistent data it places them all, by rcd.highest.",
)
def depth(proof: Proof) -> Fact:
    def above(k: Expr) -> Expr:
        return count(n, lambda h: -s(h) > -s(k))

    def deep(j: Expr) -> Expr:
        return forall(n, lambda k: Implies(And(s(k) == j, j < n), above(k) >= j))

    order, ranges, added = (
        proof.cite(fact, rho=lambda k: -s(k))
        for fact in (positions_follow_the_ranking, positions_in_range, positions_sum)
    )
    now = proof.fix(j, below=n).assume(deep(j))
    lower = (
        now.fix(k, below=n)
        .assume(s(k) == j + 1, j + 1 < n)
        .have(
            "a stratum has more above it than the one before",
            above(k) >= j + 1,
            by=[no_stratum_is_empty, order, deep(j)],
        )
    )
    following = now.have("each of its constraints", deep(j + 1), by=[lower])
    stages = proof.induct("stage by stage", deep(j), on=j, upto=n, by=[following.at(j), ranges])
    each = proof.fix(k, below=n).have(
        "so s(k) is at most the number of constraints above k",
        If(s(k) < n, s(k), 0) <= above(k),
        by=[stages.at(s(k)), ranges, strata_in_range],
    )
    summed = proof.have("add up", _placed_sum <= total(n, above), by=[each])
    return proof.qed(by=[summed, added])


@lemma(rcd(s), consistent, then=And(_all_placed, from_the_top(s), fits(s)))
def rcd_succeeds(proof: Proof) -> Fact:
    placed = proof.have(
        "no constraint is placed later than its position in ρ",
        _all_placed,
        by=[
            proof.cite(nothing_is_higher, {sigma: position}),
            positions_are_a_hierarchy,
            positions_in_range,
            strata_in_range,
        ],
    )
    return proof.qed(by=[placed, strata_in_range, sound])


@claim(
    "rcd.highest",
    source=SOURCE,
    statement="If some hierarchy σ, with strata numbered from 0 at the top, fits the matrix, then "
    "Recursive Constraint Demotion places every constraint, its strata s fit the matrix, and it "
    "puts each constraint at least as high as σ does.",
    given={"s is RCD's": rcd(s), "σ ≥ 0": from_the_top(sigma), "σ fits": fits(sigma)},
    then=And(_all_placed, fits(s), _highest),
    examples=lambda: [{**strata_model(FITTING), **assign({sigma: [0, 1, 2, 3]})}],
    note="By rcd.stages, the procedure gives such an s on every matrix.",
)
def highest(proof: Proof) -> Fact:
    succeeds = proof.cite(rcd_succeeds, rho=lambda k: -sigma(k))
    return proof.qed(by=[succeeds, nothing_is_higher])


J = Int("J")
_places_nothing = forall(n, lambda k: s(k) != J)
_some_left = exists(n, left_at(J))


@claim(
    "rcd.failure",
    source=SOURCE,
    statement="If a stage J of Recursive Constraint Demotion places nothing while some constraints "
    "are left, then each of those is an L of a row whose Ws are all among them, and no ranking ρ "
    "satisfies the matrix.",
    given={
        "s is RCD's": rcd(s),
        "J ≥ 0": J >= 0,
        "stage J places nothing": _places_nothing,
        "some are left": _some_left,
    },
    then=And(stuck(left_at(J)), Not(consistent)),
    examples=lambda: [{**strata_model(Matrix(["WLee", "eWLe", "eeWL", "eeLW"])), **assign({J: 2})}],
)
def failure(proof: Proof) -> Fact:
    early = proof.have("J is a stage", J < n, by=[strata_in_range, _places_nothing, _some_left])
    each = proof.fix(k, below=n).have(
        "all that are left wait",
        Implies(s(k) >= J, waits(left_at(J), k)),
        by=[proof.cite(one_stage, j=J), early, _places_nothing],
    )
    held = proof.have("so they are stuck", stuck(left_at(J)), by=[each])
    none = proof.cite(no_ranking_fits, X=left_at(J), v=rho)
    return proof.qed(by=[held, none])


def _demotion_run() -> list[Model]:
    return [{**run_model(FITTING, learn(FITTING, RULES["demotion"])), **strata_model(FITTING)}]


@claim(
    "rcd.demotion",
    source=SOURCE,
    statement="Demoting the undominated Ls and promoting nothing, a run from zero that converges "
    "ends at exactly the strata s of Recursive Constraint Demotion: each value is −s(k).",
    given={
        "s is RCD's": rcd(s),
        "errors": errors,
        "updates": updates,
        "no promotion": no_promotion,
        "from zero": from_zero,
        "converged": converged,
    },
    then=forall(n, lambda k: theta(T, k) == -s(k)),
    examples=_demotion_run,
    note="On consistent data Theorem 1 gives such a run, whatever the order of the errors.",
)
def demotion(proof: Proof) -> Fact:
    def final(k: Expr) -> Expr:
        return demotions(T, k)

    each = proof.fix(k, below=n).have(
        "each value is minus its number of demotions",
        And(theta(T, k) == -final(k), final(k) >= 0),
        by=[demotions_count, from_zero, counting(proof, lambda t: demoted(t, k), T)],
    )
    hierarchy = proof.have(
        "those numbers are a hierarchy that fits",
        And(from_the_top(final), fits(final)),
        by=[each, converged],
    )
    best = proof.have(
        "so RCD's strata fit, and are no lower",
        And(fits(s), forall(n, lambda k: s(k) <= final(k))),
        by=[hierarchy, proof.cite(highest, {sigma: final})],
    )
    floors = proof.have("−s is a floor", floors_fit(lambda k: -s(k)), by=[best])
    above = proof.have(
        "and no value passes it",
        forall(n, lambda k: theta(T, k) >= -s(k)),
        by=[
            proof.cite(floors_hold, f=lambda k: -s(k)),
            floors,
            only_undominated_fall,
            no_promotion,
            from_zero,
            strata_in_range,
        ],
    )
    return proof.qed(by=[each, best, above])
