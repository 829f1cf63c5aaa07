"""The condition `rcd` is met by what the procedure computes, on any matrix."""

from edra_core import Matrix
from proofs.claims.beyond.rcd import SOURCE
from proofs.kernel.terms import BOOL
from proofs.language import And, Expr, Function, If, Implies, Value, count, define, forall
from proofs.language.sizes import n
from proofs.tactics import Fact, Proof
from proofs.theory.strata import left_at, rcd, stage, waits
from proofs.theory.sums import i, j, k
from proofs.theory.values import matrix_model
from proofs.verdict.claim import claim
from proofs.verdict.evaluate import Model, assign

left = Function("left", 2, BOOL)
"""`left[j]` has the constraints that the stages before j have not placed."""


def _passed(stages: Value, k: Expr) -> Expr:
    return count(stages, lambda j: left(j + 1, k))


stratum = define("stratum", [k], _passed(n, k), "how many of the n stages leave k unplaced")
_all_left = forall(n, lambda k: left(0, k))
_stages = forall(
    n, lambda j: forall(n, lambda k: left(j + 1, k) == And(left(j, k), waits(left[j], k)))
)


def _stops_half_way() -> list[Model]:
    sets = [[k >= min(j, 2) for k in range(4)] for j in range(5)]
    return [{**matrix_model(Matrix(["WLee", "eWLe", "eeWL", "eeLW"])), **assign({left: sets})}]


@claim(
    "rcd.stages",
    source=SOURCE,
    statement="On any matrix, begin with all the constraints left, and at each of n stages keep "
    "just those that are an L of a row with no W placed yet. Number each constraint by how many "
    "stages keep it. Those numbers meet the condition rcd.",
    given={"all are left at first": _all_left, "stages": _stages},
    then=rcd(stratum),
    examples=_stops_half_way,
    note="The hypotheses only define each set from the one before. So on every matrix, consistent "
    "or not, the claims that assume rcd(s) apply to what the procedure computes.",
)
def stages(proof: Proof) -> Fact:
    column = proof.fix(k, below=n)
    so_far = _passed(j, k)
    counted = column.fix(i, below=n + 1).induct(
        "once placed, a constraint stays placed",
        And(
            so_far >= 0,
            If(left(j, k), so_far == j, so_far < j),
            Implies(i <= j, left(i, k) == (so_far >= i)),
        ),
        on=j,
        upto=n,
        by=[_all_left, _stages],
    )
    sets = column.fix(i, below=n + 1).have(
        "so its number tells at which stages it is left",
        And(stratum(k) >= 0, stratum(k) <= n, left(i, k) == (stratum(k) >= i)),
        by=[counted.at(n)],
    )
    now = proof.fix(j, below=n)
    same = now.have(
        "the sets are the same",
        forall(
            n, lambda k: And(left(j, k) == (stratum(k) >= j), left(j + 1, k) == (stratum(k) > j))
        ),
        by=[sets],
    )
    here = now.fix(k, below=n)
    waiting = here.have(
        "so the same constraints wait",
        waits(left[j], k) == waits(left_at(j, stratum), k),
        by=[same],
    )
    each = here.have("each stage is RCD's", stage(j, k, stratum), by=[same, waiting, _stages])
    in_range = column.have(
        "the numbers run from 0 to n", And(stratum(k) >= 0, stratum(k) <= n), by=[sets.at(0)]
    )
    return proof.qed(by=[in_range, each])
