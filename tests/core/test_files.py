import csv
import os
from fractions import Fraction

import pytest

from edra_core import RULES, InputError, Matrix, pater
from edra_core.formats import Data
from edra_core.running import run_learner
from edra_core.support.files import Kind, remove, whole_file

TEXT = Kind("text", shape=lambda text: text == "old")


def test_a_file_appears_only_when_it_is_whole(tmp_path):
    path = tmp_path / "new" / "folders" / "out.txt"
    with whole_file(path, TEXT) as stream:
        stream.write("ʃ\r\n\n")
        stream.flush()
        assert not path.exists()
    assert path.read_bytes() == "ʃ\r\n\n".encode()
    assert list(path.parent.iterdir()) == [path]


def test_a_link_is_written_through(tmp_path):
    link, target = tmp_path / "link", tmp_path / "target"
    target.write_text("old")
    link.symlink_to(target)
    with whole_file(link, TEXT) as stream:
        stream.write("new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")


def test_a_read_only_file_stays_and_another_keeps_its_permissions(tmp_path):
    (path := tmp_path / "out").write_text("old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"), whole_file(path, TEXT):
        pass
    with pytest.raises(InputError, match="read-only"):
        remove(path, TEXT)
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"out": "old"}
    path.chmod(0o600)
    with whole_file(path, TEXT) as stream:
        stream.write("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_pipe_is_written_directly(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with whole_file(pipe, TEXT) as stream:
            stream.write("ʃ\n")
        assert (reader.read(), pipe.is_fifo()) == ("ʃ\n".encode(), True)


@pytest.mark.parametrize("name", [".", "file/below"])
def test_a_path_that_cannot_be_written(tmp_path, name):
    (tmp_path / "file").touch()
    refusal = pytest.raises(InputError, match=r"^cannot write .+: \w.+; choose another path$")
    with refusal, whole_file(tmp_path / name, TEXT):
        pass


def test_ctrl_c_leaves_the_old_trace_and_nothing_else(tmp_path):
    def interrupt(errors):
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) > 1000
        raise KeyboardInterrupt

    (path := tmp_path / "trace.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        run_learner(
            Data(pater(), tuple("ABCDE")), RULES["gla"], trace=path, force=True, progress=interrupt
        )
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"trace.csv": "old"}


def test_a_trace_has_the_start_and_then_each_error(tmp_path):
    data = Data(Matrix(["WLL", "eWL"]), ("Max", "*Coda", 'Dep, "V"'), erc_labels=("pat: a ~ b", ""))
    run_learner(data, start=(0, 0, Fraction(1)), trace=str(tmp_path / "trace.csv"))
    assert (tmp_path / "trace.csv").read_bytes().decode().split("\r\n") == [
        'error,row,label,demoted,Max,*Coda,"Dep, ""V"""',
        "0,,start,,0,0,1",
        '1,1,pat: a ~ b,"*Coda; Dep, ""V""",1,-1,0',
        '2,2,row 2,"Dep, ""V""",1,-1/2,-1',
        "",
    ]


@pytest.mark.parametrize("name", ["=1+1", "+ATR", "-ATR", "@home", "\t=1", " =1"])
def test_a_name_that_looks_like_a_formula_stays_text(tmp_path, name):
    run_learner(Data(Matrix(["WL"]), ("a=b", name), erc_labels=(name,)), trace=tmp_path / "t.csv")
    header, _, update = csv.reader((tmp_path / "t.csv").read_text().splitlines())
    assert header[4:] == ["a=b", f"'{name}"]
    assert update == ["1", "1", f"'{name}", f"'{name}", "1/2", "-1"]


@pytest.mark.parametrize(("name", "label"), [("*ŋ", "a"), ("B", "ʃa")])
def test_a_trace_with_ipa_is_marked_as_utf_8(tmp_path, name, label):
    run_learner(Data(Matrix(["WL"]), ("A", name), erc_labels=(label,)), trace=tmp_path / "t.csv")
    text = (tmp_path / "t.csv").read_text("utf-8")
    assert text.startswith("\ufefferror,")
    assert f"1,1,{label},{name}," in text
