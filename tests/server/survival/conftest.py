import logging

import pytest

from tests.server.survival.support import HOME, small_world


@pytest.fixture
def sim(caplog):
    """Smaller than the usual one, since all of this happens within a few blocks."""
    yield small_world()
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=HOME)


@pytest.fixture
def sam(sim, alex):
    """On the oldest version of the game."""
    return sim.join("Sam", at=(2.5, -60, -2.5), protocol=2168)
