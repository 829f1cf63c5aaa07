import pytest

from edra_core import InputError
from edra_core.formats import read_data


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name that tells nothing, and read it."""

    def read(content, **options):
        path = tmp_path / "data"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_data(path, **options)

    return read


@pytest.fixture
def refusal(read):
    """The message with which the content is refused."""

    def refusal(content, **options):
        with pytest.raises(InputError) as caught:
            _ = read(content, **options).matrix
        return str(caught.value)

    return refusal
