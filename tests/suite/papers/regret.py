"""The regret of online gradient descent, and of being the leader."""

from proofs.vocabulary import *

t = Int("t")
x, g, u = Function("x", 2), Function("g", 2), Function("u")
eta, D, G = Real("η"), Real("D"), Real("G")
distance = lambda t: norm2(x[t] - u)
regret = lambda t: total(t, lambda s: dot(g[s], x[s] - u))
OGD = {
    "rate": eta > 0,
    "update": forall(T, lambda t: forall(n, lambda k: x(t + 1, k) == x(t, k) - eta * g(t, k))),
    "near": distance(0) <= D**2,
    "gradients": forall(T, lambda t: norm2(g[t]) <= G**2),
}


@claim("ogd", given=OGD, then=regret(T) <= D**2 / (2 * eta) + eta * G**2 * T / 2)
def ogd(proof):
    step = proof.fix(t, below=T)
    square = step.have(
        "expand",
        distance(t + 1) == distance(t) - 2 * eta * dot(g[t], x[t] - u) + eta**2 * norm2(g[t]),
        by=[OGD["update"]],
    )
    one = step.have(
        "one round",
        dot(g[t], x[t] - u) <= (distance(t) - distance(t + 1)) / (2 * eta) + eta * G**2 / 2,
        by=[square, OGD["gradients"]],
    )
    added = proof.induct(
        "telescope",
        regret(t) <= (distance(0) - distance(t)) / (2 * eta) + eta * G**2 * t / 2,
        on=t,
        upto=T,
        by=[one],
    )
    return proof.qed(by=[added.at(T)])


B = Real("B")
Claim(
    id="ogd.tuned",
    given={"signs": And(D > 0, G > 0, B > 0), "rate": eta == D / (G * B), "root": B**2 == T},
    then=D**2 / (2 * eta) + eta * G**2 * T / 2 == D * G * B,
)

loss, lead = Function("loss", 2), Function("lead", 1, "int")
so_far = lambda t, k: total(t, lambda s: loss(s, k))
best = lambda t: minimum(n, lambda k: so_far(t, k))
LEADER = {
    "leader": forall(T + 1, lambda t: And(lead(t) >= 0, lead(t) < n, so_far(t, lead(t)) == best(t)))
}


@claim("leader", given=LEADER, then=total(T, lambda s: loss(s, lead(s + 1))) <= best(T))
def leader(proof):
    gain = proof.fix(t, below=T).have(
        "gain", best(t) + loss(t, lead(t + 1)) <= best(t + 1), by=[LEADER["leader"]]
    )
    return proof.induct(
        "add up", total(t, lambda s: loss(s, lead(s + 1))) <= best(t), on=t, upto=T, by=[gain]
    ).at(T)
