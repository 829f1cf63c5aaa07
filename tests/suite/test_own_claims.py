"""Files of claims as users write them: a verdict means what was written, or the file is refused."""

import json
from fractions import Fraction

import pytest

from edra_core import RULES, InputError, Matrix, diagonal, learn
from proofs import Claim, verify
from proofs import vocabulary as v
from proofs.vocabulary import THEOREMS, And, If, Implies, Not, Or, T, forall, m, n, total

x, y, k, f = v.Real("x"), v.Real("y"), v.Int("k"), v.Function("f")
RUN = dict(THEOREMS["theorem-1"].given)


def result(**fields):
    return verify(claims=[Claim(id="mine", **fields)]).claims[0]


@pytest.fixture
def run_file(edra, tmp_path):
    def run(text, *options, command="verify"):
        file = tmp_path / "mine.py"
        file.write_text(f"from proofs.vocabulary import *\n{text}\n", encoding="utf-8")
        return edra(command, "--claims", file, *options)

    return run


def test_the_shared_files(edra, shared):
    folder = shared / "data/own-claims"
    for name, wanted in json.loads((folder / "expected.json").read_text("utf-8")).items():
        outcome = edra("verify", "--claims", folder / name, "--json")
        assert outcome.code != 0 or not wanted.get("fails"), name
        assert wanted.get("says", "") in outcome.out + outcome.err
        claims = {c["id"]: c for c in outcome.json["claims"]} if outcome.out else {}
        assert all(claims[id]["verdict"] != "proved" for id in wanted.get("not_proved", ()))
        assert all(claims[id]["warnings"] for id in wanted.get("warned_or_undecided", ()))
        for id, verdict in wanted.get("verdicts", {}).items():
            assert claims[id]["verdict"] == verdict
        for id, case in wanted.get("failed_case", {}).items():
            assert claims[id]["failed_step"]["case"] == case


@pytest.mark.parametrize("size", [v.Int("m"), v.Int("T"), v.Function("n", 0, "int")()])
def test_an_integer_of_ones_own_is_no_size(size):
    assert result(then=size >= 0).verdict == "refuted"


def test_remaking_a_symbol_of_a_run_is_pointed_out():
    with pytest.warns(UserWarning, match="this is the p of proofs.vocabulary"):
        v.Function("p")


GOOD = "Claim(id='good', then=n >= 1)\n"
MAIN = "if __name__ == '__main__':\n    "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("claim('bad', then=n < 0)", "claim('bad', …) has no proof below it"),
        (MAIN + "Claim(id='bad', then=n < 0)", "line 4: a claim is made under"),
        ("C = None\ndef a(): Claim(id='b', then=n < 0)\ndef b(): a()\n" + MAIN + "b()", "line 7"),
        ("Claim(id='c', then=Int('n') >= n)", "n is both your own symbol and the size"),
        ("Claim(id='c', then=Real('x\\u3164') >= Real('x'))", "invisible character U+3164"),
        ("Claim(id='c', then=Real('x\\ufe0f') >= 0)", "invisible character U+FE0F"),
        ("Claim(id='c', given={'a\\u202eb': n > 1}, then=n > 0)", "invisible character U+202E"),
        ("Claim(id='c', then=Int('\\u0422') <= T)", "two different things are named T"),
        ("n ^ 2", "write x ** 2"),
        ("rho[0]", "round brackets"),
        ("theta[0][n / 2]", "an index of θ must be an integer"),
        ("theta(0) > 0", "θ takes 2 indices, and was given 1"),
        ("theta(0, n / 2)", "an index of θ must be an integer"),
        ("And(n, T)", "And takes formulas"),
        ("(n > 0) + 1", "a formula stands where a number should"),
        ("total(n, lambda k: k > 0)", "the term of total must be a number"),
        ("count(n, lambda k: k)", "the condition of count must be a formula"),
        ("forall(n, n > 0)", "a function of the index is needed"),
        ("forall(n * n, lambda k: k > 0)", "the size of a range must be an integer"),
        ("spread(n)", "the v of Δ must be a function"),
        ("n > theta[0]", "a function stands where a number"),
        ("range(n)", "write forall, total or count"),
        ("(n > 0) & (n > 1)", "write And(x, y)"),
        ("max(0, n)", "maximum(x, y) and minimum(x, y) in place of Python's max"),
        ("sqrt(T)", "line 3: a statement has no sqrt, log or exp; make a symbol"),
        ("from proofs.vocabulary import log", "has no sqrt, log or exp"),
        ("import math; math.log(n)", "has no sqrt, log or exp"),
        ("import numpy; numpy.sqrt(n)", "has no sqrt, log or exp"),
        ("maximum(rho)", "maximum(size, function) for a range"),
        ("norm2(theta[0] + 1)", "only to a vector"),
        ("And(theta[1] == theta[0])", "compare vectors by forall"),
        ("Function('f', 1, 'integer')", '"real", "int" or "bool"'),
        ("LEMMAS['count-range']", "did you mean count_range"),
        ("Claim(id='c', then=n > 0, witness={'q': 1})", "has no symbol q; its symbols are n"),
        ("Claim(id='c', then=n > 0, witness={'n': 2.5})", "its witness: n takes an integer"),
    ],
)
def test_the_file_is_refused_in_its_authors_words(run_file, text, message):
    outcome = run_file(GOOD + text)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
    assert "object at" not in outcome.err


def test_a_main_block_that_makes_no_claim_is_only_noted(run_file):
    outcome = run_file(GOOD + MAIN + "raise SystemExit(5)")
    assert outcome.code == 0
    assert "line 3: this block is not run" in outcome.err


NEVER = And(T > 0, T < 0)


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"then": Or(Not(NEVER), T < 0)}, "alternatives to T < 0"),
        ({"then": Not(And(NEVER, n > 1))}, "alternatives to"),
        ({"then": forall(n, v.define("d", [k], Implies(NEVER, k < 0)))}, "T > 0 ∧ T < 0 holds"),
        ({"then": forall(1 - n, lambda k: T == 0)}, "range below 1 − n"),
        ({"then": forall(n, lambda k: forall(k - n, lambda h: T == 0))}, "range below k − n"),
        ({"then": total(-T, f) == 0}, "range below −T"),
        ({"then": If(n < 0, 5, 1) == 1}, "n < 0 holds"),
        ({"then": If(n > 0, T >= 0, T < 0)}, "¬(n > 0) holds"),
        ({"then": NEVER == (n < 0)}, "T > 0 ∧ T < 0 holds"),
        ({"then": v.recursion(n - n, 0, lambda s, k: s + 1) == 0}, "range below n − n"),
        ({"then": v.exists(n, lambda k: Implies(k > 0, k > 9))}, "Is And meant?"),
        ({"then": v.define("solves", [f], n > 0)(f)}, "not the suite's solves"),
        ({"then": x**k == x**k}, "exponent of x^k may be negative"),
        ({"given": {"h": x == 2 ** (n - 3)}, "then": x == x}, "exponent of 2^(n − 3)"),
        ({"given": {"few": n * m <= 6}, "then": n > 0}, "keep some size small"),
        ({"given": {"few": n * T <= 9000}, "then": n > 0}, "keep some size small"),
        ({"given": {"few": 2**n * m <= 99}, "then": n > 0}, "keep some size small"),
        ({"given": {"few": And(n * x <= 6, x >= 1)}, "then": n > 0}, "keep some size small"),
    ],
)
def test_a_theorem_that_says_little_gets_a_warning(fields, warning):
    found = result(**fields)
    assert found.verdict == "proved"
    assert warning in " ".join(found.warnings)


@pytest.mark.parametrize(
    "fields",
    [
        {"then": Or(x >= 0, x < 0)},
        {"then": forall(n - 3, lambda k: k + 3 < n)},
        {"then": If(x > 0, x, -x) >= 0},
        {"then": forall(n, lambda k: x**k == x**k)},
        {"given": {"large": n >= 3}, "then": x ** (n - 3) == x ** (n - 3)},
        {"given": {"pairs": 2 * T == n * (n - 1), "rows": m == n - 1}, "then": T >= 0},
        {"given": {"wide": n * m >= 6}, "then": n > 0},
    ],
)
def test_an_honest_one_gets_none(fields):
    found = result(**fields)
    assert (found.verdict, found.scope, found.warnings) == ("proved", "all", ())


def test_a_warning_is_in_the_table(run_file):
    outcome = run_file("Claim(id='c', then=forall(1 - n, lambda k: T == 0))")
    assert outcome.code == 0
    assert outcome.out.splitlines()[1].endswith("WARNING")
    assert "c: warning: No witness" in outcome.out


def test_real_runs_refute_what_is_false_only_when_large():
    found = result(given={**RUN, "zero": v.from_zero}, then=T <= 4 * n, expected="refuted")
    assert (found.counterexample.values["n"], found.counterexample.values["T"]) == (10, 45)


def test_a_witness_may_be_as_large_as_the_statement_asks():
    assert result(given={"wide": n >= 12}, then=n > 3).witness.values["n"] == 12


def test_a_given_run_or_given_values_count():
    matrix = diagonal(3)
    run = learn(matrix, RULES["demotion"], start=[0, 0, 40])
    late = {"given": RUN, "then": T <= 30, "expected": "refuted"}
    found = result(**late, counterexample=(matrix, run)).counterexample.values
    assert (found["T"], Matrix(found["a"])) == (run.errors, matrix)
    as_printed = json.loads(json.dumps(found, default=str))
    assert result(**late, counterexample=as_printed).counterexample.values == found


def test_given_values_are_completed():
    given = {"far": x * x == 289, "half": 2 * y == x}
    found = result(given=given, then=y != 0, witness={x: "17"})
    assert found.witness.values["y"] == Fraction(17, 2)


def test_given_values_that_do_not_do_are_named():
    claim = {"given": {"big": x > 5}, "then": x > 1}
    assert "hypothesis [big]" in result(**claim, witness={"x": 1}).warnings[0]
    found = result(**claim, counterexample={"x": 7}, expected="refuted")
    assert found.verdict == "proved"
    assert "meets the conclusion" in found.warnings[0]


def test_what_is_no_claim_is_refused_from_python_too():
    with pytest.raises(InputError, match="no proof below it"):
        verify(claims=[v.claim("bad", then=n < 0)])


def test_not_consistent_is_about_one_ranking_and_inconsistent_about_all():
    fails = Not(v.solves(f))
    assert result(given={"h": Not(v.consistent)}, then=fails).verdict == "refuted"

    def proof(proof):
        return proof.cite(v.LEMMAS["no_ranking_fits"], v=f)

    assert result(given={"h": v.inconsistent}, then=fails, proof=proof).verdict == "proved"


def test_show_gives_arities_and_a_varied_witness(edra):
    assert "real p(·), θ(·, ·), ρ(·)" in edra("show", "theorem-1").out
    witness = edra("show", "fact-2", "--json").json["witness"]
    assert len(set(witness["a"])) == len(witness["a"])
    assert set(witness["p"]) != {"0"}


def test_the_report_on_ones_own_claims(run_file, tmp_path):
    text = (
        "Claim(id='c', statement='<b>odd</b>', then=forall(1 - n, lambda k: T == 0))\n"
        "Claim(id='d', then=n > 0, proof=lambda p: p.have('too much', n > 1))"
    )
    assert run_file(text, "--out", tmp_path / "r.html", command="report").code == 3
    page = (tmp_path / "r.html").read_text("utf-8")
    for part in ("&lt;b&gt;odd", "No witness was found", "Failed step: too much", "mine.py:3"):
        assert part in page
    assert str(tmp_path) not in page
