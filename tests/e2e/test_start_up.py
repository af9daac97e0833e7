"""A server that cannot start says why, once, and leaves every file as it was."""

import shutil
import socket

import pytest

from tests.e2e.harness import ServerProcess
from tests.e2e.harness.server import HOST


def contents(folder, ignoring):
    """Less the index and the empty log that SQLite makes in order to read a database."""
    found = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    found = {path: content for path, content in found.items() if path.name not in ignoring}
    return {
        path: content
        for path, content in found.items()
        if path.suffix != ".sqlite-shm" and (content or path.suffix != ".sqlite-wal")
    }


def refusal(data, settings=None, ignoring=()):
    """The one line with which the server refuses to start."""
    before = contents(data.parent, ignoring)
    with ServerProcess(data, settings) as server:
        assert server.wait_for_exit() != 0

    assert contents(data.parent, ignoring) == before
    (message,) = server.lines
    return message


@pytest.fixture(scope="module")
def good_save(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("saved") / "data") as server:
        server.wait_until_started().command("fill 0 -60 0 15 -50 15 stone", expect="Filled")
        server.stop()
    return server.data


@pytest.fixture
def database(data, good_save):
    """The world's file, in a copy of a data folder that a server has used."""
    shutil.copytree(good_save, data)
    return data / "worlds" / "Bedrock level" / "world.sqlite"


@pytest.mark.parametrize("kind", [socket.SOCK_DGRAM, socket.SOCK_STREAM], ids=["UDP", "TCP"])
def test_a_busy_port(data, kind):
    with socket.socket(type=kind) as squatter:
        squatter.bind((HOST, 0))
        port = squatter.getsockname()[1]
        message = refusal(data, {"server-port": port})

    assert f"{HOST}:{port}" in message
    assert "already in use" in message


def test_a_bad_flag(data):
    assert "difficulty is 'brutal'" in refusal(data, {"difficulty": "brutal"})


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("server.properties", "gamemode=creative\nmax-players=many\n", "line 2: max-players"),
        ("permissions.json", '[{"name": "Alex",', "not valid JSON"),
        ("keys/server_identity_key.pem", "-----BEGIN PRIVATE KEY-----\n", "damaged"),
    ],
)
def test_a_bad_file(data, name, text, complaint):
    (data / name).parent.mkdir(parents=True)
    (data / name).write_text(text)

    message = refusal(data)

    assert str(data / name) in message
    assert complaint in message


def test_a_second_server_on_the_same_world(shared_server):
    first_servers_own = (".pulse", "server.log")
    assert "in use by another server" in refusal(shared_server.data, ignoring=first_servers_own)

    shared_server.command("save", expect=r"^Saved\.$")


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        pytest.param(lambda save: b"garbage " * 1000, "not a Wildrock world", id="garbage"),
        pytest.param(lambda save: save[:-1000], "damaged", id="cut within a page"),
        pytest.param(lambda save: save[:-4096], "damaged", id="cut between pages"),
        pytest.param(lambda save: b"", "truncated", id="empty"),
    ],
)
def test_an_unreadable_save(data, database, damage, complaint):
    database.write_bytes(damage(database.read_bytes()))

    message = refusal(data)

    assert str(database) in message
    assert complaint in message
