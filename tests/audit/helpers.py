"""Random data, and a brute-force search with the reference learner."""

import copy
import json
from fractions import Fraction
from functools import cache

from edra_core import RULES, Matrix, Rule, is_error
from edra_core.running.problem import Problem, problem_of
from proofs.audit import Audit, audit
from proofs.audit.convergence import certificate
from proofs.checker.audit import PINS, check

SOME_RULES = [
    *RULES.values(),
    Rule("1"),
    Rule("2*l/w"),
    Rule("1/2"),
    Rule("l/(w+1)", demote="all"),
]


def one(matrix, rule, **options):
    return audit(matrix, rules=[RULES.get(rule, rule)], sample=False, **options).rules[0]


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


def drafted(matrix, result, start=None):
    """The fullest certificate of a rule's audit, on a matrix or a whole problem."""
    problem = matrix if isinstance(matrix, Problem) else problem_of(matrix, start=start)
    found = Audit(problem, None, (result,))
    return json.loads(json.dumps(next(certificate._verdict_drafts(found, result, result.proof))[0]))


def certified(matrix, result, start=None):
    return checked(drafted(matrix, result, start))


def changed(document, path, value):
    """A copy with a new value, or a function of the old one, at a path such as `proof.cases.0`."""
    document = inner = copy.deepcopy(document)
    *keys, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in keys:
        inner = inner[key]
    inner[last] = value(inner[last]) if callable(value) else value
    return document


def loaded(written):
    return json.loads(written.path.read_text("utf-8"))
