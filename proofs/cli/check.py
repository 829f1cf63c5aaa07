"""`edra check`."""


def command() -> None:
    raise NotImplementedError
