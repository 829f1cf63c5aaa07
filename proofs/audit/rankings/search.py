"""From data, claims and given rankings to all the findings."""

from collections.abc import Iterable, Sequence

from edra_core import Erc, InputError, Matrix, stratify
from edra_core.fast.table import Table, satisfies
from edra_core.formats import Data
from edra_core.formats.arguments import as_data
from edra_core.formats.given import Given, Sources, given_rankings
from edra_core.formats.statements import EXAMPLE, read_ranking
from edra_core.fusion import fuse, weakens
from proofs.audit.conflict import find_conflict
from proofs.audit.consistency import weighting
from proofs.audit.rankings.basis import skeletal_basis
from proofs.audit.rankings.grounds import Evidence
from proofs.audit.rankings.needs import find_needs
from proofs.audit.rankings.notebook import Rankings
from proofs.audit.rankings.result import Argument, Grounds, Ranking, Sufficiency

MAX_CONSTRAINTS = 1000


def find_rankings(
    data: Data | Matrix,
    *,
    require: str | Iterable[str] = (),
    given: Sources = (),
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
    texts = (
        [require] if isinstance(require, str) or not isinstance(require, Iterable) else [*require]
    )
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"`require` takes a text, or a list of texts; {EXAMPLE}")
    claims = tuple(erc for text in texts for erc in read_ranking("--require", text, data))
    return rankings_under(data, given_rankings(data, given, fixed=fixed), claims)


def rankings_under(data: Data, given: Given, claims: tuple[Erc, ...] = ()) -> Rankings:
    if data.matrix.n > MAX_CONSTRAINTS:
        raise InputError(
            f"{data.matrix.n:,} constraints are above the limit of {MAX_CONSTRAINTS:,} for "
            "ranking arguments; use fewer"
        )
    known, own = given

    # A conflict within the data is not to be blamed on a given ranking.
    for matrix in (data.matrix, Matrix([*data.matrix, *known])) if known else (data.matrix,):
        if not (strata := stratify(matrix)).consistent:
            rows, m = find_conflict(matrix, strata.residue), len(data.matrix)
            conflict = Grounds(
                tuple(i for i in rows if i < m), tuple(i - m for i in rows if i >= m)
            )
            weights = weighting(data, known) if conflict.rows else None
            return Rankings(data, known, own, claims, conflict, weights)

    ranking = tuple(k for stratum in strata.strata for k in stratum)
    evidence = Evidence(data.matrix, known, ranking)
    basis = skeletal_basis(evidence.table.rows, ranking)
    necessary = evidence.necessary(ranking, evidence.table.all)
    shown = set(evidence.necessary(ranking, evidence.own) if known else necessary)
    needs = find_needs(data, known, ranking)
    return Rankings(
        data,
        known,
        own,
        claims,
        conflict=None,
        ranking=ranking,
        basis=tuple(_argument(evidence, data, known, erc) for erc in basis),
        necessary=necessary,
        assumed=tuple(pair for pair in necessary if pair not in shown),
        needed=needs.needed,
        needed_suffice=needs.suffice,
        needed_by_variants=needs.by_variants,
        required=tuple(map(evidence.verdict, claims)),
        sufficiency=_sufficiency(data, Table(claims + known, ranking), basis) if claims else None,
    )


def _argument(evidence: Evidence, data: Data, given: Sequence[Erc], erc: Erc) -> Argument:
    grounds = evidence.grounds(erc)
    assert grounds is not None, "the evidence entails its basis"
    cited = [data.matrix.rows[i] for i in grounds.rows] + [given[i] for i in grounds.given]
    assert weakens(erc, fuse(cited)), "the reference agrees"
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
