"""If trials are seldom loud, as under Gaussian noise, the mean number of errors is small."""

from proofs.claims.appendices.descent import no_negative_weight
from proofs.claims.beyond.chance.audited import (
    AUDITED,
    DATA,
    NOISY_RUN,
    PLASTIC_RUN,
    WORDS,
    above_floors,
    audited_run,
    plastic,
    room_from,
    sinks_by,
)
from proofs.claims.beyond.chance.loud import (
    SOURCE,
    all_weight,
    largest,
)
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Real,
    forall,
    total,
)
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof
from proofs.theory.chance import (
    Omega,
    averaged,
    chance,
    chances,
    each_run,
    in_run,
    mean,
    mean_by_trials,
    o,
    of_run,
)
from proofs.theory.runs import theta
from proofs.theory.sums import count_is_a_sum, multiplied, scaled, t
from proofs.theory.trials import (
    errs,
    eta,
    is_loud,
    mistakes,
    noise,
    paid,
)
from proofs.verdict.claim import claim

start, risk = Function("start"), Real("q")
_from_start = forall(n, lambda k: theta(0, k) == start(k))
_seldom = forall(T, lambda t: chance(is_loud(t)) <= risk)
_scale = And(largest >= 0, noise >= 0, above_floors(start, largest))


def _runs(run: dict[str, Expr]) -> dict[str, Expr]:
    return {name: each_run(said) for name, said in {"one start": _from_start, **run}.items()}


_TWO_RUNS = {
    **DATA,
    **{"n": 3, "T": 2, "Ω": 2, "Pr": ["3/4", "1/4"], "q": "1/4", "N": 1, "start": [0, 0, 0]},
    "rs": [[0, 1], [0, 1]],
    "ps": [[1, 0], [1, "1/2"]],
    "εs": [[[0, 0, 0], [0, 1, 0]], [[0, 0, 0], [0, 0, 3]]],
    "downs": [[[False, True, True], [False] * 3], [[False, True, True], [False, False, True]]],
}


@claim(
    "noise.schedule",
    source=SOURCE,
    statement=WORDS + "Let the update of trial t be scaled by a plasticity η(t) from 0 to H. Take "
    "finitely many runs, with their chances, from one start at or above (H+N)·f. If each trial is "
    "loud with chance at most q, the mean of Σ η over the errors is at most "
    "Σ c(k)·(start(k) − (H+N)·f(k)) + Σ c·q·Σ η(t).",
    given={
        **AUDITED,
        "H, N ≥ 0, and floors ≤ start": _scale,
        "0 ≤ η ≤ H": plastic,
        "chances": chances,
        **_runs(PLASTIC_RUN),
        "seldom loud": _seldom,
    },
    then=mean(paid) <= room_from(start, largest) + all_weight * (risk * total(T, eta)),
    witness={
        **_TWO_RUNS,
        "H": 2,
        "η": [2, 1],
        "θs": [[[0, 0, 0], [2, -2, -2], last] for last in ([2, -2, -2], [2, "-3/2", -3])],
    },
)
def schedule(proof: Proof) -> Fact:
    one, (one_start, *runs) = proof.fix(o, below=Omega), _runs(PLASTIC_RUN).values()
    room = one.have(
        "each run has the same room",
        in_run(o, room_from(theta[0], largest)) == room_from(start, largest),
        by=[one_start],
    )
    below = one.have(
        "and starts above the floors",
        in_run(o, above_floors(theta[0], largest)),
        by=[one_start, _scale],
    )
    each = one.have(
        "so the bound holds run by run",
        in_run(o, paid) <= room_from(start, largest) + all_weight * in_run(o, total(T, sinks_by)),
        by=[proof.cite(audited_run, of_run(o, audited_run)), room, below, *runs],
    )

    def sinks(o: Expr) -> Expr:
        return in_run(o, sinks_by(t))

    def heard_loud(o: Expr) -> Expr:
        return If(in_run(o, is_loud(t)), 1, 0)

    now = proof.fix(t, below=T)
    single = now.fix(o, below=Omega).have(
        "a loud trial lowers the floors by η",
        sinks(o) <= eta(t) * heard_loud(o),
        by=[scaled(proof, eta(t), heard_loud(o), x) for x in (0, 1)],
    )
    linear = averaged(proof, sinks, heard_loud, y=eta(t))
    by_chance = now.have(
        "on average", mean(sinks) <= eta(t) * chance(is_loud(t)), by=[linear, single]
    )
    trial = now.have(
        "and that is seldom",
        mean(sinks) <= risk * eta(t),
        by=[
            by_chance,
            _seldom,
            plastic,
            multiplied(proof, eta(t), chance(is_loud(t)), risk),
            proof.algebra(eta(t) * risk == risk * eta(t)),
        ],
    )
    heavy = proof.have("Σ c ≥ 0", all_weight >= 0, by=[no_negative_weight])
    on_average = proof.cite(
        mean_by_trials,
        {"f": lambda o: in_run(o, paid), "x": room_from(start, largest), "y": all_weight},
        N=T,
        F=lambda o, t: in_run(o, sinks_by(t)),
        z=risk,
        g=eta,
    )
    return proof.qed(by=[on_average, each, trial, heavy])


@claim(
    "noise.mean",
    source=SOURCE,
    statement=WORDS + "Take finitely many runs, with their chances, from one start at or above "
    "(1+N)·f. If each trial is loud with chance at most q, the mean number of errors is at most "
    "Σ c(k)·(start(k) − (1+N)·f(k)) + Σ c·q·T. From zero that is (1+N)·B + Σ c·q·T, where B is "
    "the bound of weighted-sum.rows.",
    given={
        **AUDITED,
        "N ≥ 0, and floors ≤ start": And(noise >= 0, above_floors(start, 1)),
        "chances": chances,
        **_runs(NOISY_RUN),
        "seldom loud": _seldom,
    },
    then=mean(mistakes) <= room_from(start, 1) + all_weight * (risk * T),
    witness={
        **_TWO_RUNS,
        "θs": [[[0, 0, 0], [1, -1, -1], last] for last in ([1, -1, -1], [1, "-1/2", -2])],
    },
    note="θs(o, t, k) is θ(t, k) in run o, and so for the other plurals. "
    "Nothing is assumed of the order of the data, or of independence. Gaussian noise is "
    "covered: a trial depends on it only through the order of θ + ε and whether it is loud, so T "
    "trials have finitely many histories. Give each its chance, and any one noise that leads to "
    "it.",
)
def mean_errors(proof: Proof) -> Fact:
    def summed(o: Expr) -> Expr:
        return in_run(o, total(T, lambda t: If(errs(t), 1, 0)))

    counted = proof.fix(o, below=Omega).have(
        "at plasticity 1, each error counts 1",
        in_run(o, mistakes) == summed(o),
        by=[proof.cite(count_is_a_sum, N=T, P=lambda t: in_run(o, errs(t)))],
    )
    on_average = averaged(proof, lambda o: in_run(o, mistakes), summed)
    same = proof.have("on average too", mean(mistakes) <= mean(summed), by=[on_average, counted])
    trials = proof.have("and so does each trial", total(T, lambda _: 1) == T)
    bound = proof.have(
        "the bound for a schedule",
        mean(summed) <= room_from(start, 1) + all_weight * (risk * total(T, lambda _: 1)),
        by=[proof.cite(schedule, H=1, eta=lambda _: 1), _runs(NOISY_RUN)["updates"]],
    )
    return proof.qed(by=[same, trials, bound])
