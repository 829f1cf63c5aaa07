"""A ladder of blocks: each column becomes l columns, which all have its L, and one of them its W.

There is a row for each choice of those Ws.
"""

from proofs.claims.beyond.ladders.rungs import (
    SHAPE,
    Terms,
    beaten,
    chain,
    counts,
    l,
    p0,
    p1,
    promotion_of,
    update,
    wins,
    ws_of_a_row,
)
from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Value,
    count,
    define,
    exists,
    forall,
    recursion,
)
from proofs.language.sizes import m, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.chains import rung
from proofs.theory.ercs import L, W, a, satisfies, undominated
from proofs.theory.runs import step
from proofs.theory.sums import N, chosen_sum, g, h, i, j, k, v

b = Int("b")
block, origin = Function("block", 1, INT), Function("origin", 1, INT)
"""The ladder's column that a column comes from, and the ladder's row that a row comes from."""
pick = Function("pick", 2, INT)
"""The column of a block that has the W of a row, if the block has one."""
low = Function("low", 1, INT)
"""A column with the lowest value of a block."""


def in_block(b: Value) -> Terms:
    return lambda k: block(k) == b


def _member(k: Expr, b: Expr) -> Expr:
    return And(k >= 0, k < n, block(k) == b)


def _entry(i: Expr, k: Expr) -> Expr:
    picked = And(wins(origin(i), block(k)), k == pick(i, block(k)))
    return If(block(k) == origin(i) + 1, -1, If(picked, 1, 0))


def _has_origin(i: Expr) -> Expr:
    return And(origin(i) >= 0, origin(i) < N - 1)


_placed = forall(n, lambda k: And(block(k) >= 0, block(k) < N))
sized = forall(N, lambda b: count(n, in_block(b)) == l)
_origins = forall(m, _has_origin)
_picks = forall(m, lambda i: forall(N, lambda b: _member(pick(i, b), b)))
_entries = forall(m, lambda i: forall(n, lambda k: a(i, k) == _entry(i, k)))
IN_BLOCKS = (SHAPE, l >= 1, _placed, sized, _origins, _picks, _entries)


def _varied(i: Expr, k: Expr) -> Expr:
    """Some row is row i with the W of k's block moved to k."""

    def same(j: Expr, b: Expr) -> Expr:
        return pick(j, b) == If(b == block(k), k, pick(i, b))

    return exists(m, lambda j: And(origin(j) == origin(i), forall(N, lambda b: same(j, b))))


each_origin = forall(N - 1, lambda h: exists(m, lambda i: origin(i) == h))
each_choice = forall(
    m, lambda i: forall(n, lambda k: Implies(wins(origin(i), block(k)), _varied(i, k)))
)


def _lowest(h: Expr, b: Expr, size: Expr = n) -> Expr:
    return forall(size, lambda k: Implies(block(k) == b, v(h) <= v(k)))


def _w_is_lowest(k: Expr) -> Expr:
    return Implies(W(a(i, k)), _lowest(k, block(k)))


due = define(
    "due",
    [v, i],
    forall(n, lambda k: And(Implies(L(a(i, k)), undominated(v, a[i], k)), _w_is_lowest(k))),
    "each L of row i is undominated, and each W has the lowest value of its block",
)
A_ROW = And(i >= 0, i < m)


def by_blocks(k: Expr) -> Expr:
    """The blocks from left to right, as scores."""
    return -block(k)


@lemma(*IN_BLOCKS, A_ROW, then=And(satisfies(by_blocks, a[i]), counts(i, origin(i))))
def block_row(proof: Proof) -> Fact:
    known = proof.have("its origin", _has_origin(i), by=[_origins])
    cells = proof.fix(k, below=n).have(
        "its cells",
        And(a(i, k) == _entry(i, k), block(k) >= 0, block(k) < N),
        by=[_entries, _placed],
    )
    each, first = proof.fix(b, below=N), rung(chain, origin(i))
    picked = each.have("its picks", _member(pick(i, b), b), by=[_picks])
    fits = proof.have(
        "its first W is in a block before its Ls",
        satisfies(by_blocks, a[i]),
        by=[known, cells, picked.at(first)],
        at={n: [pick(i, first)]},
    )

    def before(b: Value, size: Expr = n) -> Expr:
        return count(size, lambda k: And(W(a(i, k)), block(k) < b))

    one = each.induct(
        "a block has one W or none",
        before(b + 1, j) == before(b, j) + If(And(wins(origin(i), b), pick(i, b) < j), 1, 0),
        on=j,
        upto=n,
        by=[known, cells.at(j), picked],
    )
    ends = proof.induct(
        "all the Ws are in blocks, and the Ls are a block",
        And(
            before(0, j) == 0,
            before(N, j) == count(j, lambda k: W(a(i, k))),
            count(j, lambda k: L(a(i, k))) == count(j, in_block(origin(i) + 1)),
        ),
        on=j,
        upto=n,
        by=[cells.at(j)],
    ).at(n)
    ws = proof.induct(
        "so it has as many Ws as its origin",
        before(b) == count(b, lambda k: wins(origin(i), k)),
        on=b,
        upto=N,
        by=[ends, one.at(b, n), picked.at(b)],
    )
    return proof.qed(
        by=[fits, known, ends, ws.at(N), proof.cite(ws_of_a_row, i=origin(i)), sized],
        at={N: [origin(i) + 1]},
    )


def lowest_in(values: Terms, b: Expr, size: Expr = n) -> Expr:
    def lower(so_far: Expr, k: Expr) -> Expr:
        return If(And(block(k) == b, values(k) < values(so_far)), k, so_far)

    return recursion(size, pick(0, b), lower, INT)


def is_low(h: Expr, b: Expr, size: Expr = n) -> Expr:
    return And(_member(h, b), _lowest(h, b, size))


lows = forall(N, lambda b: is_low(low(b), b))


@lemma(m >= 1, _picks, then=forall(N, lambda b: is_low(lowest_in(v, b), b)))
def each_block_has_a_lowest(proof: Proof) -> Fact:
    each = proof.fix(b, below=N)
    start = each.have("it has a column", _member(pick(0, b), b), by=[_picks])
    scan = each.induct(
        "the lowest so far", is_low(lowest_in(v, b, j), b, j), on=j, upto=n, by=[start]
    )
    return proof.qed(by=[scan.at(n)])


def _picks_low(i: Expr, size: Expr) -> Expr:
    return And(origin(i) == h, forall(size, lambda b: Implies(wins(h, b), pick(i, b) == low(b))))


def low_value(b: Expr) -> Expr:
    return v(low(b))


_none_due = forall(m, lambda i: Not(due(v, i)))


@lemma(*IN_BLOCKS, each_origin, each_choice, lows, _none_due, then=beaten(low_value))
def lows_satisfy_the_ladder(proof: Proof) -> Fact:
    lowest = proof.fix(b, below=N).have("the lowest", is_low(low(b), b), by=[lows])
    each = proof.fix(h, below=N - 1)
    partly = each.fix(b, below=N).fix(i, below=m).assume(_picks_low(i, b))
    moved = partly.have(
        "one more W can be moved to the lowest of its block",
        exists(m, lambda j: _picks_low(j, b + 1)),
        by=[_picks_low(i, b), each_choice, lows],
    )
    some = each.induct(
        "so some row has all its Ws there",
        exists(m, lambda i: _picks_low(i, b)),
        on=b,
        upto=N,
        by=[each_origin, moved],
    )
    row = each.fix(i, below=m).assume(_picks_low(i, N))
    picked = And(wins(h, block(k)), k == low(block(k)), block(k) >= 0, block(k) < N)
    cells = row.fix(k, below=n).have(
        "its cells",
        And(L(a(i, k)) == (block(k) == h + 1), Implies(W(a(i, k)), picked)),
        by=[_entries, _placed, _picks_low(i, N)],
        at={N: [block(k)]},
    )
    ws = row.fix(k, below=n).have("its Ws", _w_is_lowest(k), by=[cells, lowest.at(block(k))])
    above = exists(N, lambda b: And(wins(h, b), low_value(b) > low_value(h + 1)))
    beat = row.have(
        "it is not due, so one of them is above an L",
        above,
        by=[cells, ws, lowest.at(h + 1), _none_due],
    )
    return proof.qed(by=[each.have("for each row of the ladder", above, by=[some.at(N), beat])])


def sums(values: Terms, size: Expr = n) -> Terms:
    return lambda b: chosen_sum(size, in_block(b), values)


def fed(before: Terms, after: Terms, i: Expr) -> Expr:
    """An update on row i that demotes all its Ls."""
    amount = promotion_of(origin(i), p0, p1)
    return forall(n, lambda k: after(k) == before(k) + step(W(a(i, k)), amount, L(a(i, k))))


@lemma(*IN_BLOCKS, A_ROW, fed(v, g, i), then=update(sums(v), sums(g), origin(i), l, l))
def blocks_move_as_columns(proof: Proof) -> Fact:
    known, each = proof.have("its origin", _has_origin(i), by=[_origins]), proof.fix(b, below=N)
    picked = each.have(
        "a block", And(_member(pick(i, b), b), count(n, in_block(b)) == l), by=[_picks, sized]
    )
    up = If(And(wins(origin(i), b), pick(i, b) < j), promotion_of(origin(i), p0, p1), 0)
    down = If(b == origin(i) + 1, count(j, in_block(b)), 0)
    so_far = each.induct(
        "column by column",
        sums(g, j)(b) == sums(v, j)(b) + up - down,
        on=j,
        upto=n,
        by=[known, picked, _entries, fed(v, g, i)],
    )
    return proof.qed(by=[known, picked, so_far.at(n)])
