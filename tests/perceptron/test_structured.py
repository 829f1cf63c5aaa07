"""The reference perceptron, against brute force and the bound."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from edra_core import InputError, bounds
from edra_core.perceptron import UPDATES, Perceptron, Update, train_on_differences

TAGS = "BAC"  # Not in alphabetical order, so that ties show which order counts.
seeds, beams = st.integers(0, 10**6), st.sampled_from([1, 2, 3, None])
inputs = st.text("xy", min_size=1, max_size=4)


def features(x, i, previous, tag):
    return {(x[i], tag): 1 + (x[i] == "y"), (previous, tag): 1}


def phi(x, tags):
    total = Counter()
    for i, tag in enumerate(tags):
        total.update(features(x, i, tags[i - 1] if i else None, tag))
    return total


def minus(u, v):
    return {key: u[key] - v[key] for key in {*u, *v} if u[key] != v[key]}


def dot(u, v):
    return sum(u.get(key, 0) * value for key, value in v.items())


def random_weights(seed, reach):
    source = random.Random(seed)
    return {key: source.randint(-reach, reach) for key in product([None, *"xy", *TAGS], TAGS)}


def ranked(weights, x, candidates):
    return sorted(candidates, key=lambda z: (-dot(weights, phi(x, z)), [*map(TAGS.index, z)]))


def argmax(weights, x):
    return ranked(weights, x, product(TAGS, repeat=len(x)))[0]


def beams_by_definition(weights, x, width):
    kept = [()]
    for _ in x:
        longer = ranked(weights, x, [(*z, tag) for z in kept for tag in TAGS])
        if width is None:
            kept = ranked(weights, x, [next(z for z in longer if z[-1] == tag) for tag in TAGS])
        else:
            kept = longer[:width]
        yield kept


def model_with(weights, **options):
    model = Perceptron(TAGS, features, **options)
    model.weights.update(weights)
    return model


@given(seeds, inputs)
def test_viterbi_and_a_full_beam_find_the_first_best_sequence(seed, x):
    weights = random_weights(seed, 1)
    assert model_with(weights).predict(x) == argmax(weights, x)
    assert model_with(weights, beam=len(TAGS) ** len(x)).predict(x) == argmax(weights, x)


@pytest.mark.parametrize("beam", [1, 2, 4, None])
@pytest.mark.parametrize("update", UPDATES)
def test_each_update_follows_its_definition(update, beam):
    for seed in range(150):
        source, weights = random.Random(seed), random_weights(seed, 2)
        x = source.choices("xy", k=source.randint(1, 4))
        y = argmax(weights, x) if seed % 2 else tuple(source.choices(TAGS, k=len(x)))
        kept = list(beams_by_definition(weights, x, beam))
        model, z = model_with(weights, beam=beam, update=update), kept[-1][0]
        assert model.predict(x) == z
        if z == y:
            assert (model.learn(x, y), model.weights) == (None, weights)
            continue
        if update == "early":
            z = next((b[0] for b in kept if y[: len(b[0])] not in b), z)
        if update == "max-violation":
            wrong = [b[0] for b in reversed(kept) if b[0] != y[: len(b[0])]]
            z = min(wrong, key=lambda z: dot(weights, minus(phi(x, y[: len(z)]), phi(x, z))))
        change = minus(phi(x, y[: len(z)]), phi(x, z))
        made = model.learn(x, y)
        assert made == Update(y[: len(z)], z, change, dot(weights, change))
        assert model.weights == {key: w + change.get(key, 0) for key, w in weights.items()}
        assert made.violation or (update == "standard" and beam is not None)


def test_a_greedy_standard_update_need_not_be_a_violation():
    model = model_with({(None, "A"): 1, ("B", "B"): 5}, beam=1, update="standard")
    made = model.learn("xx", "BB")
    assert (made.predicted, made.product, made.violation) == (("A", "B"), 4, False)


@pytest.mark.parametrize(
    ("z", "score", "violation"), [("B", -1, True), ("B", 0, True), ("B", 1, False), ("A", 0, False)]
)
def test_a_violation_is_a_wrong_answer_that_scores_no_less(z, score, violation):
    assert Update(("A",), (z,), {}, score).violation is violation


def test_the_defaults_and_an_empty_input():
    model = Perceptron(TAGS, features)
    assert (model.beam, model.update) == (None, "max-violation")
    assert (model.predict(""), model.learn("", ""), model.weights) == ((), None, {})


@pytest.mark.parametrize("epochs", [0, 1, 3])
def test_training_meets_each_example_once_an_epoch(epochs):
    updates = Perceptron("AB", lambda *_: {}).train([("x", "B"), ("x", "A")], epochs=epochs)
    assert [update.gold for update in updates] == [("B",)] * epochs


def assert_sandwich(k, weights, separator, differences):
    """(17) and (18), with the margin of `separator` scaled to a unit vector."""
    margin = min(dot(separator, d) for d in differences)
    margin_squared = Fraction(margin**2, dot(separator, separator))
    radius_squared = Fraction(max(dot(d, d) for d in differences))
    assert margin > 0
    assert k**2 * margin_squared <= dot(weights, weights) <= k * radius_squared
    assert k <= bounds.perceptron(radius_squared, margin_squared)


@given(seeds, st.lists(inputs, min_size=1, max_size=4), beams, st.sampled_from(UPDATES))
def test_the_sandwich_on_separable_sequences(seed, xs, beam, update):
    # The separator favours one tag a symbol by more than the transitions can outweigh, so it
    # separates prefixes too, as the early and max-violation updates need.
    source = random.Random(seed)
    tag_of = {symbol: source.choice(TAGS) for symbol in "xy"}
    separator = random_weights(seed, 1) | dict.fromkeys(tag_of.items(), 7)
    examples = [(x, tuple(tag_of[symbol] for symbol in x)) for x in xs]
    differences = [
        minus(phi(x, y[:size]), phi(x, z))
        for x, y in examples
        for size in range(1, len(x) + 1)
        for z in product(TAGS, repeat=size)
        if z != y[:size]
    ]
    model = Perceptron(TAGS, features, beam=None if update == "standard" else beam, update=update)
    for k, made in enumerate(model.train(examples, epochs=20), 1):
        assert made.violation
        assert_sandwich(k, model.weights, separator, differences)
    assert all(model.predict(x) == y for x, y in examples)


points = st.tuples(*[st.integers(-4, 4)] * 3)


@given(points, st.lists(points, min_size=1, max_size=8), st.sampled_from([1, Fraction(1, 3)]))
def test_the_sandwich_on_separable_vectors(normal, candidates, unit):
    def sparse(vector):
        return dict(enumerate(vector))

    sides = [(dot(sparse(normal), sparse(v)), v) for v in candidates]
    vectors = [[unit * (c if side > 0 else -c) for c in v] for side, v in sides if side]
    assume(vectors)
    updates = list(train_on_differences(vectors, epochs=3000))
    for k, (_, weights) in enumerate(updates, 1):
        assert_sandwich(k, sparse(weights), sparse(normal), list(map(sparse, vectors)))
    assert all(dot(sparse(updates[-1][1]), sparse(v)) > 0 for v in vectors)


def test_training_on_vectors_update_by_update():
    assert list(train_on_differences([(1, 0), (2, 0), (0, 3)])) == [(0, (1, 0)), (2, (1, 3))]
    assert list(train_on_differences([(1,), (-1,)], epochs=2)) == [(0, (1,)), (1, (0,))] * 2
    assert len(list(train_on_differences([(0,)]))) == 100
    assert list(train_on_differences([])) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Perceptron([], features), "list one or more, each once"),
        (lambda: Perceptron("AA", features), "list one or more, each once"),
        (lambda: Perceptron(TAGS, features, beam=0), "a beam of 0"),
        (lambda: Perceptron(TAGS, features, update="late"), "there is no update 'late'"),
        (lambda: Perceptron(TAGS, features).learn("xy", "A"), "the gold tags are"),
        (lambda: Perceptron(TAGS, features).learn("x", "Z"), "the gold tags are"),
        (lambda: Perceptron("AB", lambda *_: {"f": 0.5}).learn("x", "B"), "'f' is not an integer"),
        (lambda: list(train_on_differences([(1, 2), (1,)])), "vector 2 is"),
        (lambda: list(train_on_differences([(0.5,)])), "vector 1 is"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()
