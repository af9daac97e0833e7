import pytest

from tests.server.survival.support import HOME, small_world


@pytest.fixture
def sim(no_errors_logged):
    """Smaller than the usual one, since all of this happens within a few blocks."""
    return small_world()


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=HOME)


@pytest.fixture
def sam(sim, alex):
    """On the oldest version of the game."""
    return sim.join("Sam", at=(2.5, -60, -2.5), protocol=2168)
