/-!
# Optimality Theory

All that a statement about rankings uses, besides Lean's core library. There is no notation or
macro. A constraint is a `Fin n`: the number of its column, from 0.
-/
namespace OT
variable {n : Nat}

/-! ## Rankings -/

/-- Each constraint has its own place. The lower the place, the higher the constraint. -/
structure Ranking (n : Nat) where
  place : Fin n → Nat
  no_ties : ∀ a b, place a = place b → a = b

/-- a ≫ b -/
def Ranking.above (r : Ranking n) (a b : Fin n) : Prop := r.place a < r.place b

/-- The constraints that prefer the winner, and those that prefer the loser. -/
structure ERC (n : Nat) where
  (W L : List (Fin n))
deriving DecidableEq

def Ranking.satisfies (r : Ranking n) (e : ERC n) : Prop := ∀ l ∈ e.L, ∃ w ∈ e.W, r.above w l
def Ranking.obeys (r : Ranking n) (rows : List (ERC n)) : Prop := ∀ e ∈ rows, r.satisfies e
def Entails (rows : List (ERC n)) (e : ERC n) : Prop := ∀ r : Ranking n, r.obeys rows → r.satisfies e

/-! ## Tableaux -/

/-- The violations of each constraint, in the order of the columns. -/
abbrev Marks := List Rat
def mark (x : Marks) (c : Fin n) : Rat := x.getD c 0

structure Candidate where
  (output : String) (frequency : Rat) (marks : Marks)

structure Tableau where
  (input : String) (candidates : List Candidate)

/-- Where a tableau is a datum, its winner alone has a frequency. -/
def Tableau.winner (t : Tableau) : Option Candidate := t.candidates.find? (0 < ·.frequency)
def Tableau.losers (t : Tableau) : List Candidate := t.candidates.eraseP (0 < ·.frequency)

/-- The highest constraint that tells x from y prefers x. -/
def Ranking.prefers (r : Ranking n) (x y : Marks) : Prop :=
  ∃ c, mark x c < mark y c ∧ ∀ d, r.above d c → mark x d = mark y d

def Ranking.optimal (r : Ranking n) (t : Tableau) (x : Candidate) : Prop :=
  ∀ y ∈ t.candidates, ¬ r.prefers y.marks x.marks

inductive Datum (n : Nat)
  | row (e : ERC n)
  | tableau (t : Tableau)

def Ranking.fits (r : Ranking n) (data : List (Datum n)) : Prop :=
  ∀ d ∈ data, match d with
    | .row e => r.satisfies e
    | .tableau t => ∀ x ∈ t.winner, r.optimal t x

def erc (winner loser : Marks) : ERC n where
  W := (List.finRange n).filter fun c => mark winner c < mark loser c
  L := (List.finRange n).filter fun c => mark loser c < mark winner c

def ercs (data : List (Datum n)) : List (ERC n) :=
  data.flatMap fun
    | .row e => [e]
    | .tableau t => t.winner.toList.flatMap fun x => t.losers.map fun y => erc x.marks y.marks

/-! ## A number for each constraint -/

abbrev Values (n : Nat) := Fin n → Rat

/-- The Ls that no W is strictly above. The row is an error if there is one. -/
def undominated (θ : Values n) (e : ERC n) : List (Fin n) :=
  e.L.filter fun l => e.W.all fun w => θ w ≤ θ l

def total {α : Type} (xs : List α) (f : α → Rat) : Rat := (xs.map f).sum

end OT
