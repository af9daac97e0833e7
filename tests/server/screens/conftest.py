import pytest

from wildrock.server.testing import Simulation
from wildrock.world import Difficulty, GameMode


@pytest.fixture
def sim(no_errors_logged):
    return Simulation(
        pinned_radius=1, view_distance=4, gamemode=GameMode.SURVIVAL, difficulty=Difficulty.NORMAL
    )


@pytest.fixture
def plugin(sim):
    return sim.game.plugins.install("mine", lambda plugin: None)


@pytest.fixture
def steve(sim):
    return sim.join("Steve")
