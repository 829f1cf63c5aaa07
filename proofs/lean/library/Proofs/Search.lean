import Proofs.Learning

/-!
# All the values that the learner can reach

A table lists them, up to a common shift, each packed into one number. Two multiplications compare
all pairs of its values at once. Which errors are possible depends on that order alone, so the
kernel works them out once for each order, and an update is one addition.
-/
noncomputable section
namespace OT
variable {n : Nat} {A : Learner n} {θ : Values n}

/-! ## Digits -/

def pack (B : Nat) : (count : Nat) → (Nat → Nat) → Nat
  | 0, _ => 0
  | m + 1, f => f 0 + 2 ^ B * pack B m fun i => f (i + 1)

section
variable {B m : Nat} {f g : Nat → Nat}

theorem digit_eq (v c) : digit B v c = v / 2 ^ (B * c) % 2 ^ B := by
  rw [← Nat.shiftRight_eq_div_pow]; rfl

theorem pack_congr (h : ∀ i < m, f i = g i) : pack B m f = pack B m g := by
  induction m generalizing f g with
  | zero => rfl
  | succ m ih => rw [pack, pack, h 0 (by omega), ih fun i hi => h (i + 1) (by omega)]

theorem pack_add : pack B m f + pack B m g = pack B m fun i => f i + g i := by
  induction m generalizing f g with
  | zero => rfl
  | succ m ih => simp only [pack, ← ih, Nat.mul_add]; omega

theorem pack_append (k) : pack B (k + m) f = pack B m f + 2 ^ (B * m) * pack B k fun i => f (i + m) := by
  induction m generalizing f with
  | zero => simp [pack]
  | succ m ih =>
    rw [← Nat.add_assoc, pack, pack, ih, Nat.mul_succ, Nat.pow_add]
    grind

theorem pack_repeat (k) :
    pack B m f * pack (B * m) k (fun _ => 1) = pack B (k * m) fun p => f (p % m) := by
  induction k with
  | zero => simp [pack]
  | succ k ih =>
    rw [Nat.succ_mul k, pack_append (k * m), pack]
    simp only [Nat.add_mod_right, ← ih]
    rw [pack_congr (f := fun p => f (p % m)) (g := f) fun i hi => by rw [Nat.mod_eq_of_lt hi]]
    grind

theorem digit_succ (v c) : digit B v (c + 1) = digit B (v / 2 ^ B) c := by
  rw [digit_eq, digit_eq, Nat.div_div_eq_div_mul, Nat.mul_succ, Nat.add_comm, Nat.pow_add]

theorem pack_div (h : f 0 < 2 ^ B) : pack B (m + 1) f / 2 ^ B = pack B m fun i => f (i + 1) := by
  rw [pack, Nat.add_mul_div_left _ _ (Nat.two_pow_pos B), Nat.div_eq_of_lt h, Nat.zero_add]

theorem digit_pack (small : ∀ i, f i < 2 ^ B) {c} (h : c < m) : digit B (pack B m f) c = f c := by
  induction c generalizing m f <;> obtain _ | m := m <;> try omega
  · simp [digit_eq, pack, Nat.mod_eq_of_lt (small 0)]
  next ih => rw [digit_succ, pack_div (small 0), ih (small <| · + 1) (by omega)]

theorem and_pack (small : ∀ i, g i < 2 ^ B) (v) :
    v &&& pack B m g = pack B m fun i => digit B v i &&& g i := by
  induction m generalizing v g with
  | zero => simp [pack]
  | succ m ih =>
    rw [← Nat.mod_add_div (v &&& _) (2 ^ B), Nat.and_mod_two_pow, Nat.and_div_two_pow,
      pack_div (small 0), ih (small <| · + 1)]
    simp only [pack, digit_succ]
    simp [digit_eq, Nat.mod_eq_of_lt (small 0)]

theorem top_bit {b p} (small : ∀ i, f i < 2 ^ (b + 1)) (h : p < m) :
    (pack (b + 1) m f).testBit ((b + 1) * p + b) = decide (2 ^ b ≤ f p) := by
  have bit := congrArg (·.testBit b) (digit_pack small h)
  simp only [digit_eq, Nat.testBit_mod_two_pow, Nat.testBit_div_two_pow, Nat.lt_add_one,
    decide_true, Bool.true_and] at bit
  rw [Nat.add_comm _ b, bit]
  by_cases high : 2 ^ b ≤ f p
  · simp [high, Nat.testBit_of_two_pow_le_and_two_pow_add_one_gt high (small p)]
  · simp [high, Nat.testBit_lt_two_pow (Nat.not_le.mp high)]

end

/-! ## The table -/

/-- A row, and sets of pairs (higher, lower) under each of which its loser is not the output. -/
abbrev Move (n : Nat) := ERC n × List (List (Fin n × Fin n))

/-- An entry has `n` digits below `2 ^ b`, which count in `1 / unit`, and above them a label. -/
structure Table (n : Nat) where
  (b unit size : Nat) (entry locate : Nat → Nat) (moves : List (Move n))

namespace Table
variable (T : Table n)

def flat (count x : Nat) : Nat := pack (T.b + 1) count fun _ => x
def key (entry : Nat) : Nat := Nat.land entry (T.flat n (2 ^ T.b - 1))
def label (entry : Nat) : Nat := Nat.shiftRight entry ((T.b + 1) * n)
def values (v : Nat) : Values n := fun c => (digit (T.b + 1) v c : Rat) / T.unit

def Codes (θ : Values n) (v : Nat) : Prop := ∃ shift, ∀ c, θ c = T.values v c + shift
def Small (v : Nat) : Prop := ∃ f, v = pack (T.b + 1) n f ∧ ∀ i, f i < 2 ^ T.b

theorem key_small (entry) : T.Small (T.key entry) :=
  have := Nat.two_pow_pos T.b
  ⟨_, and_pack (fun _ => by omega) entry, fun _ => Nat.and_lt_two_pow _ (by omega)⟩

def order (v : Nat) : Nat :=
  Nat.land (T.flat (n * (n + 1)) (2 ^ T.b)) <| Nat.sub
    (Nat.add (Nat.mul v (pack ((T.b + 1) * n) (n + 1) fun _ => 1)) (T.flat (n * (n + 1)) (2 ^ T.b - 1)))
    (Nat.mul v (pack ((T.b + 1) * (n + 1)) n fun _ => 1))

def place (h k : Fin n) : Nat := h + n * ((h + (n + 1) - k) % (n + 1))
def bit (h k : Fin n) : Nat := (T.b + 1) * place h k + T.b

theorem place_spec (h k : Fin n) :
    place h k < n * (n + 1) ∧ place h k % n = h ∧ place h k % (n + 1) = k := by
  have below := Nat.mul_le_mul_left n (Nat.le_of_lt_succ (Nat.mod_lt (h + (n + 1) - k) n.succ_pos))
  refine ⟨by simp only [place, Nat.mul_succ, Nat.succ_eq_add_one] at *; omega, by simp [place, Nat.mod_eq_of_lt h.2], ?_⟩
  rw [place, ← Nat.add_mod_mod, Nat.mul_mod_mod, Nat.add_mod_mod,
    show h + n * (h + (n + 1) - k) = k + (n + 1) * (h + n - k) by
      obtain ⟨d, hd⟩ := Nat.exists_eq_add_of_le (show k ≤ h + n by omega)
      rw [show h + (n + 1) - k = d + 1 by omega, show h + n - k = d by omega]; grind,
    Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt (by omega)]

variable {T}

theorem order_bit {v} (positive : 0 < T.unit) (small : T.Small v) (codes : T.Codes θ v) (h k) :
    (T.order v).testBit (T.bit h k) = true ↔ θ k < θ h := by
  obtain ⟨f, rfl, small⟩ := small
  obtain ⟨shift, codes⟩ := codes
  obtain ⟨inside, first, second⟩ := place_spec h k
  let g (i) := if i < n then f i else 0
  have := Nat.two_pow_pos T.b
  have smaller (i) : g i < 2 ^ T.b := by grind
  have padded : pack (T.b + 1) n f = pack (T.b + 1) (n + 1) g := by
    rw [Nat.add_comm n, pack_append, pack_congr (f := g) (g := f) (by grind)]; simp [pack, g]
  have lanes : T.order (pack (T.b + 1) n f) = T.flat (n * (n + 1)) (2 ^ T.b) &&&
      pack (T.b + 1) (n * (n + 1)) fun p => f (p % n) + (2 ^ T.b - 1) - g (p % (n + 1)) := by
    refine congrArg (_ &&& ·) (Nat.sub_eq_of_eq_add ?_)
    simp only [Nat.add_eq, Nat.mul_eq]
    rw [pack_repeat, padded, pack_repeat, flat, Nat.mul_comm (n + 1), pack_add, pack_add]
    exact pack_congr fun p _ => by have := smaller (p % (n + 1)); omega
  have wide (i) : f i < 2 ^ (T.b + 1) := by have := small i; omega
  rw [lanes, Nat.testBit_and, bit, flat, top_bit (fun _ => by omega) inside,
    top_bit (fun p => by have := small (p % n); omega) inside, first, second, codes, codes,
    Rat.add_lt_add_right, values, values, digit_pack wide h.2, digit_pack wide k.2, Rat.div_def,
    Rat.div_def, Rat.mul_lt_mul_right (Rat.inv_pos.mpr (Rat.natCast_pos.mpr positive)),
    Rat.natCast_lt_natCast]
  simp [g]; omega

variable (T)

/-- The undominated Ls under an order, as a mask. -/
def exposed (order : Nat) (e : ERC n) : Nat :=
  union e.L fun l => Bool.rec 0 (Nat.pow 2 l.1)
    (Nat.beq (Nat.land order (union e.W fun h => Nat.pow 2 (T.bit h l))) 0)

def change (rule : Rule) (e : ERC n) (exposed v : Nat) : Values n :=
  if rule.isEdcd then fun c => rule.update (T.values v) e c - T.values v c
  else rerank rule.promote e.W (if rule.isAll then e.L else e.L.filter (exposed.testBit ·)) fun _ => 0

/-- What an update adds, raised so that the first digit gets `2 ^ (b - 1)`; or 0 if it does not fit. -/
def addend (change : Values n) : Nat :=
  let changes := (List.finRange n).map change
  let shift := (2 ^ (T.b - 1) : Nat) / (T.unit : Rat) - changes.headD 0
  force (T.key (pack (T.b + 1) n fun i => ((changes.getD i 0 + shift) * T.unit).num.toNat)) fun δ =>
    bif (List.finRange n).all fun c => T.values δ c = change c + shift then δ else 0

def addends (rule : Rule) (order v : Nat) : List Nat :=
  T.moves.rec [] fun m _ rest => force (T.exposed order m.1) fun exposed =>
    Bool.rec (Bool.rec rest (T.addend (T.change rule m.1 exposed v) :: rest)
      (every m.2 fun pairs => !within (union pairs fun p => Nat.pow 2 (T.bit p.1 p.2)) order))
      rest (Nat.beq exposed 0)

/-- Each error from `v` leads to an entry, whose label is `fine`. -/
def leads (rule : Rule) (v order : Nat) (fine : Nat → Bool) : Bool :=
  forceLong (Bool.rec 0 v rule.isEdcd) fun exact => every (T.addends rule order exact) fun δ =>
    forceLong (Nat.add v δ) fun sum => force (T.locate sum) fun i =>
      Bool.rec false (Bool.rec false (Bool.rec false (fine (T.label (T.entry i)))
        (Nat.beq sum (Nat.add (T.key (T.entry i)) (T.flat n (2 ^ (T.b - 1))))))
        (Nat.ble (Nat.add i 1) T.size)) (Nat.ble 1 δ)

/-- The label is the most errors that are left. -/
def most (A : Learner n) (i : Nat) : Bool :=
  forceLong (T.key (T.entry i)) fun v => force (T.label (T.entry i)) fun left => forceLong (T.order v) fun order =>
    T.leads A.rule v order fun next => Nat.ble (Nat.add next 1) left

def settled (order : Nat) : Bool := every T.moves fun m => Nat.beq (T.exposed order m.1) 0

/-- The label is the fewest errors that are left. It falls by at most `fall`, 1 or 0, at each. -/
def fewest (A : Learner n) (fall i : Nat) : Bool :=
  forceLong (T.key (T.entry i)) fun v => force (T.label (T.entry i)) fun left => forceLong (T.order v) fun order =>
    !T.settled order &&
      (Nat.ble left fall || T.leads A.rule v order fun next => Nat.ble left (Nat.add next fall))

/-- The moves are those of the learner, and the entry `first` is its start. -/
structure Of (A : Learner n) (first : Nat) : Prop where
  sizes : 0 < T.unit ∧ 0 < T.b ∧ first < T.size
  start : ∀ c d, A.start c - T.values (T.key (T.entry first)) c = A.start d - T.values (T.key (T.entry first)) d
  rows : ∀ m ∈ T.moves, m.1 ∈ rowsOf A.data
  all : ∀ s ∈ A.sources, s.1.L = [] ∨ ∃ m ∈ T.moves, m.1 = s.1 ∧
    ∀ pairs ∈ m.2, ¬ ∃ r : Ranking n, r.obeys (narrowed (fun w l => (l, w) ∉ pairs) s.2)

variable {T} {first v : Nat}

theorem Of.codes (of : T.Of A first) : T.Codes A.start (T.key (T.entry first)) := by
  cases n with
  | zero => exact ⟨0, nofun⟩
  | succ n => exact ⟨A.start 0 - T.values (T.key (T.entry first)) 0, fun c => by
      have := of.start c 0; grind⟩

theorem no_bit {x : Nat} : x = 0 ↔ ∀ k, ¬ x.testBit k = true := by simp [Nat.eq_iff_testBit_eq]

theorem exposed_bit {S} (bits : ∀ h k, S.testBit (T.bit h k) = true ↔ θ k < θ h) {e : ERC n} {k} :
    (T.exposed S e).testBit k = true ↔ ∃ l ∈ undominated θ e, l.1 = k := by
  have free (l) : Nat.beq (Nat.land S (union e.W fun h => Nat.pow 2 (T.bit h l))) 0 = true ↔
      ∀ h ∈ e.W, θ h ≤ θ l := by
    simp only [Nat.beq_eq, no_bit, Nat.land_eq, Nat.testBit_and,
      Bool.and_eq_true, union_bit, Nat.pow_eq, Nat.testBit_two_pow,
      decide_eq_true_eq, ← Rat.not_lt, ← bits]
    exact ⟨fun h w hw set => h _ ⟨set, w, hw, rfl⟩, fun h _ ⟨set, w, hw, same⟩ => h w hw (same ▸ set)⟩
  simp only [exposed, union_bit, mem_undominated, ← free, and_assoc]
  refine exists_congr fun l => and_congr_right fun _ => ?_
  cases Nat.beq _ 0 <;> simp [Nat.testBit_two_pow]

theorem exposed_zero {S} (bits : ∀ h k, S.testBit (T.bit h k) = true ↔ θ k < θ h) {e : ERC n} :
    T.exposed S e = 0 ↔ undominated θ e = [] := by
  simp only [no_bit, exposed_bit bits, List.eq_nil_iff_forall_not_mem]
  exact ⟨fun h l hl => h _ ⟨l, hl, rfl⟩, fun h _ ⟨l, hl, _⟩ => h l hl⟩

theorem change_eq {S} (bits : ∀ h k, S.testBit (T.bit h k) = true ↔ θ k < θ h) (codes : T.Codes θ v)
    (rule : Rule) (e c) :
    rule.update θ e c = θ c + T.change rule e (T.exposed S e) (Bool.rec 0 v rule.isEdcd) c := by
  cases plain : rule.isEdcd
  · have : e.L.filter (fun l => (T.exposed S e).testBit l.1) = undominated θ e :=
      List.filter_congr fun l hl => Bool.eq_iff_iff.mpr <| by
        simp [exposed_bit bits, Fin.val_inj, mem_undominated, hl]
    simp only [change, plain, this, Rule.update_eq plain, Rule.demoted, rerank, Bool.false_eq_true, if_false]
    grind
  · obtain ⟨shift, codes⟩ := codes
    obtain rfl : rule = .edcd := by cases rule <;> first | rfl | contradiction
    have top : (e.W.map θ).max? = (e.W.map (T.values v)).max?.map (· + shift) := by
      cases found : (e.W.map (T.values v)).max? with
      | none => simpa using found
      | some best =>
        simp only [Option.map_some, List.max?_eq_some_iff, List.mem_map, codes] at found ⊢
        exact ⟨by grind, fun _ ⟨a, ha, is⟩ => is ▸ Rat.add_le_add_right.mpr (found.2 _ ⟨a, ha, rfl⟩)⟩
    simp only [change, Rule.isEdcd, Rule.update, top, mem_undominated, codes,
      Rat.add_le_add_right]
    cases (e.W.map (T.values v)).max? <;> grind

theorem mem_addends {rule S m} (mem : m ∈ T.moves) (error : T.exposed S m.1 ≠ 0)
    (free : ∀ pairs ∈ m.2, within (union pairs fun p => Nat.pow 2 (T.bit p.1 p.2)) S = false) :
    T.addend (T.change rule m.1 (T.exposed S m.1) v) ∈ T.addends rule S v := by
  unfold addends
  generalize T.moves = moves at mem
  induction mem with
  | head =>
    simp only [force_eq, Bool.eq_false_iff.mpr (mt Nat.eq_of_beq_eq_true error)]
    rw [every_iff.mpr (by simpa using free)]
    exact .head _
  | tail other _ ih =>
    simp only [force_eq] at ih ⊢
    cases Nat.beq (T.exposed S other.1) 0
    · cases every other.2 _
      · exact ih
      · exact .tail _ ih
    · exact ih

theorem addend_spec {change} (h : 1 ≤ T.addend change) :
    T.Small (T.addend change) ∧ T.Codes change (T.addend change) := by
  simp only [addend, force_eq, cond_eq_ite] at h ⊢
  split
  next fits =>
    simp only [List.all_eq_true, decide_eq_true_eq, List.mem_finRange, true_imp_iff] at fits
    generalize (2 ^ (T.b - 1) : Nat) / (T.unit : Rat) - _ = shift at fits ⊢
    exact ⟨T.key_small _, -shift, fun c => by rw [fits]; grind⟩
  next no => rw [if_neg no] at h; contradiction

theorem leads_sound (of : T.Of A first) (small : T.Small v) (codes : T.Codes θ v) {fine next}
    (h : T.leads A.rule v (T.order v) fine = true) (errs : A.Errs θ next) :
    ∃ i < T.size, T.Codes next (T.key (T.entry i)) ∧ fine (T.label (T.entry i)) = true := by
  have bits := order_bit of.sizes.1 small codes
  obtain ⟨s, hs, possible, error, rfl⟩ := errs_iff.mp errs
  obtain ⟨m, hm, row, barred⟩ := (of.all s hs).resolve_left fun none => error (by simp [undominated, none])
  rw [← row] at error ⊢
  have both (a b : Bool) : Bool.rec false b a = true ↔ a = true ∧ b = true := by cases a <;> simp
  simp only [leads, force_eq, forceLong_eq, every_iff, both, Nat.ble_eq, Nat.beq_eq, Nat.add_eq] at h
  obtain ⟨valid, listed, sum, good⟩ := h _ <| mem_addends hm (mt (exposed_zero bits).mp error)
    fun pairs hp => Bool.eq_false_iff.mpr fun inside => barred pairs hp <| of_possible (fun w l le =>
      decide_eq_true fun mem => Rat.not_lt.mpr le <| (bits l w).mp <|
        within_iff.mp inside _ (union_bit.mpr ⟨_, mem, by simp⟩)) possible
  refine ⟨_, listed, ?_, good⟩
  have update := change_eq bits codes A.rule m.1
  obtain ⟨⟨δ, hδ, smallδ⟩, raise, adds⟩ := addend_spec valid
  obtain ⟨shift, codes⟩ := codes
  generalize T.locate _ = i at sum ⊢
  obtain ⟨g, hg, smallg⟩ := T.key_small (T.entry i)
  rw [hδ] at sum adds
  obtain ⟨f, rfl, small⟩ := small
  refine ⟨shift + raise + (2 ^ (T.b - 1) : Nat) / (T.unit : Rat), fun c => ?_⟩
  have half : 2 ^ (T.b - 1) ≤ 2 ^ T.b := Nat.pow_le_pow_right (by omega) (by omega)
  have same := congrArg (digit (T.b + 1) · c) sum
  simp only [hg, flat, pack_add] at same
  rw [digit_pack (fun i => by have := small i; have := smallδ i; omega) c.2,
    digit_pack (fun i => by have := smallg i; omega) c.2] at same
  have same := congrArg (fun x : Nat => (x : Rat) / T.unit) same
  rw [update, codes, adds, hg]
  simp only [values, digit_pack (B := T.b + 1) (f := f) (fun i => by have := small i; omega) c.2,
    digit_pack (B := T.b + 1) (f := δ) (fun i => by have := smallδ i; omega) c.2,
    digit_pack (B := T.b + 1) (f := g) (fun i => by have := smallg i; omega) c.2,
    Rat.natCast_add, Rat.div_def, Rat.add_mul] at same ⊢
  generalize ((2 ^ (T.b - 1) : Nat) : Rat) = x at *
  grind

theorem Of.within (of : T.Of A first) (closed : Upto (T.most A) T.size) {most}
    (h : T.label (T.entry first) ≤ most) : A.ConvergesWithin most :=
  within_of fun k θ reaches =>
    have ⟨_, _, _, _⟩ := A.invariant
      (fun k θ => ∃ i < T.size, T.Codes θ (T.key (T.entry i)) ∧ k + T.label (T.entry i) ≤ most)
      ⟨first, of.sizes.2.2, of.codes, by omega⟩ (fun k θ next ⟨i, hi, codes, _⟩ errs =>
        have ⟨j, hj, codes, less⟩ := leads_sound of (T.key_small _) codes
          (fine := fun next => Nat.ble (Nat.add next 1) (T.label (T.entry i)))
          (by have h := closed i hi; rwa [Table.most, forceLong_eq, force_eq, forceLong_eq] at h) errs
        ⟨j, hj, codes, by simp at less; omega⟩) k θ reaches
    by omega

theorem Of.unsettled (of : T.Of A first) {fall} (closed : Upto (T.fewest A fall) T.size) {k}
    (reaches : A.Reaches k θ) (early : k * fall < T.label (T.entry first)) : ¬ A.Converged θ := by
  simp only [Upto, fewest, force_eq, forceLong_eq, Bool.and_eq_true, Bool.or_eq_true, Nat.ble_eq] at closed
  obtain ⟨i, hi, codes, -⟩ := A.invariant (fun k θ => k * fall < T.label (T.entry first) →
    ∃ i < T.size, T.Codes θ (T.key (T.entry i)) ∧ T.label (T.entry first) ≤ T.label (T.entry i) + k * fall)
    (fun _ => ⟨first, of.sizes.2.2, of.codes, by omega⟩) (fun k θ next before errs early => by
      rw [Nat.succ_mul] at early ⊢
      obtain ⟨i, hi, codes, _⟩ := before (by omega)
      obtain ⟨j, hj, codes, less⟩ := leads_sound of (T.key_small _) codes
        ((closed i hi).2.resolve_left (by omega)) errs
      exact ⟨j, hj, codes, by simp at less; omega⟩) k θ reaches early
  refine fun done => absurd (closed i hi).1 ?_
  rw [settled, every_iff.mpr fun m hm => Nat.beq_eq.mpr <|
    (exposed_zero (order_bit of.sizes.1 (T.key_small _) codes)).mpr (converged_iff.mp done _ (of.rows m hm))]
  decide

theorem Of.fewest (of : T.Of A first) (closed : Upto (T.fewest A 1) T.size) {fewest}
    (h : fewest ≤ T.label (T.entry first)) : ∀ k < fewest, ¬ A.CanConvergeAfter k :=
  fun _ _ ⟨_, reaches, done⟩ => of.unsettled closed reaches (by omega) done

theorem Of.never (of : T.Of A first) (closed : Upto (T.fewest A 0) T.size)
    (h : 0 < T.label (T.entry first)) : A.NeverConverges :=
  never_of fun _ _ reaches => of.unsettled closed reaches h

end Table
end OT
