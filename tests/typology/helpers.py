"""Seeded tableaux, and their languages by brute force."""

from fractions import Fraction
from itertools import permutations, product
from random import Random

import z3

from edra_core.formats import Data
from edra_core.tableau import Candidate, Tableau
from tests.rankings.helpers import obeys


def tableaux(*inputs):
    """Each input is a list of (frequency, marks)."""
    content = tuple(
        Tableau(
            f"i{j}",
            tuple(Candidate(f"o{c}", Fraction(f), tuple(m)) for c, (f, m) in enumerate(rows)),
        )
        for j, rows in enumerate(inputs)
    )
    return Data(content, tuple(f"C{k + 1}" for k in range(len(inputs[0][0][1]))))


def random_data(seed, most=5, frequencies=(0, 0, 1, 3)):
    """With ties, inputs that repeat another's differences, and some fractions and rewards."""
    source = Random(seed)
    n, values = source.randint(2, most), [0, 0, 1, 1, 2, *[Fraction(1, 2), -1] * (seed % 5 == 0)]
    inputs = []
    for _ in range(source.randint(1, most - 1)):
        rows = [source.choices(values, k=n) for _ in range(source.randint(1, 4))]
        if inputs and source.random() < 0.2:
            rows = [[x + 1 for x in marks] for _, marks in reversed(inputs[0])]
        rows += rows[:1] * (source.random() < 0.2)
        inputs.append([(source.choice(frequencies), marks) for marks in rows])
    return tableaux(*inputs)


def optima(tableau, ranking):
    scores = [[form.marks[k] for k in ranking] for form in tableau.candidates]
    return tuple(c for c, score in enumerate(scores) if score == min(scores))


def heaviest(tableau, weights):
    costs = [
        sum(w * x for w, x in zip(weights, form.marks, strict=True)) for form in tableau.candidates
    ]
    return tuple(c for c, cost in enumerate(costs) if cost == min(costs))


def by_permutations(data, given=()):
    return {
        tuple(optima(tableau, ranking) for tableau in data.tableaux)
        for ranking in permutations(range(len(data.constraints)))
        if all(obeys(ranking, cells) for cells in given)
    }


def by_z3(data, given=()):
    weights, solver, found = z3.RealVector("w", len(data.constraints)), z3.SimpleSolver(), set()
    solver.add(*(w > 0 for w in weights))
    solver.add(*(weights[cells.index("W")] > weights[cells.index("L")] for cells in given))
    options = []
    for tableau in data.tableaux:
        marks = [form.marks for form in tableau.candidates]
        cost = {
            m: z3.Sum([z3.RealVal(str(x)) * w for x, w in zip(m, weights, strict=True)])
            for m in marks
        }
        options.append(
            {
                tuple(c for c, x in enumerate(marks) if x == m): z3.And(
                    [cost[m] < cost[x] for x in cost if x != m]
                )
                for m in cost
            }
        )
    for language in product(*options):
        if solver.check(*(one[c] for one, c in zip(options, language, strict=True))) == z3.sat:
            found.add(language)
    return found


def listed(found):
    return [
        tuple(tuple(one.equals[c]) for one, c in zip(found.contests, language.winners, strict=True))
        for language in found.languages
    ]


def fits(data, language):
    return all(
        not tableau.attested or all(tableau.candidates[c].frequency for c in winners)
        for tableau, winners in zip(data.tableaux, language, strict=True)
    )
