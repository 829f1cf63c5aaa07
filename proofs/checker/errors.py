"""The checker's one finding."""


class Invalid(Exception):
    """A certificate does not establish its statement. The message says where it fails."""
