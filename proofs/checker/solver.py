"""Having Z3 decide the steps for which no explicit proof was found. Only `unsat` counts."""

from collections.abc import Mapping
from time import monotonic

from proofs.checker import limits
from proofs.checker.errors import Invalid, Undecided


def require_unsat(scripts: Mapping[int, str]) -> None:
    deadline = monotonic() + limits.CERTIFICATE_SECONDS
    left: dict[int, str] = {}
    for step, script in scripts.items():
        answer = _ask(script) if monotonic() < deadline else "no time was left for it"
        if answer == "sat":
            raise Invalid(f"step {step}: Z3 finds that it does not follow from its premises")
        if answer != "unsat":
            left[step] = answer
    if left:
        steps = ", ".join(f"step {step}" for step in left)
        reasons = "; ".join(sorted({*left.values()}))
        raise Undecided(f"no explicit proof was found, and Z3 did not decide {steps}: {reasons}")


def _ask(script: str) -> str:
    try:
        import z3
    except ImportError:
        return "it is not installed; run `pip install z3-solver`"
    try:
        solver = z3.Solver(ctx=z3.Context())  # A new one, so that no earlier step sways the answer.
        solver.set(rlimit=limits.SOLVER_UNITS, timeout=1000 * limits.STEP_SECONDS, ctrl_c=False)
        solver.set(max_memory=limits.SOLVER_MEBIBYTES)
        solver.from_string(script)
        answer = solver.check()
    except z3.Z3Exception as error:
        return f"it fails ({error})"
    return f"it gives up ({solver.reason_unknown()})" if answer == z3.unknown else str(answer)
