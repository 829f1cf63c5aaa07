import OT

/-!
# Deciding statements about rankings

Recursive Constraint Demotion, on rows as pairs of bit masks, is proved sound and complete. So a
statement about the rankings that fit some data is `Decidable`, and needs no certificate.
-/
noncomputable section
namespace OT
variable {n : Nat}

/-! ## Loops for the kernel

It is lazy, remembers what it has reduced until the theorem ends, and is fastest on bare recursors.
-/

/-- `next x`, with `x` worked out first. What depends on it alone is then reduced only once. -/
def force {α : Type} (x : Nat) (next : Nat → α) : α :=
  Nat.rec (next 0) (fun value _ => next value) (Nat.add x 1)

@[simp] theorem force_eq {α : Type} (x) (next : Nat → α) : force x next = next x := rfl

/-- The same for a long number. The kernel hashes its last bits alone, so these get a digest. -/
def forceLong {α : Type} (x : Nat) (next : Nat → α) : α :=
  force (Nat.add (Nat.mul x 4294967296) (Nat.mod x 4294967291)) fun y => next (Nat.div y 4294967296)

@[simp] theorem forceLong_eq {α : Type} (x) (next : Nat → α) : forceLong x next = next x :=
  (force_eq ..).trans <| congrArg next (show (x * 4294967296 + x % 4294967291) / 4294967296 = x by omega)

def every {α : Type} (xs : List α) (p : α → Bool) : Bool :=
  List.rec true (fun x _ rest => Bool.rec false rest (p x)) xs

@[simp] theorem every_iff {α : Type} {xs : List α} {p} : every xs p = true ↔ ∀ x ∈ xs, p x = true := by
  induction xs with
  | nil => simp [every]
  | cons x xs ih =>
    rw [List.forall_mem_cons, ← ih]
    show Bool.rec false (every xs p) (p x) = true ↔ _
    cases p x <;> simp

def keep {α : Type} (xs : List α) (p : α → Bool) : List α :=
  List.rec [] (fun x _ rest => Bool.rec rest (x :: rest) (p x)) xs

@[simp] theorem keep_eq {α : Type} (xs : List α) (p) : keep xs p = xs.filter p := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    show Bool.rec (motive := fun _ => List α) (keep xs p) (x :: keep xs p) (p x) = _
    cases h : p x <;> simp [ih, h]

def union {α : Type} (xs : List α) (f : α → Nat) : Nat :=
  List.rec 0 (fun x _ rest => Nat.lor (f x) rest) xs

@[simp] theorem union_bit {α : Type} {xs : List α} {f k} :
    (union xs f).testBit k = true ↔ ∃ x ∈ xs, (f x).testBit k = true := by
  induction xs with
  | nil => simp [union]
  | cons x xs ih =>
    show (f x ||| union xs f).testBit k = true ↔ _
    simp [ih]

def within (a b : Nat) : Bool := Nat.beq (Nat.land a b) a

theorem within_iff {a b} : within a b = true ↔ ∀ k, a.testBit k = true → b.testBit k = true := by
  rw [within, Nat.beq_eq]
  refine ⟨fun h k => ?_, fun h => Nat.eq_of_testBit_eq fun k => by simpa using h k⟩
  rw [← h]; simp

def Upto (p : Nat → Bool) (count : Nat) : Prop := ∀ i < count, p i = true

theorem Upto.none {p} : Upto p 0 := nofun

def span (p : Nat → Bool) (first count : Nat) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (force (Nat.add first i) p)) count

/-- A long check is cut into several theorems, so that the kernel may forget each. -/
theorem Upto.more {p first} (last : Nat) (before : Upto p first)
    (h : span p first (last - first) = true) : Upto p last := by
  have all (count) (h : span p first count = true) : Upto p (first + count) := by
    induction count with
    | zero => exact before
    | succ k ih =>
      change Bool.rec false (span p first k) (p (first + k)) = true at h
      cases last : p (first + k) <;> simp only [last] at h
      · contradiction
      · intro i hi
        by_cases same : i = first + k
        · rwa [same]
        · exact ih h i (by omega)
  exact fun i hi => all _ h i (by omega)

/-! ## Rows as masks. A level `f` is a place that may have ties. -/

def Sat (f : Nat → Nat) (rows : List (Nat × Nat)) : Prop :=
  ∀ m ∈ rows, ∀ l, m.2.testBit l = true → ∃ w, m.1.testBit w = true ∧ f w < f l

/-- What cannot be ranked before one of the barred constraints is. -/
def stuck (barred fuel : Nat) : List (Nat × Nat) → Nat :=
  Nat.rec (fun _ => barred) (fun _ again rows =>
    force (Nat.lor barred (union rows (·.2))) fun low =>
      Bool.rec (again (keep rows fun m => within m.1 low)) low (every rows fun m => within m.1 low))
    fuel

theorem Sat.lower {f : Nat → Nat} {rows : List (Nat × Nat)} {low : Nat}
    (holds : ∀ m ∈ rows, ∀ l, m.2.testBit l = true → low.testBit l = true)
    (h : Sat f (rows.filter fun m => within m.1 low)) :
    Sat (fun c => if low.testBit c then f c + 1 else 0) rows := by
  intro m hm l hl
  by_cases inside : within m.1 low = true
  · obtain ⟨w, hw, over⟩ := h m (List.mem_filter.mpr ⟨hm, inside⟩) l hl
    exact ⟨w, hw, by simp [holds m hm l hl, within_iff.mp inside w hw, over]⟩
  · obtain ⟨w, hw, out⟩ : ∃ w, m.1.testBit w = true ∧ low.testBit w = false := by
      simpa [within_iff] using inside
    exact ⟨w, hw, by simp [holds m hm l hl, out]⟩

/-- `low` is all that a fitting level must put at or below a barred constraint, and no more. -/
structure Stuck (barred : Nat) (rows : List (Nat × Nat)) (low : Nat) : Prop where
  least : ∀ c, barred.testBit c = true → low.testBit c = true
  most : ∀ c, low.testBit c = true → barred.testBit c = true ∨ ∃ m ∈ rows, m.2.testBit c = true
  must : ∀ f, Sat f rows → ∀ c, low.testBit c = true → ∃ b, barred.testBit b = true ∧ f b ≤ f c
  may : (low = 0 ∨ ∃ f, Sat f rows) →
    ∃ f, Sat f rows ∧ ∀ a b, low.testBit a = false → low.testBit b = true → f a < f b

theorem Stuck.settled {barred rows low}
    (bit : ∀ c, low.testBit c = true ↔ barred.testBit c = true ∨ ∃ m ∈ rows, m.2.testBit c = true)
    (inside : ∀ m ∈ rows, within m.1 low = true) : Stuck barred rows low where
  least c h := (bit c).mpr (.inl h)
  most c := (bit c).mp
  must f sat c := by
    induction c using (measure f).wf.induction with | _ c ih
    intro hc
    rcases (bit c).mp hc with h | ⟨m, hm, hl⟩
    · exact ⟨c, h, Nat.le_refl _⟩
    · obtain ⟨w, hw, over⟩ := sat m hm c hl
      obtain ⟨b, hb, _⟩ := ih w over (within_iff.mp (inside m hm) w hw)
      exact ⟨b, hb, by omega⟩
  may h := by
    have holds m hm l hl := (bit l).mpr (.inr ⟨m, hm, hl⟩)
    obtain ⟨f, sat⟩ : ∃ f, Sat f rows :=
      h.elim (fun none => ⟨id, fun m hm l hl => by simpa [none] using holds m hm l hl⟩) id
    exact ⟨_, Sat.lower holds fun m hm => sat m (List.mem_filter.mp hm).1, by simp +contextual⟩

theorem stuck_spec (barred fuel) (rows : List (Nat × Nat)) (enough : rows.length ≤ fuel) :
    Stuck barred rows (stuck barred fuel rows) := by
  induction fuel generalizing rows with
  | zero =>
    obtain rfl := List.eq_nil_of_length_eq_zero (Nat.le_zero.mp enough)
    exact .settled (low := barred) (by simp) nofun
  | succ fuel ih =>
    generalize hlow : barred ||| union rows (·.2) = low
    have bit (c) : low.testBit c = true ↔
        barred.testBit c = true ∨ ∃ m ∈ rows, m.2.testBit c = true := by
      simp only [← hlow, Nat.testBit_or, Bool.or_eq_true, union_bit]
    rw [show stuck barred (fuel + 1) rows = Bool.rec (stuck barred fuel
      (keep rows fun m => within m.1 low)) low (every rows fun m => within m.1 low) from hlow ▸ rfl]
    cases done : every rows fun m => within m.1 low
    case true => exact .settled bit (every_iff.mp done)
    have fewer : (rows.filter fun m => within m.1 low).length < rows.length :=
      List.length_filter_lt_length_iff_exists.mpr <| Classical.byContradiction fun none => by
        rw [every_iff.mpr fun m hm => Classical.byContradiction fun h => none ⟨m, hm, h⟩] at done
        contradiction
    have rest := ih (rows.filter fun m => within m.1 low) (by omega)
    have some {f} (sat : Sat f rows) : Sat f (rows.filter fun m => within m.1 low) :=
      fun m hm => sat m (List.mem_filter.mp hm).1
    have most c hc := (rest.most c hc).imp_right fun ⟨m, hm, h⟩ =>
      (⟨m, (List.mem_filter.mp hm).1, h⟩ : ∃ m ∈ rows, m.2.testBit c = true)
    simp only [keep_eq]
    refine ⟨rest.least, most, fun f sat => rest.must f (some sat), fun h => ?_⟩
    obtain ⟨f, sat, apart⟩ := rest.may (h.imp_right fun ⟨f, sat⟩ => ⟨f, some sat⟩)
    refine ⟨_, Sat.lower (fun m hm l hl => (bit l).mpr (.inr ⟨m, hm, hl⟩)) sat, fun a b ha hb => ?_⟩
    have := apart a b ha hb
    simp only [(bit b).mpr (most b hb), if_true]
    split <;> omega

/-! ## Rankings -/

theorem Ranking.descend (r : Ranking n) {P : Fin n → Prop}
    (step : ∀ c, (∀ d, r.above d c → P d) → P c) (c : Fin n) : P c :=
  (measure r.place).wf.induction c step

/-- Ties are broken by the order of the columns. -/
def Ranking.ofLevel (f : Fin n → Nat) : Ranking n where
  place c := f c * n + c
  no_ties a b h := Fin.ext <| by
    simpa [Nat.mod_eq_of_lt a.2, Nat.mod_eq_of_lt b.2] using congrArg (· % n) h

theorem Ranking.ofLevel_above {f : Fin n → Nat} {a b} (h : f a < f b) : (ofLevel f).above a b := by
  have := Nat.mul_le_mul_right n h
  simp only [above, ofLevel, Nat.succ_mul] at *
  omega

/-- These columns, highest first, and then the rest. -/
def ranking (top : List (Fin n)) : Ranking n := .ofLevel top.idxOf

def mask (cs : List (Fin n)) : Nat := union cs fun c => Nat.pow 2 c.1

theorem mask_bit {cs : List (Fin n)} {k} : (mask cs).testBit k = true ↔ ∃ c ∈ cs, c.1 = k := by
  simp only [mask, union_bit, Nat.pow_eq, Nat.testBit_two_pow, decide_eq_true_eq]

theorem mask_mem {cs : List (Fin n)} {c : Fin n} : (mask cs).testBit c = true ↔ c ∈ cs := by
  simp [mask_bit, Fin.val_inj]

def masks (rows : List (ERC n)) : List (Nat × Nat) :=
  (keep rows (!·.L.isEmpty)).map fun e => force (mask e.W) fun w => force (mask e.L) fun l => (w, l)

theorem sat_masks {f} {rows : List (ERC n)} :
    Sat f (masks rows) ↔ ∀ e ∈ rows, ∀ l ∈ e.L, ∃ w ∈ e.W, f w < f l := by
  simp only [Sat, masks, keep_eq, force_eq, List.forall_mem_map, List.forall_mem_filter, mask_bit]
  constructor
  · intro h e he l hl
    obtain ⟨_, ⟨w, hw, rfl⟩, over⟩ := h e he (by simpa using List.ne_nil_of_mem hl) l ⟨l, hl, rfl⟩
    exact ⟨w, hw, over⟩
  · rintro h e he - _ ⟨l, hl, rfl⟩
    obtain ⟨w, hw, over⟩ := h e he l hl
    exact ⟨w, ⟨w, hw, rfl⟩, over⟩

def Ranking.level (r : Ranking n) (k : Nat) : Nat := if h : k < n then r.place ⟨k, h⟩ else 0

theorem Ranking.sat {r : Ranking n} {rows} (h : r.obeys rows) : Sat r.level (masks rows) :=
  sat_masks.mpr <| by simpa [level, obeys, satisfies, above] using h

theorem Sat.obeys {f} {rows : List (ERC n)} (h : Sat f (masks rows)) :
    (Ranking.ofLevel (f ·)).obeys rows := fun e he l hl =>
  have ⟨w, hw, over⟩ := sat_masks.mp h e he l hl
  ⟨w, hw, Ranking.ofLevel_above over⟩

def low (rows : List (ERC n)) (barred : Nat) : Nat := stuck barred (masks rows).length (masks rows)

theorem low_spec (rows : List (ERC n)) (barred) : Stuck barred (masks rows) (low rows barred) :=
  stuck_spec _ _ _ (Nat.le_refl _)

theorem consistent_iff {rows : List (ERC n)} : low rows 0 = 0 ↔ ∃ r : Ranking n, r.obeys rows := by
  refine ⟨fun h => ?_, fun ⟨r, h⟩ => Nat.eq_of_testBit_eq fun c => ?_⟩
  · obtain ⟨f, sat, _⟩ := (low_spec rows 0).may (.inl h)
    exact ⟨_, sat.obeys⟩
  · simpa using (low_spec rows 0).must _ (r.sat h) c

instance (rows : List (ERC n)) : Decidable (∃ r : Ranking n, r.obeys rows) :=
  decidable_of_iff _ consistent_iff

theorem entails_iff {rows : List (ERC n)} {e : ERC n} :
    (force (mask (e.W.filter (· ∉ e.L))) fun barred => within (mask e.L) (low rows barred)) = true
      ∨ low rows 0 ≠ 0 ↔ Entails rows e := by
  have spec := low_spec rows (mask (e.W.filter (· ∉ e.L)))
  simp only [force_eq, within_iff, Ne, consistent_iff]
  constructor
  · rintro (h | none) r obeys l hl
    · obtain ⟨_, hb, over⟩ := spec.must _ (r.sat obeys) l (h l (mask_mem.mpr hl))
      obtain ⟨w, hw, rfl⟩ := mask_bit.mp hb
      simp only [List.mem_filter, decide_eq_true_eq] at hw
      have : r.place w ≠ r.place l := fun same => hw.2 (r.no_ties _ _ same ▸ hl)
      exact ⟨w, hw.1, Nat.lt_of_le_of_ne (by simpa [Ranking.level] using over) this⟩
    · exact (none ⟨r, obeys⟩).elim
  · refine fun entails => Classical.or_iff_not_imp_right.mpr fun some k hk => ?_
    obtain ⟨r, obeys⟩ := Classical.not_not.mp some
    obtain ⟨f, sat, apart⟩ := spec.may (.inr ⟨_, r.sat obeys⟩)
    obtain ⟨l, hl, rfl⟩ := mask_bit.mp hk
    clear hk; revert hl
    refine (Ranking.ofLevel (f ·)).descend (P := fun l => l ∈ e.L → (low rows _).testBit l = true)
      (fun l higher hl => ?_) l
    obtain ⟨w, hw, over⟩ := entails _ sat.obeys l hl
    have : (low rows _).testBit w = true := Classical.byCases (higher w over) fun h =>
      spec.least w (mask_mem.mpr (by simp [hw, h]))
    exact Classical.byContradiction fun h =>
      Nat.lt_asymm over (Ranking.ofLevel_above (apart l w (by simpa using h) this))

instance (rows : List (ERC n)) (e) : Decidable (Entails rows e) := decidable_of_iff _ entails_iff

/-! ## From tableaux to ERCs -/

@[simp] theorem erc_W {x y} {c : Fin n} : c ∈ (erc x y).W ↔ mark x c < mark y c := by simp [erc]
@[simp] theorem erc_L {x y} {c : Fin n} : c ∈ (erc x y).L ↔ mark y c < mark x c := by simp [erc]

theorem satisfies_erc {r : Ranking n} {x y} : r.satisfies (erc x y) ↔ ¬ r.prefers y x := by
  simp only [Ranking.satisfies, erc_W, erc_L]
  constructor
  · intro sat ⟨c, better, same⟩
    obtain ⟨w, hw, over⟩ := sat c better
    exact Rat.lt_irrefl (same w over ▸ hw)
  · intro unbeaten
    refine r.descend fun l higher hl => Classical.byContradiction fun none => unbeaten
      ⟨l, hl, fun d over => Rat.le_antisymm (Rat.not_lt.mp fun h => none ⟨d, h, over⟩) ?_⟩
    refine Rat.not_lt.mp fun h => ?_
    obtain ⟨w, hw, over'⟩ := higher d over h
    exact none ⟨w, hw, Nat.lt_trans over' over⟩

theorem Ranking.prefers_irrefl {r : Ranking n} {x} : ¬ r.prefers x x :=
  fun ⟨_, h, _⟩ => Rat.lt_irrefl h

theorem Tableau.mem_iff {t : Tableau} {x y} (h : x ∈ t.winner) :
    y ∈ t.candidates ↔ y = x ∨ y ∈ t.losers := by
  obtain ⟨wins, before, after, split, none⟩ := List.find?_eq_some_iff_append.mp h
  rw [losers, split, List.eraseP_append_right _ (by simpa using none)]
  simp [wins, or_left_comm]

theorem fits_iff {r : Ranking n} {data} : r.fits data ↔ r.obeys (ercs data) := by
  simp only [Ranking.fits, Ranking.obeys, ercs, List.forall_mem_flatMap]
  refine forall_congr' fun d => imp_congr_right fun _ => ?_
  cases d <;> simp only [List.forall_mem_singleton, List.forall_mem_flatMap, List.forall_mem_map,
    satisfies_erc, Ranking.optimal, Option.mem_toList]
  exact forall_congr' fun x => imp_congr_right fun hx => by
    simp [Tableau.mem_iff hx, Ranking.prefers_irrefl]

theorem Ranking.prefers_trans {r : Ranking n} {x y z} :
    r.prefers x y → r.prefers y z → r.prefers x z := by
  intro ⟨a, ha, sameA⟩ ⟨b, hb, sameB⟩
  rcases Nat.lt_trichotomy (r.place a) (r.place b) with h | h | h
  · exact ⟨a, sameB a h ▸ ha, fun d hd => (sameA d hd).trans (sameB d (Nat.lt_trans hd h))⟩
  · obtain rfl := r.no_ties _ _ h
    exact ⟨a, Std.lt_trans ha hb, fun d hd => (sameA d hd).trans (sameB d hd)⟩
  · exact ⟨b, sameA b h ▸ hb, fun d hd => (sameA d (Nat.lt_trans hd h)).trans (sameB d hd)⟩

/-- The columns in which x has less. Two marks meet as they are written, so their order is remembered. -/
def fewer (cs : List (Fin n)) : Marks → Marks → List (Fin n) :=
  cs.rec (fun _ _ => []) fun c _ rest x y =>
    let next (a : Rat) (x : Marks) (b : Rat) (y : Marks) : List (Fin n) :=
      Bool.rec (rest x y) (c :: rest x y) (Rat.blt a b)
    x.casesOn (y.casesOn (next 0 [] 0 []) (next 0 [])) fun a x => y.casesOn (next a x 0 []) (next a x)

theorem fewer_eq {x y : Marks} : ∀ (cs : List (Fin n)) (k), cs.map (·.1) = List.range' k cs.length →
    fewer cs (x.drop k) (y.drop k) = cs.filter fun c => mark x c < mark y c
  | [], _, _ => rfl
  | c :: cs, _, h => by
    obtain ⟨rfl, h⟩ := List.cons.inj h
    have step (x y : Marks) : fewer (c :: cs) x y =
        if x.headD 0 < y.headD 0 then c :: fewer cs x.tail y.tail else fewer cs x.tail y.tail := by
      have choice (a b : Rat) (no yes : List (Fin n)) :
          Bool.rec (motive := fun _ => List (Fin n)) no yes (Rat.blt a b) = if a < b then yes else no := by
        cases less : Rat.blt a b
        · exact (if_neg (by simp [LT.lt, less])).symm
        · exact (if_pos less).symm
      rw [← choice]
      cases x <;> cases y <;> rfl
    simp [step, fewer_eq cs _ h, List.filter_cons, mark]

/-- `erc` and `ercs`, many times faster. -/
def rowOf (x y : Marks) : ERC n := ⟨fewer (List.finRange n) x y, fewer (List.finRange n) y x⟩

def rowsOf (data : List (Datum n)) : List (ERC n) :=
  data.flatMap fun
    | .row e => [e]
    | .tableau t => t.winner.toList.flatMap fun x => t.losers.map fun y => rowOf x.marks y.marks

theorem rowOf_eq (x y) : (rowOf x y : ERC n) = erc x y := by
  have all : (List.finRange n).map (·.1) = List.range' 0 (List.finRange n).length :=
    List.ext_getElem (by simp) (by simp)
  have same (x y : Marks) := fewer_eq (x := x) (y := y) _ 0 all
  simp only [List.drop_zero] at same
  rw [rowOf, same, same, erc]

theorem rowsOf_eq (data : List (Datum n)) : rowsOf data = ercs data := by
  simp only [rowsOf, rowOf_eq]; rfl

theorem fits_rows {r : Ranking n} {data} : r.fits data ↔ r.obeys (rowsOf data) :=
  rowsOf_eq data ▸ fits_iff

/-! ## Sums -/

section
variable {α : Type} {xs : List α} {f g : α → Rat}

@[simp] theorem total_nil : total [] f = 0 := rfl
@[simp] theorem total_cons {x} : total (x :: xs) f = f x + total xs f := rfl

theorem total_le (h : ∀ x ∈ xs, f x ≤ g x) : total xs f ≤ total xs g := by
  induction xs <;> simp at * <;> grind

theorem total_congr (h : ∀ x ∈ xs, f x = g x) : total xs f = total xs g :=
  congrArg List.sum (List.map_congr_left h)

theorem total_add : total xs (fun x => f x + g x) = total xs f + total xs g := by
  induction xs <;> simp only [total_nil, total_cons] <;> grind

theorem total_mul (a : Rat) : total xs (fun x => a * f x) = a * total xs f := by
  induction xs <;> simp only [total_nil, total_cons] <;> grind

theorem total_const (a : Rat) : total xs (fun _ => a) = a * xs.length := by
  induction xs <;> simp only [total_nil, total_cons, List.length] <;> grind

theorem total_filter (p : α → Bool) :
    total xs (fun x => if p x then f x else 0) = total (xs.filter p) f := by
  induction xs <;> grind [total_nil, total_cons]

theorem total_perm {ys} (h : xs.Perm ys) : total xs f = total ys f := by
  induction h <;> grind [total_cons]

theorem total_swap {β : Type} {ys : List β} (f : α → β → Rat) :
    total xs (fun x => total ys (f x)) = total ys fun y => total xs (f · y) := by
  induction xs <;> simp [total_const, total_add, *]

theorem total_within (f : Values n) {some : List (Fin n)} (h : some.Nodup) :
    total (List.finRange n) (fun c => if c ∈ some then f c else 0) = total some f := by
  have := total_filter (xs := List.finRange n) (f := f) (· ∈ some)
  simp only [decide_eq_true_eq] at this
  exact this ▸ total_perm ((List.perm_ext_iff_of_nodup
    ((List.nodup_finRange n).filter _) h).mpr (by simp))

end

/-! ## Long lists of numbers, which need no trust -/

inductive Pages
  | page (bits : Nat)
  | fork (even odd : Pages)

def Pages.get (pages : Pages) : Nat → Nat :=
  pages.rec (fun bits _ => bits) fun _ _ even odd i =>
    Bool.rec (odd (Nat.div i 2)) (even (Nat.div i 2)) (Nat.beq (Nat.mod i 2) 0)

def digit (width v c : Nat) : Nat := Nat.mod (Nat.shiftRight v (Nat.mul width c)) (Nat.pow 2 width)

/-- Each page holds 64 numbers of this many bits. -/
def Pages.slot (pages : Pages) (width i : Nat) : Nat :=
  force (Nat.div i 64) fun page => digit width (pages.get page) (Nat.mod i 64)

/-- The first place at which `found` holds, of those that a hash table has from `hash` on. -/
def probe (table : Nat → Nat) (hash : Nat) (found : Nat → Bool) : Nat :=
  Nat.rec (motive := fun _ => Nat → Nat) (fun _ => 0) (fun _ again hash => force (table hash) fun i =>
    Bool.rec (again (Nat.add hash 1)) i (found i)) 1000 hash

/-! ## The forms that statements take -/

section
variable (r : Ranking n) (data : List (Datum n)) (rows more : List (ERC n)) (e : ERC n) (a b : Fin n)

instance : Decidable (r.above a b) := by unfold Ranking.above; infer_instance
instance : Decidable (r.satisfies e) := by unfold Ranking.satisfies; infer_instance
instance : Decidable (r.obeys rows) := by unfold Ranking.obeys; infer_instance
instance : Decidable (r.fits data) := decidable_of_iff' _ fits_rows

instance : Decidable (∃ r : Ranking n, r.fits data) :=
  decidable_of_iff (∃ r : Ranking n, r.obeys (rowsOf data)) (by simp only [fits_rows])

instance : Decidable (∀ r : Ranking n, r.fits data → r.satisfies e) :=
  decidable_of_iff (Entails (rowsOf data) e) (by simp only [fits_rows, Entails])

instance : Decidable (∀ r : Ranking n, r.fits data → r.above a b) :=
  decidable_of_iff (∀ r : Ranking n, r.fits data → r.satisfies ⟨[a], [b]⟩)
    (by simp [Ranking.satisfies])

theorem entails_all : (∀ e ∈ more, e.L = [] ∨ Entails rows e) ↔
    ∀ r : Ranking n, r.obeys rows → r.obeys more :=
  ⟨fun h r obeys e he => (h e he).elim (by simp +contextual [Ranking.satisfies]) (· r obeys),
    fun h e he => .inr fun r obeys => h r obeys e he⟩

instance : Decidable (∀ r : Ranking n, r.obeys rows → r.fits data) :=
  decidable_of_iff _ <| (entails_all rows (rowsOf data)).trans (by simp only [fits_rows])

instance : Decidable (∀ r : Ranking n, r.fits data → r.obeys rows) :=
  decidable_of_iff _ <| (entails_all (rowsOf data) rows).trans (by simp only [fits_rows])

instance : Decidable (∀ r : Ranking n, r.fits data ↔ r.obeys rows) :=
  decidable_of_iff ((∀ r : Ranking n, r.fits data → r.obeys rows) ∧
      ∀ r : Ranking n, r.obeys rows → r.fits data)
    ⟨fun h r => ⟨h.1 r, h.2 r⟩, fun h => ⟨fun r => (h r).1, fun r => (h r).2⟩⟩

end
end OT
