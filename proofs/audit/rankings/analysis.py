"""From data, claims and given rankings to all the findings."""

import os
from collections.abc import Iterable, Sequence

from edra_core import Erc, InputError, Matrix, stratify
from edra_core.formats import Data
from edra_core.formats.arguments import as_data
from edra_core.formats.given import given_rankings
from edra_core.formats.statements import read_ranking
from proofs.audit.conflict import find_conflict
from proofs.audit.rankings.basis import skeletal_basis
from proofs.audit.rankings.evidence import Evidence
from proofs.audit.rankings.results import Argument, Grounds, Ranking, Rankings, Sufficiency
from proofs.audit.rankings.table import Table, satisfies

MAX_CONSTRAINTS = 1000

_Source = str | os.PathLike[str]


def find_rankings(
    data: Data | Matrix,
    *,
    require: str | Iterable[str] = (),
    given: _Source | Iterable[_Source] = (),
    fixed: bool = True,
) -> Rankings:
    """Find the ranking arguments in the data, and judge each ranking in `require`.

    `given` are rankings, or a priori files, to take as known. So are a Praat grammar's fixed
    rankings, unless `fixed` is false.

    >>> found = find_rankings(Matrix(["WWL", "WLe"]), require=["C1 >> C3", "C2 >> C3"])
    >>> [one.erc.cells for one in found.basis], [one.holds for one in found.required]
    (['WLL'], [True, False])
    """
    data = as_data(data)
    if data.matrix.n > MAX_CONSTRAINTS:
        raise InputError(
            f"{data.matrix.n:,} constraints are above the limit of {MAX_CONSTRAINTS:,} for "
            "ranking arguments; use fewer"
        )
    texts = [require] if isinstance(require, str) else require
    claims = tuple(erc for text in texts for erc in read_ranking("--require", text, data))
    known, own = given_rankings(data, given, fixed=fixed)

    # A conflict within the data is not to be blamed on a given ranking.
    for matrix in (data.matrix, Matrix([*data.matrix, *known])) if known else (data.matrix,):
        if not (strata := stratify(matrix)).consistent:
            rows, m = find_conflict(matrix, strata.residue), len(data.matrix)
            conflict = Grounds(
                tuple(i for i in rows if i < m), tuple(i - m for i in rows if i >= m)
            )
            return Rankings(data, known, own, claims, conflict)

    ranking = tuple(k for stratum in strata.strata for k in stratum)
    evidence = Evidence(data.matrix, known, ranking)
    basis = skeletal_basis(evidence.table.rows, ranking)
    necessary = evidence.necessary(ranking, evidence.table.all)
    shown = set(evidence.necessary(ranking, evidence.own) if known else necessary)
    spare = {k for k in ranking if evidence.can_spare([k])}
    return Rankings(
        data,
        known,
        own,
        claims,
        conflict=None,
        ranking=ranking,
        basis=tuple(_argument(evidence, erc) for erc in basis),
        necessary=necessary,
        assumed=tuple(pair for pair in necessary if pair not in shown),
        needed=tuple(k for k in range(data.matrix.n) if k not in spare),
        needed_suffice=evidence.can_spare(spare),
        required=tuple(map(evidence.verdict, claims)),
        sufficiency=_sufficiency(data, Table(claims + known, ranking), basis) if claims else None,
    )


def _argument(evidence: Evidence, erc: Erc) -> Argument:
    grounds = evidence.grounds(erc)
    assert grounds is not None, "the evidence entails its basis"
    return Argument(erc, grounds)


def _sufficiency(data: Data, claimed: Table, basis: Sequence[Erc]) -> Sufficiency:
    top = claimed.top()
    if top.below:
        return Sufficiency(None)
    missing = tuple(erc for erc in basis if not claimed.entails(erc))
    if not missing:
        return Sufficiency(tuple(top.ranked))
    ranking = claimed.against(missing[0])
    return Sufficiency(ranking, _lost(data, ranking), missing)


def _lost(data: Data, ranking: Ranking) -> int:
    """A row that the ranking violates. Where marks tell, its loser is the best of its tableau."""
    rows = [i for i, erc in enumerate(data.matrix) if not satisfies(ranking, erc)]
    if not (pairs := data.pairs):
        return rows[0]
    rivals = (i for i in rows if pairs[i].tableau is pairs[rows[0]].tableau)
    return min(rivals, key=lambda i: [pairs[i].loser.marks[k] for k in ranking])
