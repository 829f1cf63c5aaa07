"""Winnow, weighted majority and Hedge, with the steps of their textbook proofs."""

from fractions import Fraction

from proofs.vocabulary import *

t, star = Int("t"), Int("star")
wt, wrong = Function("wt", 2), Function("wrong", 2, "bool")
weight = lambda t: total(n, wt[t])
slips = lambda t: count(t, lambda s: wrong(s, star))
HALF = Fraction(1, 2)
WM = {
    "start": forall(n, lambda k: wt(0, k) == 1),
    "update": forall(
        T, lambda t: forall(n, lambda k: wt(t + 1, k) == If(wrong(t, k), wt(t, k) / 2, wt(t, k)))
    ),
    "majority errs": forall(
        T, lambda t: total(n, lambda k: If(wrong(t, k), wt(t, k), 0)) >= weight(t) / 2
    ),
    "an expert": And(0 <= star, star < n),
}


@claim("majority", given=WM, then=HALF ** slips(T) <= n * Fraction(3, 4) ** T)
def majority(proof):
    signs = proof.induct(
        "signs", forall(n, lambda k: wt(t, k) > 0), on=t, upto=T, by=[WM["start"], WM["update"]]
    )
    drop = proof.fix(t, below=T).have(
        "drop", weight(t + 1) <= 3 * weight(t) / 4, by=[WM["update"], WM["majority errs"]]
    )
    upper = proof.induct(
        "upper", weight(t) <= n * Fraction(3, 4) ** t, on=t, upto=T, by=[drop, WM["start"]]
    )
    best = proof.induct(
        "best", wt(t, star) == HALF ** slips(t), on=t, upto=T, by=[WM["start"], WM["update"]]
    )
    return proof.qed(by=[upper.at(T), best.at(T), signs.at(T)])


x, up = Function("x", 2, "bool"), Function("up", 1, "bool")
score = lambda t: total(n, lambda k: If(x(t, k), wt(t, k), 0))
ups = lambda t: count(t, up)
WINNOW = {
    "start": WM["start"],
    "update": forall(
        T,
        lambda t: forall(
            n, lambda k: wt(t + 1, k) == If(x(t, k), If(up(t), 2 * wt(t, k), 0), wt(t, k))
        ),
    ),
    "mistake": forall(T, lambda t: up(t) == (score(t) < n)),
}


@claim("winnow.demotions", given=WINNOW, then=T - ups(T) <= ups(T) + 1)
def winnow(proof):
    signs = proof.induct(
        "signs",
        forall(n, lambda k: wt(t, k) >= 0),
        on=t,
        upto=T,
        by=[WINNOW["start"], WINNOW["update"]],
    )
    change = proof.fix(t, below=T).have(
        "change",
        weight(t + 1) <= weight(t) + If(up(t), n, -n),
        by=[WINNOW["update"], WINNOW["mistake"]],
    )
    mass = proof.induct(
        "mass", weight(t) <= n * (1 + 2 * ups(t) - t), on=t, upto=T, by=[change, WINNOW["start"]]
    )
    return proof.qed(by=[mass.at(T), signs.at(T)])


loss, share, eta = Function("loss", 2), Function("share", 2), Real("η")
HEDGE = {
    "start": WM["start"],
    "rate": And(eta > 0, eta < 1),
    "losses": forall(T, lambda t: forall(n, lambda k: And(loss(t, k) >= 0, loss(t, k) <= 1))),
    "update": forall(
        T, lambda t: forall(n, lambda k: wt(t + 1, k) == wt(t, k) * (1 - eta * loss(t, k)))
    ),
}
mixed = lambda t: dot(wt[t] / weight(t), loss[t])


@claim(
    "hedge.potential",
    given=HEDGE,
    then=forall(T, lambda t: weight(t + 1) == weight(t) * (1 - eta * mixed(t))),
)
def hedge(proof):
    signs = proof.induct(
        "signs", forall(n, lambda k: wt(t, k) > 0), on=t, upto=T, by=proof.hypotheses
    )
    step = proof.fix(t, below=T)
    some = step.have("some weight", weight(t) > 0, by=[signs.at(t)])
    falls = step.calc(
        weight(t + 1),
        ("the update", "==", weight(t) - eta * dot(wt[t], loss[t]), HEDGE["update"]),
        ("normalise", "==", weight(t) * (1 - eta * mixed(t)), some),
    )
    return proof.qed(by=[falls])
