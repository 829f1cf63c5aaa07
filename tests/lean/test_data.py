"""Lean's word on verdicts about data, true and false. One project serves them all."""

import random
import re
from fractions import Fraction
from itertools import permutations

import pytest

import proofs.checker
from edra_core import RULES, Rule
from edra_core.ranking import ranking_satisfies, refinements, undominated
from edra_core.rules import EDCD
from edra_core.tableau import Candidate, Tableau, is_own_error, optima
from proofs.checker import Checked
from proofs.checker.data import Names
from proofs.checker.judge import Judge
from proofs.lean import check
from proofs.lean.data.literals import items
from tests.lean import samples
from tests.lean.verdicts import BASIS, FALSE, TRUE

NAMES = ["data", "Max", '»-/ axiom bad : False "', "r", "Max"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def report(folder, lake):
    documents = [one | {"id": f"true.{name}"} for name, one in TRUE.items()]
    documents += [one | {"id": f"false.{name}"} for name, one in FALSE.items()]
    hostile = Names(BASIS["matrix"], NAMES, [samples.ATTACK] * 10, assumptions=[samples.ATTACK])
    judge, of_rows = Judge.judge, proofs.lean.data._of_rows

    def lenient(self, file):
        found = judge(self, file)
        return Checked(file, "valid", id=found.id, kind=found.kind)

    def named(document, data):
        return of_rows(document, hostile if document["matrix"] == BASIS["matrix"] else None)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Judge, "judge", lenient)
        patch.setattr(proofs.lean.data, "_of_rows", named)
        return check(samples.write_all(folder / "in", documents), folder / "out")


def test_the_checker_agrees(tmp_path):
    results = proofs.checker.check(samples.write_all(tmp_path, [*TRUE.values(), *FALSE.values()]))
    statuses = dict(zip([*TRUE, *map("false {}".format, FALSE)], results.certificates, strict=True))
    assert [(k, v.reason) for k, v in statuses.items() if v.valid == k.startswith("false")] == []


@pytest.mark.parametrize("name", TRUE)
def test_lean_accepts_each_part(report, name):
    parts = [one for one in report.claims if one.id.startswith(f"true.{name}.")]
    assert [(one.id, one.reason) for one in parts if not one.accepted] == []
    assert parts


@pytest.mark.parametrize("name", FALSE)
def test_lean_refuses_a_false_statement(report, name):
    ids = {f"false.{name}.{part}" for part in (name, re.sub(r"-\d$", "", name))}
    (verdict,) = [one for one in report.claims if one.id in ids]
    assert (verdict.status, verdict.theorem) == ("rejected", None)
    assert verdict.reason.startswith("`lake test` refuses it: while replaying")


def _cases(source):
    """Propositions of the Lean definitions, each with the answer of `edra_core`."""
    rules = {
        "Rule.edcd": EDCD,
        "(Rule.demotingAll fun _ _ => 1)": RULES["gla"],
        "(Rule.demotingAll fun l w => l / w)": Rule("l/w", demote="all"),
        "(Rule.demotingUndominated fun l w => l / (w + 1))": RULES["calibrated"],
    }
    forms = [
        Candidate(str(c), Fraction(c == 0), tuple(source.choices(range(3), k=4))) for c in range(4)
    ]
    source.shuffle(forms)
    tableau, theta = Tableau("", tuple(forms)), [Fraction(source.randrange(3), 2) for _ in range(4)]
    written = [f'⟨"", {x.frequency}, {list(x.marks)}⟩' for x in forms]
    datum, values = f'(Datum.tableau (n := 4) ⟨"", {items(written)}⟩)', f"(mark {items(theta)})"
    order = source.choice(list(permutations(range(4))))
    r = f"(ranking (n := 4) {list(order)})"
    ercs = [pair.erc for pair in tableau.pairs]
    rows = [f"(⟨{list(e.winners)}, {list(e.losers)}⟩ : ERC 4)" for e in ercs]
    yield f"ercs [{datum}] = {items(rows)}", True
    yield f"{r}.fits [{datum}]", tableau.winner in optima(order, tableau)
    yield f"∀ a b, {values} b < {values} a → {r}.above a b", order in set(refinements(theta))
    done = all(tableau.winner in optima(one, tableau) for one in refinements(theta))
    yield f"(Learner.mk [{datum}] .edcd {values}).Converged {values}", done
    for erc, row, pair in zip(ercs, rows, tableau.pairs, strict=True):
        yield f"{r}.satisfies {row}", ranking_satisfies(order, erc)
        yield f"undominated {values} {row} = {list(undominated(theta, erc))}", True
        error = f"s.outcome.possible {values} ∧ undominated {values} s.1 ≠ []"
        yield (
            f"∃ s ∈ {datum}.sources[{forms.index(pair.loser)}]?, {error}",
            is_own_error(theta, pair),
        )
        for text, rule in rules.items() if erc.winners and undominated(theta, erc) else ():
            after = items(rule.update(theta, erc))
            yield f"(List.finRange 4).map ({text}.update {values} {row}) = {after}", True
    for x in forms:
        each = f"∀ y ∈ ({items(written)} : List Candidate)"
        yield f"{each}, {r}.satisfies (erc {list(x.marks)} y.marks)", x in optima(order, tableau)


def test_the_definitions_agree_with_the_core(report, folder, lake):
    cases = [case for seed in range(12) for case in _cases(random.Random(seed))]
    assert 20 < sum(not holds for _, holds in cases) < len(cases) / 2
    lines = [
        f"example : {'' if holds else '¬ '}({text}) := by decide +kernel" for text, holds in cases
    ]
    (folder / "out" / "cases.lean").write_text(
        "\n".join(["import Proofs.Learning\nopen OT", *lines]), "utf-8"
    )
    ran = lake(folder / "out", "env", "lean", "cases.lean")
    assert (ran.returncode, ran.stdout) == (0, "")
