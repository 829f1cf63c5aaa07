import OT

/-! # Typologies, and how far variation is from them -/
namespace OT
variable {n : Nat}

/-- A grammar says whether some marks are better than others. -/
abbrev Grammar := Marks → Marks → Prop

def ByRanking (given : List (ERC n)) (g : Grammar) : Prop :=
  ∃ r : Ranking n, r.obeys given ∧ g = r.prefers

def penalty (w : Values n) (x : Marks) : Rat := total (List.finRange n) fun c => w c * mark x c

def ByWeights (given : List (ERC n)) (g : Grammar) : Prop :=
  ∃ w : Values n, (∀ c, 0 < w c) ∧ (∀ e ∈ given, undominated w e = []) ∧
    g = fun x y => penalty w x < penalty w y

/-- Candidates with equal marks count as one, and win together. -/
def Tableau.profiles (t : Tableau) : List Marks := (t.candidates.map (·.marks)).eraseDups
def Tableau.having (t : Tableau) (x : Marks) : List Candidate := t.candidates.filter (·.marks = x)
def Wins (g : Grammar) (t : Tableau) (x : Marks) : Prop :=
  x ∈ t.profiles ∧ ∀ y ∈ t.profiles, y = x ∨ g x y

/-- A language lists the winning outputs of each tableau. -/
def Generates (g : Grammar) : List Tableau → List (List String) → Prop
  | [], [] => True
  | t :: ts, outputs :: rest =>
    (∃ x, Wins g t x ∧ outputs = (t.having x).map (·.output)) ∧ Generates g ts rest
  | _, _ => False

/-- These grammars choose their winners in just so many ways. -/
def HasLanguages (grammar : Grammar → Prop) (ts : List Tableau) (count : Nat) : Prop :=
  ∃ ways : List (List Marks), ways.Nodup ∧ ways.length = count ∧ ∀ way, way ∈ ways ↔
    way.length = ts.length ∧ ∃ g, grammar g ∧ ∀ t ∈ ts.zipIdx, Wins g t.1 (way.getD t.2 [])

/-- In each tableau, one of the candidates with these numbers wins. They count from 0. -/
def Among (allowed : List (List Nat)) (ts : List Tableau) (g : Grammar) : Prop :=
  ∀ p ∈ ts.zip allowed, ∃ x ∈ p.2.filterMap (p.1.candidates[·]?), Wins g p.1 x.marks

/-! ## Variation -/

/-- Chances that add up to 1, each for one of these grammars that has a language. -/
def IsMixture (grammar : Grammar → Prop) (ts : List Tableau) (mix : List (Rat × Grammar)) : Prop :=
  total mix (·.1) = 1 ∧ ∀ m ∈ mix, 0 ≤ m.1 ∧ grammar m.2 ∧ ∃ p, Generates m.2 ts p

def heard (xs : List Candidate) : Rat := total xs (·.frequency)

open Classical in
/-- The share of the data by which forms are more frequent than the mixture predicts. -/
noncomputable def distance (ts : List Tableau) (mix : List (Rat × Grammar)) : Rat :=
  let chance t x := total mix fun m => if Wins m.2 t x then m.1 else 0
  let excess t x := max 0 (heard (t.having x) - heard t.candidates * chance t x)
  total ts (fun t => total t.profiles (excess t)) / total ts (heard ·.candidates)

open Classical in
/-- The mean change of Σ u·θ when the GLA hears a form, while its own outputs are those of g. -/
noncomputable def meanUpdate (ts : List Tableau) (u : Values n) (g : Grammar) : Rat :=
  total ts (fun t => total t.profiles fun own => if Wins g t own then
    total t.candidates fun x => x.frequency * (total (erc x.marks own).W u - total (erc x.marks own).L u)
    else 0) / total ts (heard ·.candidates)

end OT
