"""Results as JSON values, for scripts and for certificates. Rows and columns count from 1."""

from collections.abc import Iterable
from fractions import Fraction

from edra_core.formats import Data
from edra_core.support.phrases import exact
from proofs.audit.certificates import Fields, from_one
from proofs.audit.convergence.results import (
    Audit,
    ByTheorem,
    Cases,
    Ceiling,
    Chain,
    Conflict,
    DeadEnd,
    Exhaustion,
    Lasso,
    Refutation,
    RuleAudit,
    Split,
)
from proofs.checker.audit.naming import matrix_hash


def audit_fields(result: Audit) -> Fields:
    """What `edra audit --json` writes."""
    data, conflict = result.data, result.conflict
    return {
        "constraints": data.constraints,
        "ercs": len(data.matrix),
        "hash": matrix_hash([row.cells for row in data.matrix]),
        "inputs": data.inputs,
        "inputs_without_winner": data.inputs_without_winner,
        "inputs_with_variation": data.inputs_with_variation,
        "consistent": result.consistent,
        "ties": from_one(data.ties),
        "strata": result.strata and [[data.constraints[k] for k in part] for part in result.strata],
        "conflict": conflict and from_one(conflict.rows),
        "conflict_labels": conflict and [data.label(i) for i in conflict.rows],
        "notes": data.notes,
        "start": [exact(value) for value in result.start],
        "rules": [_rule_fields(data, one) for one in result.rules],
        "timed_out": result.timed_out,
    }


def _rule_fields(data: Data, result: RuleAudit) -> Fields:
    fewest, most, proof = result.fewest, result.most, proof_fields(result)

    def labels(order: Iterable[int] | None) -> list[str] | None:
        return None if order is None or not any(data.labels) else [data.label(i) for i in order]

    for key in ("prefix", "cycle", "withheld"):
        if proof and key in proof:
            proof[f"{key}_labels"] = labels(getattr(result.proof, key))
    return {
        "rule": result.rule.name,
        "promote": result.rule.promote.text,
        "demote": result.rule.demote,
        "verdict": result.verdict,
        "fair": result.fair,
        "bound": None if result.bound is None else exact(result.bound),
        "fewest_errors": fewest and fewest.exact,
        "most_errors": most and most.exact,
        "fewest_errors_at_least": fewest and fewest.at_least,
        "fewest_errors_at_most": fewest and fewest.at_most,
        "most_errors_at_least": most and most.at_least,
        "shortest_order": from_one(fewest.order) if fewest and fewest.order is not None else None,
        "longest_order": from_one(most.order) if most and most.order is not None else None,
        "shortest_order_labels": labels(fewest.order if fewest else None),
        "longest_order_labels": labels(most.order if most else None),
        "proof": proof,
        "sampled": result.sampled and result.sampled.fields(),
        "tried": result.tried,
    }


def proof_fields(result: RuleAudit) -> Fields | None:
    match result.proof:
        case ByTheorem(name=name, scale=scale, floors=floors, weights=weights):
            fields: Fields = {"by": "theorem", "theorem": name, "scale": scale and exact(scale)}
            if floors and weights:
                fields |= {"floors": _exact(floors), "weights": _exact(weights)}
            return fields
        case Ceiling(vectors=ceilings, weights=weights):
            listed = [_exact(vector) for vector in ceilings]
            return {"by": "ceilings", "ceilings": listed, "weights": _exact(weights)}
        case Chain(groups=groups, refutation=refutation):
            fused = [from_one(group) for group in groups]
            return {"by": "fusions", "groups": fused, **_multipliers(refutation)}
        case Exhaustion(vectors=vectors):
            return {"by": "exhaustion", "vectors": vectors}
        case Conflict():
            return {"by": "conflict"}
        case Cases() as cases:
            return {"by": "cases", "cases": _cases(cases)}
        case DeadEnd(prefix=prefix, cases=cases):
            begins = from_one(prefix)
            return {"by": "dead-end", "fair": True, "prefix": begins, "cases": _cases(cases)}
        case Lasso(prefix=prefix, cycle=cycle, withheld=withheld):
            rows = {"prefix": prefix, "cycle": cycle, "withheld": withheld}
            parts = {key: from_one(part) for key, part in rows.items()}
            return {"by": "lasso", "fair": not withheld, **parts}
    return None


def _cases(cases: Cases) -> list[Fields]:
    return [
        {"split": step.row + 1} if isinstance(step, Split) else _multipliers(step)
        for step in cases.steps
    ]


def _multipliers(refutation: Refutation) -> Fields:
    return {"multipliers": [[h + 1, k + 1, exact(y)] for h, k, y in refutation.multipliers]}


def _exact(values: Iterable[Fraction]) -> list[str]:
    return [exact(value) for value in values]
