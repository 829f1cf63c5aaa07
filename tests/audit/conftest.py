import pytest


@pytest.fixture(autouse=True, scope="module")
def _stopped_clock():
    """Budgets count work only, so that no test depends on the speed of the machine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("proofs.audit.budget.monotonic", lambda: 0)
        yield
