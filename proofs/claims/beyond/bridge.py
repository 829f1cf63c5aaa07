"""Between the two sources: when an update of the ranking learner is a violation."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from edra_core import RULES, Erc
from proofs.language import (
    And,
    Expr,
    Implies,
    Not,
    Real,
    count,
    define,
    total,
)
from proofs.language.sizes import n
from proofs.tactics import Fact, Proof
from proofs.theory.ercs import W, e, entries, equals, top_winner, undominated, winners
from proofs.theory.maxima import highest_is_highest, is_w
from proofs.theory.runs import step
from proofs.theory.sums import P, counting, k, least_is_least, scaled, v
from proofs.theory.values import erc_in, vector_in
from proofs.theory.vectors import dot, violation
from proofs.verdict.claim import claim, confirm
from proofs.verdict.evaluate import Model

p = Real("p")


def _is_demoted(k: Expr) -> Expr:
    return undominated(v, e, k)


_demoted = count(n, _is_demoted)
update_vector = define(
    "ā",
    [k],
    step(W(e(k)), p, undominated(v, e, k)),
    "entry k of the update of the values v on the ERC e",
)


@claim(
    "perceptron.bridge",
    source="both sources",
    statement="An update that demotes the undominated Ls and promotes by l/w is a violation in the "
    "perceptron's sense: the product of the values with the update vector is at most 0.",
    given={"promotion l/w": p * winners(e) == _demoted},
    then=violation(v, update_vector),
)
def bridge(proof: Proof) -> Fact:
    entries = total(n, update_vector)
    sign = proof.fix(k, below=n).have(
        "with a W, the promotion is not negative",
        Implies(is_w(k), p >= 0),
        by=[counting(proof, is_w), counting(proof, _is_demoted)],
    )
    level = top_winner(v, e)
    between = proof.fix(k, below=n).have(
        "the highest W lies between the other Ws and the demoted Ls",
        And(Implies(is_w(k), v(k) <= level), Implies(_is_demoted(k), level <= v(k))),
        by=[proof.cite(highest_is_highest, {P: is_w}), least_is_least],
    )
    return proof.calc(
        dot(v, update_vector),
        ("put that value for each of them", "<=", level * entries, sign, between),
        ("the entries add up to p·w − l", "==", level * (p * winners(e) - _demoted)),
        ("which is 0", "==", 0),
    )


def _replay_calibrated(model: Model) -> Mapping[str, Any]:
    theta = vector_in(model, v)
    after = RULES["calibrated"].update(theta, erc_in(model))
    product = sum(x * (y - x) for x, y in zip(theta, after, strict=True))
    confirm(product > 0, "the reference update is no violation")
    return {"θ·ā": product}


_LW = {
    "the ERC LW": equals(e, entries(Erc("LW"))),
    "the values": equals(v, [-1, Fraction(-3, 2)]),
}


@claim(
    "perceptron.bridge.calibrated",
    source="both sources",
    statement="Not so for the promotion l/(w+1): the update on LW at (−1, −3/2) is no violation.",
    given={**_LW, "promotion l/(w+1)": p * (winners(e) + 1) == _demoted},
    then=Not(violation(v, update_vector)),
    scope="instance",
    cross_check=_replay_calibrated,
)
def calibrated_is_none(proof: Proof) -> Fact:
    products = [
        scaled(proof, v(k), update_vector(k), x)
        for k, x in enumerate([Fraction(-1), Fraction(1, 2)])
    ]
    return proof.qed(
        "write it out",
        by=[*proof.hypotheses, scaled(proof, p, winners(e) + 1, 2), *products],
        finite={n: 2},
    )
