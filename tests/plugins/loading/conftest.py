import pytest

from tests.plugins.loading.folder import Folder


@pytest.fixture
def folder(sim, tmp_path, caplog):
    yield Folder(sim, tmp_path, caplog)
    sim.game.plugins.close()
