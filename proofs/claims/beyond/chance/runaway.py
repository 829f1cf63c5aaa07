"""Variation that no mixture of rankings matches: the GLA's values never settle."""

from collections.abc import Callable

from proofs.claims.beyond.chance.loud import SOURCE
from proofs.claims.beyond.chance.mixture import output
from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, Int, Real, Value, define, forall, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof
from proofs.theory.chance import (
    Omega,
    averaged,
    chances,
    in_run,
    law,
    mean,
    mean_of_a_difference,
    mean_of_a_sum,
    o,
)
from proofs.theory.conditioning import independent, mean_given_kind
from proofs.theory.ercs import L, W
from proofs.theory.runs import step, theta
from proofs.theory.sums import j, k, t
from proofs.theory.trials import eta
from proofs.theory.vectors import dot, dot_moves, u
from proofs.verdict.claim import claim

languages, data = Int("G"), Int("J")
language, datum = Function("language", 2, INT), Function("datum", 2, INT)
"""In run o at trial t: the language of the noisy ranking, and the candidate that is heard."""
marks, input_of, heard = Function("marks", 2, INT), Function("input", 1, INT), Function("π")
delta = Real("δ")
_g, _c = Int("g"), Int("c")
_differ = marks(output(_g, input_of(_c)), k) - marks(_c, k)
update = define(
    "update",
    [_g, _c, k],
    step(W(_differ), 1, L(_differ)),
    "the GLA's change to value k, if it hears candidate c while its ranking has language g: the "
    "sign of the marks of g's output for that input, less those of c",
)
mean_update = define(
    "μ",
    [_g, k],
    total(data, lambda c: heard(c) * update(_g, c, k)),
    "the mean change to value k while the ranking has language g",
)


def _moves(o: Expr, t: Expr, k: Expr) -> Expr:
    change = eta(t) * update(language(o, t), datum(o, t), k)
    return in_run(o, theta(t + 1, k) == theta(t, k) + change)


def _draws(t: Expr) -> Expr:
    return independent(lambda o: language(o, t), languages, lambda o: datum(o, t), data, heard)


def _height(t: Value) -> Expr:
    return mean(dot(u, theta[t]))


_updates = forall(Omega, lambda o: forall(T, lambda t: forall(n, lambda k: _moves(o, t, k))))
_sampled = And(law(data, heard), forall(T, _draws))
_rises = forall(languages, lambda g: dot(u, lambda k: mean_update(g, k)) >= delta)
_plastic = forall(T, lambda t: eta(t) >= 0)


@claim(
    "variation.drift",
    source=SOURCE,
    statement="Take finitely many runs of the GLA, with their chances. At each trial let the noisy "
    "ranking have one of G languages, and independently of that let candidate c be heard with "
    "chance π(c). If the mean update μ of each language has u·μ ≥ δ, then at each trial the mean "
    "of u·θ grows by at least δ times the plasticity η(t) ≥ 0.",
    given={
        "chances": chances,
        "the datum is independent of the ranking": _sampled,
        "the GLA's updates": _updates,
        "η ≥ 0": _plastic,
        "each language raises u·θ": _rises,
    },
    then=forall(T, lambda t: _height(t + 1) >= _height(t) + delta * eta(t)),
    witness={
        **{"n": 2, "T": 2, "Ω": 2, "Pr": ["1/2", "1/2"], "η": [1, "1/2"], "u": [-1, -1], "δ": 1},
        **{"J": 2, "marks": [[0, 0], [1, 1]], "input": [0, 0], "π": ["1/2", "1/2"]},
        **{"G": 1, "output": [[0]], "language": [[0, 0]] * 2, "datum": [[0, 1], [1, 0]]},
        "θs": [[[0, 0], [0, 0], ["-1/2", "-1/2"]], [[0, 0], [-1, -1], [-1, -1]]],
    },
    note="So with δ > 0 and a fixed plasticity the values run away. That does not say that the "
    "frequencies of the outputs never settle. The noise is any that leaves no ties.",
)
def drift(proof: Proof) -> Fact:
    def gain(g: Expr, c: Expr) -> Expr:
        return dot(u, lambda k: update(g, c, k))

    def loss(o: Expr) -> Expr:
        return -gain(language(o, t), datum(o, t))

    def height(t: Expr) -> Callable[[Expr], Expr]:
        return lambda o: in_run(o, dot(u, theta[t]))

    by_datum = {"Ω": data, "Pr": heard}
    one = proof.fix(j, below=languages)
    column = one.fix(k, below=n).have(
        "one column",
        u(k) * mean_update(j, k) <= total(data, lambda c: heard(c) * (u(k) * update(j, c, k))),
        by=[
            averaged(
                proof,
                lambda c: update(j, c, k),
                lambda c: u(k) * update(j, c, k),
                z=u(k),
                **by_datum,
            )
        ],
    )
    columns = one.have(
        "all columns",
        dot(u, lambda k: mean_update(j, k))
        <= total(n, lambda k: total(data, lambda c: heard(c) * (u(k) * update(j, c, k)))),
        by=[column],
    )
    swapped = proof.cite(mean_of_a_sum, by_datum, N=n, F=lambda c, k: u(k) * update(j, c, k))
    turned = averaged(proof, lambda c: -gain(j, c), lambda c: gain(j, c), y=-1, **by_datum)
    given = one.have(
        "given the language, u·θ gains δ on average",
        total(data, lambda c: heard(c) * -gain(j, c)) <= -delta,
        by=[columns, swapped, turned, _rises],
    )
    now = proof.fix(t, below=T)
    drawn = now.have("the datum is independent", _draws(t), by=[_sampled])
    conditioned = proof.cite(
        mean_given_kind,
        kind=lambda o: language(o, t),
        N=languages,
        drawn=lambda o: datum(o, t),
        M=data,
        v=heard,
        F=lambda g, c: -gain(g, c),
        y=-delta,
    )
    overall = now.have(
        "and so it does in all", mean(loss) <= -delta, by=[conditioned, drawn, given]
    )
    moved = proof.cite(
        dot_moves,
        f=lambda k: in_run(o, theta(t, k)),
        g=lambda k: in_run(o, theta(t + 1, k)),
        x=eta(t),
        v=lambda k: update(language(o, t), datum(o, t), k),
    )

    def fall(o: Expr) -> Expr:
        return height(t)(o) - 1 * height(t + 1)(o)

    run = now.fix(o, below=Omega)
    along = run.have(
        "one run",
        height(t + 1)(o) == height(t)(o) + eta(t) * gain(language(o, t), datum(o, t)),
        by=[moved, _updates],
    )
    each = run.have("times the plasticity", fall(o) <= eta(t) * loss(o), by=[along])
    on_average = now.have(
        "on average",
        _height(t) - _height(t + 1) <= eta(t) * mean(loss),
        by=[
            averaged(proof, fall, loss, y=eta(t)),
            each,
            proof.cite(mean_of_a_difference, f=height(t), x=1, g=height(t + 1)),
        ],
    )
    return now.have(
        "each trial",
        _height(t + 1) >= _height(t) + delta * eta(t),
        by=[on_average, overall, _plastic],
    )
