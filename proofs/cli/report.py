"""`edra report`."""


def command() -> None:
    raise NotImplementedError
