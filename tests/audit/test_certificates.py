"""The checker accepts what an audit writes, and nothing false."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

import proofs.checker
from edra_core import RULES, Matrix, Rule, diagonal, learn, pater, stratify
from proofs.audit import audit, certificates, write_certificates
from proofs.audit.convergence import search
from proofs.audit.convergence import words as wording
from proofs.audit.convergence.evidence.cases import DeadEnd
from proofs.audit.convergence.evidence.ceilings import Ceilings
from proofs.audit.convergence.evidence.theorem import theorems
from proofs.audit.convergence.orders.beam import Beam
from proofs.audit.rule import ladders
from proofs.audit.rule.result import Ladder
from proofs.checker import fields
from proofs.checker.audit import PINS, TooLarge, pinned
from proofs.checker.audit import check as check_audit
from proofs.checker.errors import Invalid
from proofs.claims import CLAIMS
from proofs.kernel.terms import expand
from proofs.verdict.statement import statement_hash
from tests.audit.helpers import (
    SOME_RULES,
    changed,
    checked,
    converges_within,
    drafted,
    extremes,
    loaded,
    one,
    random_matrix,
    random_start,
)

CYCLE = Matrix(["WLe", "eWL", "WeL", "LeW", "eeW"])
SAMPLES = {
    "theorem": (pater(), RULES["calibrated"], None),
    "theorem-3": (pater(), RULES["borderline"], None),
    "exhaustion": (pater(), Rule("3/4"), None),
    "cases": (pater(), RULES["gla"], None),
    "twins": (Matrix(["WWLLWWee", "eeWWLLWW", "eeeeWWLL"]), Rule("l*l/w"), None),
    "closed": (pater(), RULES["gla"], [3, 0, Fraction(1, 2), 0, 0]),
    "lasso": (Matrix([*pater(), "eWLee"]), RULES["gla"], None),
    "weights": (Matrix(["WLLW", "eWLW", "eeWL"]), RULES["borderline"], [0, 1, 0, 2]),
    "ceilings": (Matrix(["WLLe", "eWLW", "eWeL"]), RULES["gla"], None),
    "conflict": (CYCLE, RULES["gla"], None),
}


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    found = {}
    for name, (matrix, rule, start) in SAMPLES.items():
        result = audit(matrix, rules=[rule], start=start, budget=0.3, sample=False)
        if name in ("theorem", "theorem-3"):
            (general, *_) = theorems(rule, rule.amounts(matrix), result.start)
            (only,) = result.rules
            result = replace(result, rules=(replace(only, proof=general),))
        data, verdict = write_certificates(result, tmp_path_factory.mktemp(name))
        found[f"{name}.data"], found[name] = loaded(data), loaded(verdict)
    for name, rule in (("factorial", "0"), ("all", "1/w")):
        matrix = Matrix(["WLLe", "eWWL"])
        found[name] = drafted(matrix, one(matrix, Rule(rule, demote="all"), budget=0))
    ladder = ladders.witness(Rule("1/2"), Ladder(1, 3, 1))
    found["fusions"] = drafted(ladder.data.matrix, ladder.rules[0])
    with patch.object(search, "METHODS", (Ceilings, Beam)):
        for name in ("weights", "ceilings"):
            matrix, rule, start = SAMPLES[name]
            found[name] = drafted(matrix, one(matrix, rule, start=start), start)
    return found


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cases.data", "the 4 × 5 matrix WLWee eWLWe eeWLW eeeWL is consistent"),
        ("conflict.data", "and none of them can be dropped"),
        ("conflict", "never converges; the matrix is inconsistent"),
        ("theorem", "by falling-sum, after at most 30 errors; the most errors of any order are 9"),
        ("theorem-3", "are 28; the fewest errors of a converging order are 20"),
        ("exhaustion", "promotes by 3/4 and demotes the undominated Ls converges in every order"),
        ("cases", "start of zeros, the rule that promotes by 1 and demotes all Ls never converges"),
        ("twins", "never converges; the matrix is consistent"),
        ("closed", "never converges"),
        ("lasso", "depends on the order"),
        ("weights", "by weighted-sum, after at most"),
        ("ceilings", "by ceilings, after at most"),
        ("factorial", "by demote-all.factorial, after at most 23 errors"),
        ("all", "by demote-all.bound"),
        ("fusions", "never converges; the matrix is consistent"),
    ],
)
def test_statement(documents, name, words):
    assert words in checked(documents[name])


@pytest.mark.parametrize(
    ("name", "path", "value", "cause"),
    [
        ("cases.data", "strata", lambda x: x[::-1], "do not satisfy"),
        ("cases.data", "strata", [[1, 2], [3], [4], [5]], "do not satisfy"),
        ("cases.data", "strata", lambda x: x[1:], "each column once"),
        ("cases.data", "strata.0", [True], "whole numbers"),
        ("cases.data", "matrix.3", "eeeeL", "do not satisfy"),
        ("cases.data", "matrix.3", "eexWL", "rows of W, L and e"),
        ("cases.data", "kind", "audit-conflict", "irreducible"),
        ("conflict.data", "conflict", lambda x: x[1:], "some ranking satisfies"),
        ("conflict.data", "conflict", [], "some ranking satisfies"),
        ("conflict.data", "conflict", [1, 2, 3, 4], "can be dropped"),
        ("conflict.data", "conflict", lambda x: x + x, "twice"),
        ("conflict", "conflict", [5], "some ranking satisfies"),
        ("conflict", "kind", "audit-converges", "strata"),
        ("theorem", "proof.scale", "2", "less than"),
        ("theorem", "proof.scale", "-3", "less than"),
        ("theorem", "proof.bound", "29", "not the bound"),
        ("theorem", "proof.theorem", "theorem-3", "not the bound"),
        ("theorem", "proof.certificate", {"id": "theorem-3"}, "does not prove"),
        ("theorem", "start.4", "1", "not the bound"),
        ("theorem", "promote", "l/w", "less than"),
        ("theorem", "promote", "0-1", "negative"),
        ("theorem", "promote", "1/(w-1)", "divides by zero"),
        ("theorem", "promote", "l**w", "must be a whole number"),
        ("theorem", "promote", "__import__('os')", "may hold only"),
        ("theorem", "promote", "(" * 499 + "l" + ")" * 499, "cannot be read"),
        ("theorem-3", "promote", "1", "more than l/w"),
        ("theorem-3", "most.order", lambda x: x[:-1], "does not converge"),
        ("theorem-3", "most.order", lambda x: [*x, 1], "no error"),
        ("exhaustion", "proof.vectors", lambda x: x - 1, "more vectors"),
        ("exhaustion", "proof.vectors", 10**12, "more memory"),
        ("exhaustion", "kind", "audit-never", "some order converges"),
        ("cases", "proof.cases", lambda x: x[:-1], "left open"),
        ("cases", "proof.cases", lambda x: x + x, "more cases"),
        ("cases", "proof.cases", lambda x: x[4:5], "does not assume"),
        ("cases", "proof.cases.4.multipliers.1.2", "3", "can raise"),
        ("cases", "proof.cases.4.multipliers.1.2", "-2", "positive"),
        ("cases", "proof.cases.4.multipliers", [], "high enough"),
        ("cases", "start.0", "6", "high enough"),
        ("cases", "promote", "3/4", "can raise"),
        ("cases", "matrix", lambda x: [*x, "WeLee"], "can raise"),
        ("twins", "start.1", "1/2", "does not assume|can raise"),
        ("closed", "kind", "audit-converges", "loops"),
        ("closed", "proof.vectors", 0, "more vectors"),
        ("lasso", "proof.cycle", [], "empty"),
        ("lasso", "proof.cycle", lambda x: x[:1], "later round"),
        ("lasso", "converging", lambda x: x[:-1], "does not converge"),
        ("lasso", "proof.fair", 1, "no bool"),
        ("weights", "proof.floors.0", "1", "above the start"),
        ("weights", "proof.floors.3", "-2", "no W has a floor"),
        ("weights", "proof.floors.3", "-4", "not the bound"),
        ("weights", "proof.weights.0", "-1", "negative"),
        ("weights", "proof.weights.1", "99/100", "less than 1"),
        ("weights", "proof.weights", lambda x: x[1:], "one value a column"),
        ("weights", "promote", "l*l*l/w", "less than 1"),
        ("weights", "demote", "all", "another way"),
        ("weights", "most.vectors", 1, "more vectors"),
        ("weights", "proof.certificate", 7, "does not prove"),
        ("weights", "proof.theorem", "ladder", "must be one of"),
        ("ceilings", "proof.ceilings", lambda x: x[:-1], "under none"),
        ("ceilings", "proof.ceilings", [], "above the start"),
        ("ceilings", "start.1", "9", "above the start"),
        ("ceilings", "proof.weights.0", "0", "less than 1"),
        ("ceilings", "proof.bound", "1", "not the bound"),
        ("ceilings", "promote", "2", "under none"),
        ("ceilings", "demote", "undominated", "demotes all"),
        ("factorial", "promote", "1/9", "promotes"),
        ("factorial", "start.0", "1", "not the bound"),
        ("factorial", "demote", "undominated", "another way"),
        ("all", "promote", "l/w", "more than 1/w"),
        ("fusions", "proof.groups.0", lambda x: x[1:], "just one W"),
        ("fusions", "proof.groups", lambda x: x[:-1], "does not assume"),
        ("fusions", "proof.multipliers.1", [2, 1, "1"], "does not assume"),
        ("fusions", "promote", "2/5", "can raise"),
        ("fusions", "start.0", "99", "high enough"),
        ("lasso", "kind", "audit-never", "by cases or by exhaustion"),
        ("lasso", "kind", "audit-proved", "no such kind"),
    ],
)
def test_tampering(documents, name, path, value, cause):
    with pytest.raises(Invalid, match=cause):
        checked(changed(documents[name], path, value))


def test_each_pin_has_its_proof_with_no_solver_step():
    report = proofs.checker.check(Path(pinned.__file__).parent)
    assert {one.id: one.hash for one in report.certificates if one.status == "valid"} == PINS
    assert not any(one.solver_steps or one.proofs_found for one in report.certificates)


def test_a_pinned_theorem_is_replayed(edra, tmp_path, monkeypatch):
    edra("audit", "pater", "--rule", "demotion", "--certificates", tmp_path)
    assert (tmp_path / "audit.demotion.json").stat().st_size < 1000
    shipped = pinned.certificate_of
    monkeypatch.setattr(pinned, "certificate_of", lambda name: shipped(name) | {"steps": []})
    assert edra("check", tmp_path).code == 1


def test_the_pins_are_the_statements_of_the_suite():
    """If this fails, read the new statement beside its use before changing its pin."""
    assert {name: statement_hash(expand(CLAIMS[name].formula.term)) for name in PINS} == PINS


def test_the_extremes_cannot_be_swapped(documents):
    document = documents["theorem-3"]
    with pytest.raises(Invalid, match="more than 20"):
        checked(changed(document, "most.order", document["fewest"]["order"]))
    with pytest.raises(Invalid, match="converges after 20"):
        checked(changed(document, "fewest", document["most"]))


@pytest.mark.parametrize("name", ["weights", "ceilings"])
def test_a_pruned_search_finds_a_longer_order(documents, name):
    matrix, rule, start = SAMPLES[name]
    shorter = [i + 1 for i in one(matrix, rule, start=start).fewest.order]
    assert documents[name]["most"]["pruned"]
    with pytest.raises(Invalid, match=f"more than {len(shorter)} errors"):
        checked(documents[name] | {"most": {"order": shorter, "vectors": 999, "pruned": True}})


def test_a_lasso_that_withholds_a_row_cannot_pass_for_fair(documents):
    assert "keeps feeding every row" in checked(documents["lasso"])
    matrix = Matrix(["LWWLee", "LeeWLW", "LeeeWe", "WWWLLW", "LWeeWW", "WLeWee"])
    result = one(matrix, Rule("2", demote="all"), budget=0.1)
    assert (result.verdict, result.fair) == ("depends-on-order", "undecided")
    assert "only if data are withheld, as far as is known" in wording.failure(result)
    document = drafted(matrix, result)
    assert "keeps feeding" not in checked(document)
    with pytest.raises(Invalid, match="not fair"):
        checked(changed(document, "proof.fair", True))


def test_no_theorem_covers_demoting_several_ls(documents):
    document = changed(documents["theorem"], "matrix.0", "WLWeL")
    with pytest.raises(Invalid, match="demoting several Ls"):
        checked(changed(document, "demote", "all"))


def test_a_twin_cannot_carry_a_weight_of_its_own(documents):
    """The second L is demoted with the first, so θ1 − θ3 rises like θ1 − θ2."""
    cases = [{"split": 1}, {"multipliers": [[1, 3, "1"]]}]
    forged = {"matrix": ["WLL"], "strata": [[1], [2, 3]], "start": ["0"] * 3, "promote": "0"}
    with pytest.raises(Invalid, match="does not assume"):
        checked(documents["twins"] | forged | {"proof": {"by": "cases", "cases": cases}})


def test_a_dead_end(tmp_path, monkeypatch):
    monkeypatch.setattr("proofs.audit.convergence.evidence.lasso.repeats", lambda *_: False)
    monkeypatch.setattr("proofs.audit.convergence.orders.fair.repeats", lambda *_: False)
    monkeypatch.setattr("proofs.audit.convergence.search.MEMORY", 1)
    matrix = Matrix([*pater(), "WLeeW"])
    result = audit(matrix, rules=[RULES["gla"]], start=[4, 2, 5, 0, 0], budget=0.1, sample=False)
    assert isinstance(result.rules[0].proof, DeadEnd)
    document = loaded(write_certificates(result, tmp_path)[1])
    assert "depends on the order" in checked(document)
    with pytest.raises(Invalid, match="high enough"):
        checked(changed(document, "proof.prefix", []))


def test_every_verdict_on_random_data_is_certified(tmp_path, monkeypatch):
    source, kinds = Random(4), set()
    for _ in range(25):
        n = source.randint(4, 5)
        matrix = Matrix([*pater(n), *random_matrix(source, n, 1)][source.randint(0, 1) :])
        result = audit(
            matrix, rules=SOME_RULES[3:], start=random_start(source, n), budget=0.1, sample=False
        )
        for each, written in zip(
            result.rules, write_certificates(result, tmp_path)[1:], strict=True
        ):
            assert (written.path is None) == (each.proof is None)
            kinds.add(written.path and loaded(written)["kind"])
    assert kinds >= {"audit-converges", "audit-never", "audit-depends-on-order"}


def test_what_does_not_fit_is_named(tmp_path, monkeypatch):
    result = audit(pater(), rules=[RULES["borderline"], Rule("9/10")])
    monkeypatch.setattr(fields, "MAX_WORK", 25_000)
    _, by_theorem, by_exhaustion = write_certificates(result, tmp_path)
    assert by_theorem.not_covered == ("the mean number of trials", "the most errors")
    assert "most errors" not in checked(loaded(by_theorem))
    assert by_exhaustion.path is None
    assert "more work" in by_exhaustion.not_covered[0]
    monkeypatch.setattr(certificates, "BYTES", 10)
    assert {x.path for x in write_certificates(result, tmp_path)} == {None}


def test_an_order_that_meets_the_bound_needs_no_search(tmp_path):
    result = audit(diagonal(20), rules=[RULES["demotion"]], budget=0.1)
    written = write_certificates(result, tmp_path)[1]
    assert "the most errors of any order are 190" in checked(loaded(written))
    assert written.not_covered == ("the bounds found on the fewest errors",)


def test_an_oversized_start_is_refused(documents):
    with pytest.raises(TooLarge, match="bits"):
        checked(changed(documents["cases"], "start.0", "1/" + "7" * 3000))


JUNK = [
    None,
    True,
    0,
    -1,
    1,
    2,
    3,
    10**30,
    1.0,
    "",
    "1",
    "1/2",
    "1/0",
    "2",
    "l",
    "all",
    [],
    {},
    [[]],
]


def mutated(source, value):
    if type(value) is dict and value and source.random() < 0.95:
        key = source.choice(list(value))
        return value | {key: value[key] if key == "certificate" else mutated(source, value[key])}
    if type(value) is list and value and source.random() < 0.95:
        i = source.randrange(len(value))
        middle = source.choice([[], [value[i]] * 2, *[[mutated(source, value[i])]] * 4])
        return value[:i] + middle + value[i + 1 :]
    if type(value) is str and value and not value.strip("WLe"):
        i = source.randrange(len(value))
        return value[:i] + source.choice("WLe") + value[i + 1 :]
    return source.choice(JUNK)


def test_a_mutant_is_refused_or_true(documents):
    source, accepted, refused = Random(5), set(), 0
    for _ in range(2500):
        document = mutated(source, source.choice(list(documents.values())))
        try:
            statement = checked(document if type(document) is dict else {})
        except Invalid:
            refused += 1
            continue
        if statement in accepted:
            continue
        accepted.add(statement)
        matrix = Matrix(document["matrix"])
        assert stratify(matrix).consistent == ("is consistent" in statement)
        if "the rule" in statement and "is consistent" in statement:
            rule = Rule(document["promote"], demote=document["demote"])
            start = [Fraction(value) for value in document["start"]]
            if "never" in statement:
                assert not converges_within(matrix, rule, start, 12)
            elif "depends" in statement:
                rows = [
                    i - 1 for i in document["proof"]["prefix"] + document["proof"]["cycle"] * 20
                ]
                assert learn(matrix, rule, start=start, order=rows).errors == len(rows)
            elif "converges in every order" in statement:
                most = extremes(matrix, rule, start)[1]
                assert all(int(x) >= most for x in re.findall(r"at most (\d+)", statement))
                assert all(int(x) == most for x in re.findall(r"any order are (\d+)", statement))
    assert refused > 1000
    assert len(accepted) > 60


def test_long_weights_over_ceilings_are_paid_for(monkeypatch):
    def converges(weight):
        proof = {"by": "ceilings", "ceilings": [["0"]], "weights": [weight] * 99 + ["0"]}
        document = {"kind": "audit-converges", "matrix": ["W" * 99 + "L"], "start": ["0"] * 100}
        document |= {"strata": [list(range(1, 100)), [100]], "promote": "1", "demote": "all"}
        return check_audit(document | {"proof": proof | {"bound": str(99 * Fraction(weight))}}, str)

    monkeypatch.setattr(fields, "MAX_WORK", 50_000)
    assert "at most 99 errors" in converges("1")
    with pytest.raises(TooLarge, match="the weights"):
        converges(f"{2**4000 + 1}/{2**4000}")
