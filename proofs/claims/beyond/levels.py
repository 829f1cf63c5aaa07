"""Counting errors level by level, from the top of a ranking that fits, when all Ls are demoted.

A constraint is an L only at errors that have a W above it. So if the errors that it leads are
bounded by those at which it is an L, each level multiplies the count so far by a fixed factor.
"""

from collections.abc import Callable

from proofs.language import And, Expr, Implies, Not, Or, Value, count, define, exists, forall, lift
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L, W, consistent, rho
from proofs.theory.runs import erc, errors
from proofs.theory.sums import N, count_less, count_short_of_all, counting, f, g, h, j, k, t, y

above = define(
    "above",
    [h, k],
    Or(rho(h) > rho(k), And(rho(h) == rho(k), h < k)),
    "ρ, with its ties broken, ranks h above k",
)
level = define("level", [h], count(n, lambda k: above(h, k)), "how many constraints are below h")
leads = define(
    "leads",
    [t, h],
    And(W(erc(t)(h)), forall(n, lambda k: Implies(L(erc(t)(k)), above(h, k)))),
    "at error t, h is a W above every L",
)
led = define(
    "led", [N, h], count(N, lambda t: leads(t, h)), "how many of the first N errors h leads"
)
lost = define(
    "lost", [N, h], count(N, lambda t: L(erc(t)(h))), "at how many of the first N errors h is an L"
)


def _won_above(t: Expr, j: Value) -> Expr:
    return exists(n, lambda k: And(W(erc(t)(k)), level(k) > j))


higher = define(
    "higher", [j], count(T, lambda t: _won_above(t, j)), "how many errors have a W above level j"
)


def _ordered(h: Expr, k: Expr) -> Expr:
    return Implies(above(h, k), level(h) > level(k))


@lemma(then=forall(n, lambda h: forall(n, lambda k: _ordered(h, k))))
def levels_follow_the_ranking(proof: Proof) -> Fact:
    fewer = proof.cite(count_less, N=n, P=lambda i: above(k, i), Q=lambda i: above(h, i))
    pair = proof.fix(h, below=n).fix(k, below=n)
    return pair.have("what is below k is below h, and so is k", _ordered(h, k), by=[fewer])


@lemma(then=forall(n, lambda h: And(level(h) >= 0, level(h) < n)))
def levels_in_range(proof: Proof) -> Fact:
    return proof.fix(h, below=n).have(
        "h is not above itself",
        And(level(h) >= 0, level(h) < n),
        by=[proof.cite(count_short_of_all, N=n, P=lambda k: above(h, k))],
    )


def _answered(t: Expr, k: Expr) -> Expr:
    return Implies(L(erc(t)(k)), _won_above(t, level(k)))


@lemma(consistent, errors, then=forall(T, lambda t: forall(n, lambda k: _answered(t, k))))
def each_l_is_answered(proof: Proof) -> Fact:
    now = proof.fix(t, below=T).fix(k, below=n)
    ranked = now.have(
        "ρ ranks a W above it",
        Implies(L(erc(t)(k)), exists(n, lambda h: And(W(erc(t)(h)), above(h, k)))),
        by=[consistent, errors],
    )
    return now.have("so at a higher level", _answered(t, k), by=[ranked, levels_follow_the_ranking])


@lemma(consistent, errors, then=And(higher(0) == T, higher(n - 1) == 0))
def the_end_levels(proof: Proof) -> Fact:
    each = proof.fix(t, below=T).have(
        "an error has an L, and so a W above the bottom",
        And(_won_above(t, 0), Not(_won_above(t, n - 1))),
        by=[errors, each_l_is_answered, levels_in_range],
    )
    return proof.qed(by=[each])


def leads_few(h: Expr, factor: Expr, offset: Expr) -> Expr:
    return led(T, h) <= factor * (lost(T, h) + offset)


_few = forall(n, lambda h: leads_few(h, g(level(h)), y))


def _grows(j: Expr) -> Expr:
    return higher(j) + y <= (g(j + 1) + 1) * (higher(j + 1) + y)


@lemma(consistent, errors, g(j + 1) >= 0, y >= 0, _few, then=_grows(j))
def one_level_down(proof: Proof) -> Fact:
    there = proof.fix(h, below=n).assume(level(h) == j + 1)
    now = there.fix(t, below=T)
    losing = now.have(
        "where h is an L, a W is above it",
        Implies(L(erc(t)(h)), _won_above(t, j + 1)),
        by=[each_l_is_answered],
    )
    leading = now.have(
        "an error whose top W is at that level is led by h",
        Implies(_won_above(t, j), Or(_won_above(t, j + 1), leads(t, h))),
        by=[each_l_is_answered, levels_follow_the_ranking],
    )
    losses = there.have("count the first", lost(T, h) <= higher(j + 1), by=[losing])
    added = there.have("count the second", higher(j) <= higher(j + 1) + led(T, h), by=[leading])
    few = there.have("h leads few", leads_few(h, g(j + 1), y), by=[_few])
    filled = there.algebra(
        _grows(j),
        given=[
            leads_few(h, g(j + 1), y),
            g(j + 1) >= 0,
            lost(T, h) <= higher(j + 1),
            higher(j) <= higher(j + 1) + led(T, h),
        ],
    )
    grown = there.have(
        "so the count grows by that factor", _grows(j), by=[losses, added, few, filled]
    )

    empty = proof.assume(forall(n, lambda h: level(h) != j + 1))
    same = empty.have(
        "an empty level adds nothing", higher(j) <= higher(j + 1), by=empty.hypotheses[-1:]
    )
    some = counting(proof, lambda t: _won_above(t, j + 1), T)
    signs = proof.algebra(
        _grows(j), given=[higher(j) <= higher(j + 1), higher(j + 1) + y >= 0, g(j + 1) >= 0]
    )
    return proof.qed(by=[grown, same, some, signs])


def multiplies(product: Callable[[Value], Expr], factor: Callable[[Expr], Expr]) -> Expr:
    """product(j) is that of factor + 1 over the levels from 1 to j."""

    def step(j: Expr) -> Expr:
        return And(factor(j + 1) >= 0, product(j + 1) == product(j) * (factor(j + 1) + 1))

    return And(product(0) == 1, forall(n - 1, step))


@lemma(consistent, errors, y >= 0, _few, multiplies(f, g), then=T + y <= f(n - 1) * y)
def level_by_level(proof: Proof) -> Fact:
    grows = proof.fix(j, below=n - 1).have(
        "each level", _grows(j), by=[one_level_down, multiplies(f, g)]
    )

    def so_far(j: Expr) -> Expr:
        return And(f(j) >= 0, higher(0) + y <= f(j) * (higher(j) + y))

    factor = g(j + 1) + 1
    first = proof.algebra(so_far(lift(0)), given=[f(0) == 1])
    chained = proof.algebra(
        so_far(j + 1), given=[so_far(j), _grows(j), factor >= 0, f(j + 1) == f(j) * factor]
    )
    levels = proof.induct(
        "multiply them", so_far(j), on=j, upto=n - 1, by=[first, grows, chained, multiplies(f, g)]
    )
    return proof.qed("no W is above the top", by=[levels.at(n - 1), the_end_levels])
