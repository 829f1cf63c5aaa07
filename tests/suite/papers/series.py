"""Sums that telescope, and means."""

from proofs.vocabulary import *

t = Int("t")
x, y, z, f, g = Real("x"), Real("y"), Real("z"), Function("f"), Function("g")
squares = lambda t: total(t, lambda s: 1 / (s + 1) ** 2)


@claim("basel", then=squares(T + 1) <= 2 - 1 / (T + 1))
def basel(proof):
    return proof.induct("add up", squares(t + 1) <= 2 - 1 / (t + 1), on=t, upto=T).at(T)


@claim("geometric", given={"not 1": x != 1}, then=total(T, lambda s: x**s) == (1 - x**T) / (1 - x))
def geometric(proof):
    return proof.induct(
        "add up", total(t, lambda s: x**s) == (1 - x**t) / (1 - x), on=t, upto=T
    ).at(T)


@claim("halves", then=total(T, lambda s: 1 / 2**s) < 2)
def halves(proof):
    exact = proof.induct("exactly", total(t, lambda s: 1 / 2**s) == 2 - 2 / 2**t, on=t, upto=T)
    return proof.qed(by=[exact.at(T)])


@claim("bernoulli", given={"at least −1": x >= -1}, then=(1 + x) ** T >= 1 + T * x)
def bernoulli(proof):
    return proof.induct("factor by factor", (1 + x) ** t >= 1 + t * x, on=t, upto=T).at(T)


POSITIVE = {"signs": And(x > 0, y > 0, z > 0)}
Claim(id="am-gm.two", given=POSITIVE, then=x / y + y / x >= 2)
Claim(id="am-hm", given=POSITIVE, then=2 / (1 / x + 1 / y) <= (x + y) / 2)
Claim(
    id="engel", given=POSITIVE, then=f(0) ** 2 / x + f(1) ** 2 / y >= (f(0) + f(1)) ** 2 / (x + y)
)
Claim(id="shift", then=total(T + 1, f) == f(0) + total(T, lambda s: f(s + 1)))
Claim(id="two-ranges", then=total(m + T, f) == total(m, f) + total(T, lambda s: f(m + s)))
Claim(id="triangle", then=abs(total(n, f)) <= total(n, lambda k: abs(f(k))))
Claim(id="below-the-top", then=total(n, f) / n <= maximum(n, f))
Claim(
    id="shares",
    given={
        "signs": forall(n, lambda k: f(k) > 0),
        "shares": forall(n, lambda k: g(k) == f(k) / total(n, f)),
    },
    then=total(n, g) == 1,
)


@claim(
    "am-gm.four",
    given=POSITIVE,
    then=((x + y + z + f(0) ** 2) / 4) ** 2 >= (x + y) * (z + f(0) ** 2) / 4,
)
def four(proof):
    return proof.qed()


mu = total(n, f) / n


@claim("variance", then=total(n, lambda k: (f(k) - mu) ** 2) / n == norm2(f) / n - mu**2)
def variance(proof):
    spread = proof.have(
        "expand",
        total(n, lambda k: (f(k) - mu) ** 2) == norm2(f) - 2 * mu * total(n, f) + n * mu**2,
    )
    return proof.qed(by=[spread])
