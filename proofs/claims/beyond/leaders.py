"""When all Ls are demoted, a constraint leads few errors unless it is often an L itself.

The proof adds up how far the values stand above a line that the constraint never comes down to.
With promotion it needs their squares: see `squares`.
"""

from proofs.claims.appendices.demotion import no_promotion
from proofs.claims.beyond.levels import above, leads, leads_few, led, level, lost
from proofs.language import And, Expr, If, Implies, Real, Value, forall
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import L
from proofs.theory.runs import demoted, erc, errors, p, promotion_nonnegative, theta, updates_all
from proofs.theory.sums import chosen_sum, h, i, k, plus, t

low, width = Real("low"), Real("width")
a_column = And(h >= 0, h < n)


def starts_within(low: Expr, width: Expr) -> Expr:
    return And(width >= 0, forall(n, lambda k: And(theta(0, k) >= low, theta(0, k) <= low + width)))


band = starts_within(low, width)


def never_below(bottom: Expr) -> Expr:
    return forall(T, lambda t: theta(t, h) >= bottom)


def promoted(time: Value) -> Expr:
    """What h has gained at the errors that it leads."""
    return chosen_sum(time, lambda t: leads(t, h), p)


@lemma(
    updates_all,
    promotion_nonnegative,
    a_column,
    band,
    then=And(
        lost(T, h) >= 0,
        never_below(low - lost(T, h)),
        theta(T, h) >= low + promoted(T) - lost(T, h),
    ),
)
def falls_only_as_an_l(proof: Proof) -> Fact:
    so_far = proof.induct(
        "h gains p when it leads, and loses 1 as an L",
        And(promoted(t) >= 0, theta(t, h) >= low + promoted(t) - lost(t, h)),
        on=t,
        upto=T,
        by=[updates_all, promotion_nonnegative, band],
    )
    grows = proof.induct(
        "its losses only grow",
        And(lost(i, h) >= 0, Implies(And(t >= 0, t <= i), lost(t, h) <= lost(i, h))),
        on=i,
        upto=T,
    )
    ever = proof.fix(t, below=T).have(
        "so at any time", theta(t, h) >= low - lost(T, h), by=[so_far.at(t), grows.at(T)]
    )
    return proof.qed(by=[ever, so_far.at(T), grows.at(T)])


@lemma(errors, updates_all, no_promotion, a_column, band, then=leads_few(h, level(h), width + 1))
def leads_few_without_promotion(proof: Proof) -> Fact:
    """An error that h leads demotes a lower constraint from a value that h has not gone below."""
    line = low - lost(T, h) - 1

    def heights(t: Value) -> Expr:
        return chosen_sum(n, lambda k: above(h, k), lambda k: plus(theta(t, k) - line))

    now = proof.fix(t, below=T)
    high = proof.have(
        "h stays 1 above the line",
        And(lost(T, h) >= 0, never_below(line + 1)),
        by=[falls_only_as_an_l, no_promotion],
    )
    none_rises = now.have(
        "no value rises", heights(t + 1) <= heights(t), by=[updates_all, no_promotion]
    )
    one = now.fix(k, below=n).assume(leads(t, h), demoted(t, k))
    from_above = one.have(
        "an undominated L is as high as h",
        And(above(h, k), L(erc(t)(k)), theta(t, k) >= line + 1),
        by=[high, leads(t, h), demoted(t, k)],
    )
    drops = one.have(
        "so it takes 1 off the heights",
        heights(t + 1) <= heights(t) - If(k < n, 1, 0),
        by=[from_above, updates_all, no_promotion],
    )
    each = now.have(
        "as each error that h leads does",
        heights(t + 1) <= heights(t) - If(leads(t, h), 1, 0),
        by=[none_rises, drops, errors],
    )
    falls = proof.induct("add up", led(t, h) <= heights(0) - heights(t), on=t, upto=T, by=[each])
    return proof.calc(
        led(T, h),
        ("each error that h leads lowers the heights", "<=", heights(0) - heights(T), falls.at(T)),
        ("no height is negative", "<=", heights(0)),
        ("the start lies in a band", "<=", level(h) * (lost(T, h) + (width + 1)), band, high),
    )
