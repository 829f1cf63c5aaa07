"""Variation: how far some frequencies are from every mixture of rankings."""

from proofs.claims.beyond.chance.loud import SOURCE
from proofs.kernel.terms import INT
from proofs.language import And, Expr, Function, If, Int, forall, total
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chance import (
    Omega,
    averaged,
    chance,
    chances,
    mean,
    mean_of_a_sum,
    o,
)
from proofs.theory.sums import i, j, plus, scaled, sum_of_one_term, sum_scaled, x, y, z
from proofs.verdict.claim import claim

inputs, candidates = Int("I"), Int("C")
share, frequency, multiplier = Function("w"), Function("freq", 2), Function("y", 2)
output = Function("output", 2, INT)
"""`output(g, j)` is the candidate that ranking or language g picks for input j."""


def _predicted(j: Expr, c: Expr) -> Expr:
    return chance(lambda o: c == output(o, j))


def _missed(j: Expr) -> Expr:
    return total(candidates, lambda c: plus(frequency(j, c) - _predicted(j, c)))


def _observed(j: Expr) -> Expr:
    return total(candidates, lambda c: multiplier(j, c) * frequency(j, c))


def _score(o: Expr) -> Expr:
    return total(inputs, lambda j: multiplier(j, output(o, j)))


def _picks(o: Expr, j: Expr) -> Expr:
    return And(output(o, j) >= 0, output(o, j) < candidates)


def _between(j: Expr, c: Expr) -> Expr:
    return And(multiplier(j, c) >= 0, multiplier(j, c) <= share(j))


_outputs = And(inputs >= 0, forall(Omega, lambda o: forall(inputs, lambda j: _picks(o, j))))
_multipliers = forall(inputs, lambda j: forall(candidates, lambda c: _between(j, c)))
_no_more = forall(Omega, lambda o: _score(o) <= z)


@lemma(x >= 0, x <= y, then=y * plus(z) >= x * z)
def hinge_covers(proof: Proof) -> Fact:
    return proof.qed(by=[proof.algebra(y * plus(z) >= x * z, given=[x >= 0, x <= y])])


@claim(
    "variation.mixture",
    source=SOURCE,
    statement="Let each of I inputs j have a weight w(j), and C candidates c with frequencies. Mix "
    "any rankings, each of which picks a candidate for each input, and let P(j, c) be the chance "
    "that c is picked. Take multipliers 0 ≤ y(j, c) ≤ w(j), whose sum over the picks of each "
    "ranking is at most z. Then Σ w(j)·Σ max(freq(j, c) − P(j, c), 0) is at least Σ y·freq − z.",
    given={
        "chances": chances,
        "each picks a candidate": _outputs,
        "0 ≤ y ≤ w": _multipliers,
        "no ranking scores above z": _no_more,
    },
    then=total(inputs, lambda j: share(j) * _missed(j)) >= total(inputs, _observed) - z,
    witness={
        **{"I": 2, "C": 2, "w": ["1/2", "1/2"], "freq": [["9/10", "1/10"], ["3/10", "7/10"]]},
        **{"Ω": 2, "Pr": ["1/2", "1/2"], "output": [[0, 0], [1, 1]]},
        **{"y": [["1/2", 0], [0, "1/2"]], "z": "1/2"},
    },
    note="The condition on z is about languages, so a complete typology settles it for every "
    "mixture at once. An input with fewer candidates is padded with ones of frequency 0. In the "
    "witness, two inputs that every ranking treats alike differ in frequency by 3/5.",
)
def mixture(proof: Proof) -> Fact:
    def picked(o: Expr, c: Expr) -> Expr:
        return If(c == output(o, j), multiplier(j, c), 0)

    def scored(o: Expr) -> Expr:
        return multiplier(j, output(o, j))

    def missed(c: Expr) -> Expr:
        return plus(frequency(j, c) - _predicted(j, c))

    one = proof.fix(j, below=inputs)
    cell = one.fix(i, below=candidates)
    picks = one.fix(o, below=Omega).have("a pick", _picks(o, j), by=[_outputs])
    gap = frequency(j, i) - _predicted(j, i)
    split = cell.fix(o, below=Omega).have(
        "one ranking",
        multiplier(j, i) * If(i == output(o, j), 1, 0) <= picked(o, i),
        by=[scaled(proof, multiplier(j, i), If(i == output(o, j), 1, 0), x) for x in (0, 1)],
    )
    expected = cell.have(
        "y·P is the mean of y where c is picked",
        multiplier(j, i) * _predicted(j, i) <= mean(lambda o: picked(o, i)),
        by=[
            averaged(
                proof,
                lambda o: If(i == output(o, j), 1, 0),
                lambda o: picked(o, i),
                z=multiplier(j, i),
            ),
            split,
        ],
    )
    between = cell.have("0 ≤ y ≤ w", _between(j, i), by=[_multipliers])
    hinge = proof.cite(hinge_covers, x=multiplier(j, i), y=share(j), z=gap)
    each = cell.have(
        "w·max(freq − P, 0) is at least y·(freq − P)",
        share(j) * plus(gap) >= multiplier(j, i) * frequency(j, i) - mean(lambda o: picked(o, i)),
        by=[
            hinge,
            between,
            expected,
            proof.algebra(
                multiplier(j, i) * gap
                == multiplier(j, i) * frequency(j, i) - multiplier(j, i) * _predicted(j, i)
            ),
        ],
    )
    added = one.assume(candidates >= 0).have(
        "add up the candidates",
        total(candidates, lambda c: share(j) * missed(c))
        >= _observed(j) - total(candidates, lambda c: mean(lambda o: picked(o, c))),
        by=[each],
    )
    single = one.fix(o, below=Omega).have(
        "a ranking picks just one",
        total(candidates, lambda c: picked(o, c)) == scored(o),
        by=[proof.cite(sum_of_one_term, N=candidates, i=output(o, j), f=multiplier[j]), picks],
    )
    same = one.have(
        "on average",
        mean(lambda o: total(candidates, lambda c: picked(o, c))) == mean(scored),
        by=[single],
    )
    by_input = one.have(
        "so for this input",
        share(j) * _missed(j) >= _observed(j) - mean(scored),
        by=[
            added,
            same,
            picks.at(0),
            proof.cite(mean_of_a_sum, N=candidates, F=picked),
            proof.cite(sum_scaled, N=candidates, x=share(j), f=missed),
        ],
    )
    summed = proof.have(
        "add up the inputs",
        total(inputs, lambda j: share(j) * _missed(j))
        >= total(inputs, _observed)
        - total(inputs, lambda j: mean(lambda o: multiplier(j, output(o, j)))),
        by=[by_input],
    )
    swapped = proof.cite(mean_of_a_sum, N=inputs, F=lambda o, j: multiplier(j, output(o, j)))
    at_most = averaged(proof, _score, lambda _: 0, x=z, y=0)
    return proof.qed(by=[summed, swapped, at_most, _no_more])
