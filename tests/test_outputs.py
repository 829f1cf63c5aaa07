"""Every option that writes: it replaces what edra wrote, and nothing of the user's."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from edra_core import InputError
from edra_core.formats import read_data
from edra_core.running import run_learner
from edra_core.support.files import whole_file
from edra_core.support.outputs import LATEX

ROOT = Path(__file__).parents[1]
STORED = ROOT / "tests/stored"
PAPER = "% Written by edra rankings, or so says my paper.\n"
SCRIPT = "ac38004358bc6fcb96db85f0.smt2"


class Option(NamedTuple):
    """A command, a file that it writes, and such a file from an earlier release."""

    command: str
    file: str
    stored: str | None


OPTIONS = [
    Option("run pater --trace t.csv", "t.csv", "outputs-0.2/trace.csv"),
    Option("simulate devoicing.txt --trials 1 --runs 1 --out s.csv", "s.csv", None),
    Option("simulate devoicing.txt --trials 1 --runs 1 --out s.svg", "s.svg", None),
    Option("simulate devoicing.txt --trials 1 --runs 1 --out s.OTGrammar", "s.OTGrammar", None),
    Option(
        "simulate devoicing.txt --rule demotion --trials 900 --plasticity 1 --certificates c",
        "c/simulate.errors.json",
        None,
    ),
    Option("report conflict.csv --out r.html", "r.html", "outputs-0.2/report.html"),
    Option("rankings pater --out r.tex", "r.tex", "outputs-0.2/out.tex"),
    Option("rankings pater --out r.svg", "r.svg", "outputs-0.2/out.svg"),
    Option("rankings pater --out r.dot", "r.dot", "outputs-0.2/out.dot"),
    Option(
        "rankings pater --certificates c", "c/rankings.basis.json", "rankings-1/rankings.basis.json"
    ),
    *(
        Option(f"typology devoicing.txt --out t.{x}", f"t.{x}", None)
        for x in ("csv", "tex", "svg", "dot")
    ),
    Option("typology devoicing.txt --certificates c", "c/typology.distance.json", None),
    Option("typology devoicing.txt --certificates c", "c/typology.languages.json", None),
    Option("audit conflict.csv --certificates c", "c/audit.gla.json", "version-1/audit.gla.json"),
    Option("rule --rule gla --certificates c", "c/rule.json", "audit-methods/ladder.json"),
    Option(
        "verify cauchy-schwarz --certificates c",
        "c/cauchy-schwarz.json",
        "version-1/cauchy-schwarz.json",
    ),
    Option("verify cauchy-schwarz --junit j.xml", "j.xml", "outputs-0.2/junit.xml"),
    Option("verify cauchy-schwarz --update-lock", "claims.lock", "version-1/claims.lock"),
    Option("check parity.json --smtlib s", f"s/{SCRIPT}", f"outputs-0.2/{SCRIPT}"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("conflict.csv", "devoicing.txt", "my_claims.py"):
        shutil.copyfile(ROOT / "examples" / name, tmp_path / name)
    shutil.copyfile(STORED / "explicit-1/parity.json", tmp_path / "parity.json")
    monkeypatch.chdir(tmp_path)


def everything():
    files = [x for x in Path().rglob("*") if x.is_file() and "__pycache__" not in x.parts]
    return {str(file): file.read_bytes() for file in files}


def put(name, content):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def refused(edra, command, why):
    before, outcome = everything(), edra(*command.split())
    assert (outcome.code, outcome.out, everything()) == (2, "", before), outcome.err
    assert why in outcome.err


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.command)
def test_an_option_replaces_only_what_is_empty_or_ours_or_forced(edra, option):
    def writes(*more):
        outcome = edra(*option.command.split(), *more)
        assert (outcome.code in (0, 1), outcome.err) == (True, "")
        return path.read_bytes()

    path = put(option.file, "")
    ours = [writes()]
    assert ours[0]
    assert writes()
    if option.stored:
        ours.append((STORED / option.stored).read_bytes())
        put(path, ours[1].replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        before = path.stat().st_ino
        assert (bool(writes()), path.stat().st_ino != before) == (True, True)

    paper = PAPER.encode()
    foreign = [paper, b"\xff\xfe\0", b'{"format": "mine", "note": "edra-certificate"}']
    for content in (*foreign, *(paper + x for x in ours), *(x + paper for x in ours)):
        put(path, content)
        refused(edra, option.command, "--force")
    assert paper not in writes("--force")


@pytest.mark.parametrize("added", ["I argue that this is so.", r"\section{Mine}", "% To do"])
def test_a_paper_that_grew_from_our_document_is_the_users(edra, added):
    edra("rankings", "pater", "--out", "new.tex")
    for source in (Path("new.tex"), STORED / "outputs-0.2/out.tex"):
        text = source.read_text("utf-8")
        put("paper.tex", text.replace("\\end{document}", f"{added}\n\\end{{document}}"))
        refused(edra, "rankings pater --out paper.tex", "--force")


def test_our_file_of_another_kind_is_kept(edra):
    shutil.copyfile(STORED / "version-1/claims.lock", "claims.lock")
    refused(edra, "run pater --trace claims.lock", "is no trace as edra wrote it")


def test_a_refusal_comes_before_the_work(edra, monkeypatch):
    monkeypatch.setattr("edra_core.formats.read_data", None)
    put("c/audit.gla.json", PAPER)
    refused(edra, "audit pater --certificates c", "--force")
    refused(edra, "report --out devoicing.txt", "--force")
    refused(edra, "audit pater --certificates devoicing.txt/c", "cannot write")


@pytest.mark.parametrize(
    "command",
    [
        "run devoicing.txt --trace devoicing.txt",
        "run - --trace devoicing.txt",
        "run /dev/fd/0 --trace devoicing.txt",
        "run devoicing.txt --trace soft.tex",
        "run soft.tex --trace hard.tex",
        "run pater --winners devoicing.txt --trace devoicing.txt",
        "report devoicing.txt --out hard.tex",
        "report --claims my_claims.py --out my_claims.py",
        "rankings devoicing.txt --out soft.tex",
        "rankings pater --given devoicing.txt --out hard.tex",
        "rankings c/rankings.basis.json --certificates c",
        "typology conflict.csv --out conflict.csv",
        "typology - --out soft.tex",
        "typology conflict.csv --given devoicing.txt --out hard.tex",
        "simulate conflict.csv --out conflict.csv",
        "simulate devoicing.txt --given conflict.csv --out conflict.csv",
        "simulate devoicing.txt --winners conflict.csv --out conflict.csv",
        "audit c/audit.data.json --certificates c",
        "verify --claims my_claims.py --junit my_claims.py",
        "verify --claims my_claims.py --lock my_claims.py --update-lock",
        "verify cauchy-schwarz --lock claims.lock --junit claims.lock",
        f"check c/{SCRIPT} --smtlib c",
        f"check parity.json --data c/{SCRIPT} --smtlib c",
    ],
)
def test_an_input_is_never_replaced(edra, monkeypatch, command):
    Path("soft.tex").symlink_to("devoicing.txt")
    Path("hard.tex").hardlink_to("devoicing.txt")
    shutil.copyfile(STORED / "version-1/claims.lock", "claims.lock")
    for name in ("rankings.basis.json", "audit.data.json", SCRIPT):
        put(f"c/{name}", "WL\n")
    saved = os.dup(0)
    with open("devoicing.txt") as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        os.dup2(stream.fileno(), 0)
        try:
            refused(edra, f"{command} --force", "would overwrite the input")
        finally:
            os.dup2(saved, 0)
            os.close(saved)


def test_python_keeps_the_file_that_the_data_came_from():
    with pytest.raises(InputError, match="would overwrite the input"):
        run_learner(read_data("devoicing.txt"), trace="devoicing.txt", force=True)


@pytest.mark.parametrize(
    "command",
    [
        "verify cauchy-schwarz --update-lock --junit claims.lock",
        "verify cauchy-schwarz --certificates c --junit c/cauchy-schwarz.json",
        "rankings pater --out a.tex --out link.svg",
        "rankings pater --out a.tex --certificates a.tex",
    ],
)
def test_two_outputs_cannot_share_a_path(edra, command):
    Path("link.svg").symlink_to("a.tex")
    refused(edra, f"{command} --force", "would both write")


def test_a_file_that_is_saved_during_the_work_is_kept():
    with pytest.raises(InputError, match="--force"), whole_file(Path("paper.tex"), LATEX):
        put("paper.tex", PAPER)
    assert Path("paper.tex").read_text() == PAPER


def test_a_conflict_removes_our_diagram_and_leaves_the_users(edra):
    Path("link.svg").symlink_to("target.svg")
    words = "--out", "a.svg", "--out", "a.dot", "--out", "link.svg", "--certificates", "c"
    edra("rankings", "devoicing.txt", "--require", "Max >> Dep", *words)
    put("a.dot", PAPER)
    assert edra("rankings", "conflict.csv", *words, "--force").code == 1
    assert (list(Path().glob("[at]*.svg")), Path("a.dot").read_text()) == ([], PAPER)
    assert os.listdir("c") == ["rankings.conflict.json"]

    put("c/rankings.required.json", PAPER)
    assert edra("rankings", "pater", "--certificates", "c").code == 0
    assert sorted(os.listdir("c")) == ["rankings.basis.json", "rankings.required.json"]


def test_an_audit_removes_the_certificates_of_other_data_only(edra):
    def names(source, *rule):
        edra("audit", source, *rule, "--budget", "1", "--certificates", "c")
        return {name.split(".")[1] for name in os.listdir("c")}

    assert names("conflict.csv", "--rule", "gla") == {"data", "gla"}
    assert names("conflict.csv", "--promote", "1/7") == {"data", "gla", "rule-1"}
    shutil.copyfile("c/audit.gla.json", "c/audit.saved.json")
    put("c/audit.borderline.json", PAPER)
    put("other.ercs", "WL\nLW\n")
    assert names("other.ercs", "--rule", "demotion") == {"data", "demotion", "saved", "borderline"}
