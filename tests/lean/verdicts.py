"""Certificates about data for Lean: one of each kind, and a false copy for each statement."""

import copy
import json
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored"


def stored(name):
    """Without an embedded theorem, which other tests give to Lean."""
    document = json.loads((STORED / f"{name}.json").read_text("utf-8"))
    document.get("proof", {}).pop("certificate", None)
    return document


def changed(document, **changes):
    """A double underscore goes down one level."""
    document = copy.deepcopy(document)
    for path, value in changes.items():
        *outer, last = [int(key) if key.isdigit() else key for key in path.split("__")]
        place = document
        for key in outer:
            place = place[key]
        place[last] = value
    return document


OWN, NOISE, EDCD = stored("audit-2/own"), stored("audit-2/noise"), stored("audit-2/edcd")
LASSO, WEIGHTS = stored("audit-2/lasso"), stored("audit-methods/weights")
CEILINGS, BASIS = stored("audit-methods/ceilings"), stored("rankings-1/rankings.basis")
REQUIRED, CONFLICT = stored("rankings-1/rankings.required"), stored("rankings-1/rankings.conflict")
OT, HG = stored("typology-1/ot.distance"), stored("typology-1/hg.languages")
DRIFT = changed(
    OT,
    marks=[[[0, 1], [1, 0]], [[0, 1], ["1/2", 0]], [[1, 0], [1, 1]]],
    languages=[
        {"winners": [1, 1, 1], "ranking": [1, 2]},
        {"winners": [2, 2, 1], "ranking": [2, 1]},
    ],
    order=[1, 2, 3],
    excluded=[*OT["excluded"], {"pairs": [[3, 2, 1]], "given": []}],
    shares=["0", "0", "1"],
    observed=[["0", "0"], ["0", "0"], ["0", "1"]],
    distance="1",
    prices=[["0", "0"], ["0", "0"], ["0", "1"]],
    drift={"direction": ["0", "-1"], "rate": "1"},
)
DEAD_END = changed(
    NOISE,
    kind="audit-endless",
    proof={"by": "dead-end", "fair": True, "prefix": [1], "cases": NOISE["proof"]["cases"]},
)

INCONSISTENT = changed(
    NOISE,
    matrix=["WLL", "LWW"],
    strata=None,
    conflict=[1, 2],
    start=["0", "1/2", "1/2"],
    proof=None,
)

TRUE = {
    "own": OWN,
    "edcd": EDCD,
    "noise": NOISE,
    "lasso": LASSO,
    "weights": WEIGHTS,
    "theorem-3": changed(
        WEIGHTS,
        promote="min(l, 1)*w^-1",
        start=["1/2", "0", "0", "0", "0"],
        proof={"by": "theorem", "theorem": "theorem-3", "bound": "26250"},
        most=None,
    ),
    "ceilings": CEILINGS,
    "dead-end": DEAD_END,
    "inconsistent": INCONSISTENT,
    "basis": BASIS,
    "required": REQUIRED,
    "conflict": CONFLICT,
    "contradictory": stored("rankings-1/contradictory"),
    "sufficient": stored("rankings-1/sufficient"),
    "ot": OT,
    "hg": HG,
    "fit": stored("typology-1/fit.distance"),
    "drift": DRIFT,
}

# By the part that is false. The checker must be kept from refusing these first.
FALSE = {
    "consistent": changed(INCONSISTENT, kind="audit-consistent"),
    "inconsistent": changed(CONFLICT, conflict=[1, 2]),
    "argument-1": changed(BASIS, basis__0__erc="WeLee"),
    "equivalent": changed(BASIS, basis=BASIS["basis"][:2]),
    "minimal": changed(BASIS, basis=[*BASIS["basis"], {"erc": "eLWee", "rows": [1, 5]}]),
    "necessary": changed(BASIS, above__2=[4]),
    "needed": changed(BASIS, needed=[1, 3]),
    "follows-2": changed(REQUIRED, required__1={"erc": "eWeLe", "holds": True, "rows": [1]}),
    "does-not-follow-2": changed(REQUIRED, required__1__erc="WLeee"),
    "sufficient": changed(REQUIRED, together__verdict="sufficient"),
    "contradictory": changed(REQUIRED, together__verdict="contradictory", required=[]),
    "insufficient": changed(REQUIRED, together__row=1),
    "converges": changed(WEIGHTS, proof__bound="27", most=None),
    "converges-2": changed(CEILINGS, proof__bound="4", most=None),
    "converges-3": changed(WEIGHTS, proof__weights=["0"] * 5, proof__bound="0", most=None),
    "most": changed(EDCD, most=EDCD["fewest"], mean_trials=None),
    "fewest": changed(EDCD, fewest=EDCD["most"]),
    "mean-trials": changed(OWN, mean_trials="6"),
    "never": changed(NOISE, promote="0"),
    "never-2": changed(OWN, kind="audit-never"),
    "never-with-noise": changed(NOISE, start=["9", "7", "5", "3", "1"]),
    "endless": changed(NOISE, kind="audit-endless", promote="0")
    | {"proof": {"by": "lasso", "prefix": [], "cycle": [1]}},
    "can-converge": changed(LASSO, converging=LASSO["converging"][:1], fewest=None),
    "dead-end": changed(DEAD_END, promote="0"),
    "exact": changed(OT, languages=OT["languages"][:1], kind="typology-languages"),
    "exact-2": changed(HG, model="ot", languages__1__ranking=[1, 2]),
    "exact-3": changed(HG, languages=HG["languages"][::2]),
    "by-ranking": changed(HG, languages__1__ranking=[1, 2]),
    "least": changed(OT, distance="1/4"),
    "drift": changed(DRIFT, drift__rate="2"),
}
