"""The status, as mcstatus and `wildrock ping` read it."""

import socket

import pytest
from click.testing import CliRunner
from mcstatus import BedrockServer

from tests.e2e.harness.server import HOST
from wildrock.server.cli import main


class LoopbackSocket(socket.socket):
    """mcstatus leaves its socket unbound, and sending would bind it to every interface."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.bind((HOST, 0))


def status_of(server):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "socket", LoopbackSocket)
        return BedrockServer(HOST, server.port, timeout=20).status()


def test_the_pong_describes_the_server_and_counts_its_players(launch, join):
    settings = {"server-name": "Meadow", "level-name": "Home", "max-players": 7}
    server = launch(settings | {"gamemode": "creative"}).wait_until_started()

    status = status_of(server)
    assert (status.motd.to_plain(), status.map_name) == ("Meadow", "Home")
    assert (status.version.name, status.version.protocol) == ("1.26.60", 2225)
    assert (status.players.online, status.players.max, status.gamemode) == (0, 7, "Creative")

    join(server)
    assert status_of(server).players.online == 1

    ping = CliRunner().invoke(main, ["ping", f"{HOST}:{server.port}", "--timeout", "20"])
    assert [line.rpartition(",")[0] for line in ping.output.splitlines()] == [
        f"{transport}: Meadow, version 1.26.60 (protocol 2225), 1 of 7 players"
        for transport in ("RakNet", "NetherNet")
    ]
