"""Appendices E.1 and E.2: when a ranking vector satisfies an ERC."""

from collections.abc import Callable, Mapping
from typing import Any

from edra_core import (
    Erc,
    consistent_additively,
    consistent_by_refinements,
    consistent_by_scan,
)
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Not,
    Or,
    count,
    define,
    exists,
    forall,
    lift,
    table,
)
from proofs.language.sizes import n
from proofs.models.evaluate import Model, assign
from proofs.suite.claim import Claim, claim, confirm
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import (
    L,
    R,
    W,
    additive,
    balance,
    decides,
    e,
    entries,
    equals,
    error,
    has_w_or_l,
    highest_below,
    in_stratum,
    outranks,
    ranking_satisfies,
    refines,
    satisfies,
)
from proofs.theory.sums import P, Q, count_less, counting, f, h, j, k, least, least_is_least, v
from proofs.theory.values import erc_in, vector_in

Chosen = Callable[[Expr], Expr]
best_w, best_l = Function("bestW"), Function("bestL")


def is_w(k: Expr) -> Expr:
    return W(e(k))


def is_l(k: Expr) -> Expr:
    return L(e(k))


def _scan_step(best: Chosen, chosen: Chosen, k: Expr) -> Expr:
    return best(k + 1) == If(And(chosen(k), best(k) < v(k)), v(k), best(k))


def _scans(best: Chosen, chosen: Chosen) -> Expr:
    return forall(n, lambda k: _scan_step(best, chosen, k))


def _is_highest(size: Expr, f: Chosen = f) -> Expr:
    attained = exists(size, lambda k: And(P(k), v(k) == f(size)))
    above = forall(size, lambda k: Implies(P(k), v(k) <= f(size)))
    return And(f(size) >= f(lift(0)), above, Or(f(size) == f(lift(0)), attained))


@lemma(_scans(f, P), then=_is_highest(n))
def running_maximum(proof: Proof) -> Fact:
    so_far = proof.induct("the highest so far", _is_highest(j), on=j, upto=n, by=[_scans(f, P)])
    return proof.qed(by=[so_far.at(n)], depth=-1)


def leads(h: Expr) -> Expr:
    return And(is_w(h), forall(n, lambda k: Implies(is_l(k), v(h) > v(k))))


_SCAN = {
    "both start at −∞": And(best_w(0) == best_l(0), forall(n, lambda k: best_w(0) < v(k))),
    "scan the Ws": _scans(best_w, is_w),
    "scan the Ls": _scans(best_l, is_l),
}


def _top(chosen: Chosen, k: Expr) -> Expr:
    return And(chosen(k), forall(n, lambda h: Implies(chosen(h), v(h) <= v(k))))


@lemma(*_SCAN.values(), then=(best_w(n) > best_l(n)) == exists(n, leads))
def scan_finds_a_leader(proof: Proof) -> Fact:
    scans = [(best_w, is_w), (best_l, is_l)]
    maxima = [proof.cite(running_maximum, {f: best, P: chosen}) for best, chosen in scans]
    return proof.qed(by=[*maxima, _SCAN["both start at −∞"]])


def _recursion_scans(proof: Proof, chosen: Chosen) -> Fact:
    def best(size: Expr) -> Expr:
        return highest_below(size, v, chosen)

    return proof.fix(k, below=n).have("max is a scan", _scan_step(best, chosen, k), unfold=[k + 1])


@lemma(then=outranks(v, e) == exists(n, leads))
def one_winner_leads(proof: Proof) -> Fact:
    """(101) says that one W is above every L."""
    maxima = {
        best_w: lambda size: highest_below(size, v, is_w),
        best_l: lambda size: highest_below(size, v, is_l),
    }
    scans = [_recursion_scans(proof, is_w), _recursion_scans(proof, is_l)]
    general = proof.cite(scan_finds_a_leader, maxima)
    return proof.qed(by=[general, *scans, least_is_least], unfold=[0], depth=0)


def _highest_of_p(size: Expr) -> Expr:
    return highest_below(size, v, P)


@lemma(then=And(_is_highest(n, _highest_of_p), _highest_of_p(lift(0)) == least(v) - 1))
def highest_is_highest(proof: Proof) -> Fact:
    general = proof.cite(running_maximum, {f: _highest_of_p})
    return proof.qed(by=[general, _recursion_scans(proof, P)], unfold=[0], depth=0)


@lemma(exists(n, P), then=exists(n, lambda k: _top(P, k)))
def one_is_highest(proof: Proof) -> Fact:
    return proof.qed(by=[highest_is_highest, least_is_least, exists(n, P)])


@claim(
    "consistency.scan",
    source="E.2",
    statement="One pass over the n values, which keeps the highest W and the highest L so far, "
    "decides (101); that is, whether one W is above every L.",
    given=_SCAN,
    then=And((best_w(n) > best_l(n)) == outranks(v, e), outranks(v, e) == exists(n, leads)),
)
def scan(proof: Proof) -> Fact:
    return proof.qed(by=[scan_finds_a_leader, one_winner_leads], depth=-1)


@claim(
    "consistency.error",
    source="(101), (73)",
    statement="For an ERC with some W or L, three things agree: (101) holds, every L has a W "
    "strictly above it, and no L is undominated. So the errors are just the failures of (101).",
    given={"some W or L": has_w_or_l},
    then=And(outranks(v, e) == satisfies(v, e), satisfies(v, e) == Not(error(v, e))),
)
def errors_are_failures(proof: Proof) -> Fact:
    same = proof.have("by definition", satisfies(v, e) == Not(error(v, e)), depth=0)
    highest_l = proof.fix(k, below=n).assume(_top(is_l, k), satisfies(v, e))
    over = highest_l.fix(h, below=n).have(
        "a W above the highest L is above every L",
        Implies(And(is_w(h), v(h) > v(k)), leads(h)),
        by=[_top(is_l, k)],
        depth=0,
    )
    found = highest_l.have("there is one", exists(n, leads), by=[over, satisfies(v, e)])
    led = proof.have(
        "and with no L, any W will do",
        exists(n, leads) == satisfies(v, e),
        by=[has_w_or_l, found, proof.cite(one_is_highest, {P: is_l})],
    )
    return proof.qed(by=[same, led, one_winner_leads], depth=-1)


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
    earlier, anything = (lambda g: _before(g, k)), (lambda _: And())
    in_range = one.have(
        "the places of the worst refinement are in range",
        And(worst(k) >= 0, worst(k) < n),
        by=[
            one.cite(count_less, {P: earlier, Q: anything}),
            counting(one, earlier),
            counting(one, anything),
        ],
    )
    ordered = one.fix(h, below=n).have(
        "they follow its order",
        Implies(_before(h, k), worst(h) < worst(k)),
        by=[one.cite(count_less, {P: lambda g: _before(g, h), Q: earlier})],
    )
    refinement = proof.have("so it is a refinement", refines(worst, v), by=[in_range, ordered])
    backward = proof.have(
        "it puts an undominated L above every W",
        Implies(ranking_satisfies(worst, e), satisfies(v, e)),
        by=[ordered],
    )
    return proof.qed(by=[forward, refinement, backward], depth=-1)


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
    return proof.qed(by=[by_refinements, errors_are_failures], depth=-1)


def _three_notions(model: Model) -> Mapping[str, Any]:
    theta, erc = vector_in(model, v), erc_in(model)
    return {
        "(99), every refinement": consistent_by_refinements(theta, erc),
        "(101), the scan": consistent_by_scan(theta, erc),
        "additive": consistent_additively(theta, erc),
    }


def _replay_all_e(model: Model) -> Mapping[str, Any]:
    every, by_scan, _ = (values := _three_notions(model)).values()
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
    note="Each refinement satisfies this ERC, as it has no L. Yet both maxima are −∞, and −∞ > −∞ "
    "is false. The smallest repair is to add: “for an ERC with some W or L”.",
    repair="consistency",
)


def _replay_100(model: Model) -> Mapping[str, Any]:
    every, _, additively = (values := _three_notions(model)).values()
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
        depth=-1,
    )
    top = proof.fix(h, below=n).assume(leads(h), _top(is_w, h))
    decided = top.have(
        "the stratum of the highest W decides",
        decides(h),
        by=[signs, leads(h), _top(is_w, h)],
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
        depth=0,
    )
    ahead = winner.have("so a W of that stratum is above every L", leads(j), by=[lower], depth=0)
    backward = level.have("and there is one", exists(n, leads), by=[signs.at(h), ahead], depth=0)
    return proof.qed(by=[one_winner_leads, forward, backward], depth=0)
