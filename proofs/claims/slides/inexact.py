"""Which updates under beam search are violations, and what happens when they are not."""

from collections.abc import Mapping, Sequence
from typing import Any

from edra_core.perceptron import Perceptron
from proofs.claims.slides.perceptron import dot_is_linear
from proofs.kernel.terms import BOOL
from proofs.language import (
    And,
    Expr,
    Function,
    Implies,
    Int,
    Not,
    Or,
    Value,
    define,
    exists,
    forall,
)
from proofs.language.sizes import T, m, n
from proofs.tactics import Fact, Proof
from proofs.theory.instances import linear
from proofs.theory.sums import f, g, t, v
from proofs.theory.values import size_in, value_in
from proofs.theory.vectors import difference, dot, u, violation, w
from proofs.verdict.claim import claim, confirm
from proofs.verdict.evaluate import Model, assign

weights, features, kept = Function("w"), Function("Φ", 2), Function("kept", 1, BOOL)
wrong = Function("wrong", 1, BOOL)
"""At each position, whether the best prefix in the beam is not the gold one."""
gold, best, now, picked = Int("y"), Int("z"), Int("now"), Int("picked")


def _score(candidate: Value) -> Expr:
    return dot(weights, features[candidate])


def _outscores(i: Expr, j: Expr) -> Expr:
    return Implies(And(kept(i), Not(kept(j))), _score(i) >= _score(j))


def _no_worse_than_picked(t: Expr) -> Expr:
    return Implies(wrong(t), dot(weights, difference[picked]) <= dot(weights, difference[t]))


def _is_violation(t: Expr) -> Expr:
    return And(wrong(t), violation(weights, difference[t]))


_BEAM = {
    "the gold prefix y is a candidate": And(gold >= 0, gold < m),
    "the beam keeps the highest": forall(m, lambda i: forall(m, lambda j: _outscores(i, j))),
    "z is in the beam": And(best >= 0, best < m, kept(best)),
    "z is its best": forall(m, lambda i: Implies(kept(i), _score(best) >= _score(i))),
    "(y, z) is the pair of one position": And(
        now >= 0,
        now < T,
        wrong(now) == (best != gold),
        forall(n, lambda k: difference(now, k) == features(gold, k) - features(best, k)),
    ),
    "max-violation picks": Implies(
        exists(T, wrong),
        And(picked >= 0, picked < T, wrong(picked), forall(T, _no_worse_than_picked)),
    ),
}


@claim(
    "perceptron.beam-violation",
    source="slides (4)",
    statement="Where the gold prefix y falls off the beam, the best prefix z in the beam is a "
    "violation: it is wrong, and scores at least as high. So it is wherever y is a candidate and z "
    "is not y. And the pair that max-violation picks, among the positions whose best prefix is "
    "wrong, is then a violation too.",
    given=_BEAM,
    then=Implies(Or(Not(kept(gold)), best != gold), And(_is_violation(now), _is_violation(picked))),
)
def beam_violation(proof: Proof) -> Fact:
    ahead = proof.have(
        "z scores at least as y does", _score(best) >= _score(gold), by=_BEAM.values()
    )
    parts = {u: weights, v: features[gold], f: features[best], g: difference[now]}
    return proof.qed(by=[ahead, proof.cite(dot_is_linear, parts), *_BEAM.values()])


FEATURES = {
    "A": (0, 0, 0),
    "B": (1, 0, 0),
    "AA": (2, 0, 1),
    "AB": (2, 0, -1),
    "BA": (1, 0, 0),
    "BB": (1, 1, 0),
}
"""One sentence of two words, whose gold tags are BB: Φ of each prefix."""
SEPARATOR = (1, 2, 0)
_RIVALS = [tags for tags in FEATURES if not "BB".startswith(tags)]


def _gap(tags: str) -> list[int]:
    return [y - z for y, z in zip(FEATURES["BB"[: len(tags)]], FEATURES[tags], strict=True)]


_scores = {
    tags: define(f"score{tags}", [t], linear(row, w[t]), f"w·Φ({tags}), with Φ({tags}) = {row}")
    for tags, row in FEATURES.items()
}


def _beam_of_one(tags: str) -> Expr:
    """Each tag is the better one after those before it. A tie goes to A."""
    prefers_b = [_scores[tags[:i] + "B"](t) > _scores[tags[:i] + "A"](t) for i in range(2)]
    return And(*(b if tag == "B" else Not(b) for tag, b in zip(tags, prefers_b, strict=True)))


_finds = {
    tags: define(f"finds{tags}", [t], _beam_of_one(tags), f"a beam of 1 finds {tags} at time t")
    for tags in FEATURES
    if len(tags) == 2
}


def _standard_update(t: Expr) -> Expr:
    def moves(tags: str) -> Expr:
        return And(*(w(t + 1, k) == w(t, k) + x for k, x in enumerate(_gap(tags))))

    return And(*(Implies(finds(t), moves(tags)) for tags, finds in _finds.items()))


def _alternates(t: Expr) -> Expr:
    def leads_to(tags: str, following: str) -> Expr:
        beyond = Implies(t >= 1, linear(_gap(tags), w[t]) > 0)
        return And(_finds[tags](t), _finds[following](t + 1), beyond)

    return Or(leads_to("AA", "AB"), leads_to("AB", "AA"))


def _replay_cycle(model: Model) -> Mapping[str, Any]:
    def added(x: Sequence[str], i: int, previous: str | None, tag: str) -> dict[int, int]:
        before = FEATURES[previous] if previous else (0, 0, 0)
        return {k: FEATURES[(previous or "") + tag][k] - before[k] for k in range(3)}

    def train(update: str) -> Perceptron:
        return Perceptron("AB", added, beam=1, update=update)

    learner, cycle = train("standard"), []
    for time in size_in(model, T):
        update = learner.learn("xx", "BB")
        same = all(learner.weights.get(k, 0) == value_in(model, w, time + 1, k) for k in range(3))
        confirm(update is not None and same, "the reference perceptron makes this run")
        confirm(update and update.violation == (time == 0), "only its first update is a violation")
        cycle.append(update and "".join(update.predicted))
    early = list(train("early").train([("xx", "BB")], epochs=20))
    return {
        "features": FEATURES,
        "gold": "BB",
        "separator": SEPARATOR,
        "predictions": cycle,
        "updates that the early update needs": len(early),
    }


_from_zero = And(*(w(0, k) == 0 for k in range(3)))
_standard = forall(T, _standard_update)
_separator = And(*(u(k) == x for k, x in enumerate(SEPARATOR)))


@claim(
    "perceptron.standard-update",
    source="slides (4)",
    statement="Violations are needed. On one sentence of two words with the gold tags BB, which u "
    "separates from every wrong prefix, a beam of 1 with the full-sequence update finds "
    "AA, AB, AA, AB, … for ever, and no update after the first is a violation.",
    given={"from zero": _from_zero, "standard updates": _standard, "the separator": _separator},
    then=And(
        *(linear(_gap(tags), u) >= 1 for tags in _RIVALS), _finds["AA"](0), forall(T, _alternates)
    ),
    scope="instance",
    examples=lambda: [assign({T: 6})],
    cross_check=_replay_cycle,
    note="It is the predictions that cycle. The weights cannot: on separable data each update "
    "raises u·w. The effect is known from Huang, Fayong and Guo (2012).",
)
def standard_update(proof: Proof) -> Fact:
    drift = proof.induct(
        "w is (−t, t, 0) or (−t, t, −1), in turn",
        And(w(t, 0) == -t, w(t, 1) == t, Or(w(t, 2) == 0, w(t, 2) == -1)),
        on=t,
        upto=T,
        by=[_standard],
    )
    return proof.qed(by=[drift, _standard])
