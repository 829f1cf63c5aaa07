"""Verdicts and extremes, against the reference learner."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from edra_core import (
    RULES,
    InputError,
    Matrix,
    Rule,
    aggravated,
    diagonal,
    is_error,
    learn,
    pater,
    ranking_satisfies,
)
from proofs.audit import audit, budget
from proofs.audit.convergence import search
from proofs.audit.convergence.evidence.cases import Cases, Refutation
from proofs.audit.convergence.evidence.exhaustion import Exhaustion
from proofs.audit.convergence.evidence.lasso import Lasso
from proofs.audit.convergence.result import Conflict
from tests.audit.helpers import (
    SOME_RULES,
    converges_within,
    extremes,
    one,
    random_matrix,
    random_start,
)


def replayed(matrix, rule, start, order):
    run = learn(matrix, rule, start=start, order=order, max_errors=len(order))
    assert run.errors == len(order)
    return run


def test_pater():
    results = {result.rule.name: result for result in audit(pater()).rules}
    gla = results.pop("gla")
    assert {name: (x.verdict, x.fewest.exact, x.most.exact) for name, x in results.items()} == {
        "demotion": ("converges", 10, 10),
        "calibrated": ("converges", 9, 9),
        "borderline": ("converges", 20, 28),
    }
    assert gla.verdict == "never"
    assert Refutation(((0, 1, 1), (1, 2, 2), (2, 3, 2), (3, 4, 1))) in gla.proof.steps


def test_extremes_equal_those_of_a_brute_force_search():
    source, differing = Random(1), 0
    for _ in range(50):
        n = source.randint(2, 5)
        matrix, start = random_matrix(source, n, source.randint(1, 4)), random_start(source, n)
        for result in audit(matrix, rules=SOME_RULES, start=start, budget=0.4, sample=False).rules:
            if result.verdict == "converges":
                fewest, most = extremes(matrix, result.rule, start)
                assert (result.fewest.exact, result.most.exact) == (fewest, most)
                assert most <= result.bound <= getattr(result.proof, "bound", most)
                for extreme in (result.fewest, result.most):
                    assert replayed(matrix, result.rule, start, extreme.order).converged
                differing += fewest != most
    assert differing > 30


def test_evidence_of_failure_holds_for_the_reference_learner():
    source, seen = Random(2), Counter()
    for _ in range(120):
        n = source.randint(4, 5)
        matrix = Matrix([*pater(n), *random_matrix(source, n, source.randint(1, 2))])
        if source.random() < 0.5:
            matrix = Matrix(source.sample(matrix.rows, len(matrix) - 1))
        rule, start = source.choice(SOME_RULES[3:]), random_start(source, n)
        result = one(matrix, rule, start=start, budget=0.05)
        seen[result.verdict, type(result.proof)] += 1
        if result.verdict == "never" and not isinstance(result.proof, Conflict):
            assert not converges_within(matrix, rule, start, 10)
            assert not learn(matrix, rule, start=start, order="random", max_errors=100).converged
        if isinstance(lasso := result.proof, Lasso):
            run = replayed(matrix, rule, start, lasso.prefix + lasso.cycle * 40)
            last_round = [update.after for update in run.trace[-len(lasso.cycle) :]]
            for i, erc in enumerate(matrix):
                if i not in lasso.cycle and matrix.rows.index(erc) == i:
                    assert all(is_error(theta, erc) for theta in last_round) == (
                        i in lasso.withheld
                    )
            assert (result.fair == "diverges") == (not lasso.withheld)
            seen[result.fair] += 1
        if result.verdict == "depends-on-order":
            assert replayed(matrix, rule, start, result.fewest.order).converged
            assert not converges_within(matrix, rule, start, min(8, result.fewest.at_least - 1))
            assert result.most is None
    assert min(seen["never", Cases], seen["depends-on-order", Lasso], seen["diverges"]) >= 3


def test_the_updates_of_every_row_count_against_never():
    """Pater's rows alone defeat the GLA, but the extra rows can carry it to the right ranking."""
    assert one(Matrix([*pater(), *diagonal(5)]), "gla").verdict in ("converges", "depends-on-order")


def test_never_depends_on_the_start():
    assert one(pater(), "gla", start=[1, 0, 0, 0, 0]).verdict == "never"
    assert one(pater(), "gla", start=[40, 30, 20, 0, 1]).verdict == "converges"


def consistent(rows, n):
    return any(all(ranking_satisfies(r, erc) for erc in rows) for r in permutations(range(n)))


def test_no_row_can_be_dropped_from_a_conflict():
    source, sizes = Random(3), set()
    for _ in range(300):
        n = source.randint(2, 5)
        rows = [row for row in random_matrix(source, n, 9, consistent=False) if row.winners]
        matrix = Matrix(rows or ["L" * n])
        result = audit(matrix, rules=SOME_RULES[3:4], budget=0, sample=False)
        assert result.consistent == consistent(matrix.rows, n)
        if result.conflict:
            chosen = [matrix.rows[i] for i in result.conflict.rows]
            assert not consistent(chosen, n)
            assert all(consistent(chosen[:i] + chosen[i + 1 :], n) for i in range(len(chosen)))
            assert {x.verdict for x in result.rules} == {"never"}
            sizes.add(len(chosen))
    assert sizes >= {2, 3}


def test_a_bounded_winner_is_a_conflict_by_itself():
    assert audit(Matrix(["WL", "LW", "ee", "eL"])).conflict == Conflict((3,))


def test_a_long_chain_in_reverse_is_consistent_until_it_is_closed():
    rows = diagonal(1000).rows[::-1]
    assert audit(Matrix(rows), rules=[], budget=0).strata == tuple((k,) for k in range(1000))
    closed = audit(Matrix([*rows, "L" + "e" * 998 + "W"]), budget=0)
    assert closed.conflict.rows == tuple(range(1000))


@pytest.mark.parametrize(
    ("rows", "rule", "theorem", "bound"),
    [
        (pater(), RULES["demotion"], "weighted-sum", 10),
        (pater(), RULES["calibrated"], "weighted-sum", 23),
        (pater(), RULES["borderline"], "weighted-sum", 140),
        (pater(), Rule("l/(w+1)", demote="all"), "weighted-sum", 23),
        (diagonal(3), RULES["gla"], "weighted-sum", 5),
        (["WLL"], Rule("(3-l)/w"), "weighted-sum", 2),  # Above l/w, but its W has no weight.
        (aggravated(60), RULES["borderline"], "theorem-3", 59 * 60**59 * 1770),
        (pater(), RULES["gla"], None, None),
        (["WLL"], Rule("0", demote="all"), "demote-all.factorial", 5),
        (["WLL"], Rule("1/w", demote="all"), "demote-all.bound", 3240),
        (["WWLL"], Rule("1", demote="all"), None, None),
    ],
)
def test_a_budget_of_zero_gives_theorem_verdicts_only(rows, rule, theorem, bound):
    result = one(Matrix(rows), rule, budget=0)
    assert result.verdict == ("converges" if theorem else "undecided")
    assert (result.proof and result.proof.name, result.bound) == (theorem, bound)
    assert result.most is None or result.most.exact is result.fewest.exact is None


@pytest.mark.parametrize("rows", [["e"], ["We", "ee"], ["WL"]])
def test_a_start_that_satisfies_the_data_makes_no_error(rows):
    result = one(Matrix(rows), "gla", start=[1, 0][: len(rows[0])], budget=0)
    assert (result.proof, result.fewest.exact, result.most.exact) == (Exhaustion(1, True), 0, 0)


def test_a_search_that_is_cut_short_gives_true_bounds_and_no_value():
    result = one(aggravated(7), "borderline", budget=0.02)
    assert result.fewest.exact is result.most.exact is None
    assert result.fewest.at_least <= 463 <= result.most.at_most
    assert result.most.at_least <= 463


def test_a_full_memory_proves_nothing(monkeypatch):
    monkeypatch.setattr(search, "MEMORY", 200)
    result = one(pater(), Rule("3/4"), budget=0.3)
    assert (result.verdict, result.proof, result.fewest.exact) == ("undecided", None, None)
    assert "memory limit" in " ".join(result.tried)


def test_the_clock_is_a_backstop(monkeypatch):
    seconds = iter(range(0, 10**6, 100))
    monkeypatch.setattr(budget, "monotonic", lambda: next(seconds))
    result = audit(pater())
    assert result.timed_out
    assert [x.verdict for x in result.rules] == ["converges"] * 3 + ["undecided"]


def test_the_budget_is_counted_in_work_so_results_repeat():
    calls = []
    first = audit(aggravated(7), budget=0.2, progress=lambda *call: calls.append(call))
    assert first == audit(aggravated(7), budget=0.2)
    assert first.rules[3].verdict == "never"
    assert calls[0][0].startswith("gla")
    assert all(0 <= done < total for _, done, total in calls)


def test_numbers_too_long_to_search_with():
    result = one(pater(), "gla", start=[Fraction(1, 2**5000), 0, 0, 0, 0])
    assert result.verdict == "undecided"
    assert "bits" in result.tried[1]


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf")])
def test_bad_budget(seconds):
    with pytest.raises(InputError, match="budget"):
        audit(pater(), budget=seconds)
