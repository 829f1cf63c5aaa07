"""The judge takes nothing on trust, and the work can be shared out without changing it."""

from dataclasses import replace

import pytest

from proofs import Claim, verify
from proofs.kernel.solver import Effort
from proofs.kernel.terms import Refused
from proofs.suite import workers
from proofs.tactics import Prover
from proofs.verdict.evaluate import assign
from proofs.verdict.judge import counterexample, judge_proof, judge_refutation
from proofs.verdict.statement import statement_of
from proofs.vocabulary import And, Function, Implies, Real, T, define, n

x = Real("x")
TRUE = Claim(id="true", given={"big": x > n, "small": x < 99}, then=x > 0)


def offering(*values):
    return lambda formula: map(assign, values)


def judged(claim, *values):
    return judge_proof(claim, Prover().prove(claim), offering(*values), Effort())


@pytest.mark.parametrize("values", [{x: 5, n: 2}, {x: 0, n: 2}, {x: 0, n: -1}, {}])
def test_what_is_no_counterexample_refutes_nothing(values):
    assert judge_refutation(TRUE, offering(values)).verdict == "undecided"


def test_a_counterexample_is_about_given_data_and_only_the_named_hypothesis_is_dropped():
    found = judge_refutation(replace(TRUE, then=x > 9), offering({x: 5, n: 2, T: 1}))
    assert (found.verdict, found.scope, found.model) == (
        "refuted",
        "instance",
        assign({x: 5, n: 2}),
    )
    assert counterexample(TRUE, offering({x: 0, n: 2}), without="big")
    assert not counterexample(TRUE, offering({x: 0, n: 2}), without="small")


@pytest.mark.parametrize(
    ("values", "verdict"),
    [({x: 5, n: 2}, "proved"), ({x: 1, n: 2}, "undecided"), ({x: 5, n: 0}, "undecided")],
)
def test_a_witness_must_be_one(values, verdict):
    assert judged(TRUE, values).verdict == verdict


def test_each_condition_of_the_conclusion_needs_its_witness():
    both = Claim(id="both", then=And(Implies(x > 1, x > 0), Implies(x < -1, x < 0)))
    assert judged(both, {x: 2}).verdict == "undecided"
    assert judged(both, {x: 2}, {x: -2}).verdict == "proved"


def test_the_theorem_must_be_the_kernels_and_be_the_claim():
    theorem, witness = Prover().prove(TRUE), offering({x: 5, n: 2})
    assert judge_proof(replace(TRUE, then=x > 3), theorem, witness, Effort()).verdict == "undecided"
    with pytest.raises(Refused):
        judge_proof(TRUE, replace(theorem), witness, Effort())


def test_the_scope_is_never_raised_and_is_lowered_by_a_bound():
    assert judged(replace(TRUE, given={"big": x > n}), {x: 5, n: 2}).scope == "all"
    assert judged(TRUE, {x: 5, n: 2}).scope == "instance"
    declared = replace(TRUE, given={"big": x > n}, scope="instance")
    assert judged(declared, {x: 5, n: 2}).scope == "instance"


def test_the_printed_statement_leaves_nothing_out():
    f, P = Function("f", 2, "int"), Function("P", 1, "bool")
    big = define("big", [x], x > T, "large")
    found = statement_of(Claim(id="c", given={"a": big(f(n, 0)), "b": P(0)}, then=x > 0))
    assert found.symbols == "integer T, f(·, ·), n; real x; true-or-false P(·)"
    assert found.lines == (
        "for all integer T, f, n; real x; true-or-false P",
        "if n ≥ 1",
        "if T ≥ 0",
        "if big(f(n, 0))",
        "if P(0)",
        "then x > 0",
        "where big(x) := x > T",
    )


IDS = ["spread", "error-counts", "pater.infeasible"]


def timeless(found):
    return [replace(claim, seconds=0) for claim in found.claims]


def test_the_results_are_the_same_on_any_number_of_cores_and_if_a_worker_fails(monkeypatch):
    monkeypatch.setattr(workers, "CLAIMS_A_PROCESS", 1)
    monkeypatch.setattr(workers, "_cores", lambda: 1)
    alone = timeless(verify(IDS))
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    assert timeless(verify(IDS)) == alone

    def failing(worker, options, shared, answers):
        answers.put(shared.pop())

    monkeypatch.setattr(workers, "_feed", failing)
    assert timeless(verify(IDS)) == alone


def test_a_worker_gives_the_outcome_of_each_claim_that_it_takes():
    from collections import deque
    from queue import SimpleQueue

    from proofs.suite.catalogue import suite
    from proofs.suite.examine import Wanted

    shared, answers = deque([suite()["spread"], TRUE]), SimpleQueue()
    with workers._start() as worker:
        shared.reverse()
        workers._feed(worker, (Effort(), Wanted()), shared, answers)
    assert timeless(verify("spread")) == [replace(answers.get().result, seconds=0)]
    assert answers.get() is TRUE
