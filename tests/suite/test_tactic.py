"""What a step finds for itself, and what it says when it fails."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from proofs import Claim, verify
from proofs import vocabulary as v
from proofs.tactics import Lemma, Prover, StepFailed
from proofs.vocabulary import LEMMAS, THEOREMS, And, If, Implies, T, count, exists, forall, n, total

ROOT = Path(__file__).parents[2]
x, y, z = map(v.Real, "xyz")
t, j = v.Int("t"), v.Int("j")
f, g, P = v.Function("f"), v.Function("g"), v.Function("P", 1, "bool")
positive, below = forall(n, lambda k: f(k) > 0), forall(n, lambda k: f(k) <= g(k))
chain = forall(n, lambda k: exists(n, lambda h: f(h) >= f(k) + 1))
PROVER = Prover()


def proves(given, then, **hints):
    named = {str(i): formula for i, formula in enumerate(given)}
    try:
        PROVER.prove(
            Lemma(id="x", given=named, then=then, proof=lambda p: p.qed(by=given, **hints))
        )
    except StepFailed:
        return False
    return True


STEPS = {
    "a polynomial": ([], (t + 1) * x == t * x + x, (t + 1) * x == t * x),
    "a cube": ([], (x + y) ** 3 - x**3 - y**3 == 3 * x * y * (x + y), (x + y) ** 2 == x**2 + y**2),
    "a sign": ([x > 0, y < 0], x * y < 0, x * y > 0),
    "a square": ([], (x - y) ** 2 >= 0, (x - y) ** 2 > 0),
    "an equation in a product": ([y == z + 1], x * y == x * z + x, x * y == x * z),
    "an inequality times a factor": ([x >= 0, y <= z], x * y <= x * z, x * y < x * z),
    "two inequalities": ([x >= 1, y >= 1], x * y + 1 >= x + y, x * y >= x + y),
    "the first index": ([positive], f(0) > 0, f(n) > 0),
    "the last index": ([positive], f(n - 1) > 0, f(n - 2) > 0),
    "an index that nothing mentions": ([forall(n, lambda k: x > k)], x > n - 1, x > n),
    "one more term": ([], total(T + 1, f) == total(T, f) + f(T), total(t + 1, f) >= total(t, f)),
    "a short sum": ([], total(2, f) == f(0) + f(1), total(2, f) == f(0) + f(2)),
    "a power": ([], x ** (T + 1) == x * x**T, x ** (t + 1) == x * x**t),
    "a known size": ([n == 3], total(n, f) == f(0) + f(1) + f(2), total(n, f) == f(0) + f(1)),
    "a quantifier in an If": ([positive], If(exists(n, lambda k: f(k) < 0), 1, 0) == 0, None),
    "twice over": ([chain], exists(n, lambda k: f(k) >= f(0) + 2), None),
    "sums": ([below], total(n, f) <= total(n, g), total(n, f) < total(n, g)),
    "a strict sum": ([positive], total(n, f) > 0, total(n, f) >= 1),
    "a factor": ([], total(n, lambda k: x * f(k)) == x * total(n, f), None),
    "a constant": ([], total(n, lambda k: x) == n * x, total(t, lambda k: x) == t * x),
    "a negated sum": ([total(n, f) == 0], total(n, lambda k: -f(k)) == 0, total(n, g) == 0),
    "a split sum": (
        [total(n, f) == 1, total(n, g) >= 2],
        total(n, lambda k: 2 * f(k) + g(k) + 1) >= 4 + n,
        total(n, lambda k: 2 * f(k) + g(k) + 1) > 4 + n,
    ),
    "a count": ([], count(T, P) <= T, count(T, P) < T),
    "Gauss": ([], 2 * total(T, lambda k: k) == T * (T - 1), None),
    "a telescope": ([], total(T, lambda k: f(k + 1) - f(k)) == f(T) - f(0), None),
    "the sign of a power": ([x > 0], x**t > 0, x**t >= 1),
    "a power of 2": ([], 2**t >= 1, None),
    "a higher power": ([x >= 1, T <= n], x**T <= x**n, None),
    "a larger base": ([x >= 0, x <= y], x**t <= y**t, None),
    "something is counted": ([P(0)], count(n, P) >= 1, count(n, P) >= 2),
    "one term of a sum": ([positive], f(n - 1) <= total(n, f), f(n) <= total(n, f)),
    "fewer terms": ([positive, T <= n], total(T, f) <= total(n, f), None),
    "a sum of squares": ([x >= v.norm2(f)], x >= 0, None),
    "a sum with one term": ([], total(n, lambda k: If(k == 0, x * f(k), 0)) == x * f(0), None),
    "the other terms vanish": (
        [forall(n, lambda k: Implies(k != 0, f(k) == 0))],
        total(n, f) == f(0),
        None,
    ),
    "a sum by cases": (
        [total(n, f) == 3, total(n, lambda k: If(P(k), f(k), 0)) == 1],
        total(n, lambda k: If(P(k), f(k) / 2, x * f(k))) == 2 * x + Fraction(1, 2),
        None,
    ),
    "a scaled sum": (
        [forall(n, lambda k: g(k) == x * f(k)), total(n, f) == 1],
        total(n, g) == x,
        None,
    ),
    "a reciprocal": ([x > 0], 1 / x + 1 > 1, None),
    "both ways to write a quotient": ([y > 0, z <= x / y], z + 1 <= x / y + 1, None),
    "a minimum": ([], v.minimum(n, f) <= f(n - 1), None),
}


@pytest.mark.parametrize(("given", "true", "false"), STEPS.values(), ids=STEPS)
def test_a_step_needs_no_hint(given, true, false):
    assert proves(given, true)
    assert false is None or not proves(given, false)


def test_a_hint_chooses_the_settings():
    far = exists(n, lambda k: f(k) >= f(0) + 5)
    assert not proves([chain], far)
    assert proves([chain], far, depth=5, at={n: [0]})
    assert proves([x > 0, y < 0], x * y < 0, signs=True)


def test_the_suite_tunes_no_search():
    files = [*ROOT.glob("proofs/claims/**/*.py"), *ROOT.glob("proofs/theory/*.py")]
    hints = {
        (file.parent.name, hint)
        for file in files
        for hint in re.findall(r"\b(?:depth|signs|at|unfold|cases)=", file.read_text("utf-8"))
    }
    assert hints == {("ladders", "at=")}  # They name the row or column that a step is about.


@pytest.mark.parametrize("name", LEMMAS)
def test_each_lemma_of_the_library_is_proved_and_documented(name):
    PROVER.prove(LEMMAS[name])
    assert f"| `{name}` |" in (ROOT / "docs/library.md").read_text("utf-8")


def test_each_name_of_the_vocabulary_is_documented():
    text = "".join((ROOT / f"docs/{x}.md").read_text("utf-8") for x in ("library", "own-claims"))
    assert [name for name in v.__all__ if not re.search(rf"[`@ ]{name}\b", text)] == []


def test_theorem_1_has_the_papers_five_lines():
    (found,) = (c for c in verify("theorem-1").claims if c.id == "theorem-1")
    assert [step.name for step in found.steps if not step.lemma] == [f"(74{x})" for x in "abcde"]


def outcome(proof, then=n > 0):
    given = {"positive": positive, "below": below}
    return verify(claims=[Claim(id="mine", given=given, then=then, proof=proof)]).claims[0]


def test_a_chain_is_strict_if_a_link_is():
    def proof(proof):
        return proof.calc(0, ("one", "<", f(0), positive), ("two", "≤", g(0), below))

    assert outcome(proof, g(0) > 0).verdict == "proved"
    assert "another statement" in outcome(proof, And(g(0) > 0, n * n > 0, g(n - 1) > 0)).reason


def test_a_false_link_has_its_own_line_and_values():
    def proof(proof):
        return proof.calc(
            0,
            ("true", "<", f(0), positive),
            ("false", "<", g(0), below),
        )

    step = outcome(proof).failed_step
    assert (step.name, step.case, step.false) == ("false", None, True)
    assert step.line == f"{__file__}:{proof.__code__.co_firstlineno + 4}"
    assert step.values["f"][0] == step.values["g"][0] > 0


@pytest.mark.parametrize(
    ("formula", "case"), [(total(j, f) > 0, "base"), (total(j, f) >= j, "step")]
)
def test_the_case_of_an_induction_is_named(formula, case):
    found = outcome(lambda proof: proof.induct("so far", formula, on=j, upto=n, by=[positive]))
    assert (found.verdict, found.failed_step.case, found.failed_step.false) == (
        "undecided",
        case,
        True,
    )
    assert found.as_json()["failed_step"]["values"]["n"] == 1


def test_a_true_step_is_told_what_it_does_not_cite():
    step = outcome(lambda proof: proof.have("true", g(0) > 0, by=[below])).failed_step
    assert not step.false
    assert "does not cite [positive], from which it follows" in step.advice
    assert step.values == {}


def test_the_advice_goes_by_how_a_step_is_made_and_not_by_its_name():
    named = outcome(lambda proof: proof.have("algebra", x * x >= x)).failed_step
    real = outcome(lambda proof: proof.algebra(x * x >= x)).failed_step
    assert ["`given`" in step.advice for step in (named, real)] == [False, True]


def test_a_false_claim_with_a_failed_step_is_still_refuted():
    found = outcome(lambda proof: proof.qed(by=[below]), f(0) < g(0))
    assert (found.verdict, found.failed_step.name) == ("refuted", "the conclusion")


@pytest.mark.parametrize(
    "values", [{"v": f}, {v.Function("v"): f}, {"v": lambda k: f(k), v.Int("n"): n}]
)
def test_cite_takes_a_symbol_or_its_name(values):
    found = outcome(lambda proof: proof.cite(THEOREMS["spread"], values), v.spread(f) >= 0)
    assert found.verdict == "proved"


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        (lambda p: p.cite(THEOREMS["spread"], vector=f), "no symbol vector; its symbols are n, v"),
        (lambda p: p.cite(THEOREMS["spread"], n=x), "n of spread stands for an integer"),
        (lambda p: p.cite(THEOREMS["fact-2"], theta=f), "f takes 1 index, and was given 2"),
        (lambda p: p.have("a", n > 0, by=[x > 0]), "reason 1 is a formula that is no hypothesis"),
        (lambda p: p.have("a", n > 0, by=["positive"]), "reason 1 is no step"),
        (lambda p: p.have("a", n > 0, using=[]), "no option `using`"),
        (lambda p: p.have("a", n), "must be a formula"),
        (lambda p: p.have("a", n > 0).at(1), "last indices (none)"),
        (lambda p: p.induct("a", x > 0, on=x, upto=n), "x and its limit must be integers"),
        (lambda p: p.calc(x, ("a", "<", y), ("b", ">", z)), "both up and down"),
        (lambda p: p.calc(x, ("<", y)), "link 1 of the chain"),
    ],
)
def test_a_slip_in_a_proof_gets_its_line(proof, message):
    found = outcome(proof)
    assert found.verdict == "undecided"
    assert message in found.reason
    assert f"test_tactic.py:{proof.__code__.co_firstlineno}" in found.reason
