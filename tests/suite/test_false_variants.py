"""A statement that is false must not be proved, even with the proof of its true neighbour."""

from dataclasses import replace
from fractions import Fraction

import pytest

from edra_core import EdraError, bounds
from proofs import Claim, verify
from proofs.claims import CLAIMS
from proofs.claims.appendices import algebra, consistency, pater
from proofs.language import And, If, Implies, Int, Not, Real, define, forall, total
from proofs.language.printing import printed
from proofs.language.sizes import T, n
from proofs.suite.decide import decide
from proofs.tactics import Prover
from proofs.theory import vectors
from proofs.theory.ercs import e, top_loser, top_winner
from proofs.theory.runs import start_spread
from proofs.theory.sums import v
from proofs.verdict.claim import confirm
from proofs.verdict.evaluate import assign

PROVER = Prover()
x = Real("x")


def without(id, name):
    claim = CLAIMS[id]
    return replace(claim, given={key: h for key, h in claim.given.items() if key != name})


def concluding(id, then):
    return replace(CLAIMS[id], then=then)


VARIANTS = {
    "Fact 6 without consistency": without("fact-6", "consistent"),
    "Fact 2 with any promotion": without("fact-2", "promotion ≥ 0"),
    "(101) with ≥": concluding(
        "consistency", consistency.equivalence(top_winner(v, e) >= top_loser(v, e))
    ),
    "Theorem 1's bound less 1": concluding("theorem-1", T <= bounds.theorem_1(n, start_spread) - 1),
    "Theorem 1's bound less 1, n ≥ 3": concluding(
        "theorem-1", Implies(n >= 3, T <= bounds.theorem_1(n, start_spread) - 1)
    ),
    "Theorem 1 without Δ": concluding("theorem-1", T <= bounds.depth(n)),
    "a strict mistake bound": concluding(
        "perceptron.bound", T < bounds.perceptron(vectors.radius**2, vectors.margin**2)
    ),
    **{
        f"(102) without row {row + 1}": concluding(
            "pater.infeasible", Not(And(*pater.inequalities[:row], *pater.inequalities[row + 1 :]))
        )
        for row in range(4)
    },
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_false_variant_is_refuted(name):
    judgement = decide(VARIANTS[name], PROVER)
    assert (judgement.verdict, judgement.theorem) == ("refuted", None)
    assert VARIANTS[name] not in PROVER.theorems


@pytest.mark.parametrize(
    "parts",
    [
        {"given": {"absurd": And(x > 0, x < 0)}, "then": x == 1},
        {"given": {"no step fits": forall(T, lambda t: t < 0)}, "then": T < n},
        {"then": Implies(And(x > 0, x < 0), x == 1)},
        {"then": And(x == x, Implies(n < 0, x == 1))},
        {"then": forall(n, lambda k: Implies(k < 0, x == 1))},
        {"then": define("hidden", [], Implies(n < 0, x == 1))()},
    ],
)
def test_a_vacuous_or_trivial_claim_is_not_proved(parts):
    judgement = decide(Claim(id="empty", **parts), PROVER)
    assert judgement.verdict == "undecided"
    assert "witness" in judgement.reason


@pytest.mark.parametrize(
    "parts",
    [
        {"given": {"small": n <= 4}, "then": n < 5},
        {"given": {"no errors": T <= 0}, "then": T < n},
        {"then": Implies(n == 3, n > 2)},
        {"given": {"small": n * n <= 9}, "then": n > 0},
        {"given": {"small": forall(n, lambda k: k < 3)}, "then": n > 0},
        {"given": {"own size": Int("N") == 3}, "then": forall(Int("N"), lambda k: k < 3)},
    ],
)
def test_a_claim_up_to_some_size_does_not_get_the_scope_all(parts):
    judgement = decide(Claim(id="small", scope="all", **parts), PROVER)
    assert (judgement.verdict, judgement.scope) == ("proved", "instance")


def test_true_at_all_small_sizes_is_not_proved():
    assert decide(Claim(id="toy", then=n <= 100), PROVER).verdict == "undecided"


def test_a_proof_of_another_statement_does_not_count():
    other = Claim(id="other", then=n <= 100, proof=lambda proof: proof.have("easy", n >= 1))
    assert "another statement" in decide(other, PROVER).reason


def test_a_counterexample_must_really_be_one():
    wrong = replace(CLAIMS["theorem-1"], id="wrong", expected="refuted")
    wrong = replace(wrong, counterexamples=CLAIMS["theorem-2.delta-as-printed"].counterexamples)
    assert decide(wrong, PROVER).verdict == "proved"


def test_a_counterexample_may_need_the_numbers_of_the_statement():
    claim = Claim(id="square", given={"x": x == Fraction(7, 5)}, then=x * x > 2)
    assert decide(claim, PROVER).verdict == "refuted"


def test_a_quotient_has_its_ordinary_meaning_for_a_negative_divisor():
    y = Real("y")
    true = Claim(id="true", given={"negative": y < 0}, then=1 / y < 0)
    false = Claim(id="false", given={"negative": y < 0}, then=Not(x <= 1 / y))
    assert [decide(claim, PROVER).verdict for claim in (true, false)] == ["proved", "refuted"]


def test_a_failed_cross_check_withholds_the_verdict():
    for check in (lambda _: confirm(False, "it is so"), algebra.by_sympy(lambda s: (s.n, 1))):
        judgement = decide(replace(algebra.factor_n, cross_check=check), PROVER)
        assert judgement.verdict == "undecided"
        assert "cross-check" in judgement.reason


def test_running_out_is_undecided():
    (result,) = verify("spread", limit=10).claims
    assert (result.verdict, result.steps) == ("undecided", ())
    assert "resource limit" in result.reason


def test_a_redundant_hypothesis_is_not_called_needed():
    claim = Claim(
        id="spare",
        given={"positive": forall(n, lambda k: v(k) > 0), "spare": x > 0},
        then=forall(n, lambda k: v(k) >= 0),
    )
    (result,) = verify(claims=[claim], hypotheses=True).claims
    assert [h.needed for h in result.hypotheses] == [True, None]


def test_a_claim_keeps_the_hypotheses_that_it_was_made_with():
    given = {"sign": x > 0}
    claim = Claim(id="kept", given=given, then=x > 0)
    given["sign"] = x < 0
    (result,) = verify(claims=[claim]).claims
    assert (result.verdict, result.hypotheses[0].formula.text) == ("proved", "x > 0")


def test_a_counterexample_in_machine_integers_is_refused():
    numpy = pytest.importorskip("numpy")
    overflows = assign({x: Fraction(numpy.int64(3037000500))})
    claim = Claim(
        id="square", then=x * x >= 0, expected="refuted", counterexamples=lambda: [overflows]
    )
    with pytest.raises(EdraError, match="cannot be"):
        decide(claim, PROVER)


def test_what_could_be_misread_is_spelled_out():
    i = Int("i")
    assert printed((Fraction(1, 3) * x).term).text == "(1/3)·x"
    assert printed(If(x == 0, 1, 0).term).text == "if x = 0 then 1 else 0"
    assert printed((total(n, v) ** 2).term).latex.startswith(r"{(\sum")
    (result,) = verify(claims=[Claim(id="power", then=x**i == x**i)]).claims
    assert result.definitions[0].meaning == "x^N, which is 1 for any N ≤ 0"
