/-!
# From a plain term to the readable one

Each operator has the form that a statement gives it, at its type, and a lemma `_ok`: if the
arguments agree with their plain forms, so does the whole.
-/

noncomputable section
open Lean.Grind Plain Statement
set_option linter.unusedSectionVars false

variable (𝔽 : Type) [OrderedField 𝔽]
include 𝔽

namespace Typed

theorem apply (α : Type) (f g : ℤ → α) (u : 𝔽) (i : ℤ) (same : f = g) (h : u = i) :
    f (toInt u) = g i := by
  rw [same, h, toInt_cast]

namespace prop
variable (C A B : Prop) (n : 𝔽) (p : 𝔽 → Prop) (Z X Y : Prop) (i : ℤ) (q : ℤ → Prop)

abbrev embed := X
abbrev true := True
abbrev false := False
abbrev not := ¬X
abbrev and := X ∧ Y
abbrev or := X ∨ Y
abbrev implies := X → Y
abbrev eq := X ↔ Y
abbrev ite := if Z then X else Y
abbrev all := ∀ k below i, q k
abbrev some := ∃ k below i, q k

theorem embed_ok (h : X = Y) : embed X ↔ Y := h ▸ .rfl
theorem true_ok : True ↔ true := .rfl
theorem false_ok : False ↔ false := .rfl
theorem not_ok (a : A ↔ X) : ¬A ↔ not X := not_congr a
theorem and_ok (a : A ↔ X) (b : B ↔ Y) : A ∧ B ↔ and X Y := and_congr a b
theorem or_ok (a : A ↔ X) (b : B ↔ Y) : A ∨ B ↔ or X Y := or_congr a b
theorem implies_ok (a : A ↔ X) (b : B ↔ Y) : Plain.implies A B ↔ implies X Y := imp_congr a b
theorem eq_ok (a : A ↔ X) (b : B ↔ Y) : (A ↔ B) ↔ eq X Y := iff_congr a b
theorem ite_ok (c : C ↔ Z) (a : A ↔ X) (b : B ↔ Y) : choice C A B ↔ ite Z X Y := by
  rw [propext c, propext a, propext b]; rfl
theorem all_ok (h : n = i) (body : ∀ (u : 𝔽) (k : ℤ), u = k → (p u ↔ q k)) :
    Plain.all n p ↔ all i q := by
  simp only [Plain.all, h, toInt_cast, body _ _ rfl]
theorem some_ok (h : n = i) (body : ∀ (u : 𝔽) (k : ℤ), u = k → (p u ↔ q k)) :
    Plain.some n p ↔ some i q := by
  simp only [Plain.some, Plain.all, h, toInt_cast, body _ _ rfl, Classical.not_forall,
    Classical.not_not, _root_.exists_prop]

end prop

namespace int
variable (C : Prop) (n u v : 𝔽) (p : 𝔽 → Prop) (s : 𝔽 → 𝔽 → 𝔽)
variable (Z : Prop) (m i j : ℤ) (q : ℤ → Prop) (t : ℤ → ℤ → ℤ)

abbrev embed : 𝔽 := i
abbrev num := i
abbrev add := i + j
abbrev sub := i - j
abbrev mul := i * j
abbrev neg := -i
abbrev square := i ^ 2
abbrev le := i ≤ j
abbrev lt := i < j
abbrev eq := i = j
abbrev ite := if Z then i else j
abbrev first := firstFailure m q
abbrev fold := _root_.fold m i t

theorem embed_ok (h : i = j) : embed 𝔽 i = j := h ▸ rfl
theorem num_ok : (Plain.num i : 𝔽) = num i := num_cast i
theorem add_ok (a : u = i) (b : v = j) : Plain.add u v = add i j :=
  a ▸ b ▸ (Ring.intCast_add i j).symm
theorem sub_ok (a : u = i) (b : v = j) : Plain.sub u v = sub i j :=
  a ▸ b ▸ (Ring.intCast_sub i j).symm
theorem mul_ok (a : u = i) (b : v = j) : Plain.mul u v = mul i j :=
  a ▸ b ▸ (Ring.intCast_mul i j).symm
theorem neg_ok (a : u = i) : Plain.neg u = neg i :=
  (sub_ok 𝔽 _ u 0 i (num_cast 0) a).trans (congrArg _ (Int.zero_sub i))
theorem square_ok (a : u = i) : Plain.square u = square i :=
  (mul_ok 𝔽 u u i i a a).trans (congrArg _ (Semiring.pow_two i).symm)
theorem le_ok (a : u = i) (b : v = j) : Plain.le u v ↔ le i j := a ▸ b ▸ cast_le i j
theorem lt_ok (a : u = i) (b : v = j) : Plain.lt u v ↔ lt i j := a ▸ b ▸ cast_lt i j
theorem eq_ok (a : u = i) (b : v = j) : Plain.eq u v ↔ eq i j := a ▸ b ▸ cast_eq i j
theorem ite_ok (c : C ↔ Z) (a : u = i) (b : v = j) : Plain.ite C u v = ite Z i j := by
  rw [propext c, a, b, Plain.ite, ite, apply_ite Int.cast]
theorem first_ok (h : n = m) (body : ∀ (u : 𝔽) (k : ℤ), u = k → (p u ↔ q k)) :
    Plain.first n p = first m q := by
  simp only [Plain.first, h, toInt_cast, body _ _ rfl]
theorem fold_ok (h : n = m) (a : u = i)
    (body : ∀ (u : 𝔽) (k : ℤ), u = k → ∀ (v : 𝔽) (x : ℤ), v = x → s u v = t k x) :
    Plain.fold n u s = fold m i t := by
  simp only [Plain.fold, h, a, toInt_cast, fold, _root_.fold]
  induction m.toNat with
  | zero => rfl
  | succ k ih => exact body _ _ rfl _ _ ih

end int

namespace field
variable (k : ℤ) (d : Nat) (C : Prop) (n u v : 𝔽) (s : 𝔽 → 𝔽 → 𝔽)
variable (Z : Prop) (m : ℤ) (x y : 𝔽) (t : ℤ → 𝔽 → 𝔽)

-- The instance is named where a definition would not otherwise take it.
abbrev embed [OrderedField 𝔽] (x : 𝔽) := x
abbrev cast : 𝔽 := m
abbrev num : 𝔽 := CommRing.denoteInt k
abbrev ratio := num 𝔽 k / num 𝔽 (.ofNat d)
abbrev add := x + y
abbrev sub := x - y
abbrev mul := x * y
abbrev neg := -x
abbrev square := x ^ 2
abbrev div := x / num 𝔽 (.ofNat d)
abbrev over := x / y
abbrev inv := num 𝔽 1 / x
abbrev le := x ≤ y
abbrev lt := x < y
abbrev eq [OrderedField 𝔽] (x y : 𝔽) := x = y
abbrev ite [OrderedField 𝔽] (Z : Prop) (x y : 𝔽) := if Z then x else y
abbrev fold [OrderedField 𝔽] (m : ℤ) (x : 𝔽) (t : ℤ → 𝔽 → 𝔽) := _root_.fold m x t

theorem embed_ok (h : x = y) : embed 𝔽 x = y := h
theorem cast_ok (h : n = m) : n = cast 𝔽 m := h
theorem num_ok : Plain.num k = num 𝔽 k := rfl
theorem ratio_ok : Plain.ratio k d = ratio 𝔽 k d := rfl
theorem add_ok (a : u = x) (b : v = y) : Plain.add u v = add 𝔽 x y := a ▸ b ▸ rfl
theorem sub_ok (a : u = x) (b : v = y) : Plain.sub u v = sub 𝔽 x y := a ▸ b ▸ rfl
theorem mul_ok (a : u = x) (b : v = y) : Plain.mul u v = mul 𝔽 x y := a ▸ b ▸ rfl
theorem neg_ok (a : u = x) : Plain.neg u = neg 𝔽 x :=
  a ▸ (Ring.sub_eq_add_neg 0 u).trans (AddCommMonoid.zero_add _)
theorem square_ok (a : u = x) : Plain.square u = square 𝔽 x := a ▸ (Semiring.pow_two u).symm
theorem div_ok (a : u = x) : Plain.div d u = div 𝔽 d x := by
  show u * (1 / num 𝔽 (.ofNat d)) = x / _
  rw [a, Field.div_eq_mul_inv, Field.div_eq_mul_inv, Semiring.one_mul]
theorem over_ok (a : u = x) (b : v = y) : Plain.over u v = over 𝔽 x y :=
  a ▸ b ▸ (Field.div_eq_mul_inv u v).symm
theorem inv_ok (a : u = x) : Plain.inv u = inv 𝔽 x := by
  show u⁻¹ = 1 / x
  rw [a, Field.div_eq_mul_inv, Semiring.one_mul]
theorem le_ok (a : u = x) (b : v = y) : Plain.le u v ↔ le 𝔽 x y := a ▸ b ▸ .rfl
theorem lt_ok (a : u = x) (b : v = y) : Plain.lt u v ↔ lt 𝔽 x y := a ▸ b ▸ .rfl
theorem eq_ok (a : u = x) (b : v = y) : Plain.eq u v ↔ eq 𝔽 x y := a ▸ b ▸ .rfl
theorem ite_ok (c : C ↔ Z) (a : u = x) (b : v = y) : Plain.ite C u v = ite 𝔽 Z x y := by
  rw [propext c, a, b]; rfl
theorem fold_ok (h : n = m) (a : u = x)
    (body : ∀ (u : 𝔽) (k : ℤ), u = k → ∀ v x, v = x → s u v = t k x) :
    Plain.fold n u s = fold 𝔽 m x t := by
  simp only [Plain.fold, h, a, toInt_cast, body _ _ rfl _ _ rfl]

end field
end Typed
end
