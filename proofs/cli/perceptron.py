"""`edra perceptron`."""


def command() -> None:
    raise NotImplementedError
