import pytest


@pytest.fixture
def steve(sim):
    """An operator in survival, at 0.5 -60 0.5 and facing south."""
    bot = sim.join("Steve")
    sim.command("op Steve")
    return bot
