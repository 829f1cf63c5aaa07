"""A matrix on which a fair order makes the GLA fail, and random order does not."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, product

from edra_core import RULES, Matrix, is_error
from proofs.claims.beyond.chance import gla
from proofs.claims.beyond.chance.gla import RUNS, form, is_good, radius, tilt_at
from proofs.claims.beyond.chance.gla_certificate import (
    AIM,
    BOUND,
    FORMS,
    FOUR,
    MATRIX,
    RADIUS,
    REACH,
    chosen,
    data,
    in_the_cone,
    no_outward_drift,
    one_run,
    plain_tilt,
    quiet,
    the_certificate,
)
from proofs.claims.beyond.chance.loud import SOURCE
from proofs.claims.beyond.chance.potential import aim, forms, gamma, reach, signs
from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    Value,
    forall,
    lift,
    table,
    total,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chance import (
    OF_RUNS,
    Omega,
    Pr,
    averaged,
    chance,
    chances,
    each_run,
    in_run,
    mean,
    o,
    of_run,
)
from proofs.theory.conditioning import independent, mean_given_kind
from proofs.theory.instances import Coefficients
from proofs.theory.runs import q, r, theta
from proofs.theory.sums import i, k, t
from proofs.theory.trials import epsilon, errs, mistakes
from proofs.theory.values import matrix_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

like = Function("like", 2, INT)
"""`like(o, t)` is a run that has the same values as run o at trial t."""


def _values(o: Value, t: Value) -> Coefficients:
    return lambda k: in_run(o, theta(t, k))


def _drawn(t: Expr) -> Expr:
    return independent(
        lambda o: like(o, t), Omega, lambda o: in_run(o, r(t)), 4, lambda _: Fraction(1, 4)
    )


def _alike(o: Expr, t: Expr) -> Expr:
    return forall(n, lambda k: _values(like(o, t), t)(k) == _values(o, t)(k))


_runs = And(*RUNS.values(), each_run(quiet))
_evenly = And(forall(Omega, lambda o: forall(T, lambda t: _alike(o, t))), forall(T, _drawn))
_RANDOM = {
    "chances": chances,
    "runs from zero, with no noise": _runs,
    "rows are drawn evenly, whatever the values": _evenly,
}


@lemma(data, *_RANDOM.values(), chosen, then=mean(mistakes) <= BOUND)
def few_errors(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    whole = proof.fix(o, below=Omega).have(
        "run by run", in_run(o, one_run.then), by=[proof.cite(one_run, of_run(o, one_run)), _runs]
    )
    run = now.fix(o, below=Omega)
    each = run.have(
        "at this trial",
        in_run(o, And(in_the_cone(theta[t]), tilt_at(t) == plain_tilt(theta[t], r(t)))),
        by=[whole.at(o)],
    )

    def paid(o: Expr, row: Expr) -> Expr:
        return plain_tilt(_values(o, t), row)

    def by_kind(o: Expr) -> Expr:
        return paid(like(o, t), in_run(o, r(t)))

    same = run.fix(k, below=n).have(
        "like runs", _values(like(o, t), t)(k) == _values(o, t)(k), by=[_evenly]
    )
    fixed = run.have(
        "the values and the row fix the tilt",
        in_run(o, tilt_at(t)) <= by_kind(o),
        by=[each, *map(same.at, FOUR)],
    )
    inward = run.have(
        "and over the rows it is never positive",
        total(4, lambda row: Fraction(1, 4) * paid(o, row)) <= 0,
        by=[each, proof.cite(no_outward_drift, v=_values(o, t))],
    )
    conditioned = proof.cite(
        mean_given_kind,
        kind=lambda o: like(o, t),
        N=Omega,
        drawn=lambda o: in_run(o, r(t)),
        M=4,
        v=lambda _: Fraction(1, 4),
        F=paid,
        y=0,
    )
    draw = now.have("the row is drawn independently", _drawn(t), by=[_evenly])
    low = now.have(
        "so its mean is not positive", mean(by_kind) <= 0, by=[conditioned, draw, inward]
    )
    tilted = now.have(
        "nor is the mean tilt",
        mean(tilt_at(t)) <= 0,
        by=[low, fixed, averaged(proof, lambda o: in_run(o, tilt_at(t)), by_kind)],
    )
    good = proof.fix(i, below=m).have(
        "each update is short, and makes progress",
        And(is_good(i), reach == REACH),
        by=[the_certificate],
    )
    general = proof.cite(gla.mean_errors, {"Λ": 0, "z0": 0, "y": RADIUS})
    positive = proof.have("γ, u ≥ 0", signs, by=[chosen])
    certified = [
        proof.have(
            "in every row", gla.CERTIFICATE["each update is short, and makes progress"], by=[good]
        ),
        proof.have(
            "at every trial",
            forall(T, lambda t: mean(tilt_at(t)) <= 0 * chance(errs(t)) + 0),
            by=[tilted],
        ),
    ]
    return proof.qed(
        by=[
            general,
            *certified,
            good.at(0),
            positive,
            proof.algebra(lift(RADIUS) * RADIUS * reach == RADIUS**2 * reach),
        ]
    )


def runs_on(orders: Sequence[Sequence[int]], matrix: Matrix = MATRIX) -> Model:
    """The reference learner's runs on these orders, which are equally likely."""
    rule, trials = RULES["gla"], len(orders[0])

    def trial(values: tuple[Fraction, ...], row: int) -> tuple[Fraction, ...]:
        erc = matrix.rows[row]
        return rule.update(values, erc) if is_error(values, erc) else values

    runs = [
        list(accumulate(order, trial, initial=tuple(Fraction(0) for _ in FOUR))) for order in orders
    ]
    columns = list(zip(*runs, strict=True))
    first = [[columns[t].index(run[t]) for t in range(trials)] for run in runs]
    drawn = {Omega: len(orders), Pr: [Fraction(1, len(orders))] * len(orders), like: first}
    still = [[[0] * 4] * trials] * len(orders)
    ran = {OF_RUNS[theta.symbol]: runs, OF_RUNS[r.symbol]: orders, OF_RUNS[epsilon.symbol]: still}
    return {**matrix_model(matrix), **assign({T: trials, q: [1] * 4, **drawn, **ran})}


def _too_many() -> list[Model]:
    steady = runs_on([[row] * (BOUND + 1) for row in FOUR], Matrix(["Leee"] * 4))
    stuck = assign({OF_RUNS[theta.symbol]: [[[0] * 4] * (BOUND + 2)] * 4})
    return [
        {**runs_on([[row] for row in FOUR]), **assign({Pr: [BOUND] * 4})},
        runs_on([[0, *[2, 3, 1] * (BOUND // 3 + 1)]]),
        steady,
        {**steady, **matrix_model(MATRIX), **stuck},
    ]


@claim(
    "gla.mean.instance",
    source=SOURCE,
    statement=f"On the matrix {MATRIX}, take finitely many runs of the GLA from zero, with no "
    "noise. At each trial let each row have the chance 1/4, whatever the values are. Then the mean "
    f"number of errors is at most {BOUND}, however many trials there are.",
    given={"the matrix, and promotion 1": data, **_RANDOM},
    then=mean(mistakes) <= BOUND,
    scope="instance",
    examples=lambda: [runs_on(list(product(FOUR, repeat=2)))],
    counterexamples=_too_many,
    note="like(o, t) sorts the runs into classes that have equal values at trial t, and within "
    "each class the row is drawn evenly. So, on paper, the GLA converges there with probability 1. "
    "Yet it errs for ever on the fair order 1, then 3, 4, 2 again and again, with row 1 fed where "
    "it is no error: see `edra audit`.",
)
def instance(proof: Proof) -> Fact:
    tables = {
        form: lambda j, k: table([table(one)(k) for one in FORMS])(j),
        aim: AIM,
        gamma: lambda _: 1,
    }
    return proof.qed(by=[proof.cite(few_errors, tables | {forms: 4, radius: RADIUS})])
