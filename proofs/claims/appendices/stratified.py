"""Appendix E.1: additive consistency on strata."""

from collections.abc import Mapping
from typing import Any

from edra_core import (
    Erc,
)
from proofs.claims.appendices.consistency import three_notions
from proofs.language import (
    And,
    Implies,
    Not,
    exists,
    forall,
    table,
)
from proofs.language.sizes import n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import (
    L,
    W,
    additive,
    balance,
    decides,
    e,
    entries,
    equals,
    in_stratum,
    outranks,
    ranking_satisfies,
    refines,
)
from proofs.theory.maxima import is_l, is_top, is_w, leads, one_is_highest, one_winner_leads
from proofs.theory.sums import P, counting, h, j, k, v
from proofs.verdict.claim import claim, confirm
from proofs.verdict.evaluate import Model


def _replay_100(model: Model) -> Mapping[str, Any]:
    every, _, additively = (values := three_notions(model)).values()
    confirm(additively and not every, "the additive notion holds and (99) fails")
    return values


_EXAMPLE = {"the ERC WLW": equals(e, entries(Erc("WLW"))), "the values": equals(v, [2, 2, 1])}
_swapped = table([1, 0, 2])


@claim(
    "stratified.differs",
    source="(100)",
    statement="The values (2, 2, 1) satisfy WLW additively, but not by (99): their refinement "
    "C2 ≫ C1 ≫ C3 does not.",
    given=_EXAMPLE,
    then=And(additive(v, e), refines(_swapped, v), Not(ranking_satisfies(_swapped, e))),
    scope="instance",
    cross_check=_replay_100,
)
def differs(proof: Proof) -> Fact:
    return proof.qed("write it out", by=_EXAMPLE.values(), finite={n: 3})


no_tie = forall(n, lambda h: forall(n, lambda k: Implies(And(is_w(h), is_l(k)), v(h) != v(k))))


@claim(
    "stratified.implied",
    source="E.1",
    statement="(101) implies additive consistency, and the converse holds where no W ties "
    "with an L.",
    then=And(
        Implies(outranks(v, e), additive(v, e)),
        Implies(And(no_tie, additive(v, e)), outranks(v, e)),
    ),
)
def implied(proof: Proof) -> Fact:
    has_w, has_l = (exists(n, in_stratum(kind, k)) for kind in (W, L))
    signs = proof.fix(k, below=n).have(
        "a stratum with Ws alone has more Ws, and one with Ls alone more Ls",
        And(
            Implies(Not(has_l), And(balance(v, e, k) >= 0, (balance(v, e, k) > 0) == has_w)),
            Implies(Not(has_w), And(balance(v, e, k) <= 0, (balance(v, e, k) < 0) == has_l)),
        ),
        by=[counting(proof, in_stratum(kind, k)) for kind in (W, L)],
    )
    top = proof.fix(h, below=n).assume(leads(h), is_top(is_w, h))
    decided = top.have(
        "the stratum of the highest W decides",
        decides(h),
        by=[signs, leads(h), is_top(is_w, h)],
    )
    forward = proof.have(
        "so (101) suffices",
        Implies(exists(n, leads), additive(v, e)),
        by=[decided, proof.cite(one_is_highest, {P: is_w})],
    )
    level = proof.fix(h, below=n).assume(no_tie, decides(h))
    winner = level.fix(j, below=n).assume(is_w(j), v(j) == v(h))
    lower = winner.fix(k, below=n).have(
        "with no ties, an L as high as the deciding stratum would decide against it",
        Implies(is_l(k), v(j) > v(k)),
        by=[signs.at(k), no_tie, decides(h)],
    )
    ahead = winner.have("so a W of that stratum is above every L", leads(j), by=[lower])
    backward = level.have("and there is one", exists(n, leads), by=[signs.at(h), ahead])
    return proof.qed(by=[one_winner_leads, forward, backward])
