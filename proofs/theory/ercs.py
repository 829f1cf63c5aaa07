"""ERCs, matrices, and the three notions of consistency."""

from collections.abc import Callable, Sequence

from edra_core import Erc, Matrix
from proofs.kernel.terms import INT
from proofs.language import (
    And,
    Expr,
    Function,
    If,
    Implies,
    Int,
    Not,
    Or,
    Value,
    Vector,
    count,
    define,
    exists,
    forall,
    recursion,
    table,
    total,
)
from proofs.language.sizes import m, n
from proofs.theory.sums import P, k, least, v

e = Function("e", 1, INT)
"""One ERC."""
a = Function("a", 2, INT)
"""A matrix of m ERCs: `a[i]` is row i."""
rho = Function("ρ")
"""A ranking, as a score for each constraint. Ties are allowed, so this covers total rankings."""
R = Function("R", 1, INT)
"""A total ranking, as the place of each constraint, 0 for the top."""

_entry = Int("entry")
W = define("W", [_entry], _entry > 0, "the entry prefers the winner")
L = define("L", [_entry], _entry < 0, "the entry prefers the loser")

winners = define("winners", [e], count(n, lambda k: W(e(k))), "the number of Ws in the ERC")
losers = define("losers", [e], count(n, lambda k: L(e(k))), "the number of Ls in the ERC")

dominated = define(
    "dominated",
    [v, e, k],
    exists(n, lambda h: And(W(e(h)), v(h) > v(k))),
    "some W has a strictly higher value than constraint k",
)
undominated = define(
    "undominated",
    [v, e, k],
    And(L(e(k)), Not(dominated(v, e, k))),
    "constraint k is an undominated loser-preferrer",
)
error = define(
    "error",
    [v, e],
    exists(n, lambda k: undominated(v, e, k)),
    "the ERC has an undominated loser-preferrer",
)
satisfies = define(
    "satisfies",
    [v, e],
    forall(n, lambda k: Implies(L(e(k)), dominated(v, e, k))),
    "(9): every L is outranked by some W",
)
solves = define(
    "solves",
    [v],
    forall(m, lambda i: satisfies(v, a[i])),
    "the values satisfy every row of the matrix a",
)

consistent = solves(rho)
has_w_or_l = exists(n, lambda k: Or(W(e(k)), L(e(k))))

spread = define("Δ", [v], total(n, lambda k: v(k) - least(v)), "(71): how scattered the values are")
position = define(
    "pos", [k], count(n, lambda h: rho(h) > rho(k)), "how many constraints ρ ranks above k"
)


def highest_below(size: Value, values: Vector, chosen: Callable[[Expr], Expr]) -> Expr:
    def step(so_far: Expr, k: Expr) -> Expr:
        return If(And(chosen(k), so_far < values(k)), values(k), so_far)

    return recursion(size, least(values) - 1, step)


highest = define(
    "max",
    [v, P],
    highest_below(n, v, P),
    "the highest value among the constraints in P; with none, a number below all values, for −∞",
)


def top_winner(values: Vector, erc: Vector) -> Expr:
    return highest(values, lambda k: W(erc(k)))


def top_loser(values: Vector, erc: Vector) -> Expr:
    return highest(values, lambda k: L(erc(k)))


outranks = define(
    "outranks",
    [v, e],
    top_winner(v, e) > top_loser(v, e),
    "(101): the highest W is above the highest L",
)


def _ordered(h: Expr, k: Expr) -> Expr:
    return And(Implies(h != k, R(h) != R(k)), Implies(v(h) > v(k), R(h) < R(k)))


refines = define(
    "refines",
    [R, v],
    forall(n, lambda k: And(R(k) >= 0, R(k) < n, forall(n, lambda h: _ordered(h, k)))),
    "R gives each constraint its own place from 0, the top, to n − 1, and keeps the order of v",
)


def ranking_satisfies(places: Callable[[Expr], Expr], erc: Vector) -> Expr:
    return satisfies(lambda k: -places(k), erc)


def in_stratum(kind: Callable[[Expr], Expr], level: Expr) -> Callable[[Expr], Expr]:
    return lambda h: And(kind(e(h)), v(h) == v(level))


balance = define(
    "balance",
    [v, e, k],
    count(n, in_stratum(W, k)) - count(n, in_stratum(L, k)),
    "the Ws less the Ls in the stratum of constraint k",
)


def decides(k: Expr) -> Expr:
    above_cancel = forall(n, lambda h: Implies(v(h) > v(k), balance(v, e, h) == 0))
    return And(balance(v, e, k) > 0, above_cancel)


additive = define(
    "additive",
    [v, e],
    exists(n, decides),
    "the highest stratum whose Ws and Ls do not cancel has more Ws",
)


def descending(values: Callable[[Expr], Expr]) -> Expr:
    return forall(n - 1, lambda k: values(k) > values(k + 1))


def entries(erc: Erc) -> list[int]:
    return [{"W": 1, "L": -1, "e": 0}[cell] for cell in erc.cells]


def equals(vector: Callable[[Expr], Expr], values: Sequence[Value]) -> Expr:
    """The vector has just these entries."""
    return And(n == len(values), forall(n, lambda k: vector(k) == table(values)(k)))


def matrix_is(matrix: Matrix) -> Expr:
    def row_is(i: int, erc: Erc) -> Expr:
        return forall(n, lambda k: a(i, k) == table(entries(erc))(k))

    return And(n == matrix.n, m == len(matrix), *(row_is(i, erc) for i, erc in enumerate(matrix)))


def staircase(extra: int) -> Expr:
    """The matrix of `edra_core.families.staircase`, for every n."""

    def entry(i: Expr, k: Expr) -> Expr:
        return If(k == i + 1, -1, If(And(k >= i, k <= i + (1 + extra)), 1, 0))

    return And(m == n - 1, forall(m, lambda i: forall(n, lambda k: a(i, k) == entry(i, k))))
