/-!
# The terms and the rules of a certificate

A rule may put an integer for a real. So that this needs no cast, every number inside a proof is in
the field, and `IsInt` marks the whole ones. `Typed.lean` leads from there to a readable statement.
-/

noncomputable section
open Lean.Grind Classical
namespace Plain

variable {𝔽 : Type} [OrderedField 𝔽]

theorem cast_le (a b : ℤ) : (a : 𝔽) ≤ b ↔ a ≤ b := by
  refine ⟨OrderedRing.le_of_intCast_le_intCast a b, fun h => ?_⟩
  have := OrderedRing.nonneg_intCast_of_nonneg (R := 𝔽) (b - a) (by omega)
  rwa [Ring.intCast_sub, OrderedAdd.sub_nonneg_iff] at this

theorem cast_lt (a b : ℤ) : (a : 𝔽) < b ↔ a < b := by
  rw [← Std.not_le, cast_le, Int.not_le]

theorem cast_eq (a b : ℤ) : (a : 𝔽) = b ↔ a = b :=
  ⟨fun h => Int.le_antisymm ((cast_le a b).1 (Std.le_of_eq h))
    ((cast_le b a).1 (Std.le_of_eq h.symm)), congrArg _⟩

def IsInt (x : 𝔽) : Prop := ∃ k : ℤ, x = k

def toInt (x : 𝔽) : ℤ := if h : IsInt x then h.choose else 0

theorem toInt_cast (k : ℤ) : toInt (k : 𝔽) = k := by
  have h : IsInt (k : 𝔽) := ⟨k, rfl⟩
  rw [toInt, dif_pos h]
  exact ((cast_eq _ _).1 h.choose_spec).symm

/-! ## Terms -/

def implies (A B : Prop) := A → B
def choice (C A B : Prop) := if C then A else B
def num (k : ℤ) : 𝔽 := CommRing.denoteInt k
def ratio (p : ℤ) (q : Nat) : 𝔽 := num p / num (.ofNat q)
def add (a b : 𝔽) := a + b
def sub (a b : 𝔽) := a - b
def mul (a b : 𝔽) := a * b
def inv (a : 𝔽) := a⁻¹
def le (a b : 𝔽) := a ≤ b
def lt (a b : 𝔽) := a < b
def eq [OrderedField 𝔽] (a b : 𝔽) := a = b
def ite [OrderedField 𝔽] (C : Prop) (a b : 𝔽) := if C then a else b
def all (n : 𝔽) (p : 𝔽 → Prop) := ∀ k below toInt n, p k
def first (n : 𝔽) (p : 𝔽 → Prop) : 𝔽 := firstFailure (toInt n) fun k => p k
def fold (n start : 𝔽) (step : 𝔽 → 𝔽 → 𝔽) : 𝔽 := _root_.fold (toInt n) start fun k x => step k x

-- These abbreviate what a statement prints in a shorter way.
def neg (a : 𝔽) := sub (num 0) a
def square (a : 𝔽) := mul a a
def div (q : Nat) (a : 𝔽) := mul a (ratio 1 q)
def over (a b : 𝔽) := mul a (inv b)
def some (n : 𝔽) (p : 𝔽 → Prop) := ¬all n fun k => ¬p k

theorem num_cast (k : ℤ) : (num k : 𝔽) = k := CommRing.denoteInt_eq k

theorem mul_ratio (p : ℤ) (q : Nat) (h : q ≠ 0) : ((q : ℤ) : 𝔽) * ratio p q = p := by
  have : ((q : ℤ) : 𝔽) ≠ 0 := by
    rw [← Ring.intCast_zero, Ne, cast_eq]
    exact Int.natCast_ne_zero.2 h
  rw [ratio, num_cast, num_cast, Int.ofNat_eq_natCast, Field.div_eq_mul_inv,
    CommSemiring.mul_left_comm, Field.mul_inv_cancel this, Semiring.mul_one]

/-! ## Which terms are whole -/

theorem cast_int (k : ℤ) : IsInt (k : 𝔽) := ⟨k, rfl⟩

theorem num_int (k : ℤ) : IsInt (num k : 𝔽) := ⟨k, num_cast k⟩

theorem add_int (a b : 𝔽) : IsInt a → IsInt b → IsInt (add a b)
  | ⟨i, hi⟩, ⟨j, hj⟩ => ⟨i + j, by rw [hi, hj, add, Ring.intCast_add]⟩

theorem sub_int (a b : 𝔽) : IsInt a → IsInt b → IsInt (sub a b)
  | ⟨i, hi⟩, ⟨j, hj⟩ => ⟨i - j, by rw [hi, hj, sub, Ring.intCast_sub]⟩

theorem mul_int (a b : 𝔽) : IsInt a → IsInt b → IsInt (mul a b)
  | ⟨i, hi⟩, ⟨j, hj⟩ => ⟨i * j, by rw [hi, hj, mul, Ring.intCast_mul]⟩

theorem ite_int (C : Prop) (a b : 𝔽) (ha : IsInt a) (hb : IsInt b) : IsInt (ite C a b) := by
  unfold ite
  split <;> assumption

theorem first_int (n : 𝔽) (p : 𝔽 → Prop) : IsInt (first n p) := cast_int _

theorem fold_int (n start : 𝔽) (step : 𝔽 → 𝔽 → 𝔽) (h : IsInt start)
    (keeps : ∀ k, IsInt k → ∀ x, IsInt x → IsInt (step k x)) : IsInt (fold n start step) := by
  unfold fold _root_.fold
  induction (toInt n).toNat with
  | zero => exact h
  | succ k ih => exact keeps _ (cast_int _) _ ih

/-! ## The rules -/

theorem elim (n k : 𝔽) (p : 𝔽 → Prop) :
    IsInt n → IsInt k → implies (all n p ∧ le (num 0) k ∧ lt k n) (p k) := by
  rintro ⟨n, rfl⟩ ⟨k, rfl⟩ ⟨h, low, high⟩
  rw [le, num_cast, cast_le] at low
  exact h k low (by rwa [toInt_cast, ← cast_lt (𝔽 := 𝔽)])

theorem firstFailure_fails (p : ℤ → Prop) (n : Nat) :
    (∀ k below n, p k) ∨ 0 ≤ firstFailure n p ∧ firstFailure n p < n ∧ ¬p (firstFailure n p) := by
  induction n with
  | zero => exact .inl fun k low high => by omega
  | succ n ih =>
    have next : firstFailure (n + 1 : Nat) p = @_root_.ite _ ((∀ h below n, p h) ∧ ¬p n)
        (propDecidable _) (n : ℤ) (firstFailure n p) := rfl
    rw [next]
    split
    next h => exact .inr ⟨by omega, by omega, h.2⟩
    next h =>
      refine ih.imp (fun before k low high => ?_) fun ⟨low, high, fails⟩ => ⟨low, by omega, fails⟩
      by_cases last : k = n
      · exact last ▸ byContradiction fun fails => h ⟨before, fails⟩
      · exact before k low (by omega)

theorem intro (n : 𝔽) (p : 𝔽 → Prop) :
    IsInt n → all n p ∨ le (num 0) (first n p) ∧ lt (first n p) n ∧ ¬p (first n p) := by
  rintro ⟨n, rfl⟩
  simp only [all, first, le, lt, num_cast, cast_le, cast_lt, toInt_cast]
  cases n with
  | ofNat n => exact firstFailure_fails (fun k => p k) n
  | negSucc n => exact .inl fun k low high => by omega

theorem unfold (n start : 𝔽) (step : 𝔽 → 𝔽 → 𝔽) : IsInt n →
    eq (fold n start step)
      (ite (le n (num 0)) start (step (sub n (num 1)) (fold (sub n (num 1)) start step))) := by
  rintro ⟨n, rfl⟩
  simp only [eq, ite, le, sub, num_cast, cast_le, ← Ring.intCast_sub, fold, toInt_cast, _root_.fold]
  split
  · rw [show n.toNat = 0 by omega]
    rfl
  · rw [show n.toNat = (n - 1).toNat + 1 by omega]
    exact congrArg (fun k : ℤ => step k _) (by omega)

theorem invert (a : 𝔽) : eq a (num 0) ∨ eq (mul a (inv a)) (num 1) := by
  simp only [eq, mul, inv, num_cast, Ring.intCast_zero, Ring.intCast_one]
  exact (Classical.em (a = 0)).imp_right Field.mul_inv_cancel

theorem induct (p : 𝔽 → Prop) (base : p (num 0))
    (step : ∀ j, IsInt j → implies (le (num 0) j ∧ p j) (p (add j (num 1)))) (j : 𝔽) :
    IsInt j → implies (le (num 0) j) (p j) := by
  rintro ⟨j, rfl⟩ natural
  simp only [implies, le, add, num_cast] at base step natural
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le ((cast_le _ _).1 natural)
  clear natural
  induction n with
  | zero => exact base
  | succ n ih =>
    have := step _ (cast_int n) ⟨(cast_le _ _).2 (by omega), ih⟩
    rwa [← Ring.intCast_add] at this

/-! ## The clauses of an explicit proof

A clause is written as the absurdity of denying each of its literals. The lemmas are numbered as the
clauses of each operator are.
-/

section
variable (C A B : Prop)

theorem byDenial (h : ¬A → False) : A := byContradiction h
theorem not_0 (t : ¬A) (a : A) : False := t a
theorem not_1 (t : ¬¬A) (a : ¬A) : False := t a
theorem implies_0 (t : ¬implies A B) (a : ¬A) : False := t fun h => (a h).elim
theorem implies_1 (t : ¬implies A B) (b : B) : False := t fun _ => b
theorem implies_2 (t : implies A B) (a : A) (b : ¬B) : False := b (t a)
theorem iff_0 (t : A ↔ B) (a : A) (b : ¬B) : False := b (t.1 a)
theorem iff_1 (t : A ↔ B) (a : ¬A) (b : B) : False := a (t.2 b)
theorem iff_2 (t : ¬(A ↔ B)) (a : A) (b : B) : False := t (iff_of_true a b)
theorem iff_3 (t : ¬(A ↔ B)) (a : ¬A) (b : ¬B) : False := t (iff_of_false a b)
theorem choice_0 (t : choice C A B) (c : C) (a : ¬A) : False := a (cast (if_pos c) t)
theorem choice_1 (t : choice C A B) (c : ¬C) (b : ¬B) : False := b (cast (if_neg c) t)
theorem choice_2 (t : ¬choice C A B) (c : C) (a : A) : False := t (cast (if_pos c).symm a)
theorem choice_3 (t : ¬choice C A B) (c : ¬C) (b : B) : False := t (cast (if_neg c).symm b)
theorem nor_left (t : ¬(A ∨ B)) : ¬A := fun a => t (.inl a)
theorem nor_right (t : ¬(A ∨ B)) : ¬B := fun b => t (.inr b)
theorem nor (a : ¬A) (b : ¬B) : ¬(A ∨ B) := fun t => t.elim a b
theorem iff_self : A ↔ A := .rfl
theorem iff_swap (p : Prop → Prop) (same : A ↔ B) (h : p A) : p B := propext same ▸ h

variable (a b : 𝔽)

theorem le_of_not_lt (h : ¬lt b a) : le a b := Std.not_lt.1 h
theorem lt_of_not_le (h : ¬le b a) : lt a b := Std.not_le.1 h
theorem eq_0 (t : ¬eq a b) (l : ¬lt a b) (g : ¬lt b a) : False :=
  t (Std.le_antisymm (Std.not_lt.1 g) (Std.not_lt.1 l))
theorem ite_0 (c : C) (t : ¬eq (ite C a b) a) : False := t (if_pos c)
theorem ite_1 (c : ¬C) (t : ¬eq (ite C a b) b) : False := t (if_neg c)

set_option linter.unusedSectionVars false
theorem eq_self : eq a a := rfl
theorem eq_swap (p : 𝔽 → Prop) (same : eq a b) (h : p a) : p b := same ▸ h
end

/-- Between integers, `a < b` leaves room for 1. -/
theorem tighten (a b : 𝔽) : IsInt a → IsInt b → lt a b → le (add a (num 1)) b := by
  rintro ⟨a, rfl⟩ ⟨b, rfl⟩ h
  rw [le, add, num_cast, ← Ring.intCast_add, cast_le]
  exact (cast_lt a b).1 h

end Plain
end
