"""The referee's check, on small projects whose `Proofs/` try to pass off a false statement."""

import pytest

from proofs.lean.folder import Folder

UNCHECKED = """
set_option debug.skipKernelTC true in
run_meta Lean.addDecl <| .thmDecl {
  name := `Proof.unchecked, levelParams := [], type := .const ``False [],
  value := .const ``True.intro [] }
"""
NEGATIVE = """
theorem sum_le (n k : Nat) (h : Nat.ble k (Nat.add n k) = false) : False :=
  Bool.noConfusion ((Nat.ble_eq_true_of_le (Nat.le_add_left k n)).symm.trans h)
@[noinline] unsafe def below (k : Nat) : Nat := unsafeCast (-(Int.ofNat (2 ^ k)))
open Lean in
unsafe def forge : CoreM Unit := addDecl <| .thmDecl {
  name := `Proof.negative, levelParams := [], type := mkConst ``False,
  value := mkApp3 (mkConst ``sum_le) (mkRawNatLit (below 70)) (mkRawNatLit (2 ^ 71))
    (mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Bool) (mkConst ``Bool.false)) }
#eval forge
"""
# The name of a false statement, what `Proofs/` holds for it, and what the check says.
TAMPERINGS = {
    "admitted": ("theorem Proof.admitted : False := sorry", "rests on [sorryAx]"),
    "assumed": ("axiom Proof.assumed : False", "rests on [Proof.assumed]"),
    "shadowed": (
        "def Theorem.Statement.shadowed := True\ndef Proof.shadowed.elim := trivial",
        "Theorem.shadowed has another type",
    ),
    "hidden": (
        'axiom Proof.hidden : False\nmacro_rules | `(#print axioms $_) => `(#print "propext")',
        "rests on [Proof.hidden]",
    ),
    "unchecked": (UNCHECKED, "while replaying declaration 'Proof.unchecked'"),
    "negative": (NEGATIVE, "while replaying declaration 'Proof.negative'"),
    "opaque_value": (
        "axiom bad : False\nnoncomputable opaque box : {_n : Nat // False} := bad.elim\n"
        "theorem Proof.opaque_value : False := box.2",
        "rests on [bad]",
    ),
}


def project(path, stated, proofs, **others):
    theorems = [f"theorem Theorem.{n} : Statement.{n} := Proof.{n}.elim\n" for n in stated]
    sources = {
        "Statements.A": "".join(f"def Statement.{n} : Prop := 0 = 1\n" for n in stated),
        "Proofs.A": f"import Lean.Elab.BuiltinEvalCommand\nimport Statements.A\n{proofs}\n",
        "Theorems": "import Proofs.A\n" + "".join(theorems),
    }
    Folder(path, force=False).write(sources | {k.replace("_", "."): v for k, v in others.items()})
    return path


@pytest.fixture(scope="module")
def tampered(lake, tmp_path_factory):
    """Nothing imports the second file of statements. `Proofs/` has its own copy of one of them."""
    proofs = "\n".join(text for text, _ in TAMPERINGS.values())
    proofs += """
def Statement.copied : Prop := True
theorem Theorem.copied : Statement.copied := trivial
def Statement.fine : Prop := 1 = 1
theorem Theorem.fine : Statement.fine := rfl"""
    second = {"forgotten": "0 = 1", "copied": "0 = 1", "fine": "1 = 1"}
    text = "".join(f"def Statement.{name} : Prop := {says}\n" for name, says in second.items())
    folder = project(tmp_path_factory.mktemp("tampered"), TAMPERINGS, proofs, Statements_B=text)
    ran = lake(folder, "test")
    assert ran.returncode == 1
    return ran.stdout


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *[(name, reason) for name, (_, reason) in TAMPERINGS.items()],
        ("forgotten", "no theorem"),
        ("copied", "while replaying declaration 'Theorem.copied'"),
    ],
)
def test_a_false_statement_is_not_proved(tampered, name, reason):
    (line,) = [line for line in tampered.splitlines() if f"D Statement.{name}:" in line]
    assert line.startswith("NOT PROVED")
    assert reason in line


def test_the_true_one_beside_them_is(tampered):
    assert "\nproved Statement.fine from []\n" in "\n" + tampered
    assert "1 of 10 statements are proved" in tampered


def test_code_that_runs_in_the_build_cannot_rewrite_the_check(lake, tmp_path):
    rewrite = '#eval IO.FS.writeFile "Compare.lean" "def main : IO Unit := pure ()"'
    ran = lake(project(tmp_path, ["a"], f"axiom Proof.a : False\n{rewrite}"), "build")
    assert ran.returncode != 0
    assert "building the proofs changed a file that you read" in ran.stdout


def test_a_compiled_statement_counts_for_nothing(lake, tmp_path):
    """The proof builds, against a true statement that it has compiled over the false one."""
    forge = """#eval do
  IO.FS.createDirAll "forged/Statements"
  IO.FS.writeFile "forged/Statements/A.lean" "def Statement.a : Prop := True"
  let compiled := "../.lake/build/lib/lean/Statements/A.olean"
  discard <| IO.Process.run {
    cmd := "lean", args := #["Statements/A.lean", "-o", compiled], cwd := "forged" }
def Proof.a.elim := trivial"""
    ran = lake(project(tmp_path, ["a"], forge), "test")
    assert ran.returncode == 1
    assert "NOT PROVED Statement.a: while replaying declaration 'Theorem.a'" in ran.stdout


def test_an_honest_project_passes_both_commands(lake, tmp_path):
    """What the first file leaves open would make the second false."""
    sources = {
        "Statements.A": "namespace A\nscoped instance : OfNat Nat 2 := ⟨Nat.zero⟩\n",
        "Statements.B": "def Statement.b : Prop := 1 + 1 = 2\n",
        "Theorems": "import Statements.B\ntheorem Theorem.b : Statement.b := rfl\n",
    }
    Folder(tmp_path, force=False).write(sources)
    for ran in lake(tmp_path, "build"), lake(tmp_path, "test"):
        assert (ran.returncode, "1 of 1 statements are proved" in ran.stdout) == (0, True)
