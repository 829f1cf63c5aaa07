"""What is assumed about Magri's main paper, of which only the appendices are at hand."""

DEFINITION_9 = (
    "Definition (9) is read as: a ranking satisfies an ERC when every L is outranked by some W."
)
MATRIX_26 = "Matrix (26) is taken to be the diagonal WLee eWLe eeWL. This is an inference."
MATRIX_42 = (
    "Matrix (42) is read as WLWee eWLWe eeWLW eeeWL, which with the rule gla yields (102) exactly."
)
