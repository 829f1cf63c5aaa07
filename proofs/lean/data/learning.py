"""A certificate's learner, in Lean and in the checker's whole numbers; and its single runs."""

import ast
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from proofs.checker.audit.learner import Learner, Move, Vector
from proofs.checker.audit.matrix import Matrix
from proofs.checker.audit.setting import Setting
from proofs.checker.ercs import Row
from proofs.checker.fields import Meter
from proofs.lean.data.literals import (
    KERNEL,
    define,
    items,
    packed,
    rational,
    slots,
    upto,
    vector,
    width_of,
)
from proofs.lean.data.sheet import Sheet, compared, limit

MOST_RUN = 400_000
"""Errors × constraints."""


class Learning:
    """`name` is the learner's in the statements, and `full` in the proofs."""

    def __init__(self, sheet: Sheet, document: Mapping[str, Any], wish: str) -> None:
        matrix = Matrix(document, Meter(), document.get("given") or [])
        self.sheet, self.setting = sheet, Setting(document, matrix, str)
        self.own = self.setting.tableaux is not None
        if self.own:
            data = "tableaux.map .tableau ++ given.map ERC.asTableau" if sheet.subject.given else ""
        else:
            data = "(ercs data).map .row" if sheet.subject.tableaux else ""
        rule = ".edcd"
        if not self.setting.edcd:
            demoted = self.setting.demote.capitalize()
            rule = f".demoting{demoted} fun l w => {_promotion(self.setting.promote)}"
        sheet.imports["Learner"] = None
        self.name = sheet.define(
            wish,
            f": Learner {sheet.n} where\n  data",
            f"{data or 'data'}\n  rule := {rule}\n  start := {vector(self.setting.start)[1:-1]}",
            "It picks its own losers." if self.own else "It is fed any row.",
        )
        self.full = sheet.full(self.name)

    def learner(self) -> Learner:
        """With a fresh allowance of work."""
        self.setting.matrix.meter.left = Meter().left
        return Learner(self.setting)

    def rivals(self, move: Move) -> list[Row]:
        """The rows that a ranking obeys if its output is the loser."""
        tableaux = self.setting.tableaux
        if not (move.loser and tableaux):
            return []
        all = [x for x in (*tableaux.winners, *tableaux.losers) if x.tableau == move.loser.tableau]
        return [compared(move.loser.marks, other.marks) for other in all]

    def run(self, numbers: Sequence[int]) -> tuple[str, list[Vector]]:
        """Defines `run`, and gives its vectors. They count from the first value of the start."""
        limit(len(numbers) * self.sheet.n, MOST_RUN, "values to follow a run")
        learner = self.learner()
        vectors = [learner.start]
        for move in learner.order(list(numbers), "an order"):
            vectors.append(learner.update(vectors[-1], move) or ())
        first = int(self.setting.start[0] * learner.unit)
        offset = max(0, -first - min(map(min, vectors)))
        width, sources = width_of(max(v) + first + offset for v in vectors), self._sources()
        entries = [
            packed([x + first + offset for x in v], width) * (max(sources) + 1) + sources[i - 1]
            for v, i in zip(vectors, [*numbers, 1], strict=True)
        ]
        run = f"Run.packed (n := {self.sheet.n}) errors {max(sources) + 1} {width} {offset}"
        return define("errors", slots(entries)) + define("run", f"{run} {learner.unit}"), vectors

    def checked(self, check: str, count: int) -> str:
        """The theorem `steps`."""
        return upto("steps", f"{check} {self.full}", count, 1500 // self.sheet.n)

    def converging(self, numbers: Sequence[int]) -> tuple[str, str]:
        """Helpers, and a proof that the learner can converge after so many errors."""
        helpers = self.run(numbers)[0] + self.checked("run.steps", len(numbers))
        return helpers, f"Run.converges steps {KERNEL}"

    def lasso(self, prefix: Sequence[int], cycle: Sequence[int], fair: bool) -> tuple[str, str]:
        helpers, vectors = self.run([*prefix, *cycle])
        helpers += define("lasso", f"Lasso.mk run {len(prefix)} {len(cycle)}")
        helpers += self.checked("lasso.checks", len(prefix) + len(cycle))
        proof = f"Lasso.errs steps {KERNEL}"
        if fair:
            rounds, points = self._fair_points(vectors[len(prefix) :], cycle)
            errors = items(map(cycle.index, dict.fromkeys(cycle)))
            proof += (
                f", Lasso.fair steps {rounds} {errors} {items(points)} {KERNEL} {KERNEL} {KERNEL}"
            )
        return helpers, f"⟨_, {proof}⟩"

    def _fair_points(self, vectors: list[Vector], cycle: Sequence[int]) -> tuple[int, list[int]]:
        """A round from which the order is settled, and points of it at which all rows are fed."""
        learner, tableaux = self.learner(), self.setting.tableaux
        moves = learner.order(list(cycle), "`cycle`")
        points, withheld = set(), set(learner.moves) - set(moves)
        erring = {move.loser.tableau for move in moves if move.loser}
        unheard = {x for x in tableaux.winners if x.tableau not in erring} if tableaux else set()
        rounds = 1 + max(max(v) - min(v) for v in vectors)
        drift = [b - a for a, b in zip(vectors[0], vectors[-1], strict=True)]
        for i, theta in enumerate(vectors[:-1]):
            late = tuple(x + rounds * d for x, d in zip(theta, drift, strict=True))
            before = len(withheld) + len(unheard)
            withheld = {move for move in withheld if learner.update(late, move)}
            unheard = {one for one in unheard if not learner.can_output(one, late)}
            if len(withheld) + len(unheard) < before:
                points.add(i)
        points = points or {0}  # A row with no L is heard anywhere.
        limit(len(points) * len(self.sheet.rows), 20_000, "pairs of a row and a point of the cycle")
        return rounds, sorted(points)

    def _sources(self) -> list[int]:
        """For each row, its place among the outcomes of all the data."""
        subject = self.sheet.subject
        if not self.own:
            return list(range(len(self.sheet.rows)))
        winners = [c == one.winner for one in subject.tableaux for c in range(len(one.candidates))]
        return [
            i for i, wins in enumerate(winners + [True, False] * len(subject.given)) if not wins
        ]


def _promotion(text: str) -> str:
    """The checker has read it. Lean's operators bind as Python's do, but for these."""
    source = text.strip().replace("^", "**")

    def show(node: ast.expr) -> str:
        match node:
            case ast.Call(func=ast.Name(id=name), args=[first, *rest]):
                others = show(rest[0] if len(rest) == 1 else ast.Call(node.func, rest, []))
                return f"({name} {show(first)} {others})"
            case ast.UnaryOp():
                return (
                    f"(-{show(node.operand)})" if type(node.op) is ast.USub else show(node.operand)
                )
            case ast.BinOp(op=ast.Pow()):
                return f"(({show(node.left)} : Rat) ^ ({ast.literal_eval(node.right)} : Int))"
            case ast.BinOp():
                sign = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}.get(type(node.op), "/")
                return f"({show(node.left)} {sign} {show(node.right)})"
        written = source[node.col_offset : node.end_col_offset]
        return written if isinstance(node, ast.Name) else rational(Fraction(written))

    return show(ast.parse(source, mode="eval").body).removeprefix("(").removesuffix(")")
