"""The root of every exception that edra raises on purpose."""


class EdraError(Exception):
    """Anything that edra refuses. The message is written for the user."""


class InputError(EdraError, ValueError):
    """Bad input. The message gives the cause, the place and the remedy."""
