import Lake
open Lake DSL

package edra where
  moreLeanArgs := #["--memory=3500"]
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`linter.unusedVariables, false⟩,
    ⟨`maxRecDepth, (100000 : Nat)⟩, ⟨`maxHeartbeats, (2000000 : Nat)⟩]

lean_lib Claims where
  roots := #[`OT, `Learner, `Typology, `Words, `Definitions, `Statements, `Proofs, `Theorems]

/-- `Compare.lean` builds the proofs itself, so that none of their code runs before it does. -/
def comparing (lean folder : System.FilePath) (files : List String) :
    IO.Process.SpawnArgs :=
  { cmd := lean.toString, args := #["--memory=3500", "--run", "Compare.lean"] ++ files, cwd := folder,
    env := #[("LEAN_PATH", none)] }

@[default_target] target compared project : Unit := Job.async do
  proc (comparing (← getLean) project.dir [])

@[test_driver] script test files := do
  (← IO.Process.spawn (comparing (← getLean) (← getRootPackage).dir files)).wait
