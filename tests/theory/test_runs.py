"""Runs of the reference learner meet the hypotheses and conclusions of the theorems."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edra_core import RULES, Matrix, Rule, aggravated, bounds, diagonal, learn, pater, spread
from proofs.claims import CLAIMS
from proofs.claims.appendices.calibrated import delta, most_winners
from proofs.claims.appendices.demotion import whole
from proofs.claims.appendices.descent import K
from proofs.claims.appendices.literal import LITERAL_RULE, PADDED
from proofs.claims.appendices.loops import t1
from proofs.language import Not
from proofs.language.sizes import T, m, n
from proofs.theory import runs
from proofs.theory.ercs import a, entries
from proofs.theory.runs import alpha, q
from proofs.theory.values import replayed, run_model
from proofs.verdict.evaluate import assign
from tests.core.strategies import consistent_matrices, matrices, rules, settings_for, values
from tests.theory.cases import check_claims, value

fewer = settings(max_examples=15)
consistent_settings = settings_for(consistent_matrices(), endless=True)
seeds = st.integers(0, 999)
ANY_PROMOTION = ["error-counts", "error-counts.winner", "fact-2", "fact-2.sum"]


def formal_run(matrix, rule, *, max_errors=20, **options):
    run = learn(matrix, rule, max_errors=max_errors, **options)
    return run, run_model(matrix, run)


@given(settings_for(matrices() | consistent_matrices()), rules)
def test_any_run_is_a_formal_run(setting, rule):
    run, model = formal_run(rule=rule, max_errors=10, **setting)
    assert value(runs.errors, model)
    assert value(runs.updates_all if rule.demote == "all" else runs.updates, model)
    assert value(runs.converged, model) is run.converged
    assert value(runs.start_spread, model) == spread(run.start)
    assert value(runs.from_zero, model) is (set(run.start) == {0})
    assert value(runs.equal_start, model) is (len(set(run.start)) == 1)
    one_l = all(len(erc.losers) == 1 for erc in setting["matrix"])
    assert value(runs.one_l_a_row, model) is one_l
    assert replayed(model, rule) == run


@pytest.mark.parametrize("formula", [runs.errors, runs.updates], ids=["errors", "updates"])
def test_a_run_is_constrained_at_every_time(formula):
    run, model = formal_run(pater(), RULES["calibrated"])
    vectors = [run.start, *(update.after for update in run.trace)]
    assert value(formula, model)
    for time in range(run.errors):
        forged = [*vectors[:time], [50, 40, 30, 20, 10], *vectors[time + 1 :]]
        assert not value(formula, {**model, **assign({runs.theta: forged, T: time + 1})})


@fewer
@given(consistent_settings)
def test_demotion(setting):
    _, model = formal_run(rule=RULES["demotion"], **setting)
    check_claims(["theorem-1", "theorem-1.demotions", "theorem-3", *ANY_PROMOTION], model)


@fewer
@given(consistent_settings)
def test_calibrated(setting):
    _, model = formal_run(rule=RULES["calibrated"], **setting)
    ids = ["theorem-2", "theorem-2.descent", "falling-sum", "theorem-3", "fact-5"]
    check_claims(ids, model, {K: setting["matrix"].n})


@fewer
@given(consistent_settings, st.sampled_from([Fraction(1, 10), Fraction(2, 3), 1, 5]))
def test_any_delta(setting, offset):
    _, model = formal_run(rule=Rule(f"l/(w+{offset})"), **setting)
    most = max(len(erc.winners) for erc in setting["matrix"])
    check_claims(["theorem-2.delta"], model, {delta: offset, most_winners: most})


@fewer
@given(consistent_settings, st.sampled_from([RULES["borderline"], Rule("1/w")]))
def test_promotions_up_to_l_over_w(setting, rule):
    check_claims(["theorem-3"], formal_run(rule=rule, **setting)[1])


@fewer
@given(consistent_settings, st.sampled_from(["1", "3", "l/w", "2*l/w"]))
def test_any_positive_promotion(setting, promote):
    check_claims(["fact-5", *ANY_PROMOTION], formal_run(rule=Rule(promote), **setting)[1])


@fewer
@given(st.lists(st.integers(0, 3), min_size=1, max_size=4), st.integers(-5, 5), seeds)
def test_tightness(heights, lowest, seed):
    start = [lowest + height for height in (0, *heights)]
    matrix, options = diagonal(len(start)), {"start": start, "order": "random", "seed": seed}
    run, model = formal_run(matrix, RULES["demotion"], max_errors=99, **options)
    check_claims(["theorem-1.tight"], model, {whole: start})
    assert run.errors == bounds.theorem_1(Fraction(matrix.n), spread(run.start))


@settings(max_examples=5)
@given(st.integers(4, 5), seeds)
def test_growth(size, seed):
    options = {"order": "random", "seed": seed, "max_errors": 999}
    _, model = formal_run(aggravated(size), RULES["borderline"], **options)
    check_claims(["aggravated.exponential"], model)


def test_the_lower_bound_at_seven():
    run, model = formal_run(aggravated(7), RULES["borderline"], max_errors=999)
    check_claims(["aggravated.lower-bound", "aggravated.lower-bounds"], model)
    assert run.errors == 463


@pytest.mark.parametrize(
    ("id", "matrix", "rule"),
    [
        ("pater.gla-diverges", pater(), RULES["gla"]),
        ("theorem-2.delta-diverges", PADDED, LITERAL_RULE),
    ],
)
@settings(max_examples=5)
@given(values, seeds)
def test_divergence(id, matrix, rule, level, seed):
    run, model = formal_run(matrix, rule, start=[level] * matrix.n, order="random", seed=seed)
    check_claims([id], model)
    assert (run.errors, run.converged) == (20, False)


@pytest.mark.parametrize(
    ("id", "matrix", "rule", "start"),
    [
        ("theorem-1.example-as-printed", diagonal(4), RULES["demotion"], (4, 3, 2, 1)),
        ("theorem-2.delta-as-printed", PADDED, LITERAL_RULE, None),
    ],
)
def test_a_reference_run_refutes_the_printed_statement(id, matrix, rule, start):
    _, model = formal_run(matrix, rule, start=start, max_errors=64)
    model = {**model, **assign({delta: 1, most_winners: 2})}
    assert all(value(part, model) for part in (*CLAIMS[id].hypotheses, Not(CLAIMS[id].then)))


@st.composite
def one_l_matrices(draw):
    """Any matrix whose rows each have one L and some W."""
    size = draw(st.integers(2, 5))
    rest = st.text("We", min_size=size - 2, max_size=size - 2)
    row = rest.flatmap(lambda cells: st.permutations("WL" + cells)).map("".join)
    return Matrix(draw(st.lists(row, min_size=1, max_size=4)))


def by_row(matrix, rule):
    return [rule.promote(1, len(erc.winners)) for erc in matrix]


@fewer
@given(settings_for(one_l_matrices()), rules)
def test_times_and_the_conic_form(setting, rule):
    matrix = setting["matrix"]
    run, model = formal_run(rule=rule, max_errors=8, **setting)
    for time in range(run.errors + 1):
        counts = Counter(update.row for update in run.trace[:time])
        assert all(value(runs.times(time, i), model) == counts[i] for i in range(len(matrix)))
    check_claims(["conic-form"], model, {q: by_row(matrix, rule)})


@given(one_l_matrices(), rules, st.data())
def test_combination_adds_up_the_updates(matrix, rule, data):
    weights = [data.draw(values) for _ in matrix]
    sizes = {n: matrix.n, m: len(matrix)}
    model = assign({**sizes, a: map(entries, matrix), q: by_row(matrix, rule), alpha: weights})
    updates = [rule.update([0] * matrix.n, erc) for erc in matrix]
    for k, column in enumerate(zip(*updates, strict=True)):
        assert tuple(value(runs.update_vector(i, k), model) for i in range(len(matrix))) == column
        expected = sum(x * y for x, y in zip(weights, column, strict=True))
        assert value(runs.combination(alpha, k), model) == expected


def test_a_real_loop_meets_fact_7_and_escapes_fact_5_by_inconsistency():
    matrix, rule = Matrix(["WLe", "eWL", "LeW"]), RULES["borderline"]
    run, model = formal_run(matrix, rule, max_errors=12)
    vectors = [run.start, *(update.after for update in run.trace)]
    check_claims(["fact-7"], model, {q: by_row(matrix, rule), t1: vectors.index(run.final)})
    fact_5 = CLAIMS["fact-5"]
    assert [name for name, part in fact_5.given.items() if not value(part, model)] == ["consistent"]
    assert not value(fact_5.then, model)
