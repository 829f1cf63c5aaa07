"""The two ways in which a certificate fails to be valid."""


class Invalid(Exception):
    """A certificate does not establish its statement. The message says where it fails."""


class Undecided(Exception):
    """Nothing was found wrong, but cvc5 left steps open. The message names them."""
