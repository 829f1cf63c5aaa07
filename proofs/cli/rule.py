"""`edra rule`."""


def command() -> None:
    raise NotImplementedError
