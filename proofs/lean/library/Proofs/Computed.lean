/-!
# From a plain term to its value in a model

The same operators as in `Typed.lean`, on Booleans, integers and rationals, so that the kernel can
compute a witness or a counterexample. The rationals lie in every ordered field, in the same order.
-/

noncomputable section
open Lean.Grind Lean.Grind.Field.NormNum
set_option linter.unusedSectionVars false

variable (𝔽 : Type) [OrderedField 𝔽]
include 𝔽

namespace Computed

/-- A function of an integer, whose values at 0, -1, 1, -2, … have the places 0, 1, 2, 3, … -/
def lookup (α : Type) (table : Lean.RArray α) (i : ℤ) : α :=
  i.rec (fun n => table.get (Nat.mul 2 n)) fun n => table.get (Nat.add (Nat.mul 2 n) 1)

namespace prop
variable (C A B : Prop) (n : 𝔽) (p : 𝔽 → Prop) (z x y : Bool) (i : ℤ) (q : ℤ → Bool)

abbrev embed : Prop := x
abbrev true := Bool.true
abbrev false := Bool.false
def not : Bool := x.rec .true .false
def and : Bool := x.rec .false y
def or : Bool := x.rec y .true
def implies : Bool := x.rec .true y
def eq : Bool := x.rec (not y) y
def ite : Bool := z.rec y x
def all : Bool := i.rec (Nat.rec .true fun k rest => and (q (.ofNat k)) rest) fun _ => .true
def some := not (all i fun k => not (q k))

theorem embed_ok (h : x = y) : embed x ↔ y := h ▸ .rfl
theorem true_ok : True ↔ true := by decide
theorem false_ok : False ↔ false := by decide
theorem not_ok (a : A ↔ x) : ¬A ↔ not x := by cases x <;> simp [a, not]
theorem and_ok (a : A ↔ x) (b : B ↔ y) : A ∧ B ↔ and x y := by cases x <;> simp [a, b, and]
theorem or_ok (a : A ↔ x) (b : B ↔ y) : A ∨ B ↔ or x y := by cases x <;> simp [a, b, or]
theorem implies_ok (a : A ↔ x) (b : B ↔ y) : Plain.implies A B ↔ implies x y := by
  cases x <;> simp [a, b, implies, Plain.implies]
theorem eq_ok (a : A ↔ x) (b : B ↔ y) : (A ↔ B) ↔ eq x y := by
  cases x <;> cases y <;> simp [a, b, eq, not]
theorem ite_ok (c : C ↔ z) (a : A ↔ x) (b : B ↔ y) : Plain.choice C A B ↔ ite z x y := by
  cases z <;> simp [a, b, c, ite, Plain.choice]

theorem all_iff : (∀ k below i, q k = .true) ↔ all i q := by
  cases i with
  | negSucc n => exact iff_of_true (fun k low high => by omega) rfl
  | ofNat n =>
    induction n with
    | zero => exact iff_of_true (fun k low (high : k < 0) => by omega) rfl
    | succ n ih =>
      refine .trans ⟨fun h => ?_, fun ⟨last, before⟩ k low (high : k < n + 1) => ?_⟩
        (and_ok 𝔽 _ _ (q n) _ .rfl ih)
      · exact ⟨h n (by omega) (Int.lt_succ n),
          fun k low high => h k low (Int.lt_trans high (Int.lt_succ n))⟩
      · exact if h : k = n then h ▸ last else before k low (show k < n by omega)

theorem all_ok (h : n = i) (body : ∀ (u : 𝔽) (k : ℤ), u = k → (p u ↔ q k)) :
    Plain.all n p ↔ all i q :=
  (Typed.prop.all_ok 𝔽 n p i _ h body).trans (all_iff 𝔽 i q)
theorem some_ok (h : n = i) (body : ∀ (u : 𝔽) (k : ℤ), u = k → (p u ↔ q k)) :
    Plain.some n p ↔ some i q :=
  not_ok 𝔽 _ _ (all_ok 𝔽 n _ i _ h fun u k same => not_ok 𝔽 _ _ (body u k same))

end prop

namespace int
variable (C : Prop) (n u v : 𝔽) (p : 𝔽 → Prop) (s : 𝔽 → 𝔽 → 𝔽)
variable (z : Bool) (m i j : ℤ) (q : ℤ → Bool) (t : ℤ → ℤ → ℤ)

abbrev embed : 𝔽 := i
abbrev num := i
-- Lean's own `+` and `*` take the kernel more steps.
def add : ℤ :=
  i.rec (fun a => j.rec (fun b => .ofNat (a.add b)) fun b => Int.subNatNat a (b.add 1))
    fun a => j.rec (fun b => Int.subNatNat b (a.add 1)) fun b => .negSucc ((a.add b).add 1)
def sub := Int.sub i j
def mul : ℤ :=
  i.rec (fun a => j.rec (fun b => .ofNat (a.mul b)) fun b => Int.negOfNat (a.mul (b.add 1)))
    fun a => j.rec (fun b => Int.negOfNat ((a.add 1).mul b))
      fun b => .ofNat ((a.add 1).mul (b.add 1))
def neg := Int.neg i
def square := mul i i
def le := Int.ble' i j
def lt := Int.blt' i j
def eq := Int.beq' i j
def ite : ℤ := z.rec j i
def fold : ℤ := Nat.rec i (fun k => t (.ofNat k)) m.toNat
def first := fold m 0 fun k x => ite (prop.and (prop.not (q k)) (prop.all k q)) k x

omit 𝔽 [OrderedField 𝔽] in
theorem add_eq : add i j = i + j := by cases i <;> cases j <;> rfl
omit 𝔽 [OrderedField 𝔽] in
theorem mul_eq : mul i j = i * j := by cases i <;> cases j <;> rfl

theorem embed_ok (h : i = j) : embed 𝔽 i = j := h ▸ rfl
theorem num_ok : (Plain.num i : 𝔽) = num i := Plain.num_cast i
theorem add_ok (a : u = i) (b : v = j) : Plain.add u v = add i j :=
  add_eq i j ▸ Typed.int.add_ok 𝔽 u v i j a b
theorem sub_ok (a : u = i) (b : v = j) : Plain.sub u v = sub i j := Typed.int.sub_ok 𝔽 u v i j a b
theorem mul_ok (a : u = i) (b : v = j) : Plain.mul u v = mul i j :=
  mul_eq i j ▸ Typed.int.mul_ok 𝔽 u v i j a b
theorem neg_ok (a : u = i) : Plain.neg u = neg i := Typed.int.neg_ok 𝔽 u i a
theorem square_ok (a : u = i) : Plain.square u = square i := mul_ok 𝔽 u u i i a a
theorem le_ok (a : u = i) (b : v = j) : Plain.le u v ↔ le i j :=
  (Typed.int.le_ok 𝔽 u v i j a b).trans (by simp [le])
theorem lt_ok (a : u = i) (b : v = j) : Plain.lt u v ↔ lt i j :=
  (Typed.int.lt_ok 𝔽 u v i j a b).trans (by simp [lt])
theorem eq_ok (a : u = i) (b : v = j) : Plain.eq u v ↔ eq i j :=
  (Typed.int.eq_ok 𝔽 u v i j a b).trans (by simp [eq])
theorem ite_ok (c : C ↔ z) (a : u = i) (b : v = j) : Plain.ite C u v = ite z i j := by
  cases z <;> simp [a, b, c, ite, Plain.ite]
theorem fold_ok (h : n = m) (a : u = i)
    (body : ∀ (u : 𝔽) (k : ℤ), u = k → ∀ (v : 𝔽) (x : ℤ), v = x → s u v = t k x) :
    Plain.fold n u s = fold m i t :=
  Typed.int.fold_ok 𝔽 n u s m i t h a body
theorem first_ok (h : n = m) (body : ∀ (u : 𝔽) (k : ℤ), u = k → (p u ↔ q k)) :
    Plain.first n p = first m q := by
  refine (Typed.int.first_ok 𝔽 n p m _ h body).trans ?_
  refine congrArg (fun t => ((_root_.fold m 0 t : ℤ) : 𝔽))
    (a₂ := fun k x => ite (prop.and (prop.not (q k)) (prop.all k q)) k x) ?_
  funext k x
  simp only [prop.all_iff 𝔽]
  cases q k <;> cases prop.all k q <;> simp [ite, prop.and, prop.not]

end int

namespace field
variable (k : ℤ) (d : Nat) (C : Prop) (n u v : 𝔽) (s : 𝔽 → 𝔽 → 𝔽)
variable (z : Bool) (m : ℤ) (x y : Rat) (t : ℤ → Rat → Rat)

def embed : 𝔽 := ofRat x
def cast := Rat.ofInt m
def num := Rat.ofInt k
def ratio := mkRat k d
def add := x + y
def sub := x - y
def mul := x * y
def neg := -x
def square := x * x
def div := x * ratio 1 d
def inv := x⁻¹
def over := x * inv y
def le := Int.ble' (int.mul x.num (.ofNat y.den)) (int.mul y.num (.ofNat x.den))
def lt := prop.not (le y x)
def eq := prop.and (Int.beq' x.num y.num) (Nat.beq x.den y.den)
def ite : Rat := z.rec y x
def fold : Rat := Nat.rec x (fun k => t (.ofNat k)) m.toNat

theorem embed_le : embed 𝔽 x ≤ embed 𝔽 y ↔ x ≤ y := by
  have positive (r : Rat) := OrderedRing.pos_natCast_of_pos (R := 𝔽) r.den r.den_pos
  simp only [embed, ofRat, Field.div_eq_mul_inv]
  rw [Field.IsOrdered.le_mul_inv_iff_mul_le _ _ (positive y), Semiring.mul_assoc,
    CommSemiring.mul_comm (_⁻¹), ← Semiring.mul_assoc, ← Std.not_lt,
    Field.IsOrdered.lt_mul_inv_iff_mul_lt _ _ (positive x), Std.not_lt,
    ← Ring.intCast_natCast x.den, ← Ring.intCast_natCast y.den,
    ← Ring.intCast_mul, ← Ring.intCast_mul, Plain.cast_le, Rat.le_iff]

theorem embed_ok (h : x = y) : embed 𝔽 x = embed 𝔽 y := h ▸ rfl
theorem cast_ok (h : n = m) : n = embed 𝔽 (cast m) := h.trans (intCast_eq m)
theorem num_ok : Plain.num k = embed 𝔽 (num k) := cast_ok 𝔽 _ k (Plain.num_cast k)
theorem ratio_ok : Plain.ratio k d = embed 𝔽 (ratio k d) := by
  rw [Plain.ratio, num_ok, num_ok, ratio, Rat.mkRat_eq_div]
  exact (ofRat_div _ _).symm
theorem add_ok (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) : Plain.add u v = embed 𝔽 (add x y) :=
  a ▸ b ▸ (ofRat_add x y).symm
theorem sub_ok (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) : Plain.sub u v = embed 𝔽 (sub x y) :=
  a ▸ b ▸ (ofRat_sub x y).symm
theorem mul_ok (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) : Plain.mul u v = embed 𝔽 (mul x y) :=
  a ▸ b ▸ (ofRat_mul x y).symm
theorem neg_ok (a : u = embed 𝔽 x) : Plain.neg u = embed 𝔽 (neg x) :=
  (Typed.field.neg_ok 𝔽 u _ a).trans (ofRat_neg x).symm
theorem square_ok (a : u = embed 𝔽 x) : Plain.square u = embed 𝔽 (square x) := mul_ok 𝔽 u u x x a a
theorem div_ok (a : u = embed 𝔽 x) : Plain.div d u = embed 𝔽 (div d x) :=
  mul_ok 𝔽 u _ x _ a (ratio_ok 𝔽 1 d)
theorem inv_ok (a : u = embed 𝔽 x) : Plain.inv u = embed 𝔽 (inv x) := a ▸ (ofRat_inv x).symm
theorem over_ok (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) : Plain.over u v = embed 𝔽 (over x y) :=
  mul_ok 𝔽 u _ x _ a (inv_ok 𝔽 v y b)
theorem le_ok (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) : Plain.le u v ↔ le x y := by
  simp [a, b, Plain.le, embed_le, le, Rat.le_iff, int.mul_eq]
theorem lt_ok (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) : Plain.lt u v ↔ lt x y :=
  Std.not_le.symm.trans (prop.not_ok 𝔽 _ _ (le_ok 𝔽 v u y x b a))
theorem eq_ok (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) : Plain.eq u v ↔ eq x y := by
  subst a b
  refine .trans ⟨fun (h : _ = _) => ?_, fun ⟨p, q⟩ => congrArg _ (Rat.ext p q)⟩
    (prop.and_ok 𝔽 (x.num = y.num) (x.den = y.den) _ _ (by simp) (by simp))
  have := Rat.le_antisymm ((embed_le 𝔽 x y).1 (Std.le_of_eq h))
    ((embed_le 𝔽 y x).1 (Std.le_of_eq h.symm))
  exact this ▸ ⟨rfl, rfl⟩
theorem ite_ok (c : C ↔ z) (a : u = embed 𝔽 x) (b : v = embed 𝔽 y) :
    Plain.ite C u v = embed 𝔽 (ite z x y) := by
  cases z <;> simp [a, b, c, ite, Plain.ite]
theorem fold_ok (h : n = m) (a : u = embed 𝔽 x)
    (body : ∀ (u : 𝔽) (k : ℤ), u = k → ∀ v x, v = embed 𝔽 x → s u v = embed 𝔽 (t k x)) :
    Plain.fold n u s = embed 𝔽 (fold m x t) := by
  simp only [Plain.fold, h, a, Plain.toInt_cast, fold, _root_.fold]
  induction m.toNat with
  | zero => rfl
  | succ k ih => exact body _ _ rfl _ _ ih

end field

theorem holds (A : Prop) (x : Bool) (h : A ↔ x) (computed : x = true) : A := h.2 computed

end Computed
end
