"""The two ways in which a certificate fails to be valid."""


class Invalid(Exception):
    """A certificate does not establish its statement. The message says where it fails."""


class Undecided(Exception):
    """Nothing was found wrong, but steps are left open. The message names them."""
