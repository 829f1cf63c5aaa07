"""`edra show`."""


def command() -> None:
    raise NotImplementedError
