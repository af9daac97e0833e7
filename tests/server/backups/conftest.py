import pytest

from wildrock.server.testing import Simulation


@pytest.fixture
def start(tmp_path):
    """Starts a game whose world is the folder `world` of a data folder."""
    games = []

    def start(data=tmp_path, **settings):
        sim = Simulation(folder=data, pinned_radius=1, level_name="world", **settings)
        sim.game.backups.open(data)
        games.append(sim)
        return sim

    yield start
    for sim in games:
        sim.crash()
