"""What the commands say about the data that they read."""

import pytest

TIED = ",,,A,B\nx,a,1,0,1\n,b,,1,0\n,twin,,0,1\n"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "data.csv").write_text(text, "utf-8")
        return path

    return save


def test_a_tie_is_in_the_verdict_and_is_a_finding(edra, saved, tmp_path):
    path, page = saved(TIED), tmp_path / "page.html"
    done = edra("audit", path, "--budget", 0, "--rule", "demotion", "--json")
    assert (done.code, done.json["consistent"], done.json["ties"]) == (1, True, [2])
    sentence = "in 1 pair an unattested loser ties with the winner"
    assert sentence in edra("audit", path, "--budget", 0).out
    assert sentence in edra("report", path, "--rule", "demotion", "--out", page).out
    assert sentence in page.read_text("utf-8")
    assert "every winner beat its losers" not in page.read_text("utf-8")
    assert edra("audit", "pater", "--budget", 0, "--json").json["ties"] == []


def test_only_an_option_that_takes_a_list_may_be_repeated(edra, saved):
    assert "given twice" in edra("audit", "pater", "--sheet", "a", "--sheet=b").err
    path = saved(",,,A,B,C,D\nx,a,1,0,1,0,1\n,b,,1,0,1,0\n")
    done = edra("run", path, "--ignore", "A", "--ignore=7", "--json")
    assert done.json["constraints"] == ["B", "C"]
    path = saved("Input,Output,Freq,Harmony,Sum\nx,a,1,0,1\n,b,,1,0\n")
    done = edra("run", path, "--keep", "Harmony", "--keep=5", "--json")
    assert done.json["constraints"] == ["Harmony", "Sum"]
