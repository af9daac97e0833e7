import pytest

from tests.server.nature.support import FEET, small_world


@pytest.fixture
def sim(no_errors_logged):
    """A smaller game than elsewhere."""
    return small_world()


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=(0.5, FEET, -2.5))
