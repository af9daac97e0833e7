import shutil
from contextlib import ExitStack

import pytest

from tests.e2e.harness import VERSIONS, Bot, ServerProcess
from wildrock.plugins.examples import hopper

_SETTINGS = {
    "view-distance": 4,
    "tick-distance": 2,
    "allow-cheats": "true",
    "autosave-interval": 86400,
}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def hopper_plugin(data):
    (data / "plugins").mkdir(parents=True)
    shutil.copy(hopper.__file__, data / "plugins")


@pytest.fixture
def launch(data):
    """Starts a server on `data` and returns at once. One that logs an error fails the test."""
    servers = []
    with ExitStack() as running:

        def launch(settings=None, **options):
            server = ServerProcess(data, _SETTINGS | (settings or {}), **options)
            servers.append(running.enter_context(server))
            return server

        yield launch
    assert [line for server in servers for line in server.errors] == []


@pytest.fixture
def server(launch):
    return launch().wait_until_started()


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """For tests that leave nothing dangerous behind. Each names its own players."""
    with ServerProcess(tmp_path_factory.mktemp("shared") / "data", _SETTINGS) as server:
        yield server.wait_until_started()
    assert server.errors == []


@pytest.fixture
def join(launch):  # Needs `launch` so that the bots leave before their servers end.
    """Puts a bot in the game. One that is sent something it cannot decode fails the test."""
    with ExitStack() as playing:

        def join(server, name="Alex", version=VERSIONS[-1], **options):
            bot = playing.enter_context(Bot(server.port, name, version, **options))
            return bot.wait_until_spawned()

        yield join
