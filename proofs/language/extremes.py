"""The greatest and the least, of some numbers or over a range."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, final

from proofs.kernel.terms import INT, Refused
from proofs.language.binders import define, recursion
from proofs.language.expressions import Expr, Function, If, Int, Real, lift


@final
class Extreme:
    """Takes two or more numbers, a list of them, or a size and a function of the index."""

    def __init__(self, name: str, beats: Callable[[Expr, Expr], Expr], word: str) -> None:
        x, y, i, j, size, f = Real("x"), Real("y"), Int("i"), Int("j"), Int("N"), Function("f")
        self.of_two = define(name, [x, y], If(beats(y, x), y, x), f"the {word} of two numbers")
        self.of_integers = define(f"{name}_int", [i, j], If(beats(j, i), j, i), "as an integer")
        self.over_range = define(
            f"{name}_below",
            [size, f],
            recursion(size, f(0), lambda so_far, k: If(beats(f(k), so_far), f(k), so_far)),
            f"the {word} of f(0), …, f(N − 1), which is f(0) for any N ≤ 0",
        )

    def __call__(self, *args: Any) -> Expr:
        if len(args) == 2 and callable(args[1]):
            return self.over_range(*args)
        values = args[0] if len(args) == 1 and isinstance(args[0], list | tuple) else args
        if not values or any(map(callable, values)):
            name = self.of_two.definition.name
            raise Refused(f"write {name}(x, y, …), or {name}(size, function) for a range")
        return reduce(self._of, map(lift, values))

    def _of(self, x: Expr, y: Expr) -> Expr:
        return (self.of_integers if x.term.sort == y.term.sort == INT else self.of_two)(x, y)


maximum = Extreme("maximum", operator.gt, "greatest")
minimum = Extreme("minimum", operator.lt, "least")
