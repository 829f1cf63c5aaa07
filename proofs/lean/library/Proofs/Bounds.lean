import Proofs.Learning

/-! # Weighted sums of the values: over floors, under ceilings, and short of convergence -/
noncomputable section
namespace OT
variable {n : Nat} {A : Learner n} {θ w : Values n} {e : ERC n} {rule : Rule}

def dot (w θ : Values n) : Rat := total (List.finRange n) fun c => w c * θ c

theorem dot_le {a b : Values n} (positive : ∀ c, 0 ≤ w c) (h : ∀ c, a c ≤ b c) : dot w a ≤ dot w b :=
  total_le fun c _ => Rat.mul_le_mul_of_nonneg_left (h c) (positive c)

/-! ## The lightest Ls that may be demoted. Twins, which have one `twin`, go together. -/

def Reach (options : List (Nat × Rat)) (l : Nat) (weight : Rat) : Prop :=
  ∃ o ∈ options, o.1 = l ∧ o.2 ≤ weight

def lightest : List (Nat × Rat) → List (Nat × Rat) :=
  List.foldr (init := []) fun o kept =>
    if kept.any fun k => k.1 = o.1 ∧ k.2 ≤ o.2 then kept
    else o :: kept.filter fun k => k.1 ≠ o.1 ∨ k.2 < o.2

theorem Reach.lightest {options l weight} (h : Reach options l weight) :
    Reach (lightest options) l weight := by
  induction options with
  | nil => exact h
  | cons o options ih =>
    rw [OT.lightest, List.foldr_cons, ← OT.lightest]
    obtain ⟨x, hx, size, le⟩ := h
    obtain ⟨y, hy, size, le⟩ : Reach (o :: OT.lightest options) l weight :=
      (List.mem_cons.mp hx).elim (fun same => ⟨x, same ▸ .head _, size, le⟩) fun hx =>
        (ih ⟨x, hx, size, le⟩).imp fun _ h => ⟨.tail _ h.1, h.2⟩
    clear ih hx
    simp only [Reach]
    split
    · grind
    by_cases y = o ∨ y.1 = o.1 ∧ o.2 ≤ y.2
    · exact ⟨o, .head _, by grind⟩
    · exact ⟨y, by grind⟩

def options (twin : Fin n → Fin n) (w : Values n) : (fuel : Nat) → List (Fin n) → List (Nat × Rat)
  | fuel + 1, k :: L =>
    let twins := (k :: L).filter (twin · = twin k)
    let rest := options twin w fuel (L.filter fun c => !decide (twin c = twin k))
    lightest (rest ++ rest.map fun o => (twins.length + o.1, total twins w + o.2))
  | _, _ => [(0, 0)]

theorem options_reach {twin : Fin n → Fin n} {p : Fin n → Bool} (same : ∀ c, p (twin c) = p c) :
    ∀ fuel (L : List (Fin n)), L.length ≤ fuel →
    Reach (options twin w fuel L) (L.filter p).length (total (L.filter p) w)
  | 0, [], _ | _ + 1, [], _ => ⟨_, .head _, rfl, Rat.le_refl⟩
  | fuel + 1, k :: L, short => by
    obtain ⟨o, ho, size, weight⟩ := options_reach same fuel
      (L.filter fun c => !decide (twin c = twin k))
      (Nat.le_trans (List.length_filter_le ..) (Nat.le_of_succ_le_succ short))
    have split := ((List.filter_append_perm (twin · = twin k) (k :: L)).filter p).symm
    have alike : ∀ c ∈ (k :: L).filter (twin · = twin k), p c = p k := fun c hc => by
      rw [← same c, ← same k, of_decide_eq_true (List.mem_filter.mp hc).2]
    rw [List.filter_append, List.filter_cons_of_neg (p := fun c => !decide _) (by simp)] at split
    rw [split.length_eq, total_perm split, options]
    refine Reach.lightest ?_
    cases hk : p k
    · rw [List.filter_eq_nil_iff (p := p) |>.mpr fun c hc => by simp [alike c hc, hk]]
      exact ⟨o, List.mem_append_left _ ho, size, weight⟩
    · rw [List.filter_eq_self (p := p) |>.mpr fun c hc => (alike c hc).trans hk]
      refine ⟨_, List.mem_append_right _ (List.mem_map_of_mem ho), by simp only [List.length_append, size], ?_⟩
      simp only [total, List.map_append, List.sum_append] at *
      grind

/-- Each update on the row lowers the weighted sum by `gap`, and its promotion is `good`. -/
def falls (rule : Rule) (twin : Fin n → Fin n) (w : Values n) (gap : Rat) (good : Rat → Bool)
    (e : ERC n) : Bool :=
  e.L.isEmpty || (decide (e.W ++ e.L).Nodup &&
    (if rule.isAll then [(e.L.length, total e.L w)] else options twin w e.L.length e.L).all fun o =>
      o.1 == 0 || (good (rule.promote o.1 e.W.length) &&
        decide (rule.promote o.1 e.W.length * total e.W w + gap ≤ o.2)))

theorem demoted_sublist : (rule.demoted θ e).Sublist e.L := by
  unfold Rule.demoted; split <;> simp [undominated]

theorem falls_sound {twin gap good} (h : falls rule twin w gap good e = true)
    (twins : ∀ c, θ (twin c) = θ c) (error : undominated θ e ≠ []) :
    (∀ c ∈ e.L, c ∉ e.W) ∧ good (rule.promote (rule.demoted θ e).length e.W.length) = true ∧
    dot w (rerank rule.promote e.W (rule.demoted θ e) θ) + gap ≤ dot w θ := by
  have some : e.L ≠ [] := fun none => error (by simp [undominated, none])
  simp only [falls, Bool.or_eq_true, List.isEmpty_iff, some, false_or, Bool.and_eq_true,
    decide_eq_true_eq, List.all_eq_true, beq_iff_eq, List.nodup_append] at h
  obtain ⟨⟨nodupW, nodupL, apart⟩, each⟩ := h
  obtain ⟨o, ho, size, weight⟩ : Reach (if rule.isAll then [(e.L.length, total e.L w)]
      else options twin w e.L.length e.L) (rule.demoted θ e).length (total (rule.demoted θ e) w) := by
    unfold Rule.demoted
    split
    · exact ⟨_, .head _, rfl, Rat.le_refl⟩
    · exact options_reach (by simp [twins]) _ _ (Nat.le_refl _)
  obtain ⟨fine, pays⟩ := (each o ho).resolve_left <| by
    rw [size, List.length_eq_zero_iff, Rule.demoted]; split <;> assumption
  rw [size] at fine pays
  refine ⟨fun c isL isW => apart c isW c isL rfl, fine, ?_⟩
  have change : dot w (rerank rule.promote e.W (rule.demoted θ e) θ) = total (List.finRange n) fun c =>
      w c * θ c + rule.promote (rule.demoted θ e).length e.W.length * (if c ∈ e.W then w c else 0)
        + -1 * (if c ∈ rule.demoted θ e then w c else 0) := total_congr fun c _ => by
    have := fun h isW => apart c isW c ((demoted_sublist (rule := rule) (θ := θ)).subset h) rfl
    simp only [rerank]; grind
  rw [change, total_add, total_add, total_mul, total_mul, total_within w nodupW,
    total_within w (nodupL.sublist demoted_sublist), dot]
  grind

theorem demoted_single (single : e.L.length ≤ 1) (error : undominated θ e ≠ []) :
    undominated θ e = e.L :=
  List.filter_sublist.eq_of_length_le (Nat.le_trans single (List.length_pos_iff.mpr error))

theorem count_le {k most : Nat} {x : Rat} (h : k ≤ x) (lt : x < (most + 1 : Nat)) : k ≤ most :=
  Nat.le_of_lt_succ (Rat.natCast_lt_natCast.mp (by grind))

/-! ## Floors -/

theorem edcd_between {c l} (isL : l ∈ undominated θ e) (isW : c ∈ e.W) :
    θ c - 1 ≤ Rule.edcd.update θ e l ∧ Rule.edcd.update θ e l ≤ θ l - 1 := by
  obtain ⟨best, found⟩ := Option.isSome_iff_exists.mp
    (List.isSome_max?_of_mem (List.mem_map_of_mem (f := θ) isW))
  obtain ⟨mem, most⟩ := List.max?_eq_some_iff.mp found
  obtain ⟨h, hh, rfl⟩ := List.mem_map.mp mem
  have := most _ (List.mem_map_of_mem isW)
  have := (mem_undominated.mp isL).2 h hh
  simp only [Rule.update, isL, found, if_true, Option.getD_some]
  grind

theorem floors_sound {most : Nat} (floor w : Values n)
    (h : (∀ c, floor c ≤ A.start c) ∧ (∀ c, 0 ≤ w c) ∧ dot w A.start - dot w floor < (most + 1 : Nat))
    (rows : ∀ e ∈ rowsOf A.data, falls A.rule id w 1 (0 ≤ ·) e ∧ (A.rule.isAll → e.L.length ≤ 1) ∧
      ∀ l ∈ e.L, ∃ c ∈ e.W, floor l + 1 ≤ floor c) : A.ConvergesWithin most := by
  obtain ⟨over, positive, small⟩ := h
  refine within_of fun k θ reaches => ?_
  have ⟨over, fallen⟩ := A.invariant (fun k θ => (∀ c, floor c ≤ θ c) ∧ dot w θ + k ≤ dot w A.start)
    ⟨over, by grind⟩ ?_ k θ reaches
  · exact count_le (by have := dot_le positive over; grind) small
  intro k θ _ ⟨over, fallen⟩ errs
  obtain ⟨e, he, error, rfl⟩ := errs.row
  obtain ⟨pays, single, clears⟩ := rows e he
  obtain ⟨apart, gain, pays⟩ := falls_sound pays (fun _ => rfl) error
  have only : A.rule.demoted θ e = undominated θ e := by
    unfold Rule.demoted; split
    · exact (demoted_single (single ‹_›) error).symm
    · rfl
  have each (c) : floor c ≤ A.rule.update θ e c ∧
      A.rule.update θ e c ≤ rerank A.rule.promote e.W (A.rule.demoted θ e) θ c := by
    have := over c
    by_cases hc : c ∈ undominated θ e
    · obtain ⟨isL, top⟩ := mem_undominated.mp hc
      obtain ⟨h, isW, _⟩ := clears c isL
      have := top h isW; have := over h; have := apart c isL; have := edcd_between hc isW
      cases plain : A.rule.isEdcd
      · simp only [Rule.update_eq plain, only, rerank]; grind
      · rw [only]; cases rule : A.rule <;> simp_all only [Rule.isEdcd, rerank] <;> grind
    · cases plain : A.rule.isEdcd
      · simp only [Rule.update_eq plain, only, rerank] at *; grind
      · rw [only]; cases rule : A.rule <;> simp [rule, Rule.isEdcd] at plain
        simp only [Rule.update, Rule.promote, rerank]; grind
  exact ⟨(each · |>.1), by have := dot_le positive (each · |>.2); grind⟩

/-! ## Ceilings -/

/-- After an error on the row from under `ceiling`, the values are under `next`. -/
def covers (rule : Rule) (ceiling next : Values n) (e : ERC n) : Bool :=
  let p := rule.promote e.L.length e.W.length
  (List.finRange n).all fun c =>
    if c ∈ e.W then ceiling c + p ≤ next c || e.L.all fun l => ceiling l + p ≤ next c
    else if c ∈ e.L then ceiling c - 1 ≤ next c else ceiling c ≤ next c

def Learner.ceiling (A : Learner n) (ceiling : Nat → Values n) (next : Nat → Nat → Nat) (count : Nat)
    (top : Values n) (i : Nat) : Bool :=
  (List.finRange n).all (fun c => ceiling i c ≤ top c) && (rowsOf A.data).zipIdx.all fun (e, j) =>
    e.L.isEmpty || force (next i j) fun k => k < count && covers A.rule (ceiling i) (ceiling k) e

theorem ceilings_sound {most : Nat} {ceiling next count top}
    (closed : Upto (A.ceiling ceiling next count top) count) (w : Values n) (first : Nat)
    (h : first < count ∧ A.rule.isEdcd = false ∧ (∀ c, A.start c ≤ ceiling first c) ∧
      (∀ c, 0 ≤ w c) ∧ dot w top - dot w A.start < (most + 1 : Nat))
    (rows : ∀ e ∈ rowsOf A.data, falls A.rule id (fun c => -1 * w c) 1 (fun _ => true) e ∧
      (A.rule.isAll = false → e.L.length ≤ 1)) : A.ConvergesWithin most := by
  obtain ⟨listed, plain, under, positive, small⟩ := h
  simp only [Upto, Learner.ceiling, force_eq, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq,
    Bool.or_eq_true, List.mem_finRange, true_imp_iff] at closed
  refine within_of fun k θ reaches => ?_
  have ⟨⟨i, hi, under⟩, risen⟩ := A.invariant
    (fun k θ => (∃ i < count, ∀ c, θ c ≤ ceiling i c) ∧ dot w A.start + k ≤ dot w θ)
    ⟨⟨first, listed, under⟩, by grind⟩ ?_ k θ reaches
  · have := dot_le positive fun c => Rat.le_trans (under c) ((closed i hi).1 c)
    exact count_le (by grind) small
  intro k θ _ ⟨⟨i, hi, under⟩, risen⟩ errs
  obtain ⟨e, he, error, rfl⟩ := errs.row
  obtain ⟨pays, single⟩ := rows e he
  obtain ⟨-, -, pays⟩ := falls_sound pays (fun _ => rfl) error
  have all : A.rule.demoted θ e = e.L := by
    unfold Rule.demoted; split
    · rfl
    · exact demoted_single (single (by simp [*])) error
  obtain ⟨l, hl⟩ := List.exists_mem_of_ne_nil _ error
  obtain ⟨isL, over⟩ := mem_undominated.mp hl
  obtain ⟨j, hj⟩ := List.mem_iff_getElem?.mp he
  obtain ⟨listed, covered⟩ := ((closed i hi).2 (e, j) (List.mem_zipIdx_iff_getElem?.mpr hj)).resolve_left
    (by simpa using List.ne_nil_of_mem isL)
  rw [Rule.update_eq plain]
  refine ⟨⟨_, listed, fun c => ?_⟩, ?_⟩
  · have := List.all_eq_true.mp covered c (List.mem_finRange c)
    have := under c; have := under l; have := over c
    simp only [all, rerank]; grind
  · simp only [dot, Rat.mul_assoc, total_mul] at *; grind

/-! ## Cases in which convergence needs a sum that no update raises -/

/-- What is known is a list of rows that converged values satisfy, the latest first. -/
inductive Cases (n : Nat)
  /-- This follows from the latest row and some rows of the data. -/
  | derive (e : ERC n) (rows : List Nat) (next : Cases n)
  /-- Either this W is above all Ls of the latest row, or it and its twins can be left out. -/
  | split (h : Fin n) (above other : Cases n)
  | impossible
  | close (pairs : List (Fin n × Fin n × Nat))

def weightsOf (pairs : List (Fin n × Fin n × Nat)) : Values n :=
  fun c => total pairs fun p => (if c ∈ [p.1] then (p.2.2 : Rat) else 0) - if c ∈ [p.2.1] then (p.2.2 : Rat) else 0

def Cases.check (A : Learner n) (twin : Fin n → Fin n) (closes : List (Fin n × Fin n × Nat) → Bool) :
    Cases n → List (ERC n) → Bool
  | derive e rows next, known =>
    decide (Entails (known.take 1 ++ rows.filterMap ((rowsOf A.data)[·]?)) e) &&
      next.check A twin closes (e :: known)
  | split h above other, e :: known => above.check A twin closes (⟨[h], e.L⟩ :: known) &&
      other.check A twin closes (⟨e.W.filter (twin · ≠ twin h), e.L⟩ :: known)
  | impossible, ⟨[], _ :: _⟩ :: _ => true
  | close pairs, known => pairs.all (fun p => known.any fun e => e.W = [p.1] ∧ p.2.1 ∈ e.L) &&
      closes pairs
  | _, _ => false

def Whole (x : Rat) : Prop := ∃ z : Int, x = z

theorem whole_of {x : Rat} (h : x.den = 1) : Whole x := ⟨x.num, Rat.ext rfl h⟩

theorem dot_weightsOf (pairs) : dot (weightsOf pairs) θ = total pairs fun p => p.2.2 * (θ p.1 - θ p.2.1) := by
  simp only [dot, weightsOf, Rat.mul_comm _ (θ _), ← total_mul]
  rw [total_swap]
  refine total_congr fun p _ => Eq.trans (total_congr (g := fun c =>
    (if c ∈ [p.1] then p.2.2 * θ c else 0) + if c ∈ [p.2.1] then -p.2.2 * θ c else 0)
    fun c _ => by grind) ?_
  rw [total_add, total_within _ (by simp), total_within _ (by simp)]
  simp only [total_cons, total_nil]; grind

theorem Cases.sound {twin closes} (done : A.Converged θ) (twins : ∀ c, θ (twin c) = θ c)
    (closed : ∀ pairs, closes pairs = true → ¬ ∀ p ∈ pairs, θ p.2.1 < θ p.1)
    (cases : Cases n) (known) (holds : ∀ e ∈ known, undominated θ e = [])
    (h : cases.check A twin closes known = true) : False := by
  fun_induction check A twin closes cases known with
  | case1 e rows next known ih =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    refine ih (List.forall_mem_cons.mpr ⟨no_error_iff.mpr fun r fine => h.1 r fun x hx => ?_, holds⟩) h.2
    refine no_error_iff.mp ((List.mem_append.mp hx).elim (holds x ∘ List.mem_of_mem_take) fun hx => ?_) r fine
    obtain ⟨i, -, hi⟩ := List.mem_filterMap.mp hx
    exact converged_iff.mp done x (List.mem_of_getElem? hi)
  | case2 c above other e known first second =>
    simp only [Bool.and_eq_true, List.forall_mem_cons] at h holds first second
    refine Classical.byCases (fun all => first ⟨all, holds.2⟩ h.1) fun some => second ⟨?_, holds.2⟩ h.2
    have sat := holds.1
    simp only [no_error, List.mem_filter, List.mem_singleton, exists_eq_left, decide_eq_true_eq] at some sat ⊢
    obtain ⟨k, hk, high⟩ : ∃ k ∈ e.L, ¬ θ k < θ c := by simpa using some
    obtain ⟨best, isW, higher⟩ := sat k hk
    intro l hl
    obtain ⟨w, hw, over⟩ := sat l hl
    have := twins w; have := twins c; have := twins best
    by_cases twin w = twin c
    · exact ⟨best, ⟨isW, by grind⟩, by grind⟩
    · exact ⟨w, ⟨hw, ‹_›⟩, over⟩
  | case3 => simpa [undominated] using holds _ (.head _)
  | case4 pairs known =>
    simp only [Bool.and_eq_true, List.all_eq_true, List.any_eq_true, decide_eq_true_eq] at h
    refine closed pairs h.2 fun p hp => ?_
    obtain ⟨e, he, isW, isL⟩ := h.1 p hp
    simpa [isW] using no_error.mp (holds e he) _ isL
  | case5 => contradiction

def neverRises (A : Learner n) (twin : Fin n → Fin n) (w : Values n) : Bool :=
  (List.finRange n).all (w · = 0) || (rowsOf A.data).all (falls A.rule twin w 0 fun _ => true)

theorem neverRises_sound {twin next} (h : neverRises A twin w = true) (twins : ∀ c, θ (twin c) = θ c)
    (he : e ∈ rowsOf A.data) (error : undominated θ e ≠ [])
    (update : next = rerank A.rule.promote e.W (A.rule.demoted θ e) θ) : dot w next ≤ dot w θ := by
  simp only [neverRises, Bool.or_eq_true, List.all_eq_true, decide_eq_true_eq] at h
  refine h.elim (fun zero => total_le fun c hc => by simp [zero c hc]) fun each => ?_
  have := (falls_sound (each e he) twins error).2.2
  grind

abbrev Alike (twin : Fin n → Fin n) (e : ERC n) : Prop :=
  ∀ c ∈ (List.finRange n).filter fun c => twin c ≠ c, (twin c ∈ e.W ↔ c ∈ e.W) ∧ (twin c ∈ e.L ↔ c ∈ e.L)

/-- Values are whole multiples of `1 / unit`, so each gap that convergence needs is at least that. -/
theorem gaps_le {unit : Nat} {pairs : List (Fin n × Fin n × Nat)} (positive : 0 < unit)
    (whole : ∀ c, Whole (θ c * unit)) (over : ∀ p ∈ pairs, θ p.2.1 < θ p.1) :
    total pairs (·.2.2) ≤ unit * dot (weightsOf pairs) θ := by
  rw [dot_weightsOf, ← total_mul]
  refine total_le fun p hp => ?_
  have over := Rat.mul_lt_mul_of_pos_right (over p hp) (Rat.natCast_pos.mpr positive)
  obtain ⟨a, ha⟩ := whole p.1
  obtain ⟨b, hb⟩ := whole p.2.1
  rw [ha, hb, Rat.intCast_lt_intCast] at over
  have := drift_le p.2.2 (Rat.intCast_le_intCast.mpr (Int.add_one_le_of_lt over))
  rw [Rat.intCast_add, ← ha, ← hb] at this
  grind

theorem cases_sound (twin : Fin n → Fin n) (unit : Nat) (cases : Cases n)
    (h : 0 < unit ∧ A.rule.isEdcd = false ∧ ∀ c, A.start (twin c) = A.start c ∧ (A.start c * unit).den = 1)
    (rows : ∀ e ∈ rowsOf A.data, falls A.rule twin (fun _ => 0) 0 (fun p => (p * unit).den = 1) e ∧ Alike twin e)
    (checked : cases.check A twin (fun pairs => neverRises A twin (weightsOf pairs) &&
      decide (dot (weightsOf pairs) A.start * unit < total pairs (·.2.2))) [] = true) :
    A.NeverConverges := by
  obtain ⟨positive, plain, first⟩ := h
  refine never_of fun k θ reaches done => ?_
  have ⟨twins, whole, fallen⟩ := A.invariant (fun _ θ => (∀ c, θ (twin c) = θ c) ∧
    (∀ c, Whole (θ c * unit)) ∧
    ∀ w, neverRises A twin w = true → dot w θ ≤ dot w A.start)
    ⟨(first · |>.1), fun c => whole_of (first c).2, fun _ _ => Rat.le_refl⟩ ?_ k θ reaches
  · refine cases.sound done twins (fun pairs h over => ?_) [] nofun checked
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    have := gaps_le positive whole over
    have := drift_le unit (fallen _ h.1)
    grind
  intro _ θ _ ⟨twins, whole, fallen⟩ errs
  obtain ⟨e, he, error, rfl⟩ := errs.row
  obtain ⟨amounts, alike⟩ := rows e he
  rw [Rule.update_eq plain]
  refine ⟨fun c => ?_, fun c => ?_, fun w each => ?_⟩
  · by_cases same : twin c = c
    · rw [same]
    obtain ⟨inW, inL⟩ := alike c (by simp [same])
    have : twin c ∈ A.rule.demoted θ e ↔ c ∈ A.rule.demoted θ e := by
      unfold Rule.demoted; split <;> simp only [mem_undominated, inL, twins]
    simp only [rerank, inW, this, twins]
  · obtain ⟨p, hp⟩ := whole_of (of_decide_eq_true (falls_sound amounts twins error).2.1)
    obtain ⟨z, hz⟩ := whole c
    simp only [rerank]
    split
    · exact ⟨z + p, by grind⟩
    split
    · exact ⟨z - unit, by rw [Rat.intCast_sub, Rat.intCast_natCast]; grind⟩
    · exact ⟨z, hz⟩
  · exact Rat.le_trans (neverRises_sound each twins he error rfl) (fallen w each)

/-- If no sum starts above 0, the size of the gaps does not matter. -/
theorem noisy_sound (twin : Fin n → Fin n) (cases : Cases n)
    (h : A.rule.isEdcd = false ∧ ∀ c, A.start (twin c) = A.start c)
    (rows : ∀ e ∈ rowsOf A.data, (A.rule.isAll = false → e.L.length ≤ 1) ∧ Alike twin e)
    (checked : cases.check A twin (fun pairs => neverRises A id (weightsOf pairs) &&
      pairs.head?.any (0 < ·.2.2) && decide (dot (weightsOf pairs) A.start ≤ 0)) [] = true)
    (θ) (reaches : A.ReachesWithNoise θ) : ¬ A.Converged θ := by
  have ⟨twins, fallen⟩ : (∀ c, θ (twin c) = θ c) ∧
      ∀ w, neverRises A id w = true → dot w θ ≤ dot w A.start := by
    induction reaches with
    | start => exact ⟨h.2, fun _ _ => Rat.le_refl⟩
    | @error θ noisy e η _ he error positive ih =>
      rw [← rowsOf_eq] at he
      obtain ⟨single, alike⟩ := rows e he
      have all : A.rule.demoted noisy e = e.L := by
        unfold Rule.demoted; split
        · rfl
        · exact demoted_single (single (by simp [*])) error
      refine ⟨fun c => ?_, fun w each => ?_⟩
      · by_cases same : twin c = c
        · rw [same]
        have := alike c (by simp [same]); have := ih.1 c
        simp only [Rule.update_eq h.1, all, rerank]; grind
      · have := Rat.mul_le_mul_of_nonneg_left
          (neverRises_sound each (fun _ => rfl) he error (Rule.update_eq h.1)) positive
        have := ih.2 w each
        rw [dot, total_congr (g := fun c => w c * θ c + η * (w c * A.rule.update noisy e c) +
          -η * (w c * noisy c)) (by grind), total_add, total_add, total_mul, total_mul]
        simp only [dot] at *; grind
  refine fun done => cases.sound done twins (fun pairs h over => ?_) [] nofun checked
  obtain _ | ⟨p, pairs⟩ := pairs <;> simp at h
  have low := Rat.le_trans (fallen _ h.1.1) h.2
  rw [dot_weightsOf, total_cons] at low
  have := Rat.mul_pos (Rat.natCast_pos.mpr h.1.2) ((Rat.lt_iff_sub_pos _ _).mp (over p (.head _)))
  have := total_le (xs := pairs) (f := fun _ => 0) fun p hp => Rat.mul_nonneg
    (Rat.natCast_nonneg (a := p.2.2)) (Rat.le_of_lt ((Rat.lt_iff_sub_pos _ _).mp (over p (.tail _ hp))))
  rw [total_const] at this
  grind

end OT
