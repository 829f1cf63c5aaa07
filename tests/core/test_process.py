"""The command as a process: signals, memory and the encoding of its output."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

MAIN = "from proofs.cli import main; main()"


def run(*args, before="", **options):
    command = [sys.executable, "-c", f"{before}\n{MAIN}", *map(str, args)]
    return subprocess.run(command, capture_output=True, timeout=120, **options)


def test_redirected_output_is_utf_8_and_turns_no_text_around():
    data = ",,,*ə,B\u202e\nx,a,1,0,1\n,b,,1,0\n".encode()
    done = run("run", "-", input=data, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "*ə".encode() in done.stdout
    assert rb"B\u202e" in done.stdout


def test_ctrl_c_at_start_up_is_quiet():
    before = (
        "import signal, sys\n"
        "sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'typer'"
        " and signal.raise_signal(signal.SIGINT))"
    )
    done = run("run", "pater", before=before)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_ctrl_c_in_a_half_made_solver_context_is_quiet():
    before = (
        "import signal, z3, edra_core.formats\n"
        "z3.z3.Z3_mk_config = lambda: signal.raise_signal(signal.SIGINT)\n"
        "edra_core.formats.read_data = lambda *_, **__: z3.Context()"
    )
    done = run("run", "pater", before=before)
    assert (done.returncode, done.stderr.strip()) == (130, b"")


def test_sigterm_leaves_no_draft(tmp_path):
    words = ["run", "pater", "--rule", "gla", "--max-errors", "1000000000", "--trace"]
    command = [sys.executable, "-c", MAIN, *words, str(tmp_path / "trace.csv")]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as child:
        while child.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.01)
        child.send_signal(signal.SIGTERM)
        assert (child.wait(), child.stderr.read().strip()) == (143, b"")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_under_a_cap_small_data_are_read_and_large_data_get_one_sentence():
    before = "import resource; resource.setrlimit(resource.RLIMIT_AS, (150 << 20,) * 2)"
    assert run("run", "-", before=before, input=b"WLe\n").returncode == 0
    done = run("run", "-", before=before, input=(b"WL" * 2500 + b"\n") * 2000)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"not enough memory" in done.stderr


@pytest.mark.parametrize(
    "crash",
    [
        ZeroDivisionError("by \x1b[2J"),
        EOFError(),
        BrokenPipeError(32, "a worker has left"),
        RecursionError(),
        GeneratorExit(),
        SystemExit(1),
        SystemExit("a library gives up"),
    ],
    ids=repr,
)
def test_a_crash_is_no_finding(edra, monkeypatch, crash):
    def read_data(*_, **__):
        raise crash

    monkeypatch.setattr("edra_core.formats.read_data", read_data)
    monkeypatch.setattr(sys, "stdout", sys.stdout)  # Typer wraps both on a broken pipe.
    monkeypatch.setattr(sys, "stderr", sys.stderr)
    outcome = edra("run", "pater", "--json")
    assert (outcome.code, outcome.out) == (70, "")
    assert "a fault of edra, and no verdict on your input: " in outcome.err
    assert type(crash).__name__ in outcome.err
    assert ("Traceback" in outcome.err, "\x1b" in outcome.err) == (False, False)


def test_a_missing_library_is_no_finding():
    done = run("run", "pater", before="import sys; sys.modules['typer'] = None")
    assert (done.returncode, done.stderr.count(b"\n")) == (70, 1)


def test_a_crash_of_the_checker_alone_is_no_finding():
    script = (
        "import proofs.checker, runpy\n"
        "proofs.checker.check = None\n"
        "runpy.run_module('proofs.checker', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", script, "."], capture_output=True, timeout=60)
    assert (done.returncode, b"a fault of edra" in done.stderr) == (70, True)


@pytest.mark.skipif(not Path("/dev/stdout").exists(), reason="there is no /dev/stdout")
def test_a_trace_on_standard_output_leaves_the_log_that_it_is_sent_to(tmp_path):
    (log := tmp_path / "log").write_text("mine\n")
    words = ["-c", "from proofs.cli import main; main()", "run", "pater", "--trace", "/dev/stdout"]
    with log.open("a") as stream:
        subprocess.run([sys.executable, *words, "--force"], stdout=stream, check=True)
    assert log.read_text().startswith("mine\nerror,row,label")
