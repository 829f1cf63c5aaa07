"""Noisy runs of the reference rules meet the formal definitions, with an audit's own evidence."""

import random
from fractions import Fraction
from itertools import product

import pytest

from edra_core import RULES, Matrix, is_error, pater
from proofs.claims import CLAIMS
from proofs.claims.appendices.descent import weight
from proofs.claims.appendices.invariant import floor
from proofs.claims.beyond.chance import loud, means, multipliers, never
from proofs.language import Expr
from proofs.language.sizes import T, n
from proofs.suite.witnesses import examples
from proofs.theory import trials
from proofs.theory.chance import OF_RUNS, Omega, Pr, chance, each_run, in_run, mean
from proofs.theory.runs import l, p, q, r, rule, theta
from proofs.theory.values import matrix_model
from proofs.verdict.evaluate import assign
from tests.theory.cases import check_claims, value
from tests.theory.test_floors import table_of

MATRIX = Matrix(["WLLe", "eWLW", "eeWL", "WWWe"])
BOUNDED = pytest.mark.parametrize("name", ["demotion", "calibrated", "borderline"])


def noisy_run(matrix, name, rows, noises, etas):
    """The values of the formal symbols, and which trials were errors."""
    run = {theta: [[Fraction(0)] * matrix.n], p: [], trials.down: []}
    for row, noise, eta in zip(rows, noises, etas, strict=True):
        erc, values = matrix.rows[row], run[theta][-1]
        heard = [x + y for x, y in zip(values, noise, strict=True)]
        after = RULES[name].update(heard, erc) if is_error(heard, erc) else heard
        change = [x - y for x, y in zip(after, heard, strict=True)]
        run[theta].append([x + eta * y for x, y in zip(values, change, strict=True)])
        run[p].append(change[erc.winners[0]])
        run[trials.down].append([x < 0 for x in change])
    return {**run, r: rows, trials.epsilon: noises}, [any(some) for some in run[trials.down]]


def drawn(source, matrix, size):
    rows = [source.randrange(len(matrix)) for _ in range(size)]
    return rows, [[source.choice([0, 0, 0, 1, 1, 4]) for _ in range(matrix.n)] for _ in rows]


def proof_of(edra, data, name):
    return edra("audit", data, "--rule", name, "--json").json["rules"][0]["proof"]


@pytest.fixture
def audited(edra, tmp_path, name):
    (file := tmp_path / "data.ercs").write_text(str(MATRIX).replace(" ", "\n"), "utf-8")
    proof = proof_of(edra, file, name)
    found = {floor: map(Fraction, proof["floors"]), weight: map(Fraction, proof["weights"])}
    return {**matrix_model(MATRIX), **assign({**found, rule: table_of(RULES[name], MATRIX.n)})}


def weighted_runs(runs):
    families = {OF_RUNS[own.symbol]: [run[own] for run in runs] for own in runs[0]}
    shares = [Fraction(2 * (o + 1), len(runs) * (len(runs) + 1)) for o in range(len(runs))]
    return {**families, Omega: len(runs), Pr: shares}, shares


def test_loud_is_a_spread_above_the_limit():
    for noise, most in product(product([-1, 0, 2], repeat=3), [0, 1, 2, 3]):
        model = assign({n: 3, trials.epsilon: [noise], trials.noise: most})
        assert value(trials.is_loud(0), model) == (max(noise) - min(noise) > most)


@BOUNDED
def test_an_audits_floors_and_weights_bound_a_noisy_run(audited, name):
    source = random.Random(1)
    wide = {floor.symbol: {k: 2 * x for k, x in audited[floor.symbol].items()}}
    for _ in range(4):
        run, erred = noisy_run(MATRIX, name, *drawn(source, MATRIX, 12), [1] * 12)
        model = {**audited, **assign({**run, T: 12, trials.noise: 1})}
        assert value(trials.mistakes, model) == sum(erred) > 0
        check_claims(["noise.rows"], model)
        check_claims(["noise.loud"], {**model, **wide})
        run[theta][source.randrange(1, 13)][source.randrange(4)] += Fraction(1, 2)
        assert not value(trials.noisy_run()["updates"], {**model, **assign(run)})


@BOUNDED
def test_plasticities_and_corrupted_rows(audited, name):
    source, mirrored = random.Random(2), Matrix([*MATRIX.rows, "LWeL"])
    rows, noises = drawn(source, mirrored, 14)
    etas = [source.choice([1, Fraction(1, 2), Fraction(1, 10)]) for _ in rows]
    run, _ = noisy_run(mirrored, name, rows, noises, etas)
    assert len(MATRIX) in rows
    values = {**run, T: 14, trials.noise: 0, trials.eta: etas}
    values |= {loud.corrupt: [row == len(MATRIX) for row in rows]}
    values |= {loud.width: [max(x) - min(x) for x in noises]}
    values |= {loud.harm: 2 * sum(audited[weight.symbol].values())}
    check_claims(["noise.plasticity"], audited, values)


@BOUNDED
@pytest.mark.parametrize(("id", "etas"), [("mean", [1] * 4), ("schedule", [2, 2, 1, 0])])
def test_the_mean_over_noisy_runs(audited, name, id, etas):
    source = random.Random(3)
    orders = [drawn(source, MATRIX, 4) for _ in range(5)]
    runs, erred = zip(*(noisy_run(MATRIX, name, *order, etas) for order in orders), strict=True)
    values, shares = weighted_runs(runs)
    spreads = [[max(x) - min(x) for x in noises] for _, noises in orders]
    risks = [sum(x for x, s in zip(shares, spreads, strict=True) if s[t] > 1) for t in range(4)]
    values |= {T: 4, trials.noise: 1, trials.eta: etas, loud.largest: max(etas)}
    model = {**audited, **assign({**values, means.start: [0] * 4, means.risk: max(risks)})}
    assert [value(chance(trials.is_loud(t)), model) for t in range(4)] == risks
    expected = sum(share * sum(one) for share, one in zip(shares, erred, strict=True))
    assert value(mean(trials.mistakes), model) == expected
    check_claims([f"noise.{id}"], model)


def test_in_run_says_of_each_run_what_is_said_of_one():
    source = random.Random(4)
    runs = [noisy_run(MATRIX, "calibrated", *drawn(source, MATRIX, 3), [1] * 3)[0] for _ in "abcd"]
    common = {**matrix_model(MATRIX), **assign({T: 3})}
    model = {**common, **assign(weighted_runs(runs)[0])}
    for said in (trials.mistakes, l(0) + l(1) + l(2), theta(3, 1)):  # l hides θ in a definition.
        each = [value(said, {**common, **assign(run)}) for run in runs]
        assert [value(in_run(o, said), model) for o in range(4)] == each
        assert len(set(each)) > 1
        assert value(each_run(said >= min(each)), model)
        assert not value(each_run(said > min(each)), model)


def test_the_witness_of_noise_loud_attains_its_bound():
    claim = CLAIMS["noise.loud"]
    (model,) = examples(claim)
    assert value(trials.mistakes == Expr(claim.then.term.args[1]), model)


def tree_of(matrix, listed):
    """The cases of an audit's certificate, root first, in the symbols of `noise.never`."""
    pairs, cases, rest = list(product(range(matrix.n), repeat=2)), [], iter(listed)

    def read(assumed):
        case, place = next(rest), len(cases)
        found = {(h - 1, k - 1): int(y) for h, k, y in case.get("multipliers", ())}
        split, children = case.get("split", 0) - 1, [0] * matrix.n
        ys = [found.get(pair, 0) for pair in pairs]
        cases.append((split, children, [pair in assumed for pair in pairs], ys))
        for h in matrix.rows[split].winners if split >= 0 else ():
            children[h] = read(assumed | {(h, k) for k in matrix.rows[split].losers})
        return place

    read(set())
    symbols = (never.split, never.child, never.assumes, never.ys)
    ends = zip((multipliers.upper, multipliers.lower), zip(*pairs, strict=True), strict=True)
    sizes = {never.cases: len(cases), multipliers.pairs: len(pairs)}
    return {**dict(zip(symbols, zip(*cases, strict=True), strict=True)), **dict(ends), **sizes}


def test_an_audits_cases_meet_noise_never_and_fail_for_a_rule_that_converges(edra):
    source, matrix = random.Random(5), pater()
    etas = [Fraction(source.randrange(7), 3) for _ in range(30)]
    run, _ = noisy_run(matrix, "gla", *drawn(source, matrix, 30), etas)
    values = {**run, T: 30, trials.eta: etas, q: [1] * 4}
    values |= tree_of(matrix, proof_of(edra, "pater", "gla")["cases"])
    check_claims(["noise.never"], matrix_model(matrix), values)
    gentler = {**matrix_model(matrix), **assign(values | {q: [Fraction(1, 2)] * 4})}
    assert not value(CLAIMS["noise.never"].given["each case is closed or split"], gentler)
