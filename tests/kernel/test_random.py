"""Random terms and inferences, held to their values in random models."""

import os
from contextlib import suppress

import pytest

from proofs.kernel import rules
from proofs.kernel.solver import Effort, NotShown, OutOfResources
from proofs.kernel.terms import BOOL, INT, REAL, expand, fits, make, number
from proofs.kernel.terms import substitute as put
from proofs.verdict.evaluate import evaluate
from tests.kernel.random_terms import SYMBOLS, VECTOR, WHOLE, Source, functions, meaning

ROUNDS = int(os.environ.get("EDRA_ROUNDS", "1"))
"""Set it higher for a longer search."""


def sources(count):
    return map(Source, range(count * ROUNDS))


def mapping_from(source, depth):
    return {s: source.term(s.sort, depth, (INT,) * s.arity) for s in source.sample(SYMBOLS, 4)}


def test_expansion_keeps_the_value_and_the_sort():
    for source in sources(400):
        term, model = source.term(source.choice([BOOL, INT, REAL]), 4), source.model()
        value = meaning(term, functions(model))
        assert evaluate(term, model) == value
        assert fits(expand(term).sort, term.sort)
        assert expand(term).symbols <= term.symbols
        assert expand(term).sort != INT or value.denominator == 1


def test_tangled_binders_capture_nothing():
    world = {WHOLE: lambda: 1000, VECTOR: lambda k: 3 * k + 1}
    for source in sources(150):
        term = source.tangle(3)
        assert meaning(expand(term), world) == meaning(term, world)
        theorem = rules.unfold(make("rec", number(2), term, source.tangle(2, 2), payload=INT))
        mapping = {WHOLE: source.tangle(1), VECTOR: source.tangle(1, 1)}
        assert meaning(rules.instance(theorem, mapping).formula, world) is True


def test_substitution_is_a_change_of_model():
    for source in sources(300):
        term, world = expand(source.term(REAL, 3)), functions(source.model())
        mapping = {symbol: expand(value) for symbol, value in mapping_from(source, 1).items()}
        changed = {s: lambda *at, v=v, w=world: meaning(v, w, at) for s, v in mapping.items()}
        assert meaning(put(term, mapping), world) == meaning(term, world | changed)


def test_theorems_hold_in_every_model():
    for source in sources(60):
        every = source.binder("all", BOOL, 2)
        theorems = [
            rules.intro(every),
            rules.elim(every, source.term(INT, 1)),
            rules.unfold(source.binder("rec", source.choice([INT, REAL]), 2)),
            rules.invert(make("inv", source.term(REAL, 2))),
        ]
        theorems += [rules.instance(theorem, mapping_from(source, 1)) for theorem in theorems]
        for model in (source.model() for _ in range(3)):
            assert [evaluate(theorem.formula, model) for theorem in theorems] == [True] * 8


@pytest.mark.parametrize("nonlinear", [False, True])
def test_the_solver_never_refutes_what_holds_in_a_model(nonlinear):
    """If a translation confused two terms or rounded one, their values would contradict it."""
    for source in sources(25):
        model, facts = source.model(), []
        for _ in range(30):
            term = source.term(source.choice([BOOL, INT, REAL]), source.choice([1, 1, 2]))
            value = evaluate(term, model)
            known = make("and" if value else "or") if term.sort == BOOL else number(value)
            facts.append(make("=", term, known))
        denial = make("not", make("and", *facts))
        with pytest.raises((NotShown, OutOfResources)):
            rules.conclude(denial, (), Effort(limit=50_000), nonlinear=nonlinear)


def test_accepted_inductions_hold_in_every_model():
    accepted, variable = 0, WHOLE
    for source in sources(80):
        formula = source.term(BOOL, 2)
        with suppress(NotShown):
            goals = rules.induction_goals(formula, variable)
            premises = [rules.conclude(goal, (), Effort()) for goal in goals]
            theorem = rules.induct(formula, variable, *premises)
            assert all(evaluate(theorem.formula, source.model()) for _ in range(8))
            accepted += 1
    assert accepted >= 5
