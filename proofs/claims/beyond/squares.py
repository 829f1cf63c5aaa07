"""With promotions up to 1/w, the squares of the heights above a line grow by at most 2 an error.

So no value rises far in a short run, and few errors happen far above the line.
"""

from proofs.claims.appendices.descent import an_error_has_a_winner, counts_at_an_error
from proofs.claims.beyond.leaders import (
    a_column,
    band,
    falls_only_as_an_l,
    low,
    never_below,
    promoted,
    width,
)
from proofs.claims.beyond.levels import leads, leads_few, led, lost
from proofs.language import And, Expr, If, Implies, Real, Value, count, forall, total
from proofs.language.sizes import T, n
from proofs.tactics import Fact, Proof, lemma
from proofs.theory.ercs import W, consistent
from proofs.theory.runs import demoted, erc, errors, p, promotion_nonnegative, theta, updates_all, w
from proofs.theory.sums import chosen_sum, h, j, k, plus, sum_of_nonnegatives, t, x, y, z

root = Real("s")
at_most_one_over_w = forall(T, lambda t: p(t) * w(t) <= 1)
MODEST = (consistent, errors, updates_all, promotion_nonnegative, at_most_one_over_w)


def _square(value: Expr) -> Expr:
    return plus(value) ** 2


def _squares(t: Value, line: Expr, size: Value = n) -> Expr:
    return total(size, lambda k: _square(theta(t, k) - line))


_falling = And(_square(x - 1) <= _square(x), _square(x - 1) <= _square(x) + 1 - 2 * plus(x))
_rising = _square(x + z) <= _square(x) + z * (2 * plus(y) + 1)


@lemma(then=And(_square(x) >= 0, _falling, Implies(And(x <= y, z >= 0, z <= 1), _rising)))
def one_square(proof: Proof) -> Fact:
    facts = [proof.algebra(_square(x) >= 0), proof.algebra(_falling)]
    return proof.qed(by=[*facts, proof.algebra(_rising, given=[x <= y, z >= 0, z <= 1])])


def _slack(t: Expr) -> Expr:
    return 1 - p(t) * w(t)


def _squares_change(t: Expr, height: Value) -> Expr:
    return _squares(t + 1, x) <= _squares(t, x) + 2 - 2 * (height * _slack(t))


@lemma(
    *MODEST,
    And(t >= 0, t < T, k >= 0, k < n),
    demoted(t, k),
    then=_squares_change(t, plus(theta(t, k) - x)),
)
def an_error_moves_the_squares(proof: Proof) -> Fact:
    """No W is above the undominated L, k, and together the Ws gain no more than k loses."""
    height = plus(theta(t, k) - x)
    gain = p(t) * (2 * height + 1)
    small = proof.have(
        "p ≤ 1",
        And(p(t) >= 0, p(t) <= 1, _slack(t) >= 0),
        by=[promotion_nonnegative, at_most_one_over_w, an_error_has_a_winner],
    )
    column = proof.fix(j, below=n)
    before = theta(t, j) - x
    square = column.cite(one_square, x=before, y=theta(t, k) - x, z=p(t))
    moved = column.have(
        "each column",
        _square(theta(t + 1, j) - x)
        <= _square(before) + If(W(erc(t)(j)), gain, 0) + If(j == k, 1 - 2 * height, 0),
        by=[square, small, updates_all, demoted(t, k)],
    )
    added = proof.induct(
        "add them up",
        _squares(t + 1, x, j)
        <= _squares(t, x, j)
        + count(j, lambda k: W(erc(t)(k))) * gain
        + If(k < j, 1 - 2 * height, 0),
        on=j,
        upto=n,
        by=[moved],
    )
    return proof.qed(by=[added.at(n), small])


def _slacks(time: Value) -> Expr:
    return chosen_sum(time, lambda t: leads(t, h), _slack)


def _grown(t: Expr) -> Expr:
    return _squares(t, x) + 2 * (y * _slacks(t)) <= _squares(0, x) + 2 * t


_above_the_line = Implies(y > 0, never_below(x + y))


@lemma(*MODEST, a_column, y >= 0, _above_the_line, then=_grown(T))
def the_squares_grow_slowly(proof: Proof) -> Fact:
    now = proof.fix(t, below=T)
    fall = If(leads(t, h), y, 0)
    one = now.fix(k, below=n).assume(demoted(t, k))
    height = plus(theta(t, k) - x)
    high = one.have(
        "an undominated L is as high as a W", fall <= height, by=[demoted(t, k), _above_the_line]
    )
    room = now.have("p ≤ 1/w", _slack(t) >= 0, by=[at_most_one_over_w])
    less = one.have(
        "so the squares fall by that much",
        _squares_change(t, fall),
        by=[
            an_error_moves_the_squares,
            high,
            room,
            proof.algebra(
                fall * _slack(t) <= height * _slack(t), given=[fall <= height, _slack(t) >= 0]
            ),
        ],
    )
    each = now.have("whichever L it is", _squares_change(t, fall), by=[less, errors])
    return proof.induct("add up", _grown(t), on=t, upto=T, by=[each]).at(T)


short_run = And(root > 0, T <= 2 * root**2)


@lemma(*MODEST, a_column, band, short_run, then=theta(T, h) <= low + width + 2 * root)
def values_rise_slowly(proof: Proof) -> Fact:
    top = low + width

    def square(k: Expr) -> Expr:
        return _square(theta(T, k) - top)

    signs = proof.fix(k, below=n).algebra(square(k) >= 0)
    terms = proof.cite(sum_of_nonnegatives, N=n, f=square)
    slowly = proof.cite(the_squares_grow_slowly, x=top, y=0)
    first = plus(theta(0, k) - top)
    zero = proof.fix(k, below=n).algebra(first * first == 0, given=[first == 0])
    none = proof.have("no value starts above the band", _squares(0, top) <= 0, by=[band, zero])
    small = proof.calc(
        square(h),
        ("it is one of the squares above the band", "<=", _squares(T, top), terms, signs),
        ("they grow by at most 2 an error", "<=", 2 * T, slowly, none),
    )
    roots = proof.algebra(theta(T, h) - top <= 2 * root, given=[square(h) <= 2 * T, short_run])
    return proof.qed(by=[small, roots])


_most_slack = 2 * n * y - (n - 1) * root


@lemma(
    *MODEST,
    a_column,
    short_run,
    n >= 2,
    y >= root,
    never_below(x + y),
    forall(n, lambda k: theta(0, k) - x <= 2 * y - root),
    then=_slacks(T) <= _most_slack,
)
def little_slack(proof: Proof) -> Fact:
    tallest = (2 * y - root) ** 2
    each, first = proof.fix(k, below=n), theta(0, k) - x
    ends = [
        each.algebra(_square(first) <= tallest, given=[first <= 2 * y - root]),
        each.algebra(_square(theta(T, k) - x) >= 0),
    ]
    small = proof.induct(
        "column by column",
        _squares(0, x, j) - _squares(T, x, j) <= j * tallest,
        on=j,
        upto=n,
        by=[
            *(end.at(j) for end in ends),
            proof.hypotheses[-1],
            proof.algebra((j + 1) * tallest == j * tallest + tallest),
        ],
    )
    squared = proof.algebra(
        (n + 4) * root**2 <= (2 * n + 2) * (y * root), given=[n >= 2, root > 0, y >= root]
    )
    doubled = proof.calc(
        2 * (y * _slacks(T)),
        (
            "the squares pay for it",
            "<=",
            _squares(0, x) - _squares(T, x) + 2 * T,
            the_squares_grow_slowly,
        ),
        ("they start small", "<=", n * tallest + 2 * T, small.at(n)),
        ("T ≤ 2s², and s ≤ y", "<=", 2 * (y * _most_slack), squared),
    )
    divided = proof.algebra(
        _slacks(T) <= _most_slack, given=[y * _slacks(T) <= y * _most_slack, y > 0]
    )
    return proof.qed("divide by 2y", by=[doubled, divided])


@lemma(*MODEST, a_column, band, short_run, n >= 2, then=leads_few(h, 3 * n - 1, root + width))
def leads_few_with_promotion(proof: Proof) -> Fact:
    """Each error that h leads is p·w, which raises h, and 1 − p·w, which lowers the squares."""
    gap = lost(T, h) + (root + width)
    scaled = proof.algebra(p(t) * w(t) <= (n - 1) * p(t), given=[p(t) >= 0, w(t) <= n - 1])
    fewer = proof.fix(t, below=T).have(
        "w ≤ n − 1",
        p(t) * w(t) <= (n - 1) * p(t),
        by=[counts_at_an_error, promotion_nonnegative, scaled],
    )
    split = proof.induct(
        "1 = (1 − p·w) + p·w",
        led(t, h) <= _slacks(t) + (n - 1) * promoted(t),
        on=t,
        upto=T,
        by=[fewer],
    )
    slack = proof.have(
        "h stays far above a line, so the first parts are small",
        _slacks(T) <= 2 * n * gap - (n - 1) * root,
        by=[proof.cite(little_slack, x=low - lost(T, h) - gap, y=gap), falls_only_as_an_l, band],
    )
    gained = proof.have(
        "h cannot rise far, so the second parts are small",
        promoted(T) <= gap + root,
        by=[falls_only_as_an_l, values_rise_slowly],
    )
    return proof.qed(by=[split.at(T), slack, gained])
