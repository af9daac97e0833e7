import logging

import pytest

from tests.server.nature.support import FEET, small_world


@pytest.fixture
def sim(caplog):
    """A smaller game than elsewhere. A logged error fails the test here too."""
    yield small_world()
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def alex(sim):
    return sim.join("Alex", at=(0.5, FEET, -2.5))
