"""`edra audit`."""


def command() -> None:
    raise NotImplementedError
