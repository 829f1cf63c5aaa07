"""`edra run`."""


def command() -> None:
    raise NotImplementedError
