import logging
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from wildrock.server import cli
from wildrock.server.config import load_settings
from wildrock.server.process import logs, runner
from wildrock.server.testing import Simulation

RELEASES = Path(__file__).with_name("releases")


@pytest.fixture
def data(tmp_path):
    """A copy of the data folder that the first release made."""
    return shutil.copytree(RELEASES / "0.1.0", tmp_path / "data")


@pytest.fixture
def start(data):
    """Opens `data` as `serve` does, but on a stepped clock, and with the world frozen."""
    games = []

    def prepare(game):
        game.frozen = True
        game.plugins.data_root, game.ecology.folder = data / "plugin_data", data / "ecology"
        game.ecology.read_files()
        game.addons.load(data, data / "world")
        game.plugins.load_folder(data / "plugins")

    def start():
        if not (data / "world").exists():  # Where a Simulation looks.
            (data / "worlds" / "Keepsake").rename(data / "world")
        settings = load_settings(data, {}, {"online-mode": "false", "spawn-delay": "0"})
        options = {name: getattr(settings, name) for name in settings.__slots__}
        games.append(Simulation(folder=data, pinned_radius=3, prepare=prepare, **options))
        return games[-1]

    yield start
    for sim in games:
        sim.crash()


@pytest.fixture
def wildrock(data, monkeypatch):
    """Runs a sub-command on `data` in this process, whose signals and logging it leaves alone."""

    def must_not_start(*_):
        raise AssertionError("the server started")

    monkeypatch.setattr(cli, "on_stop_signal", lambda handler: None)
    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)
    monkeypatch.setattr(logs, "set_up_logging", logs.LogFiles)
    monkeypatch.setattr(runner, "_prepare", must_not_start)
    settings = ("server-ip=127.0.0.1", "server-port=0", "enable-lan-visibility=false")
    flags = ["--data", str(data), *(f"--set={each}" for each in (*settings, "online-mode=false"))]
    return lambda *words: CliRunner().invoke(
        cli.main, [*map(str, words), *flags], catch_exceptions=False
    )


def complaints(caplog):
    return [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING]
