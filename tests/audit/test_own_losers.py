"""Audits of a learner that picks its own loser, against brute force over refinements."""

import json
import random
from dataclasses import replace
from fractions import Fraction as F
from functools import cache

import pytest

from edra_core import RULES, InputError, Rule, refinements
from edra_core.formats import read_data
from edra_core.rules import EDCD
from edra_core.running.problem import problem_of
from edra_core.tableau import is_own_error, optima
from proofs.audit import audit, write_certificates
from proofs.audit.convergence import search
from proofs.audit.convergence.evidence.lasso import Lasso
from proofs.audit.convergence.orders.beam import Beam
from proofs.audit.convergence.words import waiting
from proofs.checker import check
from proofs.checker.errors import Invalid
from tests.audit.helpers import changed, checked, drafted, random_start
from tests.core.strategies import random_tableaux
from tests.core.test_own_losers import BOUNDED, DEVOICING


def brute_extremes(data, rule, start):
    @cache
    def erring(heights):
        return {pair.erc for pair in data.pairs if is_own_error(heights, pair)}

    @cache
    def visit(theta):
        heights = tuple(sorted(theta).index(x) for x in theta)
        later = [visit(rule.update(theta, erc)) for erc in erring(heights)]
        return (1 + min(x for x, _ in later), 1 + max(y for _, y in later)) if later else (0, 0)

    return visit(tuple(start))


@pytest.mark.parametrize("seed", range(30))
def test_the_extremes_are_those_of_brute_force(seed, monkeypatch):
    source = random.Random(seed)
    data = random_tableaux(source, n=source.choice([3, 4, 4]))
    start = random_start(source, data.matrix.n)
    found = audit(data, rules=[*RULES, "edcd"], start=start, sample=False, budget=2)
    for one in found.rules:
        assert "its own losers" in checked(drafted(found.problem, one))
        if one.verdict == "converges":
            assert (one.fewest.exact, one.most.exact) == brute_extremes(data, one.rule, start)
    assert [one.verdict for one in found.rules].count("converges") >= 4
    monkeypatch.setattr(search, "METHODS", (Beam,))
    (alone,) = audit(data, rules="calibrated", start=start, sample=False).rules
    assert alone.most.exact == found.rules[1].most.exact
    checked(drafted(found.problem, alone))


@cache
def lassos():
    found = []
    for seed in range(24):
        data = random_tableaux(random.Random(seed), n=5, inputs=6)
        result = audit(data, rules=Rule("2", demote="all"), sample=False, budget=0.3)
        if isinstance(result.rules[0].proof, Lasso):
            found.append(result)
    return found


def test_every_round_of_a_lasso_is_one_that_the_learner_can_make():
    assert sum(result.rules[0].proof.fair for result in lassos()) >= 2
    for result in lassos():
        (one,), pairs = result.rules, result.data.pairs
        theta, late = result.start, []
        for i in one.proof.prefix + one.proof.cycle * 30:
            assert is_own_error(theta, pairs[i])
            late = [*late, theta := one.rule.update(theta, pairs[i].erc)][-len(one.proof.cycle) :]
        heard = {pairs[i].tableau for i in one.proof.cycle}
        for tableau in set(result.data.tableaux) - heard if one.proof.fair else ():
            assert any(tableau.winner in optima(r, tableau) for x in late for r in refinements(x))
        assert ("keeps feeding" in checked(drafted(result.problem, one))) == one.proof.fair


def test_a_lasso_of_losers_that_cannot_be_output_is_refused():
    data = read_data(BOUNDED)
    (one,) = audit(data, rules="gla", losers="any", sample=False).rules
    assert one.verdict == "depends-on-order"
    assert "with any losers" in checked(drafted(problem_of(data, losers="any"), one))
    with pytest.raises(Invalid, match="is no error"):
        checked(drafted(problem_of(data), one))


def test_the_gla_converges_on_bounded_losers(edra, tmp_path):
    result = edra("audit", BOUNDED, "--rule", "gla", "--certificates", tmp_path, "--json")
    (gla,) = result.json["rules"]
    assert (result.code, result.json["losers"], gla["verdict"]) == (0, "own", "converges")
    assert (gla["fewest_errors"], gla["most_errors"]) == (10, 10)
    assert edra("check", tmp_path, "--data", BOUNDED).code == 0
    result = edra("audit", BOUNDED, "--rule", "gla", "--losers", "any", "--json")
    assert (result.code, result.json["rules"][0]["verdict"]) == (1, "depends-on-order")


def test_the_marks_are_held_against_the_data(edra, tmp_path):
    edra("audit", BOUNDED, "--rule", "gla", "--certificates", tmp_path / "out")
    (other := tmp_path / "other.csv").write_text(
        BOUNDED.read_text().replace(",rival,,1", ",rival,,2")
    )
    assert read_data(other).matrix == read_data(BOUNDED).matrix
    result = edra("check", tmp_path / "out", "--data", other)
    assert result.code == 1
    assert "its marks for /a/ are not theirs" in result.out


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("losers", "any", "some order of errors loops|more vectors"),
        ("losers", "mine", "must be own or any"),
        ("tableaux", None, "`tableaux` is missing"),
        ("tableaux", lambda x: x[1:], "do not give the rows"),
        ("tableaux.0", lambda x: x[::-1], "do not give the rows"),
        ("tableaux.0", lambda x: x[:1], "a winner and a loser"),
        ("tableaux.0.0.0", 0.0, "a mark is missing"),
        ("tableaux.0.1.0", 2, "more vectors|loops|makes more"),
        ("given", ["LWeee"], "do not satisfy row 8"),
        ("mean_trials", "199", "`mean_trials` is below"),
    ],
)
def test_a_changed_certificate_is_refused(path, value, message):
    found = audit(read_data(BOUNDED), rules="gla", sample=False)
    document = drafted(found.problem, found.rules[0])
    assert "before convergence is at most 200" in checked(document)
    with pytest.raises(Invalid, match=message):
        checked(changed(document, path, value))


def test_edcd_converges_by_its_theorem_from_any_start(edra, tmp_path):
    words = ["--rule", "edcd", "--start", "0,1/2,7,0,3", "--budget", 0, "--certificates", tmp_path]
    (one,) = edra("audit", "pater", *words, "--json").json["rules"]
    assert (one["verdict"], one["bound"], one["promote"]) == ("converges", "20", None)
    assert edra("check", tmp_path).code == 0
    document = json.loads((tmp_path / "audit.edcd.json").read_text())
    with pytest.raises(Invalid, match="the theorem must be one of"):
        checked(document | {"promote": "1", "demote": "all"})


@pytest.mark.parametrize(("source", "rule"), [("pater", "gla"), (BOUNDED, "gla")])
def test_no_failure_of_a_rule_passes_for_one_of_edcd(source, rule):
    found = audit(read_data(source), rules=rule, losers="any", sample=False)
    document = drafted(found.problem, found.rules[0]) | {"rule": EDCD.name}
    del document["promote"], document["demote"]
    with pytest.raises(Invalid):
        checked(document)


def test_given_rankings_are_rows_after_those_of_the_data(edra, tmp_path):
    words = ["--given", "Ident(voice) >> Dep", "--rule", "demotion", "--certificates", tmp_path]
    found, plain = (
        edra("audit", DEVOICING, *words, "--json").json,
        edra("audit", DEVOICING, "--json"),
    )
    assert [found[key] for key in ("ercs", "hash", "strata")] == [
        plain.json[key] for key in ("ercs", "hash", "strata")
    ]
    assert found["strata_with_given"][-1] == ["Dep"] != found["strata"][-1]
    (one,) = found["rules"]
    assert (
        one["shortest_order_labels"][one["shortest_order"].index(11)] == "given: Ident(voice) ≫ Dep"
    )
    result = edra("check", tmp_path, "--data", DEVOICING)
    assert result.code == 0
    assert "row 11 (given: Ident(voice) ≫ Dep)" in result.out


def test_a_conflict_names_the_given_ranking_only_if_it_needs_it(edra, tmp_path):
    result = edra("audit", DEVOICING, "--given", "Ident(voice) >> Max", "--certificates", tmp_path)
    assert result.code == 1
    assert "given: Ident(voice) ≫ Max" in result.out
    found = edra("audit", DEVOICING, "--given", "Ident(voice) >> Max", "--json").json
    assert (found["consistent"], found["consistent_with_given"]) == (True, False)
    assert (found["conflict"], found["rules"][0]["verdict"]) == ([2, 11], "never")
    assert edra("check", tmp_path, "--data", DEVOICING).code == 0
    conflict = DEVOICING.with_name("conflict.csv")
    a, b = read_data(conflict).constraints[:2]
    found = audit(read_data(conflict), given=[f'"{a}" >> "{b}"', f'"{b}" >> "{a}"'], sample=False)
    assert max(found.conflict.rows) < len(found.data.matrix)


def test_marks_too_large_to_write_leave_the_verdict_for_any_loser(tmp_path, monkeypatch):
    found = audit(random_tableaux(random.Random(1), inputs=60), rules="demotion", budget=0)
    size = write_certificates(found, tmp_path)[1].path.stat().st_size
    monkeypatch.setattr("proofs.audit.certificates.BYTES", size - 500)
    written = write_certificates(found, tmp_path)[1]
    assert "the marks: it is about any loser" in written.not_covered
    assert "with any losers" in checked(json.loads(written.path.read_text()))


def mean_trials(data, rule, losers):
    """Exactly, on the chain of vectors."""

    @cache
    def mean(theta):
        if losers == "any":
            trials = [erc if rule.is_error(theta, erc) else None for erc in data.matrix]
        else:
            best = [(t, optima(r, t)) for t in data.tableaux for r in refinements(theta)]
            trials = [
                None if t.winner in x else next(p.erc for p in t.pairs if p.loser == x[0])
                for t, x in best
            ]
        errors = [erc for erc in trials if erc]
        later = sum(mean(rule.update(theta, erc)) for erc in errors)
        return F(len(trials) + later, len(errors)) if errors else 0

    return mean((F(0),) * data.matrix.n)


@pytest.mark.parametrize("losers", ["own", "any"])
@pytest.mark.parametrize("seed", range(12))
def test_no_exact_chain_waits_longer_than_its_bound(seed, losers):
    source = random.Random(seed)
    data = random_tableaux(
        source, n=3, inputs=source.randint(1, 3), candidates=source.randint(2, 4)
    )
    for one in audit(data, rules=["calibrated", "edcd"], losers=losers, sample=False).rules:
        assert mean_trials(data, one.rule, losers) <= one.mean_trials


def test_a_tie_of_the_values_halves_the_chance_of_an_error(tmp_path):
    (path := tmp_path / "one.csv").write_text(",,,A,B\nx,a,1,0,1\n,b,0,1,0\n")
    data = read_data(path)
    (one,) = audit(data, rules="demotion").rules
    assert mean_trials(data, one.rule, "own") == one.mean_trials == 2


def test_never_survives_noise_unless_it_rests_on_the_size_of_a_step(edra, tmp_path):
    result = edra("audit", "pater", "--rule", "gla", "--certificates", tmp_path)
    assert "in every order, and with any noise." in result.out
    assert "whatever noise and plasticities it has" in edra("check", tmp_path).out
    found = audit(read_data("pater"), rules="gla", start=[1, 0, 0, 0, 0], sample=False)
    (one,) = found.rules
    assert (one.verdict, one.proof.survives_noise) == ("never", False)
    with pytest.raises(Invalid, match="high enough before any update"):
        checked(changed(drafted(found.problem, one), "proof.noise", True))


def test_a_tie_is_a_finding(edra, tmp_path):
    (tied := tmp_path / "tied.csv").write_text(",,,A,B\nx,a,1,0,1\n,b,0,0,1\n,c,0,1,0\n")
    result = edra("audit", tied)
    assert (result.code, result.out[:21]) == (1, "No ranking will work:")
    assert edra("report", tied, "--budget", 0, "--out", tmp_path / "r.html").code == 1
    (ercs := tmp_path / "rows.txt").write_text("WL\nee\n")
    assert edra("audit", ercs).code == 0


@pytest.mark.parametrize("promotion", [10**15, 10**30, f"1/{10**15}"])
def test_a_promotion_that_the_solver_refuses_is_no_crash(edra, promotion):
    result = edra("audit", "pater", "--promote", promotion, "--budget", 0.2, "--json")
    assert result.err == ""
    assert result.json["rules"][0]["verdict"] == ("converges" if "/" in str(promotion) else "never")


def test_several_rules_in_any_letter_case(edra):
    words = ["--rule", "EDCD", "--rule", "gla", "--rule", "gla", "--promote", "1/7", "--budget", 0]
    rules = edra("audit", "pater", *words, "--json").json["rules"]
    assert [one["rule"] for one in rules] == ["edcd", "gla", "1/7"]


def test_the_default_audit_of_wolof_is_short(edra, shared):
    wolof = shared / "data/tableaux/praat_wolof"
    words = [f"{wolof}.OTGrammar", "--winners", f"{wolof}.PairDistribution", "--budget", 1]
    out = edra("audit", *words).out
    assert len(out.splitlines()) <= 35
    assert "·" not in out
    assert "·" in edra("audit", *words[:-1], 0, "--verbose").out


def test_a_lasso_whose_loser_cannot_be_output_in_a_later_round_is_refused():
    document = {
        "kind": "audit-endless",
        "matrix": ["WLWW", "WLeW", "eWLW", "eWWL"],
        "strata": [[1], [2], [3], [4]],
        "promote": "2",
        "demote": "all",
        "tableaux": [
            [[0, 1, 0, 0], [1, 0, 1, 1], [2, 0, 0, 1]],
            [[0, 0, 1, 0], [0, 1, 0, 1]],
            [[0, 0, 0, 1], [0, 1, 1, 0]],
        ],
        "start": ["0"] * 4,
        "proof": {"by": "lasso", "prefix": [], "cycle": [1, 3, 4]},
    }
    assert "errs for ever" in checked(document)
    with pytest.raises(Invalid, match="in a later round of the cycle, the learner may not output"):
        checked(document | {"losers": "own"})


def test_inputs_that_are_never_drawn_are_said_not_to_count():
    rows = [["Input", "Output", "Frequency", "A", "B"], ["i", "a", 1, 0, 1], ["i", "b", 0, 1, 0]]
    said = [waiting(audit(read_data(x), rules="gla")) for x in (rows, [*rows, ["j", "a", 1, 0, 0]])]
    assert said[1] == f"{said[0]} Only inputs with a winner and a loser count."


@pytest.mark.parametrize("fixed", [True, False])
def test_the_check_says_when_fixed_rankings_are_left_aside(tmp_path, fixed):
    data = replace(read_data(DEVOICING), fixed=((1, 4),))
    write_certificates(audit(data, rules="edcd", fixed=fixed, sample=False), tmp_path)
    for one in check(tmp_path, data=data).certificates:
        assert (one.valid, "fixed rankings are left aside" in one.statement) == (True, not fixed)


@pytest.mark.parametrize("runs", [[], ["--runs", 2]])
def test_no_default_limit_stops_a_run_that_weights_bound(edra, tmp_path, monkeypatch, runs):
    for module in ("fast", "running", "sampling"):
        monkeypatch.setattr(f"edra_core.{module}.MAX_ERRORS", 5)
    (path := tmp_path / "row.txt").write_text("WWL\n")
    assert edra("run", path, "--rule", "gla", "--start", "0,0,40", *runs).code == 0
    assert edra("run", "pater", "--rule", "gla", *runs).code == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda data: audit(data, rule="gla"), "no argument rule= here; the nearest is rules="),
        (lambda data: audit(data, budget=None), "give seconds"),
        (lambda data: audit(data, rules=3), "a list of them"),
        (lambda data: write_certificates(data, "out"), "give what `audit`"),
        (lambda data: check(BOUNDED.parents[1] / "stored/audit-2", data="x"), "what read_data"),
    ],
)
def test_a_wrong_argument_gets_its_remedy(call, message):
    with pytest.raises(InputError, match=message):
        call(read_data("pater"))
