"""`edra verify`."""


def command() -> None:
    raise NotImplementedError
