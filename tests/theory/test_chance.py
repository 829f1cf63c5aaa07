"""Random data: exact chains and runs of the reference meet the formal definitions."""

import random
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import prod

import pytest

from edra_core import RULES, Matrix, is_error, learn, pater
from edra_core.tableau import Candidate, Tableau, compare, optima
from proofs.claims import CLAIMS
from proofs.claims.beyond import own_loser
from proofs.claims.beyond.chance import gla, gla_instance, mixture, runaway, sampling
from proofs.claims.beyond.chance.gla_certificate import AIM, BOUND, FORMS, MATRIX, RADIUS
from proofs.claims.beyond.chance.potential import aim, forms, gamma
from proofs.kernel.terms import INT
from proofs.language import Expr, Function
from proofs.language.sizes import T, n
from proofs.theory import markov, trials
from proofs.theory.chance import Omega, Pr, mean
from proofs.theory.conditioning import independent
from proofs.theory.ercs import R, e, entries
from proofs.theory.runs import r, theta
from proofs.theory.sums import f, g, v, y, z
from proofs.theory.values import matrix_model
from proofs.verdict.evaluate import assign
from tests.theory.cases import check_claims, value


def exact_chain(matrix, rule):
    """Each (values, errors made) that some order reaches, and where each row leads from it."""
    states, following = {((Fraction(0),) * matrix.n, 0): 0}, []
    pending = list(states)
    for values, made in pending:
        reached = [
            (rule.update(values, erc), made + 1) if is_error(values, erc) else (values, made)
            for erc in matrix
        ]
        pending += [state for state in dict.fromkeys(reached) if state not in states]
        following.append([states.setdefault(state, len(states)) for state in reached])
    return list(states), following


@pytest.mark.parametrize("name", ["demotion", "calibrated", "gla"])
def test_the_chain_of_a_rule_meets_the_sampling_claims(name):
    matrix, rule, size = Matrix(["WLe", "eWL", "WeL"]), RULES[name], 3
    shares = [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)]
    states, following = exact_chain(matrix, rule)
    learning = [int(set(row) != {s}) for s, row in enumerate(following)]
    values = {T: size, markov.states: len(states), markov.outcomes: 3}
    values |= {theta: [x for x, _ in states], sampling.made: [made for _, made in states]}
    values |= {markov.pi: [[shares] * len(states)] * size, markov.after: [following] * size}
    values |= {sampling.fed: [[range(3)] * len(states)] * size, sampling.rarest: min(shares)}
    values |= {sampling.most: max(made for _, made in states)}

    def mean_costs(last, costs):
        found = [last]
        for _ in range(size):
            ahead = (
                sum(x * found[-1][s] for x, s in zip(shares, row, strict=True)) for row in following
            )
            found.append([cost + x for cost, x in zip(costs, ahead, strict=True)])
        return found

    def unconverged_after(count):
        orders = product(range(3), repeat=count)
        return sum(
            prod(shares[i] for i in x) for x in orders if not learn(matrix, rule, order=x).converged
        )

    nothing = [0] * len(states)
    waiting, left = mean_costs(nothing, learning), mean_costs(learning, nothing)
    assert waiting[size][0] == sum(map(unconverged_after, range(size)))
    assert left[size][0] == unconverged_after(size) > 0
    check_claims(["sampling.trials"], matrix_model(matrix), values | {markov.U: waiting})
    check_claims(["sampling.tail"], matrix_model(matrix), values | {markov.U: left})


@pytest.mark.parametrize(
    ("name", "expected", "bound"), [("demotion", 24.5, 40), ("calibrated", 27.2, 36)]
)
def test_the_exact_mean_trials_on_paters_matrix_are_within_the_bound(name, expected, bound):
    states, following = exact_chain(pater(), RULES[name])

    @cache
    def waiting(state):
        moves = [other for other in following[state] if other != state]
        return Fraction(4 + sum(map(waiting, moves)), len(moves)) if moves else 0

    assert (round(float(waiting(0)), 1), 4 * max(made for _, made in states)) == (expected, bound)


def test_all_short_runs_of_the_gla_meet_both_its_claims():
    orders = list(product(range(4), repeat=3))
    model = gla_instance.runs_on(orders)
    errors = [learn(MATRIX, RULES["gla"], order=order).errors for order in orders]
    assert value(mean(trials.mistakes), model) == Fraction(sum(errors), len(orders))
    certificate = {forms: 4, gla.form: FORMS, gamma: [1] * 4, aim: AIM, gla.radius: RADIUS}
    check_claims(["gla.mean", "gla.mean.instance"], model, certificate | {y: RADIUS})


def test_a_fair_order_defeats_the_gla_on_that_matrix():
    rounds = BOUND // 3 + 1
    run = learn(MATRIX, RULES["gla"], order=[0, *[2, 0, 3, 1] * rounds])
    assert [update.row for update in run.trace] == [0, *[2, 3, 1] * rounds]
    assert (
        len({after - before for before, after in zip(run.trace[0].after, run.final, strict=True)})
        == 1
    )


def test_independence_is_that_of_a_product():
    kind, drawn = Function("kind", 1, INT), Function("drawn", 1, INT)
    model = assign(
        {Omega: 4, kind: [0, 0, 1, 1], drawn: [0, 1, 0, 1], v: [Fraction(1, 3), Fraction(2, 3)]}
    )
    for ninths, holds in [((1, 2, 2, 4), True), ((3, 6, 0, 0), True), ((2, 1, 1, 5), False)]:
        chances = assign({Pr: [Fraction(x, 9) for x in ninths]})
        assert value(independent(kind, 2, drawn, 2, v), {**model, **chances}) == holds


def candidate(marks):
    return Candidate("", Fraction(0), tuple(marks))


def best(some, ranking):
    return some.index(optima(ranking, Tableau("", tuple(map(candidate, some))))[0].marks)


def test_beating_and_comparing_are_those_of_the_reference():
    for first, second in product(product([0, 2], [0, 1], [0, 1]), repeat=2):
        erc = entries(compare(candidate(first), candidate(second)))
        model = assign({n: 3, f: first, g: second})
        for other in product([-1, 0, 1], repeat=3):
            assert value(own_loser.compares(e, f, g), {**model, **assign({e: other})}) == (
                list(other) == erc
            )
        for ranking in permutations(range(3)):
            places = assign({R: map(ranking.index, range(3))})
            assert value(own_loser.beats(R, g, f), {**model, **places}) == bool(
                best([first, second], ranking)
            )


def test_a_learner_that_picks_its_own_loser_meets_own_loser():
    source = random.Random(1)
    some = [(0, 1, 1, 2), (1, 0, 1, 0), (0, 2, 0, 1), (0, 1, 2, 0), (2, 0, 0, 0)]
    matrix = Matrix(compare(candidate(some[0]), candidate(other)) for other in some[1:])
    run, rows, places = [(Fraction(0),) * 4], [], []
    for _ in range(40):
        ranking = sorted(range(4), key=lambda k: (-run[-1][k], source.random()))
        if output := best(some, ranking):
            run.append(RULES["calibrated"].update(run[-1], matrix.rows[output - 1]))
            rows.append(output - 1)
            places.append([ranking.index(k) for k in range(4)])
    values = {T: len(rows), theta: run, r: rows, own_loser.rankings: places}
    assert len(rows) >= 2
    check_claims(
        ["own-loser"],
        matrix_model(matrix),
        values | {own_loser.winner: [some[0]] * 4, own_loser.loser: some[1:]},
    )


MARKS = [(1, 0, 0), (0, 1, 1), (2, 0, 0), (0, 1, 3)]
"""Two inputs with two candidates each, which every ranking treats alike."""
HEARD = [Fraction(x, 20) for x in (9, 1, 3, 7)]
LANGUAGES = [[best(MARKS[:2], x), best(MARKS[2:], x)] for x in permutations(range(3))]


def test_no_mixture_of_rankings_is_nearer_than_the_multipliers_say():
    half, source = Fraction(1, 2), random.Random(2)
    values = {mixture.inputs: 2, mixture.candidates: 2, mixture.share: [half] * 2, z: half}
    values |= {mixture.frequency: [[2 * x for x in HEARD[:2]], [2 * x for x in HEARD[2:]]]}
    values |= {mixture.multiplier: [[half, 0], [0, half]], Omega: 6, mixture.output: LANGUAGES}
    for _ in range(10):
        odds = [source.randrange(1, 9) for _ in LANGUAGES]
        model = assign(values | {Pr: [Fraction(x, sum(odds)) for x in odds]})
        check_claims(["variation.mixture"], model)
        first = Fraction(
            sum(x for x, picks in zip(odds, LANGUAGES, strict=True) if not picks[0]), sum(odds)
        )
        distance = (abs(first - 2 * HEARD[0]) + abs(first - 2 * HEARD[2])) / 2
        sides = [value(Expr(side), model) for side in CLAIMS["variation.mixture"].then.term.args]
        assert sides == [distance, Fraction(3, 10)]


def test_the_update_from_marks_is_the_glas():
    outputs = [[first, 2 + second] for first, second in LANGUAGES]
    model = assign(
        {n: 3, runaway.marks: MARKS, runaway.input_of: [0, 0, 1, 1], mixture.output: outputs}
    )
    for language, heard in product(range(6), range(4)):
        erc = compare(candidate(MARKS[heard]), candidate(MARKS[outputs[language][heard // 2]]))
        formal = [value(runaway.update(language, heard, k), model) for k in range(3)]
        assert formal == list(RULES["gla"].update([0] * 3, erc))
