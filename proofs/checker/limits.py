"""Every limit of the checker. `docs/checking.md` states them."""

BYTES = 16 * 2**20  # of one file
NESTING = 32  # of JSON lists and objects
DEPTH = 500  # of a term, as written or as derived
ARITY = 32
STRING = 10_000  # characters of a name
DIGITS = 1000  # of a written numerator or denominator
BITS = 8192  # of a computed one
WORK = 5_000_000  # for one certificate: about one unit a subterm visited or built
STEP_WORK = 250_000  # of that, for one step or for expanding the statement
PROOF_WORK = 2_000_000  # for one explicit proof; all those of a certificate get WORK again
PRINTED = 500_000  # characters of a statement
SOLVER_UNITS = 5_000_000  # Z3's repeatable resource limit, for one step
# Backstops, because Z3 does not count all that it does.
STEP_SECONDS = 30
SOLVER_MEBIBYTES = 4096
CERTIFICATE_SECONDS = 120  # for finding a theorem's missing proofs, and again for Z3
REMEMBERED = 1_000_000  # terms kept from one certificate for the next
