"""RCD, EDCD, fusion and noise: the formal definitions against the reference."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edra_core import RULES, Erc, Matrix, bounds, is_error, learn, spread, stratify
from edra_core.edcd import EDCD
from edra_core.fusion import fuse, weakens
from proofs.claims.appendices.descent import K
from proofs.claims.beyond import edcd, fusion, noise, rcd_stages
from proofs.claims.beyond.rcd import J
from proofs.language.sizes import T, n
from proofs.theory.ercs import e, entries, equals
from proofs.theory.runs import p, theta
from proofs.theory.strata import fits, rcd, s, sigma, strata_model
from proofs.theory.sums import f, v
from proofs.theory.values import run_model, vector_in
from proofs.verdict.evaluate import assign
from tests.core.strategies import cells, consistent_matrices, settings_for, vectors
from tests.theory.cases import all_ercs, all_pairs, check_claims, value

matrices = st.integers(1, 6).flatmap(lambda size: st.lists(cells(size), min_size=1, max_size=6))
matrices = matrices.map(Matrix)


def small_matrices(size, rows):
    return map(Matrix, combinations_with_replacement(all_ercs(size), rows))


def strata_of(matrix):
    return [int(x) for x in vector_in(strata_model(matrix), s)]


@pytest.mark.parametrize(("size", "rows"), [(1, 2), (2, 2)])
def test_only_the_strata_of_the_reference_meet_the_definition_of_rcd(size, rows):
    for matrix in small_matrices(size, rows):
        model = strata_model(matrix)
        tried = map(list, product(range(-1, size + 2), repeat=size))
        meeting = [x for x in tried if value(rcd(s), {**model, **assign({s: x})})]
        assert meeting == [strata_of(matrix)], matrix


@settings(max_examples=60)
@given(matrices | consistent_matrices(), st.data())
def test_the_reference_meets_the_claim_for_its_outcome(matrix, data):
    found, model, strata = stratify(matrix), strata_model(matrix), strata_of(matrix)
    check_claims(["rcd.depth"], model)
    if found.consistent:
        order = sorted(range(matrix.n), key=strata.__getitem__)
        check_claims(
            ["rcd.sound", "rcd.highest"], model, {sigma: map(order.index, range(matrix.n))}
        )
    else:
        check_claims(["rcd.failure"], model, {J: len(found.strata)})
    strata[data.draw(st.integers(0, matrix.n - 1))] += data.draw(st.sampled_from([-1, 1]))
    assert not value(rcd(s), {**model, **assign({s: strata})})


@settings(max_examples=30)
@given(matrices | consistent_matrices())
def test_the_formal_stages_give_the_strata_of_the_reference(matrix):
    strata = strata_of(matrix)
    sets = [[x >= j for x in strata] for j in range(matrix.n + 1)]
    model = {**strata_model(matrix), **assign({rcd_stages.left: sets})}
    check_claims(["rcd.stages"], model)
    assert [value(rcd_stages.stratum(k), model) for k in range(matrix.n)] == strata


def test_a_hierarchy_fits_just_where_it_makes_no_error():
    for vector, erc in all_pairs(3):
        model = {**strata_model(Matrix([erc])), **assign({s: [-x for x in vector]})}
        assert value(fits(s), model) == (not is_error(vector, erc))


@settings(max_examples=20)
@given(settings_for(consistent_matrices(), endless=True))
def test_demotion_ends_at_the_strata_and_edcd_stays_within_them(setting):
    matrix = setting["matrix"]
    for id, rule in [("rcd.demotion", RULES["demotion"]), ("edcd.bound", EDCD)]:
        run = learn(rule=rule, **{**setting, "start": [0] * matrix.n})
        model = {**run_model(matrix, run), **strata_model(matrix)}
        assert value(rcd(s), model)
        check_claims([id], model)


@settings(max_examples=20)
@given(settings_for(consistent_matrices(), endless=True))
def test_edcd_stays_above_its_floors_from_any_start(setting):
    matrix, run = setting["matrix"], learn(rule=EDCD, **setting)
    floors = [min(run.start) - stratum for stratum in strata_of(matrix)]
    check_claims(["edcd.floors"], run_model(matrix, run), {f: floors})


def test_the_edcd_step_is_that_of_the_reference():
    same = equals(lambda k: edcd.edcd(v, e, k), [f(k) for k in range(3)])
    for vector, erc in all_pairs(3):
        assert value(same, assign({n: 3, v: vector, e: entries(erc), f: EDCD.update(vector, erc)}))


@settings(max_examples=40)
@given(matrices)
def test_the_fusion_is_that_of_the_reference(matrix):
    assert value(equals(fusion.fusion, entries(fuse(matrix))), strata_model(matrix))


def test_weakening_is_that_of_the_reference():
    for erc, other in product(all_ercs(2), repeat=2):
        model = assign({n: 2, e: entries(erc), s: entries(other)})
        assert value(fusion.weakens(e, s), model) == weakens(erc, other)


@settings(max_examples=25)
@given(consistent_matrices(), st.sampled_from([0, Fraction(1, 2), 2]), st.data())
def test_the_calibrated_rule_meets_the_bound_under_noise_and_corruption(matrix, most, data):
    rule, size = RULES["calibrated"], matrix.n
    shifts = st.lists(st.sampled_from([0, most]), min_size=size, max_size=size)
    ercs = st.sampled_from(matrix.rows) | cells(size).map(Erc)
    run, fed, noises, promotions = [data.draw(vectors(size))], [], [], []
    for erc, shift in data.draw(st.lists(st.tuples(ercs, shifts), min_size=6, max_size=10)):
        seen = [x + y for x, y in zip(run[-1], shift, strict=True)]
        if is_error(seen, erc):
            run.append([x - y for x, y in zip(rule.update(seen, erc), shift, strict=True)])
            fed.append(erc)
            noises.append(shift)
            promotions.append(next((run[-1][h] - run[-2][h] for h in erc.winners), 0))
    corrupted = sum(erc not in matrix.rows for erc in fed)
    values = {T: len(fed), theta: run, p: promotions, K: size, noise.fed: map(entries, fed)}
    values |= {noise.epsilon: noises, noise.noise: most, noise.most_corrupted: corrupted}
    model = {**strata_model(matrix), **assign(values)}
    assert value(noise.corrupted(T) == corrupted, model)
    check_claims(["noise.bound"], model)
    depth = sum(strata_of(matrix))
    assert len(fed) <= bounds.noisy(size, spread(run[0]), size, most, depth, corrupted)
