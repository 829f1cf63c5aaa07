"""Hypothesis strategies for ERCs, matrices, vectors, rules and orders."""

from fractions import Fraction

from hypothesis import strategies as st

from edra_core import RULES, Erc, Matrix, Rule
from edra_core.formats import Candidate, Data, Tableau

values = st.builds(Fraction, st.integers(-4, 4), st.sampled_from([1, 1, 2, 3]))
promotions = st.sampled_from(["0", "1", "1/2", "3", "l/w", "2*l/w", "l/(w+1)", "1/w", "l*l/7"])
rules = st.sampled_from(list(RULES.values())) | st.builds(
    Rule, promotions, demote=st.sampled_from(["undominated", "all"])
)


def vectors(n):
    return st.tuples(*[values] * n)


def cells(n):
    return st.lists(st.sampled_from("WLe"), min_size=n, max_size=n).map("".join)


def matrices(most=5):
    """Any matrix, consistent or not."""
    return st.integers(1, most).flatmap(
        lambda n: st.lists(cells(n), min_size=1, max_size=6).map(Matrix)
    )


@st.composite
def consistent_matrices(draw):
    """Rows that each have a W above all their Ls, and an L, under one hidden ranking."""
    n = draw(st.integers(2, 6))
    place = draw(st.permutations(range(n)))
    rows = []
    for _ in range(draw(st.integers(1, 8))):
        top = draw(st.integers(0, n - 2))
        ranked = list("e" * top + "W" + draw(cells(n - top - 1)))
        ranked[draw(st.integers(top + 1, n - 1))] = "L"
        rows.append("".join(ranked[place[k]] for k in range(n)))
    return Matrix(rows)


@st.composite
def vectors_and_ercs(draw):
    n = draw(st.integers(1, 5))
    return draw(vectors(n)), Erc(draw(cells(n)))


@st.composite
def settings_for(draw, some_matrices, *, endless=False):
    """A matrix, and a start, an order and a seed for it, as keyword arguments of `learn`."""
    matrix = draw(some_matrices)
    orders = st.sampled_from(["cyclic", "random"])
    if not endless:
        orders |= st.lists(st.integers(0, len(matrix) - 1), max_size=60)
    return {
        "matrix": matrix,
        "start": draw(st.just((Fraction(0),) * matrix.n) | vectors(matrix.n)),
        "order": draw(orders),
        "seed": draw(st.integers(0, 99)),
    }


def random_tableaux(source, *, n=None, inputs=4, candidates=4):
    """Tableaux whose winners are those of a hidden ranking. Some losers are bounded, or tie."""
    n = n or source.randint(3, 5)
    ranking, tableaux = source.sample(range(n), n), []
    for j in range(inputs):
        marks = [tuple(source.choices([0, 0, 1, 1, 2], k=n)) for _ in range(candidates)]
        best = min(range(candidates), key=lambda c: [marks[c][k] for k in ranking])
        forms = [
            Candidate(f"o{c}", Fraction((c == best) * (j + 1)), x) for c, x in enumerate(marks)
        ]
        tableaux.append(Tableau(f"i{j}", tuple(forms)))
    return Data(tuple(tableaux), tuple(f"C{k + 1}" for k in range(n)))
