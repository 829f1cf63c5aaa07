"""Random data, and a brute-force search with the reference learner."""

import json
from fractions import Fraction
from functools import cache

from edra_core import RULES, Matrix, Rule, is_error
from proofs.checker.audit import PINS, check

SOME_RULES = [
    *RULES.values(),
    Rule("1"),
    Rule("2*l/w"),
    Rule("1/2"),
    Rule("l/(w+1)", demote="all"),
]


def random_matrix(source, n, m, *, consistent=True):
    ranking, rows = source.sample(range(n), n), []
    while len(rows) < m:
        row = source.choices("WLe", k=n)
        top = next((row[k] for k in ranking if row[k] != "e"), "e")
        if not consistent or (top == "W" and "L" in row):
            rows.append("".join(row))
    return Matrix(rows)


def random_start(source, n):
    if source.random() < 0.5:
        return (Fraction(0),) * n
    return tuple(Fraction(source.randint(-3, 3), source.choice([1, 2])) for _ in range(n))


def successors(matrix, rule, theta):
    return [rule.update(theta, erc) for erc in matrix if is_error(theta, erc)]


def extremes(matrix, rule, start):
    """The fewest and the most errors, where every order converges."""

    @cache
    def visit(theta):
        later = [visit(after) for after in successors(matrix, rule, theta)]
        return (1 + min(x for x, _ in later), 1 + max(y for _, y in later)) if later else (0, 0)

    return visit(tuple(start))


def converges_within(matrix, rule, start, errors):
    level = {tuple(start)}
    for _ in range(errors + 1):
        later = [successors(matrix, rule, theta) for theta in level]
        if not all(later):
            return True
        level = {after for group in later for after in group}
    return False


def checked(document):
    """The audit checker alone: an embedded theorem is taken to be the one that it is said to be."""
    return check(
        document,
        lambda embedded: PINS.get(embedded.get("id"), "") if type(embedded) is dict else "",
    )


def loaded(written):
    return json.loads(written.path.read_text("utf-8"))
