"""The threshold l/w is sharp for each l: above it, some order errs for ever on a ladder of blocks.

Promoting only the lowest keeps a block together, so its sum moves like one column of the ladder,
whose L falls by l. The flat part makes up for what a block can spread.
"""

from itertools import product

from edra_core import Matrix, Rule, families, learn
from proofs.claims.beyond.ladders.blocks import (
    A_ROW,
    IN_BLOCKS,
    b,
    block,
    block_row,
    blocks_move_as_columns,
    by_blocks,
    due,
    each_block_has_a_lowest,
    each_choice,
    each_origin,
    fed,
    in_block,
    is_low,
    low,
    low_value,
    lowest_in,
    lows,
    lows_satisfy_the_ladder,
    origin,
    pick,
    sized,
    sums,
)
from proofs.claims.beyond.ladders.columns import by_ws, either_update, escapes, ladder_run
from proofs.claims.beyond.ladders.rungs import (
    SHAPE,
    A,
    F,
    Terms,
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
    tilted,
    update,
    w,
)
from proofs.kernel.terms import INT
from proofs.language import And, Expr, If, Implies, Int, Real, count, exists, forall, recursion
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Lemma, Proof, lemma
from proofs.theory.ercs import L, W, a, error, satisfies, solves
from proofs.theory.runs import equal_start, erc, p, r, theta
from proofs.theory.sums import M, N, P, chosen_sum, counting, g, h, i, j, k, t, v, x, y
from proofs.theory.values import run_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

unit, D, P0, P1 = Real("δ"), Int("D"), Int("P0"), Int("P1")
_whole = And(D * unit == 1, P0 * unit == p0, P1 * unit == p1)
_small = And(unit > 0, p0 >= 0, p1 >= 0, p0 <= F * unit, p1 <= F * unit)


def _apart(first: Expr, second: Expr) -> Expr:
    return Implies(first > second, first >= second + unit)


def _on_a_grid(values: Terms, size: Expr = n) -> Expr:
    return forall(size, lambda h: forall(size, lambda k: _apart(values(h), values(k))))


def _together(values: Terms) -> Expr:
    def near(h: Expr, k: Expr) -> Expr:
        return Implies(block(h) == block(k), values(k) <= values(h) + F * unit)

    return forall(n, lambda h: forall(n, lambda k: near(h, k)))


_ONE_STEP = (due(v, i), fed(v, g, i), _together(v))


@lemma(IN_BLOCKS[-1], A_ROW, _small, *_ONE_STEP, then=_together(g))
def blocks_stay_together(proof: Proof) -> Fact:
    return proof.qed(by=[IN_BLOCKS[-1], *_ONE_STEP])


@lemma(unit > 0, then=_apart(i * unit, j * unit))
def multiples_are_apart(proof: Proof) -> Fact:
    above = proof.algebra(i * unit >= j * unit + unit, given=[unit > 0, i >= j + 1])
    return proof.qed(by=[above, proof.algebra(i * unit <= j * unit, given=[unit > 0, i <= j])])


def _units(t: Expr, k: Expr) -> Expr:
    def change(t: Expr) -> Expr:
        return If(W(erc(t)(k)), promotion_of(origin(r(t)), P0, P1), If(L(erc(t)(k)), -D, 0))

    return recursion(t, 0, lambda so_far, t: so_far + change(t), INT)


_steps = forall(T, lambda t: fed(theta[t], theta[t + 1], r(t)))


@lemma(unit > 0, _whole, _steps, equal_start, then=_on_a_grid(theta[T]))
def values_are_on_a_grid(proof: Proof) -> Fact:
    whole = proof.fix(k, below=n).induct(
        "each value has moved by a whole number of units",
        theta(t, k) == theta(0, 0) + _units(t, k) * unit,
        on=t,
        upto=T,
        by=[_steps, equal_start],
    )
    apart = proof.cite(multiples_are_apart, i=_units(T, h), j=_units(T, k))
    pair = proof.fix(h, below=n).fix(k, below=n)
    return pair.have(
        "so two that differ are a unit apart",
        _apart(theta(T, h), theta(T, k)),
        by=[whole.at(h, T), whole.at(k, T), apart],
    )


def _side(values: Terms, b: Expr) -> Expr:
    level = values(first_flat)
    return And(
        Implies(b < first_flat, values(b) > level),
        Implies(b >= first_flat + F, values(b) + F * unit <= level),
    )


@lemma(SHAPE, beaten(v), _on_a_grid(v, N), then=forall(N, lambda b: _side(v, b)))
def the_flat_part_falls(proof: Proof) -> Fact:
    pair = proof.fix(h, below=chain).fix(k, below=N)
    down = pair.have(
        "the values descend by whole units",
        Implies(k > h, And(v(h) > v(k), v(h) >= v(k) + unit)),
        by=[rungs_descend, _on_a_grid(v, N)],
    )
    so_far = proof.induct(
        "along the flat part",
        v(first_flat + j) <= v(first_flat) - j * unit,
        on=j,
        upto=F - 1,
        by=[down.at(first_flat + j, first_flat + j + 1)],
    )
    return proof.fix(b, below=N).have(
        "and beyond it",
        _side(v, b),
        by=[so_far.at(F - 1), down.at(b, first_flat), down.at(first_flat + F - 1, b)],
    )


def _between(times: Expr, size: Expr) -> Expr:
    return And(times * x <= chosen_sum(size, P, v), chosen_sum(size, P, v) <= times * y)


_within = forall(n, lambda k: Implies(P(k), And(x <= v(k), v(k) <= y)))


@lemma(_within, count(n, P) == l, then=_between(l, n))
def sum_within(proof: Proof) -> Fact:
    so_far = proof.induct("term by term", _between(count(j, P), j), on=j, upto=n, by=[_within])
    return proof.qed(by=[so_far.at(n)])


_times_l = Lemma(id="times_l", given={"positive": l >= 1}, then=(x > y) == (l * x > l * y))
_STUCK = (lows, beaten(low_value), _together(v), _on_a_grid(v))


@lemma(SHAPE, l >= 1, sized, *_STUCK, then=tilted(sums(v), l * low_value(first_flat)))
def sums_are_tilted(proof: Proof) -> Fact:
    each, level = proof.fix(b, below=N), low_value(first_flat)
    lowest = each.have("the lowest", is_low(low(b), b), by=[lows])
    apart = each.fix(h, below=N).have(
        "the lowest are on the grid",
        _apart(low_value(b), low_value(h)),
        by=[lowest.at(b), lowest.at(h), _on_a_grid(v)],
        at={n: [low(b), low(h)]},
    )
    falls = proof.cite(the_flat_part_falls, v=low_value)
    grid = proof.have("all of them", _on_a_grid(low_value, N), by=[apart])
    side = each.have("so they fall along the flat part", _side(low_value, b), by=[grid, falls])
    least, most = low_value(b), low_value(b) + F * unit
    within = each.have(
        "and a block spreads by no more than that",
        And(l * least <= sums(v)(b), sums(v)(b) <= l * most),
        by=[lowest, _together(v), sized, proof.cite(sum_within, P=in_block(b), x=least, y=most)],
        at={n: [low(b)]},
    )
    scaled = [proof.cite(_times_l, x=end, y=level) for end in (least, most)]
    tilt = And(
        Implies(b < first_flat, sums(v)(b) > l * level),
        Implies(b >= first_flat + F, sums(v)(b) <= l * level),
    )
    return each.have("so its sum is on that side too", tilt, by=[side, within, *scaled])


def _is_due(t: Expr) -> Expr:
    return And(r(t) >= 0, r(t) < m, due(theta[t], r(t)))


def _moves_as_a_ladder(t: Expr) -> Expr:
    return update(sums(theta[t]), sums(theta[t + 1]), origin(r(t)), l, l)


_only_due = forall(T, _is_due)
_SIZES = (high(l), _small, _whole)
_RUN = (_only_due, either_update, by_ws, equal_start)
_ENDLESS = And(
    solves(by_blocks),
    forall(m, lambda i: counts(i, origin(i))),
    exists(m, lambda i: And(due(theta[T], i), error(theta[T], a[i]))),
)


@lemma(*IN_BLOCKS, each_origin, each_choice, *_SIZES, *_RUN, then=_ENDLESS)
def a_row_is_always_due(proof: Proof) -> Fact:
    each, now, first = proof.fix(i, below=m), proof.fix(t, below=T), theta(0, 0)
    row = each.have("a row", And(satisfies(by_blocks, a[i]), counts(i, origin(i))), by=[block_row])
    errs = each.have(
        "if it is due, it is an error",
        Implies(due(theta[T], i), error(theta[T], a[i])),
        by=[row, counting(proof, lambda k: L(a(i, k)))],
    )
    is_due = now.have(
        "update t is on a due row, with that row's promotion",
        And(_is_due(t), p(t) == promotion_of(origin(r(t)), p0, p1)),
        by=[_only_due, row.at(r(t)), by_ws],
    )
    moves = now.have(
        "so it demotes all its Ls", fed(theta[t], theta[t + 1], r(t)), by=[is_due, either_update]
    )
    one = {v: theta[t], g: theta[t + 1], i: r(t)}
    start = proof.have("no block is spread at first", _together(theta[0]), by=[equal_start])
    together = proof.induct(
        "and none by more than one promotion",
        _together(theta[t]),
        on=t,
        upto=T,
        by=[start, is_due.at(t), moves.at(t), proof.cite(blocks_stay_together, one)],
    )
    as_one = now.have(
        "the sums of the blocks move as a ladder",
        _moves_as_a_ladder(t),
        by=[is_due, moves, proof.cite(blocks_move_as_columns, one)],
    )
    level = proof.fix(b, below=N).have(
        "from equal values",
        sums(theta[0])(b) == l * first,
        by=[
            equal_start,
            sized,
            proof.cite(sum_within, P=in_block(b), v=theta[0], x=first, y=first),
        ],
    )
    run = [
        proof.have("at each step", And(_steps, forall(T, _moves_as_a_ladder)), by=[moves, as_one]),
        proof.have("for each", forall(N, lambda b: sums(theta[0])(b) == l * first), by=[level]),
        proof.cite(
            never_tilted,
            u=lambda t, b: sums(theta[t])(b),
            row=lambda t: origin(r(t)),
            drop=lambda _: l,
            y=l,
            z=l * first,
            x=l * theta(T, lowest_in(theta[T], first_flat)),
        ),
    ]
    last = {v: theta[T], low: lambda b: lowest_in(theta[T], b)}
    stuck = [
        proof.have("there is a row", m >= 1, by=[each_origin], at={N: [0]}),
        proof.cite(each_block_has_a_lowest, v=theta[T]),
        proof.cite(lows_satisfy_the_ladder, last),
        proof.cite(sums_are_tilted, last),
    ]
    some = proof.have(
        "were no row due, the sums would be tilted",
        exists(m, lambda i: due(theta[T], i)),
        by=[together.at(T), values_are_on_a_grid, *run, *stuck],
    )
    return proof.qed(by=[row, some, errs])


def layout(matrix: Matrix, size: int) -> Model:
    """Where the blocks and the Ws are, if each `size` columns in turn are a block."""
    starts = range(0, matrix.n, size)
    picks = [[k + max(row.cells[k : k + size].find("W"), 0) for k in starts] for row in matrix]
    origins = [row.losers[0] // size - 1 for row in matrix]
    blocks = [k // size for k in range(matrix.n)]
    return assign({l: size, N: len(starts), block: blocks, origin: origins, pick: picks})


def _run_in_pairs() -> Model:
    """With one W alone in the ladder's last two rows."""
    spelled = {"e": ["ee"], "L": ["LL"], "W": ["We", "eW"]}
    rows = [row.cells for row in families.chain_and_bottom(8, 2, 1)][:-2]
    rows += ["eeeeeeeWLe", "eeeeeeeWeL"]
    matrix = Matrix("".join(x) for row in rows for x in product(*map(spelled.__getitem__, row)))
    sizes = {w: 2, M: 2, A: 1, F: 4, p0: 1, p1: 4, unit: 1, D: 1, P0: 1, P1: 4}
    run = learn(matrix, Rule("4/(w*w)"), order=[0, 9, 30])
    return {**run_model(matrix, run), **layout(matrix, 2), **assign(sizes)}


def _escapes() -> list[Model]:
    """In blocks of one. The last two have the first row alone, and other entries."""
    ones = {**layout(families.ladder(2, 1), 1), **assign({p1: 1, unit: 1, D: 1, P0: 1, P1: 1})}
    short = {**ladder_run(2, 1, 1, 1), **assign({m: 1})}
    other = {**ladder_run(2, 1, 1, 0), **assign({a: [[1, 0, 0, 0, 0]] * 4})}
    return [{**model, **ones} for model in [*escapes(), short, other]]


@claim(
    "ladder.blocks",
    source="beyond the paper",
    statement="Take the ladder of ladder.general, unpadded, with F columns of weight 0, and make "
    "each column a block of l. An L covers its block, a W is one column of its block, and there is "
    "a row for each choice. Let p0·(A − 1 + (w − 1)·M) ≥ A·l and, if A < M, p1·A ≥ (A + 1)·l. Let "
    "1, p0 and p1 be whole multiples of δ, with p0 and p1 at most F·δ. The matrix is consistent, "
    "and each row has l Ls. Call a row due if all its Ls are undominated, and each W is the lowest "
    "of its block. From equal values, after any run of updates on due rows, some row is due, and "
    "is an error. So some order errs for ever, and demotes l Ls each time.",
    note="[ladder of blocks] spells out the rows: `block` gives the ladder's column of a column, "
    "`origin` the ladder's row of a row, and `pick` where a row has its W in a block. Other orders "
    "may converge.",
    given={
        "ladder of blocks": And(*IN_BLOCKS),
        "a row for each choice": And(each_origin, each_choice),
        "p0 and p1 fit the sizes": And(*_SIZES),
        "due rows": _only_due,
        "updates, of either kind": either_update,
        "promotions": by_ws,
        "equal start": equal_start,
    },
    then=_ENDLESS,
    examples=lambda: [_run_in_pairs()],
    counterexamples=_escapes,
)
def ladder_of_blocks(proof: Proof) -> Fact:
    return proof.qed(by=[a_row_is_always_due])
