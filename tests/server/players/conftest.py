import pytest


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=(0.5, -60, 0.5))


@pytest.fixture
def sam(sim, alex):
    """Two blocks from Alex, on the oldest version of the game."""
    return sim.join("Sam", at=(2.5, -60, 0.5), protocol=2168)
