"""`edra rule`: a rule on all consistent data."""

import json
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

from edra_core import InputError, Matrix, Rule, learn, stratify
from edra_core.fast import learn_fast
from proofs.audit import decide_rule, write_certificates
from proofs.audit.ratio import is_affine_in_l, pieces
from proofs.audit.rule import conditions, excess
from proofs.checker import check
from proofs.checker.audit.promotion import promotions
from proofs.checker.errors import Invalid
from tests.audit.helpers import changed, checked, converges_within, loaded

n, spread = sympy.symbols("n Δ")
ROOM = spread + n * (n - 1) / 2


def assert_the_excess_is_in_the_matrix(decision):
    (l, w), rule = decision.excess, decision.rule
    assert (l, w) in {(len(row.losers), len(row.winners)) for row in decision.witness.data.matrix}
    assert rule.promote(l, w) * w > (1 if rule.demote == "all" else l)


@pytest.mark.parametrize(
    ("promote", "scale"),
    [
        ("0", 1),
        ("l/(w+1)", n),
        ("l/(2*w)", 2),
        ("l/(w+0.5)", 2 * n - 1),
        ("l/(w+1/w)", (n - 1) ** 2 + 1),
        ("1/w", (n - 1) * n ** (n - 1)),
        ("l/w", (n - 1) * n ** (n - 1)),
        ("min(1,l/w)", (n - 1) * n ** (n - 1)),
        ("l/w^2", (n - 1) * n ** (n - 1)),
        ("min(1, l/(w+1))", n),
        ("max(0, l-1)/w", 1),
        ("l/(w*w-2*w+2)", (n - 1) * n ** (n - 1)),  # above l/w only between w = 1 and w = 2
    ],
)
def test_converges(promote, scale):
    decision = decide_rule(Rule(promote), budget=0)
    assert decision.verdict == "converges"
    assert sympy.expand(sympy.sympify(decision.bound) - scale * ROOM) == 0
    assert json.loads(decision.certificate)["kind"] == "theorem"


@pytest.mark.parametrize(
    "rule",
    [
        Rule("1", demote="all"),
        Rule("2*l/w"),
        Rule("1/2"),
        Rule("l/(w+1)", demote="all"),
        Rule("1.01*l/w"),
        Rule("l*l/w"),
        Rule("max(1/2,l/w)"),
        Rule("max(0,3-w)+1/w"),
    ],
    ids=lambda rule: rule.name,
)
def test_diverges(rule, tmp_path):
    decision = decide_rule(rule)
    matrix = decision.witness.data.matrix
    assert decision.verdict == "diverges"
    assert_the_excess_is_in_the_matrix(decision)
    assert stratify(matrix).consistent
    assert not learn(matrix, rule, max_errors=300).converged
    assert not converges_within(matrix, rule, decision.witness.start, 10)
    (written,) = write_certificates(decision, tmp_path)
    assert checked(loaded(written)).endswith("never converges; the matrix is consistent")


@pytest.mark.parametrize(
    "rule",
    [
        Rule("0/(l*l-61*w*w-1)"),  # undefined, but first at l = 1766319049
        Rule("0" + "*l" * 40),
        Rule("0*l^40"),
    ],
    ids=lambda rule: rule.name,
)
def test_undecided(rule, tmp_path):
    decision = decide_rule(rule, budget=0.05)
    assert (decision.verdict, decision.bound, decision.witness) == ("undecided", None, None)
    assert write_certificates(decision, tmp_path)[0].path is None


@pytest.mark.parametrize(
    ("promote", "theorem"), [("0", "demote-all.factorial"), ("1/w", "demote-all.bound")]
)
def test_demoting_all_converges_up_to_one_over_w(promote, theorem):
    decision = decide_rule(Rule(promote, demote="all"), budget=0)
    assert (decision.verdict, decision.theorem) == ("converges", theorem)
    assert sympy.sympify(decision.bound).subs({n: 3, spread: 0}) in (5, 3240)


@pytest.mark.parametrize(
    ("rule", "columns"),
    [
        (Rule("1/10"), 23),
        (Rule("1/100"), 203),
        (Rule("2/(w*w)"), 11),
        (Rule("l/(3*w)", demote="all"), 10),
        (Rule("l/(2*w*w)", demote="all"), 12),
    ],
    ids=lambda x: getattr(x, "name", x),
)
def test_a_ladder_needs_no_search(rule, columns, tmp_path):
    decision = decide_rule(rule, budget=0)
    matrix = decision.witness.data.matrix
    assert (decision.never, decision.ladder.columns, matrix.n) == (True, columns, columns)
    assert_the_excess_is_in_the_matrix(decision)
    assert not learn(matrix, rule, order="random", max_errors=50).converged
    assert "never converges" in checked(loaded(write_certificates(decision, tmp_path)[0]))


@pytest.mark.parametrize("promote", ["l*l/(w*w)", "l*l/(3*w*w)", "3*(l-1)/(w*w)"])
def test_a_pump_shows_one_endless_order_and_no_more(promote, tmp_path, monkeypatch):
    monkeypatch.setattr("proofs.audit.rule.staircases.SIZES", ())
    decision = decide_rule(Rule(promote))
    matrix, lasso = decision.witness.data.matrix, decision.witness.rules[0].proof
    assert (decision.verdict, decision.never) == ("diverges", False)
    assert_the_excess_is_in_the_matrix(decision)
    order = lasso.prefix + 3 * lasso.cycle
    assert learn_fast(matrix, decision.rule, order=order).errors == len(order)
    statement = checked(loaded(write_certificates(decision, tmp_path)[0]))
    assert ("errs for ever in some order" in statement, "never" in statement) == (True, False)


@pytest.mark.parametrize(
    "promote", ["l*l/(w*w)", "(2*l-1)/w", "(2*l-1)/(w*w)", "l-1", "(3*l-2)/(2*w*w)"]
)
def test_a_ladder_of_blocks_always_has_a_row_to_feed(promote, tmp_path):
    decision = decide_rule(Rule(promote), budget=0)
    matrix, l = decision.witness.data.matrix, decision.ladder.l
    assert (decision.verdict, decision.never) == ("diverges", False)
    assert (matrix.n, stratify(matrix).consistent) == (decision.ladder.columns, True)
    assert_the_excess_is_in_the_matrix(decision)
    rows = [(row.winners, row.losers) for row in matrix]
    theta, order, draw = [0] * matrix.n, [], Random(0)
    while len(order) < 150:
        lowest = [min(theta[k : k + l]) for k in range(0, matrix.n, l)]
        order.append(
            draw.choice(
                [
                    i
                    for i, (winners, losers) in enumerate(rows)
                    if all(theta[h] == lowest[h // l] <= lowest[losers[0] // l] for h in winners)
                ]
            )
        )
        winners, losers = rows[order[-1]]
        for k in winners + losers:
            theta[k] += decision.rule.promote(l, len(winners)) if k in winners else -1
    run = learn(matrix, decision.rule, order=order)
    assert (run.errors, list(run.final)) == (len(order), theta)
    statement = checked(loaded(write_certificates(decision, tmp_path)[0]))
    assert f"{matrix.n} columns" in statement
    assert ("errs for ever in some order" in statement, "never" in statement) == (True, False)


@pytest.mark.parametrize("promote", ["l*l/(1000000*w*w)", "l/w+(l-1)/(1000000000*w*w*w)"])
def test_blocks_are_checked_by_their_sizes(promote, tmp_path):
    decision = decide_rule(Rule(promote), budget=0.05)
    assert (decision.verdict, decision.witness, decision.never) == ("diverges", None, False)
    document = loaded(write_certificates(decision, tmp_path)[0])
    assert "errs for ever in some order" in checked(document)
    for path, value, message in [
        ("promote", "l/w", "can lower"),
        ("ladder.l", "1", "can lower"),
        ("ladder.height", "1", "can lower"),
        ("ladder.flat", lambda x: str(int(x) - 1), "can spread"),
        ("ladder.flat", None, "or it has blocks"),
    ]:
        with pytest.raises(Invalid, match=message):
            checked(changed(document, path, value))


@pytest.mark.parametrize("promote", ["1/1000000", "1.00001/(w*w)"])
def test_a_ladder_too_large_to_write(promote, tmp_path, monkeypatch):
    decision = decide_rule(Rule(promote), budget=0)
    assert (decision.verdict, decision.witness) == ("diverges", None)
    document = loaded(write_certificates(decision, tmp_path)[0])
    assert f"{decision.ladder.columns} columns" in checked(document)
    key = "ladder.height" if decision.ladder.alone_from else "ladder.w"
    for path, value in [("promote", "1/w"), ("ladder.l", "2"), (key, lambda x: str(int(x) // 2))]:
        with pytest.raises(Invalid, match=r"can lower|l = 1 unless"):
            checked(changed(document, path, value))


@pytest.mark.parametrize(
    "rule", [Rule("min(1,l/w)"), Rule("min(1/2,1/w)", demote="all")], ids=lambda rule: rule.name
)
def test_a_bound_with_a_choice_has_an_explicit_proof(rule, tmp_path):
    write_certificates(decide_rule(rule, budget=0), tmp_path)
    (one,) = check(tmp_path).certificates
    assert (one.status, one.solver_steps, one.proofs_found) == ("valid", (), 0)


@pytest.mark.parametrize(
    "text",
    [
        "min(1,l/w)",
        "max(1/2,l/w,w-3)",
        "max(0,1/(2*w-5))+min(l,2)^2",
        "min(l-w,1/(l-2.5))^-0*max(l,w)^-2",
        "5+max(-l/(w-1.5),-4)",
    ],
)
def test_the_pieces_and_the_checker_agree_with_the_promotion(text):
    promote, points = Rule(text).promote, set(product(range(1, 7), repeat=2))
    amounts = {point: promote(*point) for point in points}
    assert promotions(text, points) == amounts
    for point in points:
        held = [p for p in pieces(promote, *point) if all(x <= y for x, y in p.where)]
        assert {Fraction(p.top, p.bottom) for p in held} == {amounts[point]}


@pytest.mark.parametrize("text", ["9^9^9", "w^l", "w^0.5", "((9^99)^99)^99", "min(l)", "max(*l,w)"])
def test_the_checker_refuses_what_is_no_promotion(text):
    with pytest.raises(Invalid, match="promotion"):
        promotions(text, {(1, 1)})


def test_a_choice_that_depends_on_l_is_not_affine():
    texts = ["min(1,l/w)", "l^2", "l^-1", "l*min(1,2/w)", "l/w^2"]
    assert [is_affine_in_l(Rule(text).promote) for text in texts] == [False] * 3 + [True] * 2


def test_a_rule_by_its_name():
    assert repr(decide_rule("Demotion")) == (
        "<demotion: converges; at most n*(n - 1)/2 + Δ errors, by falling-sum>"
    )
    assert repr(decide_rule("gla", budget=0)) == (
        "<gla: diverges; no order converges on a consistent matrix of 5 columns>"
    )
    with pytest.raises(InputError, match="edcd has no promotion"):
        decide_rule("edcd")


def test_only_the_kernel_says_converges(monkeypatch):
    monkeypatch.setattr(conditions, "_holds", lambda *_: True)
    monkeypatch.setattr(excess, "on_a_grid", lambda _: [])
    assert decide_rule(Rule("l/(w+1)+w/1000000"), budget=0).verdict == "diverges"


@pytest.mark.parametrize(
    ("promote", "message"),
    [
        ("l-w", "at l = 1, w = 2 is negative"),
        ("min(1,30-w)", r"at l = \d+, w = \d{2,} is negative"),
        ("min(0,1/(w-40)^2)", r"at l = \d+, w = 40 divides by zero"),
        ("1/(w-1)", "at l = 1, w = 1 divides by zero"),
        ("0/(w-100)", r"at l = \d+, w = 100 divides by zero"),
        ("0/(1/(l-50))", r"at l = 50, w = \d+ divides by zero"),
        ("(1000-w)/(1000*w)", r"at l = \d+, w = \d{4,} is negative"),
    ],
)
def test_a_promotion_must_be_defined_and_non_negative_everywhere(promote, message):
    with pytest.raises(InputError, match=message):
        decide_rule(Rule(promote))


def test_command(edra, tmp_path):
    converges = edra("rule", "--promote", "l/(2*w)", "--json", "--certificates", tmp_path / "a")
    assert (converges.code, converges.json["matrix"]) == (0, None)
    assert converges.json["bound"] in edra("rule", "--promote", "l/(2*w)").out
    diverges = edra("rule", "--rule", "gla", "--json", "--certificates", tmp_path / "b")
    assert (diverges.code, diverges.json["bound"]) == (1, None)
    assert stratify(Matrix(diverges.json["matrix"])).consistent
    assert diverges.json["matrix"][0] in edra("rule", "--rule", "gla").out
    assert [edra("check", tmp_path / name).code for name in "ab"] == [0, 0]
    blocks = edra("rule", "--promote", "l*l/(w*w)", "--budget", 0)
    assert (blocks.code, "does not show that every order fails" in blocks.out) == (1, True)
    assert edra("rule", "--promote", "0" + "*l" * 40).code == 3
    assert edra("rule", "--promote", "l-w").code == 2
