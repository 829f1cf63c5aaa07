"""Appendix E.2: when a ranking vector satisfies an ERC."""

from collections.abc import Mapping
from typing import Any

from edra_core import (
    consistent_additively,
    consistent_by_refinements,
    consistent_by_scan,
)
from proofs.language import (
    And,
    Expr,
    If,
    Implies,
    Not,
    Or,
    count,
    define,
    exists,
)
from proofs.language.sizes import n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import (
    R,
    e,
    error,
    has_w_or_l,
    outranks,
    ranking_satisfies,
    refines,
    satisfies,
)
from proofs.theory.maxima import (
    SCAN,
    best_l,
    best_w,
    is_l,
    is_top,
    is_w,
    leads,
    one_is_highest,
    one_winner_leads,
    scan_finds_a_leader,
)
from proofs.theory.readings import EMPTY_ROW
from proofs.theory.sums import P, count_less, count_short_of_all, h, k, v
from proofs.theory.values import erc_in, vector_in
from proofs.verdict.claim import Claim, claim, confirm
from proofs.verdict.evaluate import Model, assign


@claim(
    "consistency.scan",
    source="E.2",
    statement="One pass over the n values, which keeps the highest W and the highest L so far, "
    "decides (101); that is, whether one W is above every L.",
    given=SCAN,
    then=And((best_w(n) > best_l(n)) == outranks(v, e), outranks(v, e) == exists(n, leads)),
)
def scan(proof: Proof) -> Fact:
    return proof.qed(by=[scan_finds_a_leader, one_winner_leads])


@claim(
    "consistency.error",
    source="(101), (73)",
    statement="For an ERC with some W or L, three things agree: (101) holds, every L has a W "
    "strictly above it, and no L is undominated. So the errors are just the failures of (101).",
    given={"some W or L": has_w_or_l},
    then=And(outranks(v, e) == satisfies(v, e), satisfies(v, e) == Not(error(v, e))),
)
def errors_are_failures(proof: Proof) -> Fact:
    same = proof.have("by definition", satisfies(v, e) == Not(error(v, e)))
    highest_l = proof.fix(k, below=n).assume(is_top(is_l, k), satisfies(v, e))
    over = highest_l.fix(h, below=n).have(
        "a W above the highest L is above every L",
        Implies(And(is_w(h), v(h) > v(k)), leads(h)),
        by=[is_top(is_l, k)],
    )
    found = highest_l.have("there is one", exists(n, leads), by=[over, satisfies(v, e)])
    led = proof.have(
        "and with no L, any W will do",
        exists(n, leads) == satisfies(v, e),
        by=[has_w_or_l, found, proof.cite(one_is_highest, {P: is_l})],
    )
    return proof.qed(by=[same, led, one_winner_leads])


def _before(h: Expr, k: Expr) -> Expr:
    tie_broken = If(is_l(h) == is_l(k), h < k, is_l(h))
    return Or(v(h) > v(k), And(v(h) == v(k), tie_broken))


_worst = define(
    "worst",
    [v, e, k],
    count(n, lambda h: _before(h, k)),
    "the place of k when ties go to the Ls first, then to the lower index",
)


def worst(k: Expr) -> Expr:
    return _worst(v, e, k)


def equivalence(test: Expr) -> Expr:
    """(99) ⇔ `test`, with "every refinement" as any R, and "some refinement" as `worst`."""
    return And(
        Implies(test, Implies(refines(R, v), ranking_satisfies(R, e))),
        refines(worst, v),
        Implies(Not(test), Not(ranking_satisfies(worst, e))),
    )


@claim(
    "consistency.refinements",
    source="(99)",
    statement="For any ERC, every refinement of the values satisfies it just when each L has a W "
    "with a strictly higher value. So the other claims, which use that test, are about (99).",
    then=equivalence(satisfies(v, e)),
)
def by_refinements(proof: Proof) -> Fact:
    forward = proof.assume(refines(R, v)).have(
        "a refinement keeps each W above the Ls that it dominates",
        Implies(satisfies(v, e), ranking_satisfies(R, e)),
        by=[refines(R, v)],
    )
    one = proof.fix(k, below=n)
    in_range = one.have(
        "the places of the worst refinement are in range",
        And(worst(k) >= 0, worst(k) < n),
        by=[one.cite(count_short_of_all, N=n, P=lambda g: _before(g, k))],
    )
    ordered = one.fix(h, below=n).have(
        "they follow its order",
        Implies(_before(h, k), worst(h) < worst(k)),
        by=[one.cite(count_less, N=n, P=lambda g: _before(g, h), Q=lambda g: _before(g, k))],
    )
    refinement = proof.have("so it is a refinement", refines(worst, v), by=[in_range, ordered])
    backward = proof.have(
        "it puts an undominated L above every W",
        Implies(ranking_satisfies(worst, e), satisfies(v, e)),
        by=[ordered],
    )
    return proof.qed(by=[forward, refinement, backward])


@claim(
    "consistency",
    source="(99), (101)",
    statement="For an ERC with some W or L, every refinement of the values satisfies it just when "
    "the highest W is above the highest L. If it is, any refinement R does; if not, the one that "
    "breaks ties for the Ls does not.",
    given={"some W or L": has_w_or_l},
    then=equivalence(outranks(v, e)),
)
def consistency(proof: Proof) -> Fact:
    return proof.qed(by=[by_refinements, errors_are_failures])


def three_notions(model: Model) -> Mapping[str, Any]:
    theta, erc = vector_in(model, v), erc_in(model)
    return {
        "(99), every refinement": consistent_by_refinements(theta, erc),
        "(101), the scan": consistent_by_scan(theta, erc),
        "additive": consistent_additively(theta, erc),
    }


def _replay_all_e(model: Model) -> Mapping[str, Any]:
    every, by_scan, _ = (values := three_notions(model)).values()
    confirm(every and not by_scan, "(99) holds and (101) fails")
    return values


all_e = Claim(
    id="consistency.all-e",
    source="(101)",
    statement="(99) and (101) agree on the ERC with no W and no L too.",
    given={"no W and no L": Not(has_w_or_l)},
    then=equivalence(outranks(v, e)),
    expected="refuted",
    scope="instance",
    counterexamples=lambda: [assign({n: 2, e: [0, 0], v: [0, 0], R: [0, 1]})],
    cross_check=_replay_all_e,
    readings=(EMPTY_ROW,),
    note="Each refinement satisfies this ERC, as it has no L. Yet both maxima are −∞, and −∞ > −∞ "
    "is false. The smallest repair is to add: “for an ERC with some W or L”.",
    repair="consistency",
)
