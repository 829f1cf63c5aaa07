"""The table of bits, against the reference."""

from random import Random

from edra_core import Erc, Matrix, ranking_satisfies, stratify
from edra_core.fast.table import Table, members, satisfies
from edra_core.fusion import negation


def test_it_ranks_and_entails_as_the_reference_does():
    for seed in range(400):
        source = Random(seed)
        n = source.randint(1, 6)
        erc, *rows = [Erc("".join(source.choices("WWLee", k=n))) for _ in range(6)]
        table, among = Table(rows, source.sample(range(n), n)), source.getrandbits(5)
        top, reference = table.top(rows=among), stratify(Matrix(rows), members(among))
        assert set(top.ranked) == {k for stratum in reference.strata for k in stratum}
        assert tuple(i for i in members(top.open) if rows[i].losers) == reference.residue
        assert satisfies(table.order, erc) == ranking_satisfies(table.order, erc)
        lost = [i for i, row in enumerate(rows) if not ranking_satisfies(table.order, row)]
        assert list(members(table.violated(table.order))) == lost
        if reference.consistent and erc.losers:
            denied = Matrix([negation(erc), *(rows[i] for i in members(among))])
            assert table.entails(erc, among) != stratify(denied).consistent
