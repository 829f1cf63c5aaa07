import io
import json
import random
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from edra_core import RULES, InputError, aggravated, diagonal, learn, pater, stratify
from edra_core.formats import limits, read_data
from edra_core.formats.table import Table

EXAMPLES = Path(__file__).parents[2] / "examples"
REFUSALS = {
    "otsoft_spot_japanese.txt": "no candidate is marked as a winner",
    "praat_chukchee.OTGrammar": "--winners",
    "praat_utf16.OTGrammar": "--winners",
    "praat_infant_binary.OTGrammar": "Save as text file",
    "erc_differences_korean.csv": "--positive",
}


def test_built_in_matrices():
    assert read_data("pater").matrix == pater()
    assert read_data("aggravated:7").matrix == aggravated(7)
    assert read_data("diagonal:1000").matrix == diagonal(1000)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("diagonal:1", "at least 2"),
        ("diagonal:x", "diagonal:7"),
        ("aggravated:-3", "aggravated:7"),
        ("diagonal:5001", "limit of 5,000"),
        pytest.param("diagonal:" + "9" * 5000, "limit of 5,000", id="huge"),
        ("patter", "no such file; check the path, or give diagonal:N, pater"),
        (".", "cannot read it"),
    ],
)
def test_bad_sources(source, message):
    with pytest.raises(InputError, match=message):
        read_data(source)


def test_a_path_object_is_always_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pater").write_text("WL")
    assert str(read_data(Path("pater")).matrix) == "WL"


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("WLe".encode("utf-16"))))
    assert str(read_data("-").matrix) == "WLe"
    with pytest.raises(InputError, match="standard input: it is empty"):
        read_data("-")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1", ".xls"),
        (b"WLe\nWLe\nW\x00e\n", "line 3 holds a NUL"),
        (b"WLe\x00\nWLe\n\n", "line 1 holds a NUL"),
        ("WLe".encode("utf-16")[:-1], "damaged Unicode text"),
    ],
)
def test_files_that_are_not_text(refusal, content, message):
    assert message in refusal(content)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["WLe", ",,,A,σ\nx,é,1,0,1\n,b,,1,0\n"])
def test_utf_16_with_no_mark_is_refused_with_a_remedy(refusal, encoding, text):
    assert "damaged Unicode text; save" in refusal(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_that_is_nothing_like_prose_is_decoded(read, encoding):
    source = random.Random(encoding)
    letters = "áéíóúàè’" if encoding == "cp1252" else "ˈσμə̃ʔŋб日☞"
    for _ in range(60):
        name = "*" + "".join(source.choices(letters, k=source.randint(1, 9)))
        text = f",,,{name},B\n{name},a,1,*,\n" + f",{name},,*!,**\n" * source.randint(1, 9)
        assert read(text.encode(encoding)).constraints[0] == name


def test_the_limits(refusal, tmp_path):
    assert "limit of 5,000" in refusal("W" * 5001)
    assert "limit of 5,000" in refusal(",," + ",A" * 5001 + "\nx,a,1\n")
    assert "row 1 has more columns" in refusal("W," * 20_001)
    assert "line 2 is longer" in refusal("WL\n" + "," * 1_000_001)
    assert "more lines" in refusal("\n" * 2_000_001)
    with (tmp_path / "large").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 256 MiB"):
        read_data(tmp_path / "large")


@pytest.mark.parametrize("text", ["WL\n" * 6, "W,L\n" * 6, ",,,A,B\nx,a,1\n" + ",b,,1\n" * 6])
def test_the_limit_on_cells(refusal, monkeypatch, text):
    monkeypatch.setattr(limits, "MAX_CELLS", 10)
    assert "more cells than the limit" in refusal(text)


def test_a_cell_takes_a_few_pointers_and_no_object(read):
    names = ",".join(f"C{k}" for k in range(200))
    text = f",,,{names}\n" + f"x,a,1,1{',0' * 199}\n,b,0,0,1{',0' * 198}\n" * 1000
    tracemalloc.start()
    try:
        assert len(read(text).matrix) == 1000
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 32 * 200 * 2000 + len(text)


def test_text_files_do_not_load_openpyxl():
    code = "import sys, edra_core.formats as f; f.read_data('-'); print('openpyxl' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input=b"WL", capture_output=True)
    assert done.stdout.strip() == b"False"


def test_the_examples():
    winners = str(EXAMPLES / "syllables.PairDistribution")
    assert stratify(read_data(EXAMPLES / "syllables.OTGrammar", winners=winners).matrix).consistent
    assert stratify(read_data(EXAMPLES / "devoicing.txt").matrix).consistent
    assert not stratify(read_data(EXAMPLES / "conflict.csv").matrix).consistent
    assert read_data(EXAMPLES / "pater.ercs").matrix == pater()


def test_real_files(shared, monkeypatch):
    monkeypatch.chdir(shared / "data" / "tableaux")
    for name, expected in json.loads(Path("expected.json").read_text()).items():
        if "refused" in expected:
            with pytest.raises(InputError, match=REFUSALS[name]):
                _ = read_data(name).matrix
            continue
        data = read_data(name, winners=expected.pop("args", [None])[-1])
        ranking = stratify(data.matrix)
        errors = expected.pop("cyclic_errors", {})
        assert {rule: learn(data.matrix, RULES[rule]).errors for rule in errors} == errors, name
        assert expected == {
            "constraints": len(data.constraints),
            "ercs": len(data.matrix),
            "inputs": data.inputs,
            "inputs_without_winner": data.inputs_without_winner,
            "inputs_with_variation": data.inputs_with_variation,
            "consistent": ranking.consistent,
            "strata_sizes": list(map(len, ranking.strata)) if ranking.consistent else None,
        }, name


@pytest.mark.parametrize("row", [",b,,1\n", "x,a,1\ny,a,1\n"])
def test_short_rows_past_the_limit_on_cells_are_never_filled(refusal, monkeypatch, row):
    monkeypatch.setattr(limits, "MAX_CELLS", 1000)
    monkeypatch.setattr(Table, "read", lambda *_: pytest.fail("a row was filled"))
    assert "more cells than the limit" in refusal(",," + ",C" * 50 + "\nx,a,1\n" + row * 25)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["ÁÉ’–íó", "≫→∅✓σ"])
def test_names_that_look_like_noise_do_not_change_the_encoding(read, encoding, name):
    data = read(f",,,*{name},Max\n/{name}/,{name},1,,*\n,{name}a,,**!,\n".encode(encoding))
    assert (data.constraints[0], str(data.matrix)) == (f"*{name}", "WL")
