import Lean.Elab.Frontend
import Lean.Replay

/-!
# The referee's check

`lake build` and `lake test` both run this. It trusts nothing in `Proofs/`, `Theorems.lean` or
`.lake/build`. Building a proof may run any code, so the statements are in memory before that.

Each proposition `Statement.x` that `Statements/` defines needs a `Theorem.x` of just that type.
The kernel checks it again, with all that it uses, and it may rest on three axioms alone.
-/
open Lean System

abbrev Constants := Std.HashMap Name ConstantInfo

def standard : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The files that a referee reads, with their texts. `lake test -- FILES` takes only those. -/
def sources (only : List String) : IO (List (FilePath × String)) := do
  let stated := (← FilePath.walkDir "Statements").filter fun file =>
    file.extension == some "lean" && (only.isEmpty || only.any (FilePath.normalize ⟨·⟩ == file))
  let fixed : List FilePath :=
    ["lakefile.lean", "lean-toolchain", "Compare.lean", "OT.lean", "Learner.lean", "Typology.lean",
      "Words.lean",
      "Definitions.lean"]
  let files := fixed ++ (stated.qsort (·.toString < ·.toString)).toList
  (← files.filterM (·.pathExists)).mapM fun file => return (file, ← IO.FS.readFile file)

/-- Add a file from its text. Its imports are passed over, so nothing else gives it a meaning. -/
def elaborate (env : Environment) (file : FilePath) (text : String) : IO Environment := do
  let input := Parser.mkInputContext text file.toString
  let (_, position, messages) ← Parser.parseHeader input
  let options := Options.empty.set `autoImplicit false |>.set `maxRecDepth 100000
    |>.set `maxHeartbeats 2000000
  let done ← Elab.IO.processCommands input position (Elab.Command.mkState env messages options)
  for message in done.commandState.messages.toList do
    if message.severity == .error then throw (.userError (← message.toString))
  -- A namespace that the file leaves open ends with it.
  let extensions ← scopedEnvExtensionsRef.get
  return done.commandState.scopes.tail.foldl (init := done.commandState.env) fun env _ =>
    extensions.foldl (fun env extension => extension.popScope env) env

/-- The constants of a compiled module, and of those of the project that it imports, as data. -/
partial def compiled (module : Name) : StateT (NameSet × Constants) IO Unit := do
  let file := modToFilePath ".lake/build/lib/lean" module "olean"
  if (← get).1.contains module || !(← file.pathExists) then return
  let (data, _) ← readModuleData file
  modify fun (seen, all) =>
    (seen.insert module, data.constants.foldl (fun all c => all.insert c.name c) all)
  data.imports.forM (compiled ·.module)

/-! A compiled file is an image of memory, and may hold an object that no constructor makes, such as
a negative `Nat`. So the kernel gets only copies, made from the text of each number and name. -/

def copyNat (k : Nat) : Nat := (toString k).toNat?.getD 0

def copyName : Name → Name
  | .anonymous => .anonymous
  | .str first last => .str (copyName first) (.ofList last.toList)
  | .num first last => .num (copyName first) (copyNat last)

def copyLevel : Level → Level
  | .succ a => .succ (copyLevel a)
  | .max a b => .max (copyLevel a) (copyLevel b)
  | .imax a b => .imax (copyLevel a) (copyLevel b)
  | .param name => .param (copyName name)
  | _ => .zero

unsafe def copyTerm (term : Expr) : StateM (Std.HashMap USize Expr) Expr := do
  if let some known := (← get)[ptrAddrUnsafe term]? then return known
  let copy : Expr ← match term with
    | .app f x => .app <$> copyTerm f <*> copyTerm x
    | .lam _ type body _ => mkLambda `x .default <$> copyTerm type <*> copyTerm body
    | .forallE _ type body info => mkForall `x info <$> copyTerm type <*> copyTerm body
    | .letE _ type value body _ => mkLet `x <$> copyTerm type <*> copyTerm value <*> copyTerm body
    | .proj name i x => .proj (copyName name) (copyNat i) <$> copyTerm x
    | .mdata _ x => copyTerm x
    | .const name levels => pure (.const (copyName name) (levels.map copyLevel))
    | .sort level => pure (.sort (copyLevel level))
    | .bvar i => pure (.bvar (copyNat i))
    | .lit (.natVal k) => pure (mkRawNatLit (copyNat k))
    | .lit (.strVal text) => pure (mkStrLit (.ofList text.toList))
    | _ => pure default
  modify (·.insert (ptrAddrUnsafe term) copy)
  return copy

/-- The kernel makes its own recursors, and is never given these. -/
unsafe def copy (found : ConstantInfo) : ConstantInfo :=
  let term (original : Expr) := (copyTerm original).run' {}
  let head : ConstantVal := ⟨copyName found.name, found.levelParams.map copyName, term found.type⟩
  match found with
  | .thmInfo c => .thmInfo { head with value := term c.value }
  | .defnInfo c => .defnInfo { head with value := term c.value, hints := c.hints, safety := c.safety }
  | .opaqueInfo c => .opaqueInfo { head with value := term c.value, isUnsafe := c.isUnsafe }
  | .inductInfo c => .inductInfo { c with toConstantVal := head, numParams := copyNat c.numParams }
  | .ctorInfo c => .ctorInfo { c with toConstantVal := head }
  | .recInfo c => .recInfo c
  | _ => .axiomInfo { head with isUnsafe := false }

/-- What `name` needs and `env` lacks, as the compiled proofs have it. -/
unsafe def lacking (env : Environment) (built : Constants) (name : Name) :
    StateM Constants Unit := do
  if env.toKernelEnv.find? name |>.isSome then return
  if (← get).contains name then return
  let some found := built[name]?.map copy | return
  modify (·.insert name found)
  found.getUsedConstantsAsSet.forM (lacking env built)

/-- The axioms below a constant. -/
partial def axioms (env : Kernel.Environment) (name : Name) :
    StateM (NameMap (List Name)) (List Name) := do
  if let some known := (← get).find? name then return known
  modify (·.insert name [])
  let found ← match env.find? name with
    | some (.axiomInfo _) | none => pure [name]
    | some found => List.eraseDups <$> found.getUsedConstantsAsSet.toList.flatMapM (axioms env)
  modify (·.insert name found)
  return found

unsafe def main (only : List String) : IO UInt32 := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let read ← sources only
  let mut env ← importModules #[{ module := `Init }] {} (loadExts := true)
  let mut statements := #[]
  for (file, text) in read.drop 3 do
    let larger ← elaborate env file text
    if file.components.head? == "Statements" then
      for (name, found) in larger.toKernelEnv.constants.map₂ do
        if found.isDefinition && found.type.isProp && !env.contains name then
          statements := statements.push name
    env := larger

  let ran ← IO.Process.output { cmd := "lake", args := #["build", "+Theorems", "--quiet"] }
  if ran.exitCode != 0 then throw (.userError (ran.stdout ++ ran.stderr))
  if (← sources only) != read then
    throw (.userError "building the proofs changed a file that you read")
  let (_, _, built) ← (compiled `Theorems).run ({}, {})

  let mut (proved, known) := (0, {})
  for statement in statements.qsort Name.lt do
    let name := `Theorem ++ statement.replacePrefix `Statement .anonymous
    try
      env ← env.replay ((lacking env built name).run {}).2
      let some (.thmInfo found) := env.toKernelEnv.find? name | throw (.userError "no theorem")
      if found.type != .const statement [] then throw (.userError s!"{name} has another type")
      let (used, more) := (axioms env.toKernelEnv name).run known
      known := more
      if !used.all standard.contains then
        throw (.userError s!"its proof rests on {used.removeAll standard}")
      IO.println s!"proved {statement} from {used}"
      proved := proved + 1
    catch error => IO.println s!"NOT PROVED {statement}: {(toString error).replace "\n" " "}"
    (← IO.getStdout).flush
  IO.println s!"{proved} of {statements.size} statements are proved"
  return if 0 < proved && proved == statements.size then 0 else 1
