"""Mutation testing: `python tests/mutate.py [PART OF A PATH …]`.

Each mutant of `mutants.toml` is applied to a temporary copy of the tree, and its tests must fail.
The exit code is 1 if one survives that is not listed as equivalent, if one that is so listed is
caught, if one no longer applies or breaks an import, or if the copy fails with no mutant.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COPIED = ("edra_core", "proofs", "tests", "examples")
SECONDS = 60
"""A run that takes longer has been sent into an endless loop."""

# Added to the copy's conftest.py. Shrinking a counterexample would only cost time.
CONFTEST = """
import edra_core, hypothesis, proofs

for package in (edra_core, proofs):
    if Path(package.__file__).resolve().parents[1] != Path(__file__).resolve().parents[1]:
        raise ImportError(f"{package.__file__} is not in the copy")
phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
settings.register_profile("mutants", settings(), phases=phases)
settings.load_profile("mutants")
"""


@dataclass(frozen=True)
class Mutant:
    """`old`, which occurs once in the file, becomes `new`. `equivalent` says why that is safe."""

    path: str
    tests: tuple[str, ...]
    old: str
    new: str
    equivalent: str = ""

    def applied(self, source: str) -> str:
        if (found := source.count(self.old)) != 1 or self.old == self.new:
            raise ValueError(f"it no longer applies: its text occurs {found} times")
        mutated = source.replace(self.old, self.new)
        compile(mutated, self.path, "exec")
        return mutated

    def __str__(self) -> str:
        return f"{self.path}: {self.old!r} -> {self.new!r}"


def mutants() -> list[Mutant]:
    table = tomllib.loads((ROOT / "tests/mutants.toml").read_text("utf-8"))
    return [
        Mutant(path, tuple(entry["tests"]), *change)
        for path, entry in table.items()
        for change in entry["mutants"]
    ]


def copy_tree(copy: Path) -> None:
    for name in COPIED:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    with (copy / "tests/conftest.py").open("a", encoding="utf-8") as conftest:
        conftest.write(CONFTEST)


def run_tests(copy: Path, tests: tuple[str, ...], *, mutated: bool) -> tuple[str, str]:
    """The outcome, and pytest's output. A mutant leaves no bytecode behind for the next."""
    options = ["-x", "-q", "--tb=line", "-p", "no:cacheprovider"]
    environment = {
        "PYTHONPATH": str(copy),
        "PYTHONDONTWRITEBYTECODE": "1" if mutated else "",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "",
    }
    try:
        done = subprocess.run(
            [sys.executable, "-m", "pytest", *options, *tests],
            cwd=copy,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=SECONDS if mutated else None,
        )
    except subprocess.TimeoutExpired:
        return "timed out", ""
    # With -x, pytest exits with 1 after an error in collection too.
    failed = done.returncode == 1 and "\nFAILED " in done.stdout
    outcome = "survived" if done.returncode == 0 else "caught" if failed else "broken"
    return outcome, done.stdout + done.stderr


def trial(copy: Path, mutant: Mutant) -> str:
    file = copy / mutant.path
    source = file.read_text("utf-8")
    try:
        file.write_text(mutant.applied(source), "utf-8")
        outcome, _ = run_tests(copy, mutant.tests, mutated=True)
    except (ValueError, SyntaxError):
        return "stale"
    finally:
        file.write_text(source, "utf-8")
    if mutant.equivalent:
        return "equivalent" if outcome == "survived" else "not equivalent"
    return outcome


def main(chosen: list[Mutant]) -> int:
    if not chosen:
        print("No mutant has such a path.")
        return 1
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="edra-mutants-") as folder:
        copy_tree(copy := Path(folder))
        tests = tuple(dict.fromkeys(test for mutant in chosen for test in mutant.tests))
        outcome, output = run_tests(copy, tests, mutated=False)
        if outcome != "survived":
            print(f"{output}\nThe tests fail with no mutant.")
            return 1
        for mutant in chosen:
            counts[outcome := trial(copy, mutant)] += 1
            print(f"{outcome:<14} {mutant}", flush=True)
    print(f"{len(chosen)} mutants: {', '.join(f'{n} {what}' for what, n in counts.items())}.")
    return 0 if counts.keys() <= {"caught", "timed out", "equivalent"} else 1


if __name__ == "__main__":
    parts = sys.argv[1:] or [""]
    sys.exit(main([m for m in mutants() if any(part in m.path for part in parts)]))
