import Learner
import Proofs.Ranked

/-! # What the learner can do at some values, and single runs -/
noncomputable section
namespace OT
variable {n : Nat} {A : Learner n} {θ : Values n} {e : ERC n}

instance : Std.LawfulOrderMax Rat := .of_max_le_iff (by grind) (by grind)

theorem mem_undominated {l} : l ∈ undominated θ e ↔ l ∈ e.L ∧ ∀ w ∈ e.W, θ w ≤ θ l := by
  simp [undominated]

theorem no_error : undominated θ e = [] ↔ ∀ l ∈ e.L, ∃ w ∈ e.W, θ l < θ w := by
  simp [undominated, Rat.not_le]

theorem countP_lt {α : Type} {p q : α → Bool} {xs : List α} (mono : ∀ x, p x → q x) {x}
    (mem : x ∈ xs) (no : ¬ p x) (yes : q x) : xs.countP p < xs.countP q := by
  obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
  have := List.countP_mono_left (l := before) fun x _ => mono x
  have := List.countP_mono_left (l := after) fun x _ => mono x
  simp [no, yes]; omega

/-- There is a refinement that breaks ties by any level. -/
theorem refinement (θ : Values n) (f : Fin n → Nat) :
    ∃ r : Ranking n, r.refines θ ∧ ∀ a b, θ b ≤ θ a → f a < f b → r.above a b := by
  let over (a b) : Bool := θ b < θ a ∨ θ b ≤ θ a ∧ f a < f b
  have keeps {a b} (h : over a b) :
      (Ranking.ofLevel fun c => (List.finRange n).countP (over · c)).above a b :=
    Ranking.ofLevel_above (countP_lt (by grind) (List.mem_finRange a) (by grind) h)
  exact ⟨_, fun a b h => keeps (by grind), fun a b h g => keeps (by grind)⟩

theorem Ranking.refines.le {r : Ranking n} (h : r.refines θ) {a b} (over : r.above a b) : θ b ≤ θ a :=
  Rat.not_lt.mp fun under => Nat.lt_asymm over (h _ _ under)

theorem no_error_iff : undominated θ e = [] ↔ ∀ r : Ranking n, r.refines θ → r.satisfies e := by
  rw [no_error]
  refine ⟨fun h r fine l hl => (h l hl).imp fun w h => ⟨h.1, fine _ _ h.2⟩, fun h l hl => ?_⟩
  obtain ⟨r, fine, ties⟩ := refinement θ fun c => if c = l then 0 else 1
  obtain ⟨w, hw, over⟩ := h r fine l hl
  have other : w ≠ l := fun same => Nat.lt_irrefl _ (same ▸ over)
  exact ⟨w, hw, Rat.not_le.mp fun le => Nat.lt_asymm over (ties l w le (by simp [other]))⟩

theorem converged_iff : A.Converged θ ↔ ∀ e ∈ rowsOf A.data, undominated θ e = [] := by
  simp only [Learner.Converged, fits_rows, no_error_iff]
  exact ⟨fun h e he r fine => h r fine e he, fun h r fine e he => h e he r fine⟩

instance : Decidable (A.Converged θ) := decidable_of_iff' _ converged_iff

/-! ## Outcomes, as rows -/

/-- The row of an outcome, and the rows that a ranking obeys if it gives that outcome. -/
abbrev Source (n : Nat) := ERC n × List (ERC n)

def Source.outcome (s : Source n) : Outcome n := ⟨s.1, fun r => r.obeys s.2⟩

def Datum.sources : Datum n → List (Source n)
  | row e => [(e, [])]
  | tableau t => t.winner.toList.flatMap fun x => t.candidates.map fun y =>
    (rowOf x.marks y.marks, t.candidates.map fun z => rowOf y.marks z.marks)

def Learner.sources (A : Learner n) : List (Source n) := A.data.flatMap Datum.sources

theorem outcomes_eq (d : Datum n) : d.outcomes = d.sources.map Source.outcome := by
  cases d <;> simp [Datum.outcomes, Datum.sources, Source.outcome, Ranking.obeys, List.map_flatMap,
    Function.comp_def, rowOf_eq, satisfies_erc, Ranking.optimal]

/-- Each L, with just those Ws that `may` stand above it. -/
def narrowed (may : Fin n → Fin n → Bool) (rows : List (ERC n)) : List (ERC n) :=
  rows.flatMap fun e => e.L.map fun l => ⟨e.W.filter (may · l), [l]⟩

theorem obeys_narrowed {r : Ranking n} {may rows} : r.obeys (narrowed may rows) ↔
    ∀ e ∈ rows, ∀ l ∈ e.L, ∃ w ∈ e.W, may w l = true ∧ r.above w l := by
  simp only [Ranking.obeys, narrowed, List.forall_mem_flatMap, List.forall_mem_map,
    Ranking.satisfies, List.forall_mem_singleton, List.mem_filter, and_assoc]

theorem possible_of {s : Source n} {may} (sound : ∀ w l, may w l = true → θ l ≤ θ w) :
    (∃ r : Ranking n, r.obeys (narrowed may s.2)) → s.outcome.possible θ := fun ⟨ties, h⟩ =>
  have ⟨r, fine, breaks⟩ := refinement θ ties.place
  ⟨r, fine, fun e he l hl => (obeys_narrowed.mp h e he l hl).imp fun w h =>
    ⟨h.1, breaks w l (sound w l h.2.1) h.2.2⟩⟩

theorem of_possible {s : Source n} {may} (complete : ∀ w l, θ l ≤ θ w → may w l = true) :
    s.outcome.possible θ → ∃ r : Ranking n, r.obeys (narrowed may s.2) := fun ⟨r, fine, h⟩ =>
  ⟨r, obeys_narrowed.mpr fun e he l hl => (h e he l hl).imp fun w h =>
    ⟨h.1, complete w l (fine.le h.2), h.2⟩⟩

instance (s : Source n) : Decidable (s.outcome.possible θ) :=
  decidable_of_iff (∃ r : Ranking n, r.obeys (narrowed (fun w l => θ l ≤ θ w) s.2))
    ⟨possible_of (by simp), of_possible (by simp)⟩

theorem errs_iff {next} : A.Errs θ next ↔ ∃ s ∈ A.sources,
    s.outcome.possible θ ∧ undominated θ s.1 ≠ [] ∧ next = A.rule.update θ s.1 := by
  simp only [Learner.Errs, outcomes_eq, Learner.sources, List.mem_flatMap, List.mem_map]
  exact ⟨fun ⟨d, hd, _, ⟨s, hs, rfl⟩, h⟩ => ⟨s, ⟨d, hd, hs⟩, h⟩,
    fun ⟨s, ⟨d, hd, hs⟩, h⟩ => ⟨d, hd, _, ⟨s, hs, rfl⟩, h⟩⟩

theorem Learner.Errs.row {next} (h : A.Errs θ next) :
    ∃ e ∈ rowsOf A.data, undominated θ e ≠ [] ∧ next = A.rule.update θ e := by
  obtain ⟨d, hd, o, ho, -, error, rfl⟩ := h
  rw [rowsOf_eq]
  refine ⟨_, List.mem_flatMap.mpr ⟨d, hd, ?_⟩, error, rfl⟩
  cases d <;> simp only [Datum.outcomes, List.mem_singleton, List.mem_flatMap, List.mem_map,
    Option.mem_toList] at ho ⊢
  · rw [ho]
  · obtain ⟨x, hx, y, hy, rfl⟩ := ho
    rcases (Tableau.mem_iff hx).mp hy with rfl | loser
    · exact (error (no_error.mpr (by simp [Rat.lt_irrefl]))).elim
    · exact ⟨x, hx, y, loser, rfl⟩

open Classical in
theorem optimum (r : Ranking n) (t : Tableau) (x : Candidate) (beaten : ¬ r.optimal t x) :
    ∃ y ∈ t.candidates, r.optimal t y ∧ r.prefers y.marks x.marks := by
  induction x using (measure fun x : Candidate =>
    t.candidates.countP fun y => r.prefers y.marks x.marks).wf.induction with | _ x ih
  obtain ⟨y, hy, better⟩ : ∃ y ∈ t.candidates, r.prefers y.marks x.marks := by
    simpa [Ranking.optimal] using beaten
  refine byCases (fun best => ⟨y, hy, best, better⟩) fun beaten => ?_
  obtain ⟨z, hz, best, h⟩ := ih y (countP_lt (by simpa using fun _ h => r.prefers_trans h better) hy
    (by simp [Ranking.prefers_irrefl]) (by simpa)) beaten
  exact ⟨z, hz, best, r.prefers_trans h better⟩

/-- A refinement that fails a datum has an error for its outcome. -/
theorem error_of {r : Ranking n} {d : Datum n} (fine : r.refines θ) (fails : ¬ r.fits [d]) :
    ∃ o ∈ d.outcomes, o.under r ∧ undominated θ o.row ≠ [] := by
  cases d with
  | row e =>
    exact ⟨_, .head _, trivial, fun h => fails (by simpa [Ranking.fits] using no_error_iff.mp h r fine)⟩
  | tableau t =>
    obtain ⟨x, hx, beaten⟩ : ∃ x, t.winner = some x ∧ ¬ r.optimal t x := by
      simpa [Ranking.fits] using fails
    obtain ⟨y, hy, best, better⟩ := optimum r t x beaten
    exact ⟨_, List.mem_flatMap.mpr ⟨x, by simp [hx], List.mem_map.mpr ⟨y, hy, rfl⟩⟩, best,
      fun h => satisfies_erc.mp (no_error_iff.mp h r fine) better⟩

theorem progress (A : Learner n) (θ) : A.Converged θ ∨ ∃ next, A.Errs θ next :=
  Classical.or_iff_not_imp_right.mpr fun none r fine d hd => Classical.byContradiction fun fails =>
    have ⟨o, ho, under, error⟩ := error_of (d := d) fine fun h => fails (h d (.head _))
    none ⟨_, d, hd, o, ho, ⟨r, fine, under⟩, error, rfl⟩

theorem Learner.invariant (P : Nat → Values n → Prop) (first : P 0 A.start)
    (step : ∀ k θ next, P k θ → A.Errs θ next → P (k + 1) next) : ∀ k θ, A.Reaches k θ → P k θ
  | 0, _, h => h ▸ first
  | k + 1, _, ⟨_, h, errs⟩ => step k _ _ (invariant P first step k _ h) errs

theorem within_of {most} (h : ∀ k θ, A.Reaches k θ → k ≤ most) : A.ConvergesWithin most :=
  fun k θ reaches => ⟨h k θ reaches, progress A θ⟩

theorem never_of (h : ∀ k θ, A.Reaches k θ → ¬ A.Converged θ) : A.NeverConverges :=
  fun k θ reaches => ⟨h k θ reaches, (progress A θ).resolve_left (h k θ reaches)⟩

theorem Learner.ConvergesWithin.more {a b} (h : A.ConvergesWithin a) (le : a ≤ b) :
    A.ConvergesWithin b := within_of fun k θ reaches => Nat.le_trans (h k θ reaches).1 le

theorem never_of_conflict (h : ¬ ∃ r : Ranking n, r.fits A.data) : A.NeverConverges :=
  never_of fun _ θ _ done => have ⟨r, fine, _⟩ := refinement θ (·); h ⟨r, done r fine⟩

/-! ## Runs -/

/-- Values, packed into one number. -/
def unpack (width offset unit v : Nat) : Values n :=
  fun c => force (digit width v c) fun x => mkRat (Int.subNatNat x offset) unit

/-- A run's values before each error, and the place of that error among the sources. -/
structure Run (n : Nat) where
  (values : Nat → Values n) (source : Nat → Nat)

def Run.packed (slot : Nat → Nat) (sources width offset unit : Nat) : Run n :=
  ⟨fun t => forceLong (slot t / sources) (unpack width offset unit), fun t => slot t % sources⟩

def Run.steps (run : Run n) (A : Learner n) (t : Nat) : Bool :=
  (force (run.source t) (A.sources[·]?)).any fun s =>
    s.outcome.possible (run.values t) ∧ undominated (run.values t) s.1 ≠ [] ∧
    ∀ c ∈ List.finRange n, run.values (t + 1) c = A.rule.update (run.values t) s.1 c

theorem Run.errs {run : Run n} {t} (h : run.steps A t = true) :
    A.Errs (run.values t) (run.values (t + 1)) := by
  simp only [steps, force_eq, Option.any_eq_true, decide_eq_true_eq] at h
  obtain ⟨s, hs, possible, error, next⟩ := h
  exact errs_iff.mpr ⟨s, List.mem_of_getElem? hs, possible, error, funext (next · (List.mem_finRange _))⟩

theorem Run.reaches {run : Run n} (first : ∀ c, run.values 0 c = A.start c) :
    ∀ {k}, Upto (run.steps A) k → A.Reaches k (run.values k)
  | 0, _ => funext first
  | k + 1, h => ⟨_, reaches first fun i hi => h i (by omega), errs (h k (by omega))⟩

theorem Run.converges {run : Run n} {k} (steps : Upto (run.steps A) k)
    (h : (∀ c, run.values 0 c = A.start c) ∧ A.Converged (run.values k)) : A.CanConvergeAfter k :=
  ⟨_, reaches h.1 steps, h.2⟩

/-! ## Lassos -/

def drifted (θ d : Values n) (k : Nat) : Values n := fun c => θ c + k * d c

theorem drifted_zero {d} : drifted θ d 0 = θ := by funext c; grind [drifted]

theorem drift_le {a b : Rat} (k : Nat) (h : a ≤ b) : k * a ≤ k * b :=
  Rat.mul_le_mul_of_nonneg_left h Rat.natCast_nonneg

def Rule.isEdcd : Rule → Bool | edcd => true | _ => false
def Rule.isAll : Rule → Bool | demotingAll _ => true | _ => false
def Rule.demoted (rule : Rule) (θ : Values n) (e : ERC n) := if rule.isAll then e.L else undominated θ e

def Rule.promote : Rule → Rat → Rat → Rat
  | demotingUndominated promote | demotingAll promote => promote
  | edcd => fun _ _ => 0

theorem Rule.update_eq {rule : Rule} (h : rule.isEdcd = false) :
    rule.update θ e = rerank rule.promote e.W (rule.demoted θ e) θ := by
  cases rule <;> first | rfl | contradiction

/-- However far the values drift, this is an error that the learner can make, with one update. -/
def Steady (rule : Rule) (θ d : Values n) (s : Source n) : Prop :=
  rule.isEdcd = false ∧ (∃ l ∈ s.1.L, ∀ w ∈ s.1.W, θ w ≤ θ l ∧ d w ≤ d l) ∧
  (rule.isAll = false → ∀ l ∈ s.1.L,
    (∀ w ∈ s.1.W, θ w ≤ θ l ∧ d w ≤ d l) ∨ ∃ w ∈ s.1.W, θ l < θ w ∧ d l ≤ d w) ∧
  ∃ r : Ranking n, r.obeys (narrowed (fun w l => θ l ≤ θ w && d l ≤ d w) s.2)

instance (rule) (d : Values n) (s) : Decidable (Steady rule θ d s) :=
  @instDecidableAnd _ _ inferInstance <| @instDecidableAnd _ _ inferInstance <|
    @instDecidableAnd _ _ inferInstance inferInstance

theorem Steady.sound {rule : Rule} {d} {s : Source n} (h : Steady rule θ d s) (k : Nat) :
    s.outcome.possible (drifted θ d k) ∧ undominated (drifted θ d k) s.1 ≠ [] ∧
    drifted (rule.update θ s.1) d k = rule.update (drifted θ d k) s.1 := by
  obtain ⟨plain, ⟨l, isL, stays⟩, each, wins⟩ := h
  have keeps {a b} (h : θ a ≤ θ b ∧ d a ≤ d b) : drifted θ d k a ≤ drifted θ d k b := by
    have := drift_le k h.2; grind [drifted]
  refine ⟨possible_of (fun w l h => keeps (by simpa using h)) wins,
    List.ne_nil_of_mem (mem_undominated.mpr ⟨isL, fun w hw => keeps (stays w hw)⟩), ?_⟩
  have same : rule.demoted (drifted θ d k) s.1 = rule.demoted θ s.1 := by
    cases all : rule.isAll <;> simp [Rule.demoted, all]
    refine List.filter_congr fun l isL => Bool.eq_iff_iff.mpr ?_
    simp only [List.all_eq_true, decide_eq_true_eq]
    rcases each all l isL with stays | ⟨w, hw, under, slower⟩
    · exact iff_of_true (fun w hw => keeps (stays w hw)) fun w hw => (stays w hw).1
    · have := drift_le k slower
      exact iff_of_false (fun h => by have := h w hw; grind [drifted])
        fun h => by have := h w hw; grind
  funext c
  simp only [Rule.update_eq plain, same, rerank, drifted]
  grind

/-- The errors from `first` on, `period` of them, repeat. -/
structure Lasso (n : Nat) extends Run n where
  (first period : Nat)

namespace Lasso
variable (o : Lasso n)

def drift : Values n := fun c => o.values (o.first + o.period) c - o.values o.first c

def checks (A : Learner n) (t : Nat) : Bool :=
  o.steps A t && (t < o.first || (force (o.source t) (A.sources[·]?)).any fun s =>
    decide (Steady A.rule (o.values t) o.drift s))

def run (t : Nat) : Values n :=
  if t < o.first then o.values t
  else drifted (o.values (o.first + (t - o.first) % o.period)) o.drift ((t - o.first) / o.period)

theorem run_at (k) {i} (h : i ≤ o.period) (long : 0 < o.period) :
    o.run (o.first + (k * o.period + i)) = drifted (o.values (o.first + i)) o.drift k := by
  rw [run, if_neg (by omega), Nat.add_sub_cancel_left]
  rcases Nat.lt_or_eq_of_le h with h | rfl
  · rw [Nat.mul_add_mod_of_lt h, Nat.add_comm (k * _), Nat.add_mul_div_right _ _ long,
      Nat.div_eq_of_lt h, Nat.zero_add]
  · rw [← Nat.succ_mul, Nat.mul_mod_left, Nat.mul_div_cancel _ long]
    funext c; simp only [drifted, drift]; grind

variable {o}

theorem round (checked : Upto (o.checks A) (o.first + o.period)) (k) {i} (h : i < o.period) :
    ∃ s, A.sources[o.source (o.first + i)]? = some s ∧
      let t := o.first + (k * o.period + i)
      s.outcome.possible (o.run t) ∧ undominated (o.run t) s.1 ≠ [] ∧
        o.run (t + 1) = A.rule.update (o.run t) s.1 := by
  have := checked (o.first + i) (by omega)
  simp only [checks, Run.steps, force_eq, Option.any_eq_true, decide_eq_true_eq, Bool.and_eq_true,
    Bool.or_eq_true] at this
  obtain ⟨⟨s, hs, -, -, next⟩, _ | ⟨s', hs', steady⟩⟩ := this
  · omega
  obtain rfl := Option.some.inj (hs.symm.trans hs')
  refine ⟨s, hs, ?_⟩
  simp only [Nat.add_assoc, o.run_at k (i := i + 1) h (by omega),
    o.run_at k (Nat.le_of_lt h) (by omega)]
  rw [← Nat.add_assoc, funext (next · (List.mem_finRange _))]
  exact Steady.sound steady k

theorem errs (checked : Upto (o.checks A) (o.first + o.period))
    (h : 0 < o.period ∧ ∀ c, o.values 0 c = A.start c) : A.ErrsForEver o.run := by
  have early {t} (le : t ≤ o.first) : o.run t = o.values t := by
    rcases Nat.lt_or_eq_of_le le with lt | rfl <;> simp [run, drifted_zero, *]
  refine ⟨(early (Nat.zero_le _)).trans (funext h.2), fun t => ?_⟩
  by_cases lt : t < o.first
  · rw [early lt, early (Nat.le_of_lt lt)]
    exact Run.errs (Bool.and_eq_true_iff.mp (checked t (by omega))).1
  · obtain ⟨s, hs, step⟩ := round checked ((t - o.first) / o.period) (Nat.mod_lt (t - o.first) h.1)
    rw [Nat.div_add_mod', show o.first + (t - o.first) = t by omega] at step
    exact errs_iff.mpr ⟨s, List.mem_of_getElem? hs, step⟩

def late (o : Lasso n) (rounds i : Nat) : Values n := drifted (o.values (o.first + i)) o.drift rounds

/-- It is the error at one of these points of the cycle. -/
def made (o : Lasso n) (A : Learner n) (errors : List Nat) (s : Source n) : Bool :=
  errors.any fun i => i < o.period && A.sources[o.source (o.first + i)]? == some s

/-- After so many rounds, the order of the values at these `points` of the cycle is settled. -/
theorem fair (checked : Upto (o.checks A) (o.first + o.period)) (rounds : Nat) (errors points : List Nat)
    (settled : ∀ i ∈ points, i < o.period ∧ ∀ a ∈ List.finRange n, ∀ b ∈ List.finRange n,
      o.drift b < o.drift a → o.late rounds i b < o.late rounds i a)
    (heard : ∀ d ∈ A.data, ∃ s ∈ d.sources, o.made A errors s ∨ ∃ i ∈ points,
      undominated (o.late rounds i) s.1 = [] ∧ s.outcome.possible (o.late rounds i))
    (served : ∀ d ∈ A.data, ∀ s ∈ d.sources, s.1.L = [] ∨ o.made A errors s ∨ ∃ i ∈ points,
      undominated (o.late rounds i) s.1 = [] ∨ ¬ s.outcome.possible (o.late rounds i)) : A.Fair o.run := by
  intro d hd time
  have later (k i) (inside : i < o.period) : o.first + ((k + time) * o.period + i) ≥ time := by
    have := Nat.le_mul_of_pos_right (k + time) (show 0 < o.period by omega); omega
  have erring {s} (h : o.made A errors s = true) :
      ∃ t ≥ time, s.outcome.possible (o.run t) ∧ o.run (t + 1) = A.rule.update (o.run t) s.1 := by
    simp only [made, List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at h
    obtain ⟨i, -, inside, found⟩ := h
    obtain ⟨s', same, possible, -, next⟩ := round checked (0 + time) inside
    obtain rfl := Option.some.inj (found.symm.trans same)
    exact ⟨_, later 0 i inside, possible, next⟩
  have moment {i} (hi : i ∈ points) (s : Source n) : ∃ t ≥ time,
      (s.outcome.possible (o.run t) ↔ s.outcome.possible (o.late rounds i)) ∧
      (undominated (o.late rounds i) s.1 = [] → undominated (o.run t) s.1 = []) := by
    obtain ⟨inside, apart⟩ := settled i hi
    simp only [List.mem_finRange, true_imp_iff] at apart
    have same (a b) : o.run (o.first + ((rounds + time) * o.period + i)) b <
        o.run (o.first + ((rounds + time) * o.period + i)) a ↔
        o.late rounds i b < o.late rounds i a := by
      rw [o.run_at _ (Nat.le_of_lt inside) (by omega)]
      have := apart a b; have := apart b a
      have := @drift_le (o.drift a) (o.drift b) time; have := @drift_le (o.drift b) (o.drift a) time
      simp only [late, drifted] at *
      by_cases h : o.drift a = o.drift b <;> grind
    exact ⟨_, later rounds i inside, by simp only [Outcome.possible, Ranking.refines, same],
      by simp only [no_error, same, imp_self]⟩
  simp only [outcomes_eq, List.forall_mem_map]
  constructor
  · obtain ⟨s, hs, h | ⟨i, hi, fine, possible⟩⟩ := heard d hd
    · exact ⟨_, List.mem_map_of_mem hs, (erring h).imp fun _ h => ⟨h.1, h.2.1, .inr h.2.2⟩⟩
    · obtain ⟨t, later, same, still⟩ := moment hi s
      exact ⟨_, List.mem_map_of_mem hs, t, later, same.mpr possible, .inl (still fine)⟩
  · intro s hs
    obtain none | h | ⟨i, hi, h⟩ := served d hd s hs
    · exact ⟨time, Nat.le_refl _, fun _ => .inl (by simp [undominated, Source.outcome, none])⟩
    · exact (erring h).imp fun _ h => ⟨h.1, fun _ => .inr h.2.2⟩
    · obtain ⟨t, later, same, still⟩ := moment hi s
      exact ⟨t, later, fun possible => .inl (still (h.resolve_right (· (same.mp possible))))⟩

end Lasso

/-! ## The mean number of trials -/
open Learner

theorem mean_le {α : Type} {xs : List α} {f} {B : Rat} (some : xs ≠ [])
    (h : total xs f ≤ B * xs.length) : mean xs f ≤ B :=
  Rat.not_lt.mp fun lt => Rat.not_lt.mpr h <|
    (Rat.lt_div_iff (Rat.natCast_pos.mpr (List.length_pos_iff.mpr some))).mp lt

/-- One of them is lower by `gap`, and `count` of them are higher by `extra`. -/
theorem total_dips {α : Type} {xs : List α} {f : α → Rat} {B gap extra : Rat} (high : α → Bool) {x}
    (mem : x ∈ xs) (all : ∀ y ∈ xs, f y ≤ B + if high y then extra else 0)
    (low : f x ≤ B - gap) (some : 0 ≤ extra) :
    total xs f ≤ B * xs.length - gap + extra * (xs.filter high).length := by
  have rest (ys : List α) (h : ∀ y ∈ ys, y ∈ xs) :
      total ys f ≤ B * ys.length + extra * (ys.filter high).length := by
    simpa only [total_add, total_filter, total_const] using total_le fun y hy => all y (h y hy)
  obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
  have := rest (before ++ after) (by grind)
  rw [total_perm List.perm_middle, total_cons, List.perm_middle.length_eq,
    (List.perm_middle.filter high).length_eq, List.filter_cons]
  split <;> simp only [List.length_cons] <;> grind

theorem draws_le {B : Rat} : ∀ {k f} {left : List (Fin n)}, left.length = k → (∀ o, f o ≤ B) →
    meanOfDraws f left k ≤ B
  | 0, _, _, _, h => h _
  | k + 1, _, left, size, h => mean_le (by grind) <| total_const B ▸ total_le fun c hc =>
    draws_le (by simp [List.length_erase_of_mem hc, size]) fun _ => h _

/-- An L comes before each of w Ws once in w + 1 orders. -/
theorem draws_dip {B q : Rat} {l : Fin n} {W : List (Fin n)} {w : Nat} (other : l ∉ W) (some : 0 ≤ q) :
    ∀ {k f} {left : List (Fin n)}, left.length = k → l ∈ left → (left.filter (· ∈ W)).length ≤ w →
    (∀ o, f o ≤ B) → (∀ o, (∀ h ∈ W, o.idxOf l < o.idxOf h) → f o ≤ B - q * (w + 1)) →
    meanOfDraws f left k ≤ B - q
  | 0, _, _, size, mem, _, _, _ => by simp_all
  | k + 1, f, left, size, mem, few, all, first => by
    have less {c} (hc : c ∈ left) : (left.erase c).length = k := by
      simp [List.length_erase_of_mem hc, size]
    have lowest : meanOfDraws (fun rest => f (l :: rest)) (left.erase l) k ≤ B - q * (w + 1) :=
      draws_le (less mem) fun o => first _ fun h hh => by grind
    have := Rat.mul_nonneg some (Rat.natCast_nonneg (a := w))
    have := Rat.mul_le_mul_of_nonneg_left (Rat.natCast_le_natCast.mpr few) some
    refine mean_le (List.ne_nil_of_mem mem) (Rat.le_trans (total_dips (B := B - q) (gap := q * w)
      (· ∈ W) mem (fun c hc => ?_) (by grind) some) (by grind))
    by_cases isW : c ∈ W
    · have := draws_le (less hc) fun o => all (c :: o); grind
    by_cases isL : c = l
    · grind
    · have := draws_dip other some (f := fun o => f (c :: o)) (less hc)
        ((List.mem_erase_of_ne (Ne.symm isL)).mpr mem)
        (Nat.le_trans (List.erase_sublist.filter _).length_le few) (fun _ => all _)
        fun o h => first _ fun x hx => by have := h x hx; grind
      grind

/-- While a datum is not fitted, at least one order in `w + 1` makes it an error. -/
def Datum.rare (w : Nat) : Datum n → Bool
  | row _ => true
  | d => (rowsOf [d]).all fun e => e.L.isEmpty || e.W.length ≤ w

theorem trials_sound {most : Nat} {bound : Rat} (converges : A.ConvergesWithin most) (w : Nat)
    (h : (most * A.data.length * (w + 1) : Nat) ≤ bound ∧ ∀ d ∈ A.data, d.rare w) (limit) :
    A.meanTrials A.start limit ≤ bound := by
  let odds : Rat := A.data.length * (w + 1)
  have counted : (0 : Rat) ≤ A.data.length := Rat.natCast_nonneg
  have spare := Rat.mul_nonneg counted (Rat.natCast_nonneg (a := w))
  suffices ∀ k θ, A.Reaches k θ → A.meanTrials θ limit ≤ odds * (most - k) by
    have := this 0 _ rfl; have := h.1; grind
  have room {k θ} (reaches : A.Reaches k θ) : 0 ≤ odds * (most - k) :=
    Rat.mul_nonneg (by grind) (by have := Rat.natCast_le_natCast.mpr (converges k θ reaches).1; grind)
  induction limit with
  | zero => exact fun _ _ => room
  | succ limit ih =>
    intro k θ reaches
    rw [meanTrials]
    split
    · exact room reaches
    next unsettled =>
    have erring {d} (hd : d ∈ A.data) (order) :
        A.meanTrials (A.trial θ d order) limit ≤ odds * (most - k) ∧
        ((∀ r : Ranking n, r.refines θ → (∀ a b, θ b ≤ θ a → order.idxOf a < order.idxOf b →
          r.above a b) → ∃ o ∈ d.outcomes, o.under r ∧ undominated θ o.row ≠ []) →
        A.meanTrials (A.trial θ d order) limit ≤ odds * (most - k) - odds) := by
      unfold trial
      split
      next error =>
        have ⟨ho, wrong, r, fine, under, _⟩ := error.choose_spec
        have := ih (k + 1) _ ⟨θ, reaches, d, hd, _, ho, ⟨r, fine, under⟩, wrong, rfl⟩
        grind
      next none =>
        refine ⟨ih k θ reaches, fun fails => (none ?_).elim⟩
        obtain ⟨r, fine, ties⟩ := refinement θ order.idxOf
        obtain ⟨o, ho, under, wrong⟩ := fails r fine ties
        exact ⟨o, ho, wrong, r, fine, under, fun a b same => ties a b (by grind)⟩
    obtain ⟨e, he, error⟩ : ∃ e ∈ rowsOf A.data, undominated θ e ≠ [] := by
      simpa [converged_iff] using unsettled
    obtain ⟨d, hd, he⟩ := List.mem_flatMap.mp (rowsOf_eq _ ▸ he : e ∈ ercs A.data)
    obtain ⟨l, hl⟩ := List.exists_mem_of_ne_nil _ error
    obtain ⟨isL, top⟩ := mem_undominated.mp hl
    have lower : meanOfDraws (fun order => A.meanTrials (A.trial θ d order) limit)
        (List.finRange n) n ≤ odds * (most - k) - A.data.length := by
      cases d with
      | row given =>
        obtain rfl := List.mem_singleton.mp he
        refine draws_le List.length_finRange fun order => ?_
        have := (erring hd order).2 fun _ _ _ => ⟨_, .head _, trivial, error⟩
        grind
      | tableau t =>
        have mem : e ∈ ercs [.tableau t] := List.mem_flatMap.mpr ⟨_, .head _, he⟩
        have few : e.W.length ≤ w := by
          simpa [List.ne_nil_of_mem isL] using List.all_eq_true.mp (h.2 _ hd) e (rowsOf_eq _ ▸ mem)
        obtain ⟨x, -, y, -, rfl⟩ : ∃ x, t.winner = some x ∧ ∃ y ∈ t.losers, erc x.marks y.marks = e := by
          simpa using he
        refine draws_dip (l := l) (W := (erc x.marks y.marks).W) (w := w)
          (by simp only [erc_W, erc_L] at *; grind) counted List.length_finRange
          (List.mem_finRange l) (by simp only [erc_W]; exact few) (erring hd · |>.1)
          fun order first => (erring hd order).2 fun r fine ties => error_of fine fun fits => ?_
        obtain ⟨h, isW, over⟩ := fits_iff.mp fits _ mem l isL
        exact Nat.lt_asymm over (ties l h (top h isW) (first h isW))
    have := mean_le (B := odds * (most - k) - 1) (List.ne_nil_of_mem hd) <| Rat.le_trans
      (total_dips (extra := 0) (fun _ => false) hd (fun d hd => by
        simpa [Rat.add_zero] using draws_le List.length_finRange (erring hd · |>.1)) lower Rat.le_refl)
      (by grind)
    grind

end OT
