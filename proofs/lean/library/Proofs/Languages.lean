import Typology
import Proofs.Ranked

/-!
# A list of languages is sound and complete, for rankings or for weights

A choice picks the i-th profile of the j-th tableau. A tree of choices ends, on each branch, in a
listed language or in a set of choices that no grammar makes together.
-/
noncomputable section
namespace OT
variable {n : Nat} {G : Grammar → Prop} {g : Grammar} {ts : List Tableau}

/-- In the tableau at this place, some marks beat others. The number is a multiplier. -/
structure Duel where
  (place : Nat) (winner rival : Marks) (times : Nat)

def Duel.Holds (d : Duel) (g : Grammar) (ts : List Tableau) : Prop :=
  ∃ t, ts[d.place]? = some t ∧ Wins g t d.winner ∧ (d.rival = d.winner ∨ g d.winner d.rival)

/-- How to check evidence on a kind of grammar. A record is a list of numbers. -/
structure Model (G : Grammar → Prop) (ts : List Tableau) where
  asymmetric : ∀ g, G g → ∀ x y, g x y → ¬ g y x
  refutes : List Duel → (record : Nat → Nat) → Bool
  refuted : ∀ duels record, refutes duels record = true → ∀ g, G g → ¬ ∀ d ∈ duels, d.Holds g ts
  admits : (record : Nat → Nat) → Bool
  beats : (record : Nat → Nat) → Marks → Marks → Bool
  admitted : ∀ record, admits record = true → ∃ g, G g ∧ ∀ x y, beats record x y = true → g x y

theorem Model.unique (M : Model G ts) (is : G g) {t x y} (first : Wins g t x) (second : Wins g t y) :
    x = y :=
  (second.2 x first.1).elim id fun h => (first.2 y second.1).elim Eq.symm fun k =>
    (M.asymmetric g is _ _ h k).elim

/-! ## Rankings -/

/-- `next x`, with `x` worked out first. -/
def forceRat {α : Type} (x : Rat) (next : Rat → α) : α :=
  force x.num.toNat fun plus => force (-x.num).toNat fun minus => force x.den fun den =>
    next (mkRat (plus - minus) den)

theorem forceRat_eq {α : Type} (x) (next : Rat → α) : forceRat x next = next x :=
  congrArg next (by rw [Int.toNat_sub_toNat_neg, Rat.mkRat_self])

def better (top : List (Fin n)) (x y : Marks) : Bool :=
  top.rec false fun c _ rest => forceRat (mark x c) fun a => forceRat (mark y c) fun b =>
    Bool.rec (Bool.rec rest false (Rat.blt b a)) true (Rat.blt a b)

theorem better_spec {x y} : ∀ {top : List (Fin n)}, better top x y = true →
    ∃ c, mark x c < mark y c ∧ ∀ d, top.idxOf d ≤ top.idxOf c → d = c ∨ mark x d = mark y d
  | c :: top, h => by
    change (forceRat _ fun a => forceRat _ fun b =>
      Bool.rec (Bool.rec (better top x y) false (Rat.blt b a)) true (Rat.blt a b)) = true at h
    simp only [forceRat_eq] at h
    cases first : Rat.blt (mark x c) (mark y c)
    case true => exact ⟨c, first, by grind⟩
    cases second : Rat.blt (mark y c) (mark x c) <;> simp only [first, second] at h
    case true => contradiction
    have same : mark x c = mark y c := Rat.le_antisymm second first
    obtain ⟨k, less, rest⟩ := better_spec h
    exact ⟨k, less, fun d => by have := rest d; grind⟩

def columns (n : Nat) (record : Nat → Nat) : List (Fin n) :=
  (List.range n).filterMap fun i => force (record i) fun c => (List.finRange n)[c]?

def Model.ranked (given : List (ERC n)) (ts) : Model (ByRanking given) ts where
  asymmetric := fun _ ⟨r, _, is⟩ _ _ => is ▸ fun a b => r.prefers_irrefl (r.prefers_trans a b)
  refutes duels _ := low (given ++ duels.map fun d => rowOf d.winner d.rival) 0 ≠ 0
  refuted := by
    rintro duels - none _ ⟨r, obeys, rfl⟩ hold
    refine of_decide_eq_true none (consistent_iff.mpr
      ⟨r, List.forall_mem_append.mpr ⟨obeys, List.forall_mem_map.mpr fun d hd => ?_⟩⟩)
    obtain ⟨-, -, -, same | wins⟩ := hold d hd <;> rw [rowOf_eq, satisfies_erc]
    · exact same ▸ r.prefers_irrefl
    · exact fun loses => r.prefers_irrefl (r.prefers_trans wins loses)
  admits record := (ranking (columns n record)).obeys given
  beats record := better (columns n record)
  admitted record h := ⟨_, ⟨_, of_decide_eq_true h, rfl⟩, fun x y wins =>
    have ⟨c, less, rest⟩ := better_spec wins
    ⟨c, less, fun d over => (rest d <| Nat.not_lt.mp fun under =>
      Nat.lt_asymm over (Ranking.ofLevel_above under)).resolve_left fun same =>
        Nat.lt_irrefl _ (same ▸ over)⟩⟩

/-! ## Weights -/

def weights (record : Nat → Nat) : Values n := fun c => (record c : Nat)

/-- Each is a multiplier, and a vector whose weighted sum is positive. -/
def margins (given : List (ERC n)) (duels : List Duel) (record : Nat → Nat) : List (Nat × Values n) :=
  (duels.filter fun d => d.rival ≠ d.winner).map (β := Nat × Values n)
    (fun d => (d.times, fun c => mark d.rival c - mark d.winner c)) ++
  given.zipIdx.filterMap (β := Nat × Values n) fun
    | (⟨[h], [l]⟩, i) => some (record i, fun c => (if c ∈ [h] then 1 else 0) - if c ∈ [l] then 1 else 0)
    | _ => none

def Model.weighted (given : List (ERC n)) (ts) : Model (ByWeights given) ts where
  asymmetric := fun _ ⟨_, _, _, is⟩ _ _ => by grind
  refutes duels record := (margins given duels record).any (0 < ·.1) && (List.finRange n).all fun c =>
    total (margins given duels record) (fun m => m.1 * m.2 c) ≤ 0
  refuted := by
    rintro duels record h _ ⟨w, positive, obeys, rfl⟩ hold
    simp only [Bool.and_eq_true, List.any_eq_true, List.all_eq_true, decide_eq_true_eq] at h
    have each : ∀ m ∈ margins given duels record, 0 < total (List.finRange n) fun c => w c * m.2 c := by
      simp only [margins, List.forall_mem_append, List.forall_mem_map, List.forall_mem_filter,
        List.forall_mem_filterMap]
      refine ⟨fun d hd other => ?_, fun e he m found => ?_⟩
      · obtain ⟨-, -, -, wins⟩ := hold d hd
        rw [total_congr (g := fun c => w c * mark d.rival c + -1 * (w c * mark d.winner c)) (by grind),
          total_add, total_mul]
        simp only [penalty] at wins; grind
      · split at found <;> cases found
        rename_i h l _
        have := obeys _ (List.fst_mem_of_mem_zipIdx he)
        rw [total_congr (g := fun c => (if c ∈ [h] then w c else 0) + if c ∈ [l] then -w c else 0)
          (by grind), total_add, total_within _ (by simp), total_within _ (by simp)]
        simp [undominated] at this ⊢; grind
    generalize margins given duels record = ms at h each
    have low : total ms (fun m => m.1 * total (List.finRange n) fun c => w c * m.2 c) ≤ 0 := by
      simp only [← total_mul]
      rw [total_swap]
      refine Rat.le_trans (total_le (g := fun _ => 0) fun c hc => ?_) (by simp [total_const])
      rw [total_congr (g := fun m => w c * (m.1 * m.2 c)) (by grind), total_mul]
      simpa using Rat.mul_le_mul_of_nonneg_left (h.2 c hc) (Rat.le_of_lt (positive c))
    obtain ⟨m, hm, counts⟩ := h.1
    obtain ⟨before, after, rfl⟩ := List.append_of_mem hm
    have := Rat.mul_pos (Rat.natCast_pos.mpr counts) (each m hm)
    have := total_le (xs := before ++ after) (f := fun _ => 0) fun m hm =>
      Rat.mul_nonneg (Rat.natCast_nonneg (a := m.1)) (Rat.le_of_lt (each m (by grind)))
    rw [total_perm List.perm_middle, total_cons] at low
    rw [total_const] at this
    grind
  admits record := (∀ c : Fin n, 0 < weights record c) ∧ ∀ e ∈ given, undominated (weights record) e = []
  beats record x y := penalty (weights (n := n) record) x < penalty (weights (n := n) record) y
  admitted _ h := ⟨_, ⟨_, (of_decide_eq_true h).1, (of_decide_eq_true h).2, rfl⟩, fun _ _ => of_decide_eq_true⟩

/-! ## Only those with certain winners -/

theorem mem_profiles {t : Tableau} {x} : x ∈ t.profiles ↔ ∃ y ∈ t.candidates, y.marks = x := by
  simp [Tableau.profiles]

def Model.among (M : Model G ts) (allowed) : Model (fun g => G g ∧ Among allowed ts g) ts where
  asymmetric g is := M.asymmetric g is.1
  refutes duels record := M.refutes duels record || duels.any fun d => (ts.zip allowed)[d.place]?.any fun p =>
    (p.2.filterMap (p.1.candidates[·]?)).all (·.marks ≠ d.winner)
  refuted duels record h g is hold := by
    simp only [Bool.or_eq_true, List.any_eq_true, Option.any_eq_true, List.all_eq_true,
      decide_eq_true_eq] at h
    rcases h with h | ⟨d, hd, p, found, other⟩
    · exact M.refuted _ _ h g is.1 hold
    obtain ⟨t, found', wins, -⟩ := hold d hd
    obtain rfl := Option.some.inj ((List.getElem?_zip_eq_some.mp found).1.symm.trans found')
    obtain ⟨y, hy, too⟩ := is.2 p (List.mem_of_getElem? found)
    exact other y hy (M.unique is.1 too wins)
  admits record := M.admits record && (ts.zip allowed).all fun p =>
    (p.2.filterMap (p.1.candidates[·]?)).any fun x =>
      p.1.candidates.all fun y => M.beats record x.marks y.marks || y.marks = x.marks
  beats := M.beats
  admitted record h := by
    simp only [Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true, List.all_eq_true,
      decide_eq_true_eq] at h
    obtain ⟨g, is, beats⟩ := M.admitted record h.1
    refine ⟨g, ⟨is, fun p hp => ?_⟩, beats⟩
    obtain ⟨x, hx, wins⟩ := h.2 p hp
    obtain ⟨_, -, found⟩ := List.mem_filterMap.mp hx
    refine ⟨x, hx, mem_profiles.mpr ⟨x, List.mem_of_getElem? found, rfl⟩, fun _ hz => ?_⟩
    obtain ⟨z, mem, rfl⟩ := mem_profiles.mp hz
    exact (wins z mem).symm.imp_right (beats _ _)

/-! ## The tree -/

/-- The record of a language has a choice for each tableau, and then its grammar. That of a dead end
has a count, four numbers for each duel, and the rest. A node is a set of choices, one bit each,
times `2 ^ 16`, plus the number of tableaux that are left. The first nodes are the languages. -/
structure Tree where
  (profiles : List (List Marks)) (languages deadEnds nodes : Nat) (language deadEnd : Nat → Nat → Nat)
  (node locate : Nat → Nat) (next : Nat → Nat) (ends : Nat → Nat → List Nat)

def Picks (g : Grammar) (t : Tableau) (i : Nat) : Prop := ∃ x, t.profiles[i]? = some x ∧ Wins g t x

def outputs (ts : List Tableau) : List (List (List String)) :=
  ts.map fun t => t.profiles.map fun x => (t.having x).map (·.output)

def spelt (outputs : List (List (List String))) (choice : Nat → Nat) (first := 0) : List (List String) :=
  (outputs.zipIdx first).map fun o => force (choice o.2) fun i => o.1.getD i []

theorem generates_spelt {choice : Nat → Nat} : ∀ {ts first}, (∀ t ∈ ts.zipIdx first, Picks g t.1 (choice t.2)) →
    Generates g ts (spelt (outputs ts) choice first)
  | [], _, _ => trivial
  | _ :: _, _, h =>
    have ⟨x, found, wins⟩ := h _ (.head _)
    ⟨⟨x, wins, by simp [found]⟩, generates_spelt fun t ht => h t (.tail _ ht)⟩

theorem Generates.wins : ∀ {ts p}, Generates g ts p → ∀ t ∈ ts, ∃ x, Wins g t x
  | [], _, _ => nofun
  | _ :: _, _ :: _, ⟨⟨x, wins, _⟩, rest⟩ => List.forall_mem_cons.mpr ⟨⟨x, wins⟩, rest.wins⟩

theorem Generates.unique (one : ∀ {t x y}, Wins g t x → Wins g t y → x = y) :
    ∀ {ts p q}, Generates g ts p → Generates g ts q → p = q
  | [], [], [], _, _ => rfl
  | _ :: _, _ :: _, _ :: _, ⟨⟨_, a, p⟩, ps⟩, ⟨⟨_, b, q⟩, qs⟩ => by rw [p, q, one a b, ps.unique one qs]

namespace Tree
variable (T : Tree) (M : Model G ts)

def profile (j i : Nat) : Option Marks := (T.profiles.getD j [])[i]?
def bit (j i : Nat) : Nat := Nat.pow 2 (Nat.add (Nat.mul i T.profiles.length) j)

def possible (k : Nat) : Bool :=
  let record := fun i => T.language k (T.profiles.length + i)
  M.admits record && every T.profiles.zipIdx fun (profiles, j) => force (T.language k j) fun i =>
    profiles[i]?.any fun x => every profiles.zipIdx fun (y, other) => Nat.beq other i || M.beats record x y

def duel (k m : Nat) : Option Duel :=
  force (T.deadEnd k (4 * m + 1)) fun j => (force (T.deadEnd k (4 * m + 2)) (T.profile j)).bind fun x =>
    (force (T.deadEnd k (4 * m + 3)) (T.profile j)).map fun y => ⟨j, x, y, T.deadEnd k (4 * m + 4)⟩

def refuted (k : Nat) : Bool :=
  M.refutes ((List.range (T.deadEnd k 0)).filterMap (T.duel k)) fun i => T.deadEnd k (4 * T.deadEnd k 0 + 1 + i)

def choices (k : Nat) : Nat :=
  union (List.range (T.deadEnd k 0)) fun m => T.bit (T.deadEnd k (4 * m + 1)) (T.deadEnd k (4 * m + 2))

def branches (j : Nat) : List (Nat × List Nat) :=
  (List.range (T.profiles.getD j []).length).map fun i => force i fun i =>
    (T.bit j i, (keep (T.ends j i) (Nat.blt · T.deadEnds)).map T.choices)

def covered (k : Nat) : Bool :=
  forceLong (T.node k / 2 ^ 16) fun made => force (T.node k % 2 ^ 16) fun left =>
    bif Nat.beq left 0 then
      Nat.blt k T.languages && every (List.range T.profiles.length) fun j => within (T.bit j (T.language k j)) made
    else force (T.next left) fun j => Nat.blt j T.profiles.length && every (T.branches j) fun b =>
      forceLong (Nat.lor made b.1) fun made => Bool.rec true
        (force (T.locate made) fun k => Nat.blt k T.nodes && within (T.node k / 2 ^ 16) made &&
          Nat.blt (T.node k % 2 ^ 16) left)
        (every b.2 fun dead => Bool.rec true false (within dead made))

structure Checked : Prop where
  profiles : T.profiles = ts.map (·.profiles) ∧ 0 < T.nodes ∧ T.node (T.nodes - 1) / 2 ^ 16 = 0
  possible : Upto (T.possible M) T.languages
  refuted : Upto (T.refuted M) T.deadEnds
  covered : Upto T.covered T.nodes

def Makes (g : Grammar) (ts : List Tableau) (made : Nat) : Prop :=
  ∀ j t i, ts[j]? = some t → made.testBit (i * ts.length + j) = true → Picks g t i

def Speaks (g : Grammar) (ts : List Tableau) (k : Nat) : Prop :=
  ∀ t ∈ ts.zipIdx, Picks g t.1 (T.language k t.2)

variable {T M}

theorem Checked.speaker (checked : T.Checked M) {k} (listed : k < T.languages) : ∃ g, G g ∧ T.Speaks g ts k := by
  have h := checked.possible k listed
  simp only [Tree.possible, Bool.and_eq_true, every_iff, force_eq, Option.any_eq_true, Bool.or_eq_true,
    Nat.beq_eq, List.mem_zipIdx_iff_getElem?] at h
  obtain ⟨g, is, beats⟩ := M.admitted _ h.1
  refine ⟨g, is, fun t ht => ?_⟩
  obtain ⟨x, found, wins⟩ := h.2 (t.1.profiles, t.2) <| by
    simp [checked.profiles.1, List.mem_zipIdx_iff_getElem?.mp ht]
  refine ⟨x, found, List.mem_of_getElem? found, fun y hy => ?_⟩
  obtain ⟨i, hi⟩ := List.mem_iff_getElem?.mp hy
  exact (wins (y, i) hi).imp (fun same => by grind) (beats _ _)

theorem Checked.bit (checked : T.Checked M) {j i k} :
    (T.bit j i).testBit k = true ↔ i * ts.length + j = k := by
  simp [Tree.bit, checked.profiles.1, Nat.testBit_two_pow]

theorem Checked.dead (checked : T.Checked M) (is : G g) {k} (listed : k < T.deadEnds) :
    ¬ Makes g ts (T.choices k) := fun makes => by
  refine M.refuted _ _ (checked.refuted k listed) g is fun d hd => ?_
  simp only [List.mem_filterMap, duel, force_eq, Option.bind_eq_some_iff, Option.map_eq_some_iff,
    profile, checked.profiles.1, List.getD_eq_getElem?_getD, List.getElem?_map] at hd
  obtain ⟨m, hm, x, hx, y, hy, rfl⟩ := hd
  cases found : ts[T.deadEnd k (4 * m + 1)]? <;> simp [found] at hx hy
  obtain ⟨x', hx', wins⟩ := makes _ _ _ found (union_bit.mpr ⟨m, hm, checked.bit.mpr rfl⟩)
  obtain rfl := Option.some.inj (hx.symm.trans hx')
  exact ⟨_, found, wins, wins.2 y (List.mem_of_getElem? hy)⟩

theorem Checked.listed (checked : T.Checked M) (is : G g) (wins : ∀ t ∈ ts, ∃ x, Wins g t x) :
    ∃ k < T.languages, T.Speaks g ts k := by
  suffices ∀ k < T.nodes, Makes g ts (T.node k / 2 ^ 16) → ∃ k < T.languages, T.Speaks g ts k from
    this _ (Nat.sub_one_lt_of_lt checked.profiles.2.1) (by simp [Makes, checked.profiles.2.2])
  have size : T.profiles.length = ts.length := by simp [checked.profiles.1]
  intro k
  induction k using (measure (T.node · % 2 ^ 16)).wf.induction with | _ k ih
  intro listed makes
  have h := checked.covered k listed
  simp only [Tree.covered, force_eq, forceLong_eq, cond_eq_ite, size] at h
  split at h <;> simp only [Bool.and_eq_true, Nat.blt_eq, every_iff] at h
  · refine ⟨k, h.1, fun t ht => ?_⟩
    have found := List.mem_zipIdx_iff_getElem?.mp ht
    exact makes _ _ _ found (within_iff.mp (h.2 t.2 (by grind)) _ (checked.bit.mpr rfl))
  generalize T.next _ = j at h
  obtain ⟨inside, h⟩ := h
  obtain ⟨x, wins⟩ := wins ts[j] (List.getElem_mem _)
  obtain ⟨i, hi, rfl⟩ := List.getElem_of_mem wins.1
  have h := h _ (List.mem_map_of_mem (a := i) (by simpa [checked.profiles.1, inside]))
  have more {other} (sub : within other (Nat.lor (T.node k / 2 ^ 16) (T.bit j i)) = true) : Makes g ts other := by
    intro j' t i' found set
    have set := within_iff.mp sub _ set
    simp only [Nat.lor_eq, Nat.testBit_or, Bool.or_eq_true, checked.bit] at set
    refine set.elim (makes _ _ _ found) fun same => ?_
    obtain ⟨below, rfl⟩ := List.getElem?_eq_some_iff.mp found
    obtain rfl : j = j' := by
      simpa [Nat.mod_eq_of_lt below, Nat.mod_eq_of_lt inside] using congrArg (· % ts.length) same
    obtain rfl : i = i' := Nat.eq_of_mul_eq_mul_right (Nat.zero_lt_of_lt below) (by omega)
    exact ⟨_, List.getElem?_eq_getElem hi, wins⟩
  simp only [force_eq] at h
  rw [every_iff.mpr (List.forall_mem_map.mpr fun e he => ?_)] at h
  · simp only [Bool.and_eq_true, Nat.blt_eq] at h
    exact ih _ h.2 h.1.1 (more h.1.2)
  · cases sub : within (T.choices e) _
    · rfl
    · exact (checked.dead is (by simp at he; exact he.2) (more sub)).elim

/-- The languages are exactly those that are listed. -/
theorem Checked.exact (checked : T.Checked M) {names languages} (named : names = outputs ts)
    (written : languages = (List.range T.languages).map fun k => force k fun k => spelt names (T.language k))
    (p) : (∃ g, G g ∧ Generates g ts p) ↔ p ∈ languages := by
  simp only [written, named, List.mem_map, List.mem_range, force_eq]
  constructor
  · intro ⟨g, is, generates⟩
    obtain ⟨k, listed, speaks⟩ := checked.listed is generates.wins
    exact ⟨k, listed, (generates_spelt speaks).unique (M.unique is) generates⟩
  · rintro ⟨k, listed, rfl⟩
    exact (checked.speaker listed).imp fun g h => ⟨h.1, generates_spelt h.2⟩

theorem nodup_eraseDups (xs : List Marks) : xs.eraseDups.Nodup :=
  match xs with
  | [] => .nil
  | x :: xs => by
    rw [List.eraseDups_cons]
    exact List.nodup_cons.mpr ⟨by simp, nodup_eraseDups _⟩
termination_by xs.length
decreasing_by exact Nat.lt_succ_of_le (List.length_filter_le ..)

def found (T : Tree) (k : Nat) : Bool :=
  Nat.beq (forceLong (union (List.range T.profiles.length) fun j => T.bit j (T.language k j)) T.locate) k

theorem Checked.counted (checked : T.Checked M) (distinct : Upto T.found T.languages) :
    HasLanguages G ts T.languages := by
  let way (k) := ts.zipIdx.map fun t => t.1.profiles.getD (T.language k t.2) []
  have spoken {g k} (speaks : T.Speaks g ts k) {j} (h : j < ts.length) :
      ts[j].profiles[T.language k j]? = some ((way k).getD j []) ∧ Wins g ts[j] ((way k).getD j []) := by
    obtain ⟨x, found, wins⟩ := speaks (ts[j], j) (List.mem_zipIdx_iff_getElem?.mpr (by simp))
    simp only at found wins
    simp [way, h, found, wins]
  refine ⟨(List.range T.languages).map way, ?_, by simp, fun xs => ?_⟩
  · refine List.pairwise_map.mpr (List.nodup_range.imp_of_mem fun {k l} hk hl other same => other ?_)
    rw [List.mem_range] at hk hl
    obtain ⟨_, -, first⟩ := checked.speaker hk
    obtain ⟨_, -, second⟩ := checked.speaker hl
    have equal (j) (h : j ∈ List.range T.profiles.length) : T.language k j = T.language l j := by
      have h : j < ts.length := by simpa [checked.profiles.1] using h
      have found := (spoken first h).1
      exact (List.getElem?_inj (List.getElem?_eq_some_iff.mp found).1 (nodup_eraseDups _)).mp
        (found.trans (same ▸ (spoken second h).1.symm))
    rw [← Nat.eq_of_beq_eq_true (distinct k hk), ← Nat.eq_of_beq_eq_true (distinct l hl)]
    refine congrArg (forceLong · T.locate) (Nat.eq_of_testBit_eq fun i => Bool.eq_iff_iff.mpr ?_)
    simp only [union_bit]
    exact exists_congr fun j => and_congr_right fun h => by rw [equal j h]
  simp only [List.mem_map, List.mem_range]
  constructor
  · rintro ⟨k, listed, rfl⟩
    obtain ⟨g, is, speaks⟩ := checked.speaker listed
    refine ⟨by simp [way], g, is, fun t ht => ?_⟩
    obtain ⟨h, same⟩ := List.getElem?_eq_some_iff.mp (List.mem_zipIdx_iff_getElem?.mp ht)
    exact same ▸ (spoken speaks h).2
  · intro ⟨size, g, is, wins⟩
    have wins (j) (h : j < ts.length) := wins (ts[j], j) (List.mem_zipIdx_iff_getElem?.mpr (by simp))
    obtain ⟨k, listed, speaks⟩ := checked.listed is fun t ht =>
      have ⟨j, h, same⟩ := List.getElem_of_mem ht
      ⟨_, same ▸ wins j h⟩
    refine ⟨k, listed, List.ext_getElem (by simp [way, size]) fun j first second => ?_⟩
    simpa [first, second] using M.unique is (spoken speaks (size ▸ second)).2 (wins j (size ▸ second))

/-! ## The distance to a mixture -/

theorem total_zipIdx (f : Tableau → Rat) : total ts f = total ts.zipIdx (f ·.1) := by
  rw [total, total, ← List.zipIdx_map_fst 0 ts, List.map_map, List.zipIdx_map_fst]; rfl

theorem Checked.wins_iff (_ : T.Checked M) (is : G g) {k} (speaks : T.Speaks g ts k) {t} (ht : t ∈ ts.zipIdx) {x} :
    Wins g t.1 x ↔ t.1.profiles[T.language k t.2]? = some x :=
  have ⟨_, found, wins⟩ := speaks t ht
  ⟨fun too => M.unique is wins too ▸ found, fun h => Option.some.inj (found.symm.trans h) ▸ wins⟩

/-- A mixture of listed languages has this distance. -/
theorem Checked.attained (checked : T.Checked M) (mix : List (Rat × Nat)) {d : Rat}
    (h : total mix (·.1) = 1 ∧ (∀ m ∈ mix, 0 ≤ m.1 ∧ m.2 < T.languages) ∧
      total ts.zipIdx (fun t => total t.1.profiles fun x => max 0 (heard (t.1.having x) -
        heard t.1.candidates * total mix fun m => if t.1.profiles[T.language m.2 t.2]? = some x then m.1 else 0))
        / total ts (heard ·.candidates) = d) :
    ∃ mix, IsMixture G ts mix ∧ distance ts mix = d := by
  have ⟨speaker, speaks⟩ : ∃ f : Nat → Grammar, ∀ k < T.languages, G (f k) ∧ T.Speaks (f k) ts k :=
    ⟨fun k => if h : k < T.languages then (checked.speaker h).choose else fun _ _ => False,
      fun k h => by simpa only [h, dif_pos] using (checked.speaker h).choose_spec⟩
  have mapped (f : Rat × Grammar → Rat) :
      total (mix.map fun m => (m.1, speaker m.2)) f = total mix fun m => f (m.1, speaker m.2) := by
    rw [total, List.map_map]; rfl
  refine ⟨mix.map fun m => (m.1, speaker m.2), ⟨(mapped _).trans h.1, List.forall_mem_map.mpr fun m hm => ?_⟩, ?_⟩
  · have ⟨is, speaks⟩ := speaks _ (h.2.1 m hm).2
    exact ⟨(h.2.1 m hm).1, is, _, generates_spelt speaks⟩
  · rw [← h.2.2]
    simp only [distance, mapped]
    rw [total_zipIdx]
    refine congrArg (fun x : Rat => x / total ts (heard ·.candidates)) <|
      total_congr fun t ht => total_congr fun x _ => ?_
    rw [total_congr (xs := mix) (g := fun m => if t.1.profiles[T.language m.2 t.2]? = some x then m.1 else 0)]
    intro m hm
    have ⟨is, speaks⟩ := speaks _ (h.2.1 m hm).2
    simp only [checked.wins_iff is speaks ht]

def price (prices : List (List Rat)) (t : Tableau × Nat) (x : Marks) : Rat :=
  (prices.getD t.2 []).getD (t.1.profiles.idxOf x) 0

def earns (T : Tree) (ts : List Tableau) (gain : Tableau × Nat → Marks → Rat) (most : Rat) (k : Nat) : Bool :=
  total ts.zipIdx (fun t => force (T.language k t.2) fun i => (t.1.profiles[i]?.map (gain t)).getD 0) ≤ most

theorem total_single {xs : List Marks} (once : xs.Nodup) {x} (mem : x ∈ xs) (f : Marks → Rat) :
    total xs (fun y => if x = y then f y else 0) = f x := by
  induction xs with
  | nil => contradiction
  | cons y xs ih =>
    obtain ⟨new, once⟩ := List.nodup_cons.mp once
    by_cases same : x = y
    · rw [total_cons, total_congr (g := fun _ => 0) (by grind), total_const]; grind
    · rw [total_cons, ih once (by grind)]; grind

open Classical in
theorem Checked.earned (checked : T.Checked M) {gain most} (each : Upto (T.earns ts gain most) T.languages)
    (is : G g) {p} (generates : Generates g ts p) :
    total ts.zipIdx (fun t => total t.1.profiles fun x => if Wins g t.1 x then gain t x else 0) ≤ most := by
  obtain ⟨k, listed, speaks⟩ := checked.listed is generates.wins
  refine Rat.le_trans (total_le fun t ht => ?_) (of_decide_eq_true (each k listed))
  obtain ⟨x, found, wins⟩ := speaks t ht
  simp only [checked.wins_iff is speaks ht, force_eq, found, Option.some.injEq]
  rw [total_single (xs := t.1.profiles) (nodup_eraseDups _) wins.1]; exact Rat.le_refl

def loss (u : Values n) (t : Tableau × Nat) (own : Marks) : Rat :=
  -1 * total t.1.candidates fun x => if x.frequency = 0 then 0 else
    x.frequency * (total (erc x.marks own).W u - total (erc x.marks own).L u)

theorem Checked.drifts (checked : T.Checked M) {u : Values n} {most rate}
    (each : Upto (T.earns ts (loss u) most) T.languages)
    (h : 0 < total ts (heard ·.candidates) ∧ rate * total ts (heard ·.candidates) + most ≤ 0)
    (g) (is : G g) (p) (generates : Generates g ts p) : rate ≤ meanUpdate ts u g := by
  refine Rat.not_lt.mp fun less => ?_
  rw [meanUpdate, Rat.div_lt_iff h.1, total_zipIdx] at less
  have earned := checked.earned each is generates
  have same (a b : Rat) (eq : a = -1 * b) (low : a ≤ most) (high : b < rate * total ts (heard ·.candidates)) :
      False := by grind
  refine same _ _ ?_ earned less
  rw [← total_mul]
  refine total_congr fun t _ => ?_
  rw [← total_mul]
  refine total_congr fun x _ => ?_
  split
  · exact congrArg _ (total_congr (by grind))
  · simp

open Classical in
/-- At prices from 0 to 1, the data earn so much more than any language does. -/
theorem Checked.least (checked : T.Checked M) {prices most}
    (each : Upto (T.earns ts (fun t x => price prices t x * heard t.1.candidates) most) T.languages) {d : Rat}
    (h : 0 < total ts (heard ·.candidates) ∧
      d * total ts (heard ·.candidates) + most ≤
        total ts.zipIdx fun t => total t.1.profiles fun x => price prices t x * heard (t.1.having x))
    (bounded : ts.zipIdx.all fun t => 
      t.1.profiles.all fun x => decide (0 ≤ price prices t x) && decide (price prices t x ≤ 1))
    (mix) (is : IsMixture G ts mix) : d ≤ distance ts mix := by
  simp only [List.all_eq_true, Bool.and_eq_true, decide_eq_true_eq] at bounded
  let earned (g : Grammar) := total ts.zipIdx fun t => total t.1.profiles fun x =>
    if Wins g t.1 x then price prices t x * heard t.1.candidates else 0
  have mean : total mix (fun m => m.1 * earned m.2) ≤ most * total mix (·.1) := by
    rw [← total_mul]
    refine total_le fun m hm => ?_
    obtain ⟨chance, is, _, generates⟩ := is.2 m hm
    rw [Rat.mul_comm most]
    exact Rat.mul_le_mul_of_nonneg_left (checked.earned each is generates) chance
  have priced : (total ts.zipIdx fun t => total t.1.profiles fun x => price prices t x * heard (t.1.having x))
      + -1 * total mix (fun m => m.1 * earned m.2) ≤ total ts fun t => total t.profiles fun x =>
      max 0 (heard (t.having x) - heard t.candidates * total mix fun m => if Wins m.2 t x then m.1 else 0) := by
    simp only [earned, ← total_mul (xs := ts.zipIdx), ← total_mul (xs := Tableau.profiles _)]
    rw [total_swap (xs := mix), ← total_mul, ← total_add, total_zipIdx]
    refine total_le fun t ht => ?_
    rw [total_swap (xs := mix), ← total_mul, ← total_add]
    refine total_le fun x hx => ?_
    rw [total_congr (g := fun m => price prices t x * heard t.1.candidates * if Wins m.2 t.1 x then m.1 else 0)
      (by grind), total_mul]
    generalize total mix _ = chance
    obtain ⟨low, high⟩ := bounded t ht x hx
    have := Rat.mul_le_mul_of_nonneg_left (c := price prices t x) (a := heard (t.1.having x) - heard t.1.candidates * chance)
      (b := max 0 (heard (t.1.having x) - heard t.1.candidates * chance)) (by grind) low
    have := Rat.mul_le_mul_of_nonneg_right (c := max 0 (heard (t.1.having x) - heard t.1.candidates * chance)) high (by grind)
    grind
  refine Rat.not_lt.mp fun less => ?_
  simp only [distance, Rat.div_lt_iff h.1] at less
  rw [is.1] at mean
  have same (a b c e : Rat) (_ : e + most ≤ a) (_ : b ≤ most * 1) (_ : a + -1 * b ≤ c) (_ : c < e) : False := by
    grind
  exact same _ _ _ _ h.2 mean priced less

end Tree
end OT
