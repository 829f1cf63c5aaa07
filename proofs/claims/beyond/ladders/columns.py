"""The thresholds are sharp: any promotion above 1/w fails, in every order, on some ladder."""

from fractions import Fraction

from edra_core import Matrix, Rule, families, learn
from proofs.claims.beyond.ladders.rungs import (
    SHAPE,
    A,
    F,
    beaten,
    chain,
    counts,
    first_flat,
    high,
    l,
    never_tilted,
    p0,
    p1,
    promotion_of,
    rungs_descend,
    spared,
    tilted,
    update,
    w,
    wins,
    ws_in,
    ws_of_a_row,
)
from proofs.language import And, Expr, If, Not, Or, count, define, exists, forall
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chains import chain_matrix, in_order, rung
from proofs.theory.ercs import L, W, a, entries, losers, satisfies, solves, winners
from proofs.theory.runs import converged, equal_start, erc, p, r, theta, updates, updates_all
from proofs.theory.sums import M, N, i, j, k, t, v
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign


def _padded_entry(i: Expr, k: Expr) -> Expr:
    return If(Or(k == i + 1, k >= N), -1, If(wins(i, k), 1, 0))


_entries = forall(m, lambda i: forall(n, lambda k: a(i, k) == _padded_entry(i, k)))
is_padded = And(SHAPE, l >= 1, n == N + l - 1, m == N - 1, _entries)


_ROWS = And(solves(in_order), forall(m, lambda i: counts(i, i)))


@lemma(is_padded, then=_ROWS)
def padded_rows(proof: Proof) -> Fact:
    row = proof.fix(i, below=m)
    cells = row.fix(k, below=n).have("its cells", a(i, k) == _padded_entry(i, k), by=[is_padded])
    fits = row.have(
        "its first W is to the left of its Ls",
        satisfies(in_order, a[i]),
        by=[cells, cells.at(rung(chain, i))],
    )
    ws, ls = count(j, lambda k: W(a(i, k))), count(j, lambda k: L(a(i, k)))
    so_far = row.induct(
        "the Ws and Ls among the first j columns",
        And(
            ws == If(j <= N, count(j, lambda k: wins(i, k)), ws_in(i)),
            ls == If(i + 1 < j, 1, 0) + If(j > N, j - N, 0),
        ),
        on=j,
        upto=n,
        by=[cells.at(j), ws_of_a_row],
    )
    counted = row.have("and among all", counts(i, i), by=[so_far.at(n), ws_of_a_row])
    return proof.qed(by=[fits, counted])


@lemma(is_padded, solves(v), then=tilted(v, v(first_flat)))
def solutions_are_tilted(proof: Proof) -> Fact:
    row = proof.fix(i, below=N - 1)
    cells = row.fix(k, below=n).have(
        "its cells", a(i, k) == _padded_entry(i, k), by=[is_padded], at={m: [i]}
    )
    above = row.have(
        "some W of the ladder is above its L",
        exists(n, lambda k: And(k < N, wins(i, k), v(k) > v(i + 1))),
        by=[cells, solves(v)],
        at={m: [i], n: [i + 1]},
    )
    rows = proof.have("the values satisfy the ladder without its padding", beaten(v), by=[above])
    return proof.qed(by=[rows, rungs_descend], at={N: [first_flat]})


in_range = forall(T, lambda t: And(r(t) >= 0, r(t) < m))
either_update = Or(updates, updates_all)
by_ws = forall(T, lambda t: p(t) == If(winners(erc(t)) == 1, p1, p0))


def ladder_run(width: int, height: int, promotion: Fraction | int, most: int = 100) -> Model:
    matrix = families.ladder(width, height)
    run = learn(matrix, Rule(str(promotion)), max_errors=most)
    sizes = {w: width, M: height, N: matrix.n, A: height, F: 1, l: 1}
    return {**run_model(matrix, run), **assign({**sizes, p0: promotion, p1: promotion})}


def escapes() -> list[Model]:
    """Runs that converge, each against one hypothesis."""
    unfed, low = ladder_run(2, 1, 1, 0), ladder_run(2, 1, Fraction(1, 3))
    zero, solved = [0] * 5, [2, 1, 0, -2, -2]
    foreign = Matrix([*families.ladder(2, 1), "WWeLL", "WeeLL"])
    on_foreign = {T: 2, r: [4, 5], p: [1, 1], theta: [zero, [1, 1, 0, -1, -1], solved]}
    return [
        {**unfed, **assign({theta: [solved]})},
        {**unfed, **assign({T: 1, r: [0], p: [1], theta: [zero, solved]})},
        {**unfed, **assign({a: map(entries, foreign), **on_foreign})},
        low,
        {**low, **assign({p0: 1})},
        ladder_run(2, 1, Fraction(3, 5)),
        ladder_run(1, 2, 2),
    ]


def _padded_run() -> Model:
    """With 2 Ls a row, and with one W alone in the last two rows."""
    matrix = Matrix(
        f"{row}L" for row in ["WLeeeWe", "eWLeeWe", "eeWLeWe", "eeeWLWe", "eeeeWLe", "eeeeWeL"]
    )
    run = learn(matrix, Rule("2/w", demote="all"), max_errors=6)
    sizes = {w: 2, M: 2, N: 7, A: 1, F: 1, l: 2, p0: 1, p1: 2}
    return {**run_model(matrix, run), **assign(sizes)}


@claim(
    "ladder.general",
    source="beyond the paper",
    statement="Take a ladder whose weights climb from −M to M, and add l − 1 columns that have an "
    "L in every row. A row has w ≥ 2 Ws and the promotion p0, unless its first W weighs A or more: "
    "then that W is alone, and has the promotion p1. Let p0·(A − 1 + (w − 1)·M) ≥ A and, if A < M, "
    "p1·A ≥ A + 1. The matrix is consistent with C1 ≫ … ≫ Cn, and each row has l Ls. Yet from "
    "equal values no run of updates on its rows converges, whether it demotes the undominated Ls "
    "or all.",
    note="The hypothesis [ladder] only spells out the matrix. With A = M no W is alone. A rule "
    "whose promotion depends on the number demoted meets [promotions] if it demotes all Ls, or if "
    "l = 1. The updates need not be errors.",
    given={
        "ladder": is_padded,
        "p0 and p1 are high enough": high(1),
        "rows of the matrix": in_range,
        "updates, of either kind": either_update,
        "promotions": by_ws,
        "equal start": equal_start,
    },
    then=And(_ROWS, Not(converged)),
    examples=lambda: [_padded_run()],
    counterexamples=escapes,
)
def general_ladder(proof: Proof) -> Fact:
    def drop(t: Expr) -> Expr:
        return If(theta(t + 1, r(t) + 1) < theta(t, r(t) + 1), 1, 0)

    def moves(t: Expr) -> Expr:
        return update(theta[t], theta[t + 1], r(t), drop(t), 1)

    now, first = proof.fix(t, below=T), theta(0, 0)
    row = now.have(
        "update t is on a row, with that row's promotion",
        And(r(t) >= 0, r(t) < m, p(t) == promotion_of(r(t), p0, p1)),
        by=[in_range, by_ws, padded_rows],
    )
    column, entry = now.fix(k, below=n), erc(t)(k)
    change = theta(t + 1, k) - theta(t, k)
    moved = column.have(
        "it promotes the Ws, and demotes Ls or not",
        If(W(entry), change == p(t), Or(change == 0, And(L(entry), change == -1))),
        by=[either_update],
    )
    cells = column.have("its cells", entry == _padded_entry(r(t), k), by=[is_padded, row])
    each = now.fix(k, below=N).have(
        "so of the ladder's columns, only its L may fall",
        change == If(wins(r(t), k), p(t), 0) - If(k == r(t) + 1, drop(t), 0),
        by=[row, moved.at(k), cells.at(k)],
    )
    step = now.have("which is an update on the ladder", moves(t), by=[row, each])
    run = proof.have("so the ladder's columns make a run", forall(T, moves), by=[step])
    start = proof.fix(k, below=n).have("from equal values", theta(0, k) == first, by=[equal_start])
    each = proof.fix(k, below=N).have("there too", theta(0, k) == first, by=[start.at(k)])
    level = proof.have("at each", forall(N, lambda k: theta(0, k) == first), by=[each])
    never = proof.cite(
        never_tilted, u=theta, row=r, drop=drop, y=1, z=first, x=theta(T, first_flat)
    )
    solution = proof.cite(solutions_are_tilted, v=theta[T])
    return proof.qed(by=[padded_rows, level, run, never, solution])


entry = define(
    "ladder",
    [i, k],
    If(k == i + 1, -1, If(Or(k == rung(n - w, i), And(k >= n - w, k != spared(n, i))), 1, 0)),
    "row i has an L at i + 1, w − 1 Ws among the last w columns, and one W in the nearest column "
    "to the left of its L that is not among them",
)
is_ladder = And(w >= 1, M >= 1, n == 2 * M + 2 * w - 1, chain_matrix(entry))
_constant = forall(T, lambda t: p(t) == p0)


@claim(
    "ladder",
    source="beyond the paper",
    statement="For each w ≥ 2 and each constant promotion p0 > 1/w, take any whole M ≥ p0/(p0·w − "
    "1). The ladder with 2M + 2w − 1 constraints is consistent with C1 ≫ … ≫ Cn, and each of its "
    "rows has w Ws and one L. Yet from equal values, such as zero, no run of updates on its rows "
    "converges, whether it demotes the undominated Ls or all.",
    note="For M, round p0/(p0·w − 1) up; that a real number can be rounded up is no part of the "
    "formal statement. The hypothesis [ladder] only spells out the matrix, which "
    "edra_core.families.ladder(w, M) builds. So, with theorem-3, 1/w is the exact threshold for "
    "rows with w ≥ 2 Ws and one L. The updates need not be errors.",
    given={
        "w ≥ 2": w >= 2,
        "p0 > 1/w": p0 * w > 1,
        "M is large enough": M >= p0 / (p0 * w - 1),
        "ladder": is_ladder,
        "rows of the matrix": in_range,
        "updates, of either kind": either_update,
        "promotion p0": _constant,
        "equal start": equal_start,
    },
    then=And(
        solves(in_order),
        forall(m, lambda i: And(winners(a[i]) == w, losers(a[i]) == 1)),
        Not(converged),
    ),
    examples=lambda: [ladder_run(2, 1, 1, 6)],
    counterexamples=escapes,
)
def ladder(proof: Proof) -> Fact:
    cleared = proof.have("clear the denominator", M * (p0 * w - 1) >= p0)
    enough = proof.algebra(
        And(p0 >= 0, p0 * (M - 1 + (w - 1) * M) >= M),
        given=[w >= 2, p0 * w > 1, M * (p0 * w - 1) >= p0],
    )
    plain = proof.cite(general_ladder, {N: n, A: M, F: 1, l: 1, p1: p0})
    return proof.qed(by=[cleared, enough, plain, is_ladder, _constant])
