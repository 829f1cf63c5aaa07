"""On average the GLA is a perceptron, in coordinates that are linear forms of its values."""

from collections.abc import Callable

from proofs.claims.beyond.chance.loud import SOURCE
from proofs.claims.beyond.chance.potential import (
    forms,
    length,
    outward,
    potential,
    potential_at_zero,
    potential_has_a_floor,
    potential_moves,
    progress,
    reach,
    signs,
)
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Not,
    Real,
    Value,
    define,
    exists,
    forall,
    total,
)
from proofs.language.expressions import over_positive
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chance import (
    Omega,
    averaged,
    chance,
    chances,
    each_run,
    in_run,
    mean,
    mean_by_trials,
    mean_of_a_difference,
    o,
    of_run,
)
from proofs.theory.ercs import L, a
from proofs.theory.runs import from_zero, r, theta, update_vector
from proofs.theory.sums import count_is_a_sum, i, j, k, multiplied, scaled, sum_scaled, t, v, y
from proofs.theory.trials import errs, mistakes, noisy_run_all
from proofs.theory.vectors import dot, dot_moves
from proofs.verdict.claim import claim

form = Function("form", 2)
radius, pull, slack = Real("R2"), Real("Λ"), Real("z0")

change = define(
    "d",
    [i, j],
    dot(form[j], lambda k: update_vector(i, k)),
    "what an update on row i adds to form j",
)
tilt = define(
    "tilt",
    [v, i],
    outward(lambda j: dot(form[j], v), lambda j: change(i, j)),
    "how far an update on row i, from the values v, goes on in the forms that are positive already",
)


def is_good(i: Value) -> Expr:
    def d(j: Expr) -> Expr:
        return change(i, j)

    return And(length(d) <= radius, progress(d) >= 1)


_good = forall(m, lambda i: Implies(exists(n, lambda k: L(a(i, k))), is_good(i)))
CERTIFICATE = {
    "γ, u ≥ 0": signs,
    "each update is short, and makes progress": _good,
    "y = R2 + 2Λ > 0": And(y == radius + 2 * pull, y > 0),
}
RUN = {"from zero": from_zero, **noisy_run_all()}


def tilt_at(t: Expr) -> Expr:
    return If(errs(t), tilt(theta[t], r(t)), 0)


def _erred(t: Expr) -> Expr:
    return If(errs(t), 1, 0)


def _excess(t: Expr) -> Expr:
    return tilt_at(t) - pull * _erred(t)


def _forms_at(t: Value) -> Callable[[Expr], Expr]:
    return lambda j: dot(form[j], theta[t])


@lemma(
    *CERTIFICATE.values(), *RUN.values(), then=y * mistakes <= y * y * reach + 2 * total(T, _excess)
)
def one_run(proof: Proof) -> Fact:
    def update(k: Expr) -> Expr:
        return update_vector(r(t), k)

    def d(j: Expr) -> Expr:
        return change(r(t), j)

    _, rows, updates = RUN.values()
    now, before, after = proof.fix(t, below=T), _forms_at(t), _forms_at(t + 1)
    error, still = now.assume(errs(t)), now.assume(Not(errs(t)))
    moves = now.fix(k, below=n).have(
        "the update", theta(t + 1, k) == theta(t, k) + If(errs(t), update(k), 0), by=[updates]
    )
    stood, moved = (
        proof.cite(dot_moves, u=form[j], f=theta[t], g=theta[t + 1], x=size, v=update)
        for size in (0, 1)
    )
    added = error.fix(j, below=forms).have(
        "an error adds d to each form", after(j) == before(j) + d(j), by=[moved, moves]
    )
    short = error.have("it is on a row with an L", is_good(r(t)), by=[_good, rows, errs(t)])
    grows = error.have(
        "so the potential gains at most 2·tilt + R2 − 2y",
        potential(after) <= potential(before) + 2 * tilt(theta[t], r(t)) + radius - 2 * y,
        by=[
            proof.cite(potential_moves, f=before, g=after, v=d),
            added,
            short,
            multiplied(proof, y, 1, progress(d)),
        ],
    )
    kept = still.fix(j, below=forms).have(
        "another trial adds nothing", after(j) == before(j), by=[stood, moves]
    )
    stays = still.have("and keeps the potential", potential(after) == potential(before), by=[kept])
    step = now.have(
        "either way",
        potential(after) <= potential(before) + 2 * _excess(t) - y * _erred(t),
        by=[
            grows,
            stays,
            *(scaled(proof, x, _erred(t), value) for x in (y, pull) for value in (0, 1)),
        ],
    )
    zero = proof.fix(j, below=forms).have(
        "each form starts at 0", _forms_at(0)(j) == 0, by=[from_zero]
    )
    start = proof.have(
        "and so does the potential",
        potential(_forms_at(0)) == 0,
        by=[proof.cite(potential_at_zero, f=_forms_at(0)), zero],
    )
    paid = 2 * total(t, _excess) - total(t, lambda t: y * _erred(t))
    summed = proof.induct("add up", potential(before) <= paid, on=t, upto=T, by=[step.at(t), start])
    low = proof.cite(potential_has_a_floor, f=_forms_at(T))
    counted = [proof.cite(sum_scaled, N=T, x=y, f=_erred), proof.cite(count_is_a_sum, N=T, P=errs)]
    return proof.qed(
        by=[summed.at(T), low, *counted, proof.algebra(-(y * y) * reach == -(y * y * reach))]
    )


RUNS = {name: each_run(said) for name, said in RUN.items()}
no_outward_drift = forall(T, lambda t: mean(tilt_at(t)) <= pull * chance(errs(t)) + slack)


@claim(
    "gla.mean",
    source=SOURCE,
    statement="Take finitely many runs from zero, with their chances, of a rule that demotes all "
    "Ls, such as the GLA, under any noise. Take linear forms z of θ, with weights γ ≥ 0 and "
    "numbers u ≥ 0, and let H be Σ γ·u². Let each update add d to the forms, with Σ γ·d² ≤ R2 and "
    "Σ γ·u·d ≥ 1. The tilt of an error is Σ γ·max(z, 0)·d, and that of any other trial is 0. If at "
    "each trial the mean tilt is at most Λ times the chance of an error, plus z0, and "
    "y = R2 + 2Λ > 0, then the mean number of errors in T trials is at most y·H + 2·z0·T/y.",
    given={**CERTIFICATE, "chances": chances, **RUNS, "the mean tilt": no_outward_drift},
    then=mean(mistakes) <= over_positive((y * y * reach + 2 * (slack * T)) / y),
    witness={
        **{"a": ["WLe", "WeL"], "q": [1, 1], "T": 2, "Ω": 2, "Pr": ["1/2", "1/2"]},
        **{"J": 1, "form": [[1, 0, 0]], "γ": [1], "u": [1], "R2": 1, "Λ": 1, "y": 3, "z0": 0},
        "rs": [[0, 1], [1, 0]],
        "εs": [[[0, 0, 0], [0, 0, 1]], [[0, 0, 0]] * 2],
        "θs": [[[0, 0, 0], [1, -1, 0], [2, -1, -1]], [[0, 0, 0], [1, 0, -1], [1, 0, -1]]],
    },
    note="θs(o, t, k) is θ(t, k) in run o, and so for the other plurals. With z0 = 0 the bound is "
    "the same for every T. The condition on the mean tilt depends on the data and their chances: "
    "gla.mean.instance derives it for one matrix.",
)
def mean_errors(proof: Proof) -> Fact:
    def priced(o: Expr) -> Expr:
        return y * in_run(o, mistakes)

    each = proof.fix(o, below=Omega).have(
        "run by run",
        priced(o) <= y * y * reach + 2 * in_run(o, total(T, _excess)),
        by=[proof.cite(one_run, of_run(o, one_run)), *RUNS.values()],
    )
    parts = proof.cite(
        mean_of_a_difference,
        f=lambda o: in_run(o, tilt_at(t)),
        x=pull,
        g=lambda o: in_run(o, _erred(t)),
    )
    trial = proof.fix(t, below=T).have(
        "a trial adds at most z0 on average",
        mean(_excess(t)) <= slack,
        by=[parts, no_outward_drift],
    )
    general = proof.cite(
        mean_by_trials,
        {"f": priced, "x": y * y * reach, "y": 2},
        N=T,
        F=lambda o, t: in_run(o, _excess(t)),
        z=slack,
        g=lambda _: 1,
    )
    trials = proof.have("there are T trials", total(T, lambda _: 1) == T)
    on_average = proof.have(
        "add up", mean(priced) <= y * y * reach + 2 * (slack * T), by=[general, each, trial, trials]
    )
    unpriced = averaged(proof, lambda o: in_run(o, mistakes), priced, z=y)
    outside = proof.have("y comes out", y * mean(mistakes) <= mean(priced), by=[unpriced])
    return proof.qed(
        by=[on_average, outside, proof.algebra(y * mean(mistakes) == mean(mistakes) * y)]
    )
