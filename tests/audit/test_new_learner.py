"""A learner that edra does not know is run, sampled and audited with no other change."""

import pytest

from edra_core import InputError, Learner, Matrix, diagonal, learn, pater, undominated
from edra_core.formats import read_data
from edra_core.running import run_learner
from edra_core.sampling import sample_runs
from proofs.audit import audit, write_certificates
from proofs.report import data_page
from tests.audit.helpers import extremes
from tests.core.test_own_losers import BOUNDED


class Minimal(Learner):
    """Demote just the highest L."""

    name = "minimal"
    relative = True

    def update(self, theta, erc):
        highest = max(undominated(theta, erc), key=theta.__getitem__)
        return tuple(value - (k == highest) for k, value in enumerate(theta))


class Floored(Learner):
    """No value falls below −1."""

    name = "floored"

    def update(self, theta, erc):
        demoted = undominated(theta, erc)
        return tuple(max(-1, value - (k in demoted)) for k, value in enumerate(theta))


class Additive(Learner):
    """The perceptron: the Ws must outweigh the Ls together."""

    name = "additive"

    def is_error(self, theta, erc):
        return sum(theta[h] for h in erc.winners) <= sum(theta[k] for k in erc.losers)

    def update(self, theta, erc):
        return tuple(x + (c == "W") - (c == "L") for x, c in zip(theta, erc.cells, strict=True))


def test_it_is_run_sampled_and_audited(tmp_path):
    matrix, learner = Matrix(["WLLe", "eWLL", "eeWL"]), Minimal()
    reference = learn(matrix, learner)
    assert run_learner(matrix, learner).final == reference.final
    assert run_learner(matrix, learner, trace=tmp_path / "t.csv").errors == reference.errors
    fewest, most = extremes(matrix, learner, [0] * 4)
    sample = sample_runs(matrix, learner, runs=30)
    assert sample.converged
    assert fewest <= sample.errors_min <= sample.errors_max <= most
    found = audit(matrix, rules=[learner, "demotion"])
    one = found.rules[0]
    assert (one.verdict, one.fewest.exact, one.most.exact) == ("converges", fewest, most)
    assert one.sampled.converged
    assert "minimal" in data_page(found)
    assert write_certificates(found, tmp_path)[1].not_covered == (
        "the checker does not know this learner",
    )


def test_it_picks_its_own_losers():
    (one,) = audit(read_data(BOUNDED), rules=Minimal()).rules
    assert (one.verdict, one.fewest.exact, one.most.exact) == ("converges", 10, 10)


def test_vectors_are_not_merged_by_a_shift_that_matters():
    verdicts = [audit(diagonal(n), rules=Floored(), sample=False).rules[0].verdict for n in (2, 3)]
    assert verdicts == ["converges", "never"]


def test_with_its_own_errors_it_may_converge_where_no_ranking_fits():
    gang = Matrix(["WLe", "WeL", "LWW"])
    assert run_learner(gang, Additive()).converged
    assert sample_runs(gang, Additive(), runs=5).converged
    found = audit(gang, rules=[Additive(), "gla"], budget=0.5)
    assert not found.consistent
    assert [one.verdict for one in found.rules] == ["converges", "never"]
    with pytest.raises(InputError, match="choose --losers any"):
        run_learner(read_data(BOUNDED), Additive())


def test_an_inexact_update_is_refused():
    class Inexact(Minimal):
        def update(self, theta, erc):
            return tuple(0.5 for _ in theta)

    with pytest.raises(InputError, match="one int or Fraction a constraint"):
        run_learner(pater(), Inexact())
