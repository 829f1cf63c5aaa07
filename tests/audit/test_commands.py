"""`edra audit` and `edra rule`, as a user runs them."""

import json
from pathlib import Path

import pytest

from edra_core import diagonal
from proofs.audit import budget
from proofs.checker.audit.pinned import certificate_of


def test_pater(edra):
    outcome = edra("audit", "pater", "--json")
    found = outcome.json
    assert outcome.code == 1
    assert (found["ercs"], found["consistent"], found["conflict"]) == (4, True, None)
    assert found["strata"] == [[name] for name in found["constraints"]]
    keys = ("rule", "verdict", "bound", "fewest_errors", "most_errors")
    assert [tuple(rule[key] for key in keys) for rule in found["rules"]] == [
        ("demotion", "converges", "10", 10, 10),
        ("calibrated", "converges", "9", 9, 9),
        ("borderline", "converges", "28", 20, 28),
        ("gla", "never", None, None, None),
    ]
    order = ",".join(map(str, found["rules"][2]["longest_order"]))
    run = edra("run", "pater", "--rule", "borderline", "--order", order, "--json").json
    assert (run["converged"], run["errors"]) == (True, 28)
    assert (
        "1·(C1 − C2) + 2·(C2 − C3) + 2·(C3 − C4) + 1·(C4 − C5)"
        in edra("audit", "pater", "--verbose").out
    )


def test_real_files(edra, shared, monkeypatch):
    monkeypatch.chdir(shared / "data" / "tableaux")
    for name, expected in json.loads(Path("expected.json").read_text("utf-8")).items():
        outcome = edra("audit", name, *expected.get("args", []), "--budget", 0.1, "--json")
        if "refused" in expected:
            assert (outcome.code, outcome.out) == (2, ""), name
            continue
        found = outcome.json
        found["constraints"] = len(found["constraints"])
        found["strata_sizes"] = found["strata"] and [len(stratum) for stratum in found["strata"]]
        for key in expected.keys() - {"args", "cyclic_errors"}:
            assert found[key] == expected[key], (name, key)
        for rule in found["rules"]:
            if errors := expected.get("cyclic_errors", {}).get(rule["rule"]):
                most = rule["most_errors"] or int(rule["bound"])
                assert rule["fewest_errors_at_least"] <= errors <= most, name


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (["--rule", "calibrated"], 0, "Every complete run makes 9 errors"),
        (["--promote", "3/4"], 0, "no order loops"),
        (["--rule", "gla", "--start", "5,4,3,2,1"], 0, "The start satisfies the data"),
        (["--budget", "0"], 3, "a budget of 0 allows no search"),
        (["--rule", "borderline", "--budget", "0"], 0, "at least 1, at most 140"),
        (["--budget", "-1"], 2, "the budget is -1"),
        (["--start", "1,2"], 2, "one value a constraint"),
        (["--promote", "1/(w-1)"], 2, "row 4: the promotion '1/(w-1)' at l = 1, w = 1"),
    ],
)
def test_exit_codes(edra, options, code, words):
    outcome = edra("audit", "pater", "--verbose", *options)
    assert outcome.code == code
    assert words in outcome.out + outcome.err


def test_a_conflict_is_shown_in_the_users_names(edra, tmp_path):
    path = tmp_path / "tableaux.txt"
    path.write_text(
        "\t\t\tNoCoda\tMax\tIdle\n"
        "pat\tpa\t1\t\t1\n\tpat\t\t1\n"
        "ki\tki\t1\n\tk\t\t\t1\t1\n"
        "tak\ttak\t1\t1\n\tta\t\t\t1\n"
    )
    outcome = edra("audit", path)
    assert outcome.code == 1
    assert all(words in outcome.out for words in ("NoCoda  Max\n", "pa ~ pat", "tak ~ ta"))
    assert "Idle" not in outcome.out
    assert edra("audit", path, "--json").json["conflict"] == [1, 3]


def test_output_stays_short_for_large_data(edra, tmp_path):
    path, rows = tmp_path / "chain.txt", [row.cells for row in diagonal(300)][::-1]
    for extra, consistent in (([], True), (["L" + "e" * 298 + "W"], False)):
        path.write_text("\n".join(rows + extra))
        out = edra("audit", path, "--rule", "demotion", "--budget", 0).out
        assert ("The data are consistent" in out) == consistent
        assert len(out) < 4000


def test_a_bound_too_long_for_str(edra):
    command = ("audit", "aggravated:1500", "--rule", "borderline", "--budget", 0)
    assert len(edra(*command, "--json").json["rules"][0]["bound"]) > 4300


def test_edra_check_accepts_the_certificates(edra, tmp_path):
    written = edra("audit", "pater", "--certificates", tmp_path, "--json").json["certificates"]
    assert [one["not_covered"] for one in written] == [[]] * 5
    outcome = edra("check", tmp_path, "--json")
    assert outcome.code == 0
    assert {one["id"] for one in outcome.json["certificates"]} == {one["id"] for one in written}

    document = json.loads((tmp_path / "audit.demotion.json").read_text("utf-8"))
    document["proof"]["certificate"] = certificate_of("weighted-sum")
    document["proof"]["certificate"]["steps"].pop()
    (tmp_path / "audit.demotion.json").write_text(json.dumps(document))
    assert edra("check", tmp_path / "audit.demotion.json").code == 1


@pytest.mark.parametrize("moment", ["search", "write"])
def test_ctrl_c_leaves_no_file(edra, tmp_path, monkeypatch, moment):
    def interrupt(*_):
        raise KeyboardInterrupt

    target = (budget.Budget, "_take_turn") if moment == "search" else (Path, "replace")
    monkeypatch.setattr(*target, interrupt)
    outcome = edra("audit", "pater", "--rule", "gla", "--certificates", tmp_path, "--json")
    assert (outcome.code, outcome.out, list(tmp_path.iterdir())) == (130, "", [])
    assert "Traceback" not in outcome.err
