import logging
import os

import pytest
from hypothesis import settings

from wildrock.server.kit import fixture

# Kernels check no bounds unless told to. This must be set before Numba is imported.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """The test kit's entry point does this, but only where the package has been installed."""
    if not config.pluginmanager.has_plugin("wildrock"):
        config.pluginmanager.register(fixture, "wildrock")


@pytest.fixture
def no_errors_logged(caplog):
    """The server survives its own faults by logging them, so a logged error fails the test.

    One that expects an error reads it and calls `caplog.clear()`.
    """
    yield
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def sim(no_errors_logged):
    """A fresh game."""
    from wildrock.server.testing import Simulation

    return Simulation(seed=7)
