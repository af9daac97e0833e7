"""Online mode in a real process, over RakNet."""

import json
from contextlib import asynccontextmanager

import trio

from tests.e2e.harness import ServerProcess
from tests.e2e.harness.child import PATIENCE
from tests.e2e.harness.server import HOST
from tests.protocol.raknet.support import RakNetClient
from tests.server.network.support import GameClient, new_key
from tests.server.signin.support import XUID
from wildrock.protocol import packets
from wildrock.protocol.udp import open_port


@asynccontextmanager
async def signed_in(server, service, name):
    with trio.socket.socket(type=trio.socket.SOCK_DGRAM) as sock, trio.fail_after(PATIENCE):
        await sock.bind((HOST, 0))
        with open_port(sock) as port:
            async with trio.open_nursery() as nursery:
                link, key = RakNetClient(nursery, port, (HOST, server.port)), new_key()
                await link.connect()
                client = GameClient(link)
                await client.log_in(key=key, token=service.mint(key, name))
                yield client
                nursery.cancel_scope.cancel()


async def test_a_signed_in_player_joins_is_banned_and_cannot_return_renamed(service, tmp_path):
    data = tmp_path / "data"
    settings = {"auth-discovery-url": service.discovery_url, "packet-trace": "true"}
    with ServerProcess(data, settings | {"view-distance": 1}, offline=False) as server:
        server.wait_until_started()
        assert service.requests == []

        async with signed_in(server, service, "Alex") as alex:
            await alex.expect(packets.StartGame)
            server.write("ban Alex Too loud")
            assert "Too loud" in (await alex.expect(packets.Disconnect)).message
        async with signed_in(server, service, "Lex") as lex:
            assert "Too loud" in (await lex.expect(packets.Disconnect)).message
        server.stop()

    server.wait_for_log(r"^Trace 1 .* over RakNet")
    server.wait_for_log(r"^Trace 1 .* server > StartGame")
    assert json.loads((data / "bans.json").read_text())["bans"][0]["xuid"] == XUID
    assert json.loads((data / "signin-keys.json").read_text())["keys"][0]["kid"] == "key-1"
    assert server.errors == []
