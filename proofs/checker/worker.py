"""The process in which cvc5 runs, so that its crash or overrun cannot take the checker along.

Its arguments are three limits. It answers each line of input, an SMT-LIB script as a JSON string,
with one line: `unsat`, `sat`, or why there is no answer.
"""

import contextlib
import faulthandler
import json
import sys

import cvc5


def decide(script: str, units: int) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("incremental", "false")
    # These two cut the resources that the hardest step of the suite needs to a third.
    solver.setOption("simplification", "none")
    solver.setOption("decision", "justification")
    solver.setOption("rlimit-per", str(units))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "step")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        if answer:  # Only the last command, (check-sat), has anything to say.
            return f"error: {answer}"
        answer = command.invoke(solver, parser.getSymbolManager()).strip()
    return answer


def main() -> None:
    units, seconds, memory = map(int, sys.argv[1:])
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    for line in sys.stdin:
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            answer = decide(json.loads(line), units)
        except RuntimeError as error:
            answer = f"error: {error}"
        faulthandler.cancel_dump_traceback_later()
        print(" ".join(answer.split()), flush=True)


if __name__ == "__main__":
    main()
