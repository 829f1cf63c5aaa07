import OT

/-! # The error-driven learner. `θ` gives each constraint its ranking value. -/
namespace OT
variable {n : Nat}

def Ranking.refines (r : Ranking n) (θ : Values n) : Prop := ∀ a b, θ b < θ a → r.above a b

/-- Which Ls lose 1. When l of them do, each of the w Ws gains `promote l w`. -/
inductive Rule
  | demotingUndominated (promote : (l w : Rat) → Rat)
  | demotingAll (promote : (l w : Rat) → Rat)
  | edcd

def rerank (promote : Rat → Rat → Rat) (W demoted : List (Fin n)) (θ : Values n) : Values n :=
  fun c => if c ∈ W then θ c + promote demoted.length W.length
    else if c ∈ demoted then θ c - 1 else θ c

def Rule.update (θ : Values n) (e : ERC n) : Rule → Values n
  | demotingUndominated promote => rerank promote e.W (undominated θ e) θ
  | demotingAll promote => rerank promote e.W e.L θ
  | edcd => fun c => if c ∈ undominated θ e then (e.W.map θ).max?.getD (θ c) - 1 else θ c

/-- A row that hearing a datum may give, and under which rankings. -/
structure Outcome (n : Nat) where
  (row : ERC n) (under : Ranking n → Prop)

/-- A row is fed as it is. The winner of a tableau is compared with the learner's own output. -/
def Datum.outcomes : Datum n → List (Outcome n)
  | row e => [⟨e, fun _ => True⟩]
  | tableau t => t.winner.toList.flatMap fun x =>
    t.candidates.map fun y => ⟨erc x.marks y.marks, fun r => r.optimal t y⟩

def Outcome.possible (o : Outcome n) (θ : Values n) : Prop := ∃ r, r.refines θ ∧ o.under r

/-- A given ranking, for a learner that errs only on its own output. -/
def ERC.asTableau (e : ERC n) : Datum n :=
  let violating cs : Marks := (List.finRange n).map fun c => if c ∈ cs then 1 else 0
  .tableau ⟨"", [⟨"", 1, violating e.L⟩, ⟨"", 0, violating e.W⟩]⟩

structure Learner (n : Nat) where
  (data : List (Datum n)) (rule : Rule) (start : Values n)

namespace Learner
variable (A : Learner n)

def Errs (θ next : Values n) : Prop :=
  ∃ d ∈ A.data, ∃ o ∈ d.outcomes,
    o.possible θ ∧ undominated θ o.row ≠ [] ∧ next = A.rule.update θ o.row

/-- In some order, the values are θ after k errors. -/
def Reaches : Nat → Values n → Prop
  | 0, θ => θ = A.start
  | k + 1, θ => ∃ before, Reaches k before ∧ A.Errs before θ

def Converged (θ : Values n) : Prop := ∀ r : Ranking n, r.refines θ → r.fits A.data
def CanConvergeAfter (k : Nat) : Prop := ∃ θ, A.Reaches k θ ∧ A.Converged θ

/-- No order has more errors, and errors stop only where the learner has converged. -/
def ConvergesWithin (most : Nat) : Prop :=
  ∀ k θ, A.Reaches k θ → k ≤ most ∧ (A.Converged θ ∨ ∃ next, A.Errs θ next)

def NeverConverges : Prop := ∀ k θ, A.Reaches k θ → ¬ A.Converged θ ∧ ∃ next, A.Errs θ next
def ErrsForEver (θ : Nat → Values n) : Prop := θ 0 = A.start ∧ ∀ t, A.Errs (θ t) (θ (t + 1))

/-- Each datum is heard again and again, and no error is put off for ever. -/
def Fair (θ : Nat → Values n) : Prop :=
  let fed t e := undominated (θ t) e = [] ∨ θ (t + 1) = A.rule.update (θ t) e
  ∀ d ∈ A.data, ∀ time, (∃ o ∈ d.outcomes, ∃ t ≥ time, o.possible (θ t) ∧ fed t o.row) ∧
    ∀ o ∈ d.outcomes, ∃ t ≥ time, o.possible (θ t) → fed t o.row

/-- With noise, an error is judged at any values at all, and its update is scaled by a plasticity. -/
inductive ReachesWithNoise : Values n → Prop
  | start : ReachesWithNoise A.start
  | error {θ noisy e} {plasticity : Rat} : ReachesWithNoise θ → e ∈ ercs A.data →
    undominated noisy e ≠ [] → 0 ≤ plasticity →
    ReachesWithNoise fun c => θ c + plasticity * (A.rule.update noisy e c - noisy c)

/-! ## In random order: a trial draws a datum, and an order that breaks the ties of θ -/
open Classical

def mean {α : Type} (xs : List α) (f : α → Rat) : Rat := total xs f / xs.length

/-- The mean of f over the ways to draw k of those that are left, one after another. -/
def meanOfDraws (f : List (Fin n) → Rat) (left : List (Fin n)) : (k : Nat) → Rat
  | 0 => f []
  | k + 1 => mean left fun c => meanOfDraws (fun rest => f (c :: rest)) (left.erase c) k

noncomputable def trial (θ : Values n) (d : Datum n) (order : List (Fin n)) : Values n :=
  if error : ∃ o ∈ d.outcomes, undominated θ o.row ≠ [] ∧ ∃ r, r.refines θ ∧ o.under r ∧
    ∀ a b, θ a = θ b → order.idxOf a < order.idxOf b → r.above a b
  then A.rule.update θ error.choose.row else θ

/-- The mean number of trials before convergence, if they are stopped at a limit. -/
noncomputable def meanTrials (θ : Values n) : (limit : Nat) → Rat
  | 0 => 0
  | limit + 1 => if A.Converged θ then 0 else 1 + mean A.data fun d =>
    meanOfDraws (fun order => meanTrials (A.trial θ d order) limit) (List.finRange n) n

end Learner
end OT
